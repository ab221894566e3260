#include "core/tuning/knob_lists.h"

#include <algorithm>

namespace temper {

Numbers upTo(Numbers values, int64_t extent) {
  const auto covering = std::ranges::lower_bound(values, extent);
  if (covering != values.end()) values.erase(covering + 1, values.end());
  return values;
}

int64_t addOrdinal(Space& space, const char* name, const char* help, const Numbers& values, int64_t wanted) {
  const int64_t chosen = *std::max(std::ranges::upper_bound(values, wanted) - 1, values.begin());
  space.knobs.push_back({name, help, {values.begin(), values.end()}});
  space.defaults[name] = chosen;
  return chosen;
}

void addCategorical(Space& space, const char* name, const char* help, const std::vector<std::string>& values,
                    const char* chosen) {
  space.knobs.push_back({name, help, {values.begin(), values.end()}, false});
  space.defaults[name] = chosen;
}

}  // namespace temper
