#include "core/import/operators/registry.h"
#include "core/import/operators/control_flow.h"

namespace temper {
namespace {

const Operators& operators() {
  static const Operators all = [] {
    Operators operators;
    addElementwiseOperators(operators);
    addShapeOperators(operators);
    addSlicingOperators(operators);
    addReductionOperators(operators);
    addNormalisationOperators(operators);
    addMatMulOperators(operators);
    addWindowOperators(operators);
    addIndexingOperators(operators);
    addQuantisationOperators(operators);
    addAttentionOperators(operators);
    addRuntimeAttentionOperators(operators);
    addResizeOperators(operators);
    addGridSampleOperators(operators);
    addQOperators(operators);
    return operators;
  }();
  return all;
}

}  // namespace

const Definition* findOperator(std::string_view op) {
  const auto found = operators().find(op);
  return found == operators().end() ? nullptr : &found->second;
}

std::vector<std::string> operatorNames() {
  std::vector<std::string> names;
  for (const auto& [name, definition] : controlFlowOperators()) names.push_back(name);
  for (const auto& [name, definition] : operators()) names.push_back(name);
  std::ranges::sort(names);
  return names;
}

}  // namespace temper
