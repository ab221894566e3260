#include "core/passes/assemble.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/kernel/text.h"
#include "core/passes/arrange.h"
#include "core/passes/queries.h"

namespace temper {
namespace {

/// A kernel, and the node that each of its arguments holds.
struct Call {
  Kernel kernel;
  std::vector<NodeId> nodes;
};

class CallWriter {
public:
  CallWriter(const Graph& graph, const Group& group) : graph_(graph), group_(group) {}

  Call write() {
    call_.kernel.family = group_.family;
    if (group_.family == Family::Fallback) {
      call_.kernel.primitive = graph_.nodes[group_.destination].op;
      for (const NodeId operand : graph_.nodes[group_.destination].operands) addArgument(operand);
    } else {
      call_.kernel.axes = group_.axes;
      call_.kernel.store = group_.store;
      termOf(0);
      arrangeAxes(call_.kernel);
    }
    addArgument(group_.destination);
    return std::move(call_);
  }

private:
  int addArgument(NodeId id) {
    TensorType type = graph_.nodes[id].type;
    if (group_.family != Family::Fallback) type.shape = {type.count()};
    call_.kernel.arguments.push_back({type, graph_.nodes[id].constant});
    call_.nodes.push_back(id);
    return static_cast<int>(call_.nodes.size()) - 1;
  }

  /// A product's operand has an argument of its own, so that a target can pack it.
  int argumentFor(const Slot& slot) {
    if (slot.stored) return addArgument(slot.node);
    const NodeId id = underReshapes(graph_, slot.node);
    if (!shared_.contains(id)) shared_[id] = addArgument(id);
    return shared_[id];
  }

  int termOf(int index) {
    if (group_.slots[index].same >= 0) index = group_.slots[index].same;
    if (written_.contains(index)) return written_[index];
    const Slot& slot = group_.slots[index];
    Term term = slot.term;
    for (int& operand : term.operands) operand = termOf(operand);
    if (term.kind != Term::Kind::Load) {
      term.layout = {};
    } else if (const Tensor* literal = literalOf(graph_.nodes[slot.node]); literal && !slot.stored) {
      term = isFloat(term.type)
                 ? Term{.kind = Term::Kind::Real, .type = term.type, .real = literal->reals()[0]}
                 : Term{.kind = Term::Kind::Integer, .type = term.type, .integer = literal->integers()[0]};
    } else {
      term.argument = argumentFor(slot);
    }
    return written_[index] = place(std::move(term));
  }

  /// Appends the term, unless it repeats a load.
  int place(Term term) {
    std::vector<Term>& terms = call_.kernel.terms;
    const auto found = std::ranges::find_if(terms, [&](const Term& other) {
      return term.kind == Term::Kind::Load && other.kind == Term::Kind::Load && term.argument == other.argument &&
             term.layout == other.layout && term.operands.empty() && other.operands.empty();
    });
    if (found != terms.end()) return static_cast<int>(found - terms.begin());
    terms.push_back(std::move(term));
    return static_cast<int>(terms.size()) - 1;
  }

  const Graph& graph_;
  const Group& group_;
  Call call_;
  std::map<NodeId, int> shared_;
  std::map<int, int> written_;
};

class PlanWriter {
public:
  explicit PlanWriter(const Graph& graph) : graph_(graph) {}

  Plan write(const std::vector<Group>& groups) {
    for (const NamedValue& input : graph_.inputs) plan_.inputs.push_back(portOf(input));
    std::set<int> fallenBack;
    for (const Group& group : groups) {
      Call call = CallWriter(graph_, group).write();
      const int origin = graph_.nodes[group.main].origin;
      Step step{.kernel = kernelFor(std::move(call.kernel)), .origin = textOf(graph_.origins[origin])};
      for (const NodeId id : call.nodes) step.buffers.push_back(bufferFor(id));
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
