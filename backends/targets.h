#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/tuning/target.h"

namespace temper {

/// The float64 interpreter. It computes outputs but generates no code, so there is no Target for it.
constexpr std::string_view kReferenceTarget = "reference";

/// Followed by a built-in NPU's name, a JSON file, or a JSON object itself.
constexpr std::string_view kNpuPrefix = "npu:";
constexpr int kMostNpuCores = 64;
/// Offered where an NPU is needed and the user has chosen none.
constexpr const char* kUsualNpu = "npu:tpu-v3";

inline bool isNpu(std::string_view target) { return target.starts_with(kNpuPrefix); }

struct TargetInfo {
  std::string name;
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
TargetInfo describeNpu(const std::string& target);

/// Every target, as it stands on this machine.
std::vector<TargetInfo> listTargets();

/// Those that name an architecture, for which code can be shown without the hardware.
std::vector<std::string> architectureTargets();

/// The name with any file in it made absolute, so that it means the same from any folder.
std::string lastingName(const std::string& target);

/// Without the folder of an NPU's file.
std::string shortTarget(const std::string& target);

/// Needs no hardware. Throws InputError for a name that generates no code.
std::unique_ptr<Target> makeTarget(const std::string& name);

}  // namespace temper
