#pragma once

#include <functional>

#include "core/import/operators/call.h"

namespace temper {

/// Writes one node in primitives. This is the operator's shape rule, reference and scalar expression at once.
using Definition = std::function<Results(Call&)>;

/// By OnnxNode::op.
using Operators = std::map<std::string, Definition, std::less<>>;

/// Null if the operator is not supported.
const Definition* findOperator(std::string_view op);

/// Whether the operator's definition is right for a run-time extent on any axis, or else throws Unprovable. It must
/// then use `size`, and never `extent`, for a number that reaches its result.
bool knowsRanges(std::string_view op);

/// Every supported operator, in alphabetical order.
std::vector<std::string> operatorNames();

// One for each file of this folder.
void addElementwiseOperators(Operators& operators);
void addShapeOperators(Operators& operators);
void addSlicingOperators(Operators& operators);
void addReductionOperators(Operators& operators);
void addNormalisationOperators(Operators& operators);
void addMatMulOperators(Operators& operators);
void addWindowOperators(Operators& operators);
void addIndexingOperators(Operators& operators);
void addQuantisationOperators(Operators& operators);
void addAttentionOperators(Operators& operators);
void addRuntimeAttentionOperators(Operators& operators);
void addResizeOperators(Operators& operators);
void addGridSampleOperators(Operators& operators);
void addQOperators(Operators& operators);

}  // namespace temper
