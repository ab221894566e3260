#pragma once

#include <optional>
#include <string>

#include "backends/cpu/panels.h"
#include "core/kernel/weight_layout.h"
#include "core/tuning/target.h"

namespace temper::cpu {

/// The memory that a generated kernel needs beyond its arguments.
struct Footprint {
  /// The workspace begins with a counter for each thread, so far apart that no two share a cache line or its twin.
  static constexpr int64_t kCounterBytes = 128;
  /// Of the workspace and of each weight.
  static constexpr int64_t kAlignment = 64;

  int64_t scratchBytes = 0;  ///< For each thread.
  /// The weight that `pack` rearranges. `run` takes the packed form in its place.
  std::optional<PackedArgument> packed;
  Panels panels;  ///< Of that form.

  int64_t workspaceBytes(int threads) const { return threads * (kCounterBytes + scratchBytes); }
};

/// An object file with the TemperKernel `run`, and, if it has a packed argument, `pack(const void* weight, void*
/// packed)`. It holds no address and calls nothing but libm.
struct KernelObject {
  std::string bytes;
  Footprint footprint;
};

constexpr const char* kRunSymbol = "run";
constexpr const char* kPackSymbol = "pack";

/// Needs no hardware. The schedule must be legal. The symbols begin with `prefix`.
KernelObject generate(const Kernel& kernel, const Schedule& schedule, const Device& device,
                      const std::string& prefix = "");
/// Only the `pack` of a kernel with this footprint, for this machine. The kernel may be for any other.
KernelObject generatePacker(const Kernel& kernel, const Footprint& footprint);

/// What `generate` makes, as LLVM IR and assembly.
Explanation explain(const Kernel& kernel, const Schedule& schedule, const Device& device,
                    const std::string& prefix = "");

}  // namespace temper::cpu
