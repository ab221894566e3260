#include "core/graph/graph.h"

#include <fmt/format.h>
#include <algorithm>

namespace temper {

std::vector<NodeId> nodesOf(std::span<const NamedValue> values) {
  std::vector<NodeId> nodes(values.size());
  std::ranges::transform(values, nodes.begin(), &NamedValue::node);
  return nodes;
}

std::string textOf(const Origin& origin) {
  return origin.name.empty() ? origin.op : fmt::format("{} \"{}\"", origin.op, origin.name);
}

}  // namespace temper
