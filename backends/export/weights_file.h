#pragma once

#include "core/kernel/weight_layout.h"
#include "core/tuning/exporter.h"

namespace temper::exported {

constexpr const char* kWeightsFile = "weights.bin";
/// The file begins with its tag, and zeros up to this size.
constexpr int64_t kTagBytes = 64;

/// That of a file in which no weight is packed.
WeightLayout plainLayoutOf(const Plan& plan);

/// `pack` gives a weight in a kernel's form. Gives the file's tag, which differs if any weight or its place does.
std::string writeWeights(OutputFolder& folder, const ExportBundle& bundle, const WeightLayout& layout,
                         const std::function<Tensor(int kernel, const Tensor& weight)>& pack = {});

}  // namespace temper::exported
