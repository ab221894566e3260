#pragma once

#include <memory>

#include "backends/cpu/codegen/generate.h"
#include "backends/cpu/runtime/temper_runtime.h"

namespace temper::cpu {

/// A kernel's code in this process, for as long as a copy of this lives.
struct LoadedKernel {
  TemperKernel* run = nullptr;
  void (*pack)(const void* weight, void* packed) = nullptr;
  Footprint footprint;
  std::shared_ptr<void> code;
};

/// Throws RunError if the object cannot be linked.
LoadedKernel loadKernel(const KernelObject& object);
/// The same for an object from generatePacker, which has no `run`.
LoadedKernel loadPacker(const KernelObject& object);

}  // namespace temper::cpu
