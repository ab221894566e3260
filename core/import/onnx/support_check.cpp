#include "core/import/onnx/support_check.h"

#include <fmt/ranges.h>

#include <set>

#include "core/import/messages.h"
#include "core/import/operators/control_flow.h"
#include "core/import/operators/registry.h"

namespace temper {
namespace {

class SupportCheck {
public:
  explicit SupportCheck(const OnnxModel& model) : model_(model) {}

  /// The number of nodes, with functions expanded.
  int64_t visit(const OnnxGraph& graph, int depth) {
    if (depth > kMaxOnnxNesting) {
      throw InputError("functions and branches are nested too deeply, or without end: the limit is {} levels",
                       kMaxOnnxNesting);
    }
    int64_t nodes = 0;
    for (const OnnxNode& node : graph.nodes) {
      nodes += 1 + visitCallee(node, depth);
      for (const auto& [name, attribute] : node.attributes) {
        if (const auto* branch = std::get_if<std::shared_ptr<const OnnxGraph>>(&attribute)) {
          nodes += visit(**branch, depth + 1);
        }
      }
      if (nodes > kMaxOnnxNodes) throw InputError("the model has too many nodes: the limit is {}", kMaxOnnxNodes);
    }
    return nodes;
  }

  const std::set<std::string>& unsupported() const { return unsupported_; }

private:
  int64_t visitCallee(const OnnxNode& node, int depth) {
    const auto function = model_.functions.find(node.op);
    if (function == model_.functions.end()) {
      if (!controlFlowOperators().contains(node.op) && !findOperator(node.op)) unsupported_.insert(inQuotes(node.op));
      return 0;
    }
    if (!sizes_.contains(node.op)) sizes_.emplace(node.op, visit(function->second.body, depth + 1));
    return sizes_.at(node.op);
  }

  const OnnxModel& model_;
  std::map<std::string, int64_t> sizes_;
  std::set<std::string> unsupported_;
};

}  // namespace

void checkSupport(const OnnxModel& model) {
  SupportCheck check(model);
  check.visit(model.graph, 0);
  if (!check.unsupported().empty()) {
    throw InputError(
        "unsupported operators: {}. Export the model without them. The supported ones are in docs/operators.md",
        fmt::join(check.unsupported(), ", "));
  }
}

}  // namespace temper
