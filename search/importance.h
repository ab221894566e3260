#pragma once

#include <span>

#include "core/tuning/trial.h"

namespace temper {

constexpr size_t kFewestTrialsForImportance = 12;

/// How much each knob decides the time of one kernel's trials, as shares that add up to 1. Boosted trees are fitted to
/// the logarithm of the time, and a knob counts by how far their predictions move when its values are shuffled.
/// Empty if too few trials worked, or if all took the same time.
std::map<std::string, double> knobImportance(std::span<const Trial> trials);

}  // namespace temper
