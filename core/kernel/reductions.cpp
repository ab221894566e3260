#include "core/kernel/reductions.h"

#include <algorithm>

namespace temper {

std::vector<std::vector<int>> reductionRounds(const Kernel& kernel) {
  std::vector<std::vector<int>> rounds;
  std::vector<size_t> needed;
  for (const Term& term : kernel.terms) {
    size_t round = 0;
    for (const int operand : term.operands) round = std::max(round, needed[operand]);
    if (term.kind == Term::Kind::Reduce) {
      rounds.resize(std::max(rounds.size(), round + 1));
      rounds[round++].push_back(static_cast<int>(needed.size()));
    }
    needed.push_back(round);
  }
  return rounds;
}

}  // namespace temper
