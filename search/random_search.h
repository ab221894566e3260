#pragma once

#include "search/strategy.h"

namespace temper {

/// Draws legal points uniformly, never the same one twice.
StrategyKind randomSearchKind();

/// One such draw, for any strategy that has nothing better to propose.
std::optional<Proposal> proposeAtRandom(const History& history, std::mt19937_64& random);

}  // namespace temper
