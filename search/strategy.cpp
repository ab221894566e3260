#include "search/strategy.h"

#include <fmt/ranges.h>

#include "core/support/error.h"
#include "search/codsa.h"
#include "search/droplet.h"
#include "search/evolution.h"
#include "search/greedy.h"
#include "search/random_search.h"

namespace temper {

const std::vector<StrategyKind>& strategyKinds() {
  static const std::vector<StrategyKind> kKinds{codsaKind(), evolutionKind(), dropletKind(), randomSearchKind(),
                                                greedyKind()};
  return kKinds;
}

const StrategyKind& strategyNamed(const std::string& name) {
  std::vector<std::string> names;
  for (const StrategyKind& kind : strategyKinds()) {
    if (kind.name == name) return kind;
    names.push_back(kind.name);
  }
  throw InputError("this version of Temper has no strategy \"{}\". It has {}.", name, fmt::join(names, ", "));
}

std::vector<std::string> changedOptions(const SearchSettings& settings) {
  std::vector<std::string> changed;
  // A project from a newer Temper may name a strategy that this one lacks.
  const auto kind = std::ranges::find(strategyKinds(), settings.strategy, &StrategyKind::name);
  if (kind == strategyKinds().end()) return changed;
  OptionTexts implied;
  for (const Option& option : kind->options) {
    const auto given = settings.options.find(option.name);
    if (given == settings.options.end()) continue;
    const auto choice = std::ranges::find(option.choices, given->second, &OptionChoice::name);
    if (choice != option.choices.end()) implied.insert(choice->implies.begin(), choice->implies.end());
    if (given->second != implied.try_emplace(option.name, textOf(option.fallback)).first->second) {
      changed.push_back(option.name + '=' + given->second);
    }
  }
  return changed;
}

}  // namespace temper
