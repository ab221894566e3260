#include "core/import/operators/registry.h"
#include <algorithm>
#include <array>
#include "core/import/operators/control_flow.h"

namespace temper {
namespace {

const Operators& rangedOperators() {
  static const Operators all = [] {
    Operators operators;
    addElementwiseOperators(operators);
    addShapeOperators(operators);
    addSlicingOperators(operators);
    addReductionOperators(operators);
    addNormalisationOperators(operators);
    addMatMulOperators(operators);
    addIndexingOperators(operators);
    addQuantisationOperators(operators);
    addAttentionOperators(operators);
    addRuntimeAttentionOperators(operators);
    addQOperators(operators);
    return operators;
  }();
  return all;
}

const Operators& operators() {
  static const Operators all = [] {
    Operators operators = rangedOperators();
    addWindowOperators(operators);
    addResizeOperators(operators);
    addGridSampleOperators(operators);
    return operators;
  }();
  return all;
}

}  // namespace

const Definition* findOperator(std::string_view op) {
  const auto found = operators().find(op);
  return found == operators().end() ? nullptr : &found->second;
}

bool knowsRanges(std::string_view op) {
  constexpr std::array kAlso{"If", "Conv", "GlobalAveragePool", "GlobalMaxPool"};
  constexpr std::array kExcept{"EyeLike", "DepthToSpace", "SpaceToDepth", "TensorScatter", "Compress"};
  return std::ranges::count(kAlso, op) > 0 || (rangedOperators().contains(op) && std::ranges::count(kExcept, op) == 0);
}

std::vector<std::string> operatorNames() {
  std::vector<std::string> names;
  for (const auto& [name, definition] : controlFlowOperators()) names.push_back(name);
  for (const auto& [name, definition] : operators()) names.push_back(name);
  std::ranges::sort(names);
  return names;
}

}  // namespace temper
