#pragma once

#include "backends/cuda/mapping.h"

namespace temper::cuda {

/// Takes a pointer to each of the kernel's arguments, with a weight packed if packingOf says so. Then come the counters
/// and the room for partial sums, which only splits use, and a place for its starting time, which may be null. Last
/// comes a tensor map for each of the mapping's boxes.
constexpr const char* kRunEntry = "run";
/// Takes a weight and the room for its packed form.
constexpr const char* kPackEntry = "pack";

/// Whether its `Index`, which the device headers use too, has 64 bits.
bool needsLongIndexes(const Kernel& kernel, const Mapping& mapping);

/// The CUDA C++ that specialises a template of device/ for the kernel.
std::string generate(const Kernel& kernel, const Mapping& mapping);

/// The files of device/, by name.
const std::map<std::string, std::string>& deviceHeaders();

/// The source as one file, with the device headers that it needs in place of their includes.
std::string withHeaders(const std::string& source);

}  // namespace temper::cuda
