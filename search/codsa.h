#pragma once

#include "search/strategy.h"

namespace temper {

/// Coordinate descent with dynamic simulated annealing, after a short evolutionary phase. The formulas are our own
/// reading of the paper's abstract; docs/search.md gives them.
StrategyKind codsaKind();

}  // namespace temper
