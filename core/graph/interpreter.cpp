#include "core/graph/interpreter.h"

#include <algorithm>
#include <unordered_set>

#include "core/graph/compute.h"
#include "core/support/error.h"

namespace temper {
namespace {

/// How often each node that `wanted` needs is read. Being wanted counts as a read.
std::unordered_map<NodeId, int> countReads(const Graph& graph, std::span<const NodeId> wanted) {
  std::unordered_map<NodeId, int> reads;
  std::vector<NodeId> pending(wanted.begin(), wanted.end());
  while (!pending.empty()) {
    const NodeId id = pending.back();
    pending.pop_back();
    if (reads[id]++ == 0)
      pending.insert(pending.end(), graph.nodes[id].operands.begin(), graph.nodes[id].operands.end());
  }
  return reads;
}

/// Holds each value from its first read to its last.
class Interpreter {
public:
  Interpreter(const Graph& graph, std::span<const NodeId> wanted, std::stop_token stop)
      : graph_(graph), reads_(countReads(graph, wanted)), stop_(std::move(stop)) {}

  void bind(std::span<const Tensor> inputs) {
    ensure(inputs.empty() || inputs.size() == graph_.inputs.size(), "one tensor is needed for each input");
    for (size_t i = 0; i < inputs.size(); ++i) {
      const NodeId id = graph_.inputs[i].node;
      if (inputs[i].type() != graph_.nodes[id].type) {
        throw InputError("input \"{}\" must be {}, but is {}", graph_.inputs[i].name, textOf(graph_.nodes[id].type),
                         textOf(inputs[i].type()));
      }
      values_[id] = inputs[i];
    }
  }

  /// Goes through the computed nodes in order, and leaves each constant until it is read, so that few weights are in
  /// memory at once.
  void run() {
    std::vector<NodeId> order;
    for (const auto& [id, count] : reads_) {
      if (!graph_.nodes[id].constant) order.push_back(id);
    }
    std::ranges::sort(order);
    for (const NodeId id : order) demand(id);
  }

  Tensor result(NodeId id) {
    demand(id);
    return values_.at(id).converted(graph_.nodes[id].type.dtype);
  }

private:
  void demand(NodeId root) {
    std::vector<NodeId> pending{root};
    while (!pending.empty()) {
      const NodeId id = pending.back();
      if (done_.contains(id) || values_.contains(id)) {
        pending.pop_back();
        continue;
      }
      for (const NodeId operand : graph_.nodes[id].operands) {
        if (!values_.contains(operand)) pending.push_back(operand);
      }
      if (pending.back() == id) step(id);
    }
  }

  void step(NodeId id) {
    if (stop_.stop_requested()) throw Interrupted();
    const Node& node = graph_.nodes[id];
    std::vector<Tensor> operands;
    for (const NodeId operand : node.operands) {
      operands.push_back(values_.at(operand));
      if (--reads_[operand] == 0) values_.erase(operand);
    }
    try {
      values_[id] = compute(node, operands, stop_);
    } catch (const InputError& error) {
      if (node.origin >= std::ssize(graph_.origins)) throw;
      throw InputError("{}: {}", textOf(graph_.origins[node.origin]), error.what());
    }
    done_.insert(id);
  }

  const Graph& graph_;
  std::unordered_map<NodeId, int> reads_;
  std::stop_token stop_;
  std::unordered_map<NodeId, Tensor> values_;
  std::unordered_set<NodeId> done_;
};

}  // namespace

std::vector<Tensor> evaluate(const Graph& graph, std::span<const NodeId> wanted, std::span<const Tensor> inputs,
                             const std::stop_token& stop) {
  Interpreter interpreter(graph, wanted, stop);
  interpreter.bind(inputs);
  interpreter.run();
  std::vector<Tensor> results;
  for (const NodeId id : wanted) results.push_back(interpreter.result(id));
  return results;
}

std::vector<Tensor> interpret(const Graph& graph, std::span<const Tensor> inputs, const std::stop_token& stop) {
  std::vector<NodeId> wanted;
  wanted.reserve(graph.outputs.size());
  for (const NamedValue& output : graph.outputs) wanted.push_back(output.node);
  return evaluate(graph, wanted, inputs, stop);
}

}  // namespace temper
