// ONNX Runtime's QOperator format: an operator on 8-bit values, each with its scale and zero point. Each means the
// floating-point operator between dequantising and quantising again.
#include "core/import/operators/quantisation.h"
#include "core/import/operators/registry.h"
#include "core/import/operators/window.h"

namespace temper {
namespace {

/// The input, whose scale and zero point follow it.
Value dequantisedInput(Call& call, size_t input) {
  const Value steps = centred(call.input(input), call.optionalInput(input + 2), DType::F32);
  return steps * reshape(cast(call.input(input + 1), DType::F32), {});
}

/// By the scale at this input, and the zero point after it. Without that, the type is `otherwise`.
Value quantisedResult(Call& call, Value x, size_t scale, DType otherwise) {
  std::optional<Value> zero = call.optionalInput(scale + 1);
  if (zero) zero = reshape(*zero, {});
  return quantise(x, reshape(cast(call.input(scale), DType::F32), {}), zero, zero ? zero->dtype() : otherwise);
}

Definition quantisedUnary(Value (*function)(Call&, Value)) {
  return [function](Call& call) {
    return quantisedResult(call, function(call, dequantisedInput(call, 0)), 3, call.input(0).dtype());
  };
}

Definition quantisedBinary(ScalarOp op) {
  return [op](Call& call) {
    const Value first = dequantisedInput(call, 0);
    return quantisedResult(call, apply(op, first, dequantisedInput(call, 3)), 6, call.input(0).dtype());
  };
}

template <Value (*Pool)(Call&, Value)>
Value pooledInAnyLayout(Call& call, Value x) {
  return call.flag("channels_last") ? moveAxis(Pool(call, moveAxis(x, -1, 1)), 1, -1) : Pool(call, x);
}

Value meanOverSpace(Call& /*call*/, Value x) { return mean(x, axesFrom(x, 2)); }

Value softmaxOfItsOpset(Call& call, Value x) {
  const int64_t axis = x.axis(call.integer("axis", -1));
  return call.integer("opset") >= 13 ? softmax(x, axis) : reshape(softmax(flatten(x, axis)), x.shape());
}

Value qGemm(Call& call) {
  const auto matrix = [&](size_t input, std::string_view transposed) {
    const Value x = withRank(call.input(input), 2, "an operand");
    return call.flag(transposed) ? transpose(x, {1, 0}) : x;
  };
  const Value a = matrix(0, "transA");
  Value accumulators = integerMatMul(a, matrix(3, "transB"), call.input(2), call.input(5));
  if (const std::optional<Value> bias = call.optionalInput(6))
    accumulators = accumulators + broadcast(*bias, accumulators.shape());
  const Value y = rescaled(accumulators, call.input(1) * call.floating("alpha", 1), call.input(4));
  return call.optionalInput(7) ? quantisedResult(call, y, 7, a.dtype()) : y;
}

Value qLinearConcat(Call& call) {
  std::vector<Value> pieces;
  for (size_t input = 2; input < call.inputCount(); input += 3) pieces.push_back(dequantisedInput(call, input));
  return quantisedResult(call, concat(pieces, call.integer("axis")), 0, call.input(2).dtype());
}

Value qLinearWhere(Call& call) {
  const Value then = dequantisedInput(call, 1);
  return quantisedResult(call, select(call.input(0), then, dequantisedInput(call, 4)), 7, call.input(1).dtype());
}

}  // namespace

void addQOperators(Operators& operators) {
  operators["com.microsoft.QGemm"] = qGemm;
  operators["com.microsoft.QLinearAdd"] = quantisedBinary(ScalarOp::Add);
  operators["com.microsoft.QLinearMul"] = quantisedBinary(ScalarOp::Mul);
  operators["com.microsoft.QLinearSigmoid"] = quantisedUnary([](Call& /*call*/, Value x) { return sigmoid(x); });
  operators["com.microsoft.QLinearLeakyRelu"] =
      quantisedUnary([](Call& call, Value x) { return leakyRelu(x, call.floating("alpha", 0.01)); });
  operators["com.microsoft.QLinearSoftmax"] = quantisedUnary(softmaxOfItsOpset);
  operators["com.microsoft.QLinearAveragePool"] = quantisedUnary(pooledInAnyLayout<averagePool>);
  operators["com.microsoft.QLinearGlobalAveragePool"] = quantisedUnary(pooledInAnyLayout<meanOverSpace>);
  operators["com.microsoft.QLinearConcat"] = qLinearConcat;
  operators["com.microsoft.QLinearWhere"] = qLinearWhere;
}

}  // namespace temper
