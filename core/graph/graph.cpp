#include "core/graph/graph.h"

#include <fmt/format.h>

namespace temper {

std::string textOf(const Origin& origin) {
  return origin.name.empty() ? origin.op : fmt::format("{} \"{}\"", origin.op, origin.name);
}

}  // namespace temper
