#pragma once

#include "core/kernel/kernel.h"

namespace temper {

/// The Reduce terms in rounds, each of which needs only those of earlier rounds. One pass over a row can do a round.
std::vector<std::vector<int>> reductionRounds(const Kernel& kernel);

}  // namespace temper
