#pragma once

#include <fmt/format.h>

#include <set>

#include "core/import/workload.h"
#include "core/kernel/text.h"
#include "core/passes/precision.h"
#include "core/tuning/space.h"

namespace temper::test {

inline Kernel kernelOf(const std::string& workload, Family family, const std::string& precision = "") {
  const std::vector<PlannedKernel> kernels = loadModel({workload}, {}, precision).plan.kernels;
  return std::ranges::find(kernels, family, [](const PlannedKernel& planned) { return planned.kernel.family; })->kernel;
}

/// The defaults with these knobs, where the space has them.
inline Schedule changed(const Space& space, Schedule knobs) {
  std::erase_if(knobs, [&](const auto& knob) { return !space.defaults.contains(knob.first); });
  return space.changed(space.defaults, knobs);
}

/// A random legal one. Few points of the whole grid use wgmma.
inline Schedule randomWgmma(Space space, std::mt19937_64& random) {
  const Schedule preset = space.otherPresets().at(0);
  for (Knob& knob : space.knobs) {
    for (const char* fixed : {"path", "warps_n", "warps_k", "split_k", "interleave"}) {
      if (knob.name == fixed) knob.values = {preset.at(fixed)};
    }
  }
  return space.scheduleAt(space.sample(random));
}

/// Small, with rows that are aligned as a real model's are, which random kernels seldom have. By a name for each.
inline std::map<std::string, Kernel> kernelsOfEveryPath() {
  std::map<std::string, Kernel> kernels;
  std::set<std::string> seen;
  for (const char* workload : {"matmul:m=41,n=72,k=400", "matmul:m=3,n=50,k=400", "attention:heads=2,seq=50,dim=48",
                               "decoder:seq=1,past=70,hidden=32,heads=2,ffn=32", "softmax:rows=5,cols=1000"}) {
    for (const std::string_view precision : kPlainPrecisionNames) {
      for (const PlannedKernel& planned : loadModel({workload}, {}, std::string(precision)).plan.kernels) {
        const bool wanted = precision == "fp32" || !std::string_view(workload).starts_with("decoder");
        if (wanted && seen.insert(canonicalText(planned.kernel)).second) {
          kernels[fmt::format("{} in {}", planned.name, precision)] = planned.kernel;
        }
      }
    }
  }
  for (const char* workload : {"matmul:m=41,n=72,k=416", "matmul:m=3,n=50,k=416"})
    kernels[fmt::format("{} in int4", workload)] = kernelOf(workload, Family::Contraction, "int4");
  return kernels;
}

}  // namespace temper::test
