#pragma once

#include "search/strategy.h"

namespace temper {

/// Changes one knob of the best trial at a time, and ends when no such change is left. Where the Space has an estimate,
/// the change that it expects most of comes first.
StrategyKind greedyKind();

}  // namespace temper
