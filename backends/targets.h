#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/tuning/target.h"

namespace temper {

/// The float64 interpreter. It computes outputs but generates no code, so there is no Target for it.
constexpr std::string_view kReferenceTarget = "reference";

struct TargetInfo {
  std::string name;
  std::string description;  ///< The hardware if it is available, and otherwise why it is not.
  bool available = false;
  bool tunable = false;
  int threads = 0;  ///< How many this machine offers, or 0 if they are not a choice.
};

/// The `description` of a target that is available on this device.
std::string descriptionOf(const Device& device);

/// Every target, as it stands on this machine.
std::vector<TargetInfo> listTargets();

/// Those that name an architecture, for which code can be shown without the hardware.
std::vector<std::string> architectureTargets();

/// Needs no hardware. Throws InputError for a name that generates no code.
std::unique_ptr<Target> makeTarget(const std::string& name);

}  // namespace temper
