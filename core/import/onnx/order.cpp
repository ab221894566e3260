#include "core/import/onnx/order.h"

#include <set>
#include <unordered_map>

#include "core/import/messages.h"

namespace temper {
namespace {

using Writers = std::unordered_map<std::string_view, size_t>;

Writers writersIn(const OnnxGraph& graph) {
  Writers writers;
  for (size_t i = 0; i < graph.nodes.size(); ++i) {
    for (const std::string& name : graph.nodes[i].outputs) {
      if (!name.empty() && !writers.emplace(name, i).second) {
        throw InputError("the tensor {} is written by more than one node", inQuotes(name));
      }
    }
  }
  return writers;
}

std::vector<std::string_view> readsOf(const OnnxNode& node) {
  std::vector<std::string_view> reads(node.inputs.begin(), node.inputs.end());
  for (const auto& [name, attribute] : node.attributes) {
    if (const auto* branch = std::get_if<std::shared_ptr<const OnnxGraph>>(&attribute)) {
      reads.insert(reads.end(), (*branch)->captures.begin(), (*branch)->captures.end());
    }
  }
  return reads;
}

std::vector<std::string> capturesOf(const OnnxGraph& graph, const Writers& writers) {
  std::set<std::string_view> names;
  const auto note = [&](std::string_view name) {
    if (!name.empty() && !writers.contains(name)) names.insert(name);
  };
  for (const OnnxNode& node : graph.nodes) std::ranges::for_each(readsOf(node), note);
  std::ranges::for_each(graph.outputs, note);
  for (const auto& [name, tensor] : graph.initialisers) names.erase(name);
  for (const std::string& name : graph.inputs) names.erase(name);
  return {names.begin(), names.end()};
}

/// Depth first, on a stack of its own, since a chain of nodes can be far deeper than the call stack.
std::vector<size_t> orderOf(const OnnxGraph& graph, const Writers& writers) {
  enum class State : uint8_t { New, Open, Placed };
  std::vector<State> states(graph.nodes.size(), State::New);
  std::vector<size_t> order;
  std::vector<size_t> pending;
  for (size_t i = graph.nodes.size(); i-- > 0;) pending.push_back(i);
  while (!pending.empty()) {
    const size_t node = pending.back();
    if (states[node] != State::New) {
      if (states[node] == State::Open) order.push_back(node);
      states[node] = State::Placed;
      pending.pop_back();
      continue;
    }
    states[node] = State::Open;
    for (const std::string_view name : readsOf(graph.nodes[node])) {
      const auto writer = writers.find(name);
      if (writer == writers.end()) continue;
      if (states[writer->second] == State::Open) {
        throw InputError("the graph has a cycle: the tensor {} is needed to compute itself", inQuotes(name));
      }
      if (states[writer->second] == State::New) pending.push_back(writer->second);
    }
  }
  return order;
}

}  // namespace

void orderNodes(OnnxGraph& graph) {
  const Writers writers = writersIn(graph);
  graph.captures = capturesOf(graph, writers);
  std::vector<OnnxNode> ordered;
  ordered.reserve(graph.nodes.size());
  for (const size_t index : orderOf(graph, writers)) ordered.push_back(std::move(graph.nodes[index]));
  graph.nodes = std::move(ordered);
}

}  // namespace temper
