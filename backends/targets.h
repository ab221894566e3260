#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/tuning/target.h"
#include "core/tuning/target_name.h"

namespace temper {

constexpr int kMostNpuCores = 64;
/// Offered where an NPU is needed and the user has chosen none.
constexpr const char* kUsualNpu = "npu:tpu-v3";

inline bool isNpu(const TargetName& target) { return target.backend() == Backend::Npu; }

struct TargetInfo {
  TargetName name;
  std::string description;  ///< The hardware if it is available, and otherwise why it is not.
  bool available = false;
  bool tunable = false;
  bool described = false;  ///< Its name tells enough for code to be shown and exported, even if it is not available.
  int threads = 0;         ///< How many this machine offers, or 0 if they are not a choice.
  int cores = 0;           ///< Those that a simulated NPU has unless it is told otherwise. 0 for any other target.
};

/// The `description` of a target that is available on this device.
std::string descriptionOf(const Device& device);

/// Throws InputError if there is no such NPU.
TargetInfo describeNpu(const TargetName& target);

/// Every target, as it stands on this machine.
std::vector<TargetInfo> listTargets();

/// Those that name an architecture, for which code can be shown without the hardware.
std::vector<TargetName> architectureTargets();

/// The name with any file in it made absolute, so that it means the same from any folder.
TargetName lastingName(const TargetName& target);

/// Needs no hardware. Throws InputError for a name that generates no code.
std::unique_ptr<Target> makeTarget(const TargetName& name);

}  // namespace temper
