#include "core/passes/assemble.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/kernel/text.h"
#include "core/passes/call.h"
#include "core/passes/queries.h"

namespace temper {
namespace {

class PlanWriter {
public:
  explicit PlanWriter(const Graph& graph) : graph_(graph) {}

  Plan write(const std::vector<Group>& groups) {
    for (const NamedValue& input : graph_.inputs) plan_.inputs.push_back(portOf(input));
    std::set<int> fallenBack;
    std::vector<KernelCall> calls;
    for (const Group& group : groups) calls.push_back(callOf(graph_, group));
    shareKernels(calls);
    for (size_t index = 0; index < groups.size(); ++index) {
      const Group& group = groups[index];
      KernelCall& call = calls[index];
      const int origin = graph_.nodes[group.main].origin;
      Step step{.kernel = kernelFor(std::move(call.kernel)), .origin = textOf(graph_.origins[origin])};
      for (const NodeId id : call.arguments) step.buffers.push_back(bufferFor(id));
      plan_.steps.push_back(std::move(step));
      if (group.family == Family::Fallback) fallenBack.insert(origin);
    }
    plan_.fallbackNodes = static_cast<int>(fallenBack.size());
    for (const NamedValue& output : graph_.outputs) plan_.outputs.push_back(portOf(output));
    return std::move(plan_);
  }

private:
  Port portOf(const NamedValue& value) { return {value.name, graph_.nodes[value.node].type, bufferFor(value.node)}; }

  int bufferFor(NodeId id) {
    id = underReshapes(graph_, id);
    const auto [entry, fresh] = buffers_.emplace(id, plan_.buffers.size());
    if (fresh) plan_.buffers.push_back({graph_.nodes[id].type, graph_.nodes[id].constant, id});
    return entry->second;
  }

  int kernelFor(Kernel kernel) {
    const auto [entry, fresh] = kernels_.emplace(canonicalText(kernel), plan_.kernels.size());
    if (fresh) {
      std::string name = shortName(kernel);
      if (const int uses = ++names_[name]; uses > 1) name += fmt::format("_v{}", uses);
      plan_.kernels.push_back({std::move(name), std::move(kernel)});
    }
    ++plan_.kernels[entry->second].count;
    return entry->second;
  }

  const Graph& graph_;
  Plan plan_;
  std::map<NodeId, int> buffers_;
  std::map<std::string, int> kernels_;
  std::map<std::string, int> names_;
};

}  // namespace

Plan assemble(const Graph& graph, const std::vector<Group>& groups) { return PlanWriter(graph).write(groups); }

}  // namespace temper
