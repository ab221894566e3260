#include "core/import/operators/quantisation.h"

#include <cmath>

#include "core/import/onnx/element_type.h"
#include "core/import/operators/registry.h"
#include "core/import/operators/window.h"

namespace temper {
namespace {

void checkQuantised(DType dtype) {
  if (isFloat(dtype) || dtype == DType::Bool || dtype == DType::I64)
    throw InputError("{} is not a quantised type", nameOf(dtype));
}

Value scalarIfSingle(Value x) { return x.count() == 1 ? reshape(x, {}) : x; }

/// A scale or a zero point, as a tensor that broadcasts to `x`: one for all, one along an axis, or one for each block.
std::optional<Value> spread(Call& call, size_t input, Value x) {
  const int64_t axis = call.integer("axis", 1);
  const int64_t block = bounded(call.integer("block_size", 0), "block_size", 0, INT32_MAX);
  const std::optional<Value> given = call.optionalInput(input);
  if (!given || given->count() == 1) return given ? reshape(*given, {}) : given;
  if (block == 0) return alongAxis(*given, x, axis);
  return slice(repeatEach(withRank(*given, x.rank(), "a blocked scale"), axis, block), axis, 0, x.extent(axis));
}

DType typeNamedBy(Call& call, std::string_view attribute, DType otherwise) {
  const int64_t code = call.integer(attribute, 0);
  return code == 0 ? otherwise : dtypeOfOnnx(code);
}

Value quantizeLinear(Call& call) {
  call.ignore({"saturate"});
  const DType working = typeNamedBy(call, "precision", call.input(1).dtype());
  const Value x = cast(call.input(0), working);
  const std::optional<Value> zero = spread(call, 2, x);
  return quantise(x, cast(*spread(call, 1, x), working), zero,
                  typeNamedBy(call, "output_dtype", zero ? zero->dtype() : DType::U8));
}

Value dequantizeLinear(Call& call) {
  const Value x = call.input(0);
  const DType dtype = typeNamedBy(call, "output_dtype", call.input(1).dtype());
  // Half-precision floats cannot hold integers wider than a byte.
  const DType working = byteSize(x.dtype()) == 1 && dtype == call.input(1).dtype() ? dtype : DType::F32;
  const Value steps = centred(x, spread(call, 2, x), working);
  return cast(steps * broadcast(cast(*spread(call, 1, x), working), x.shape()), dtype);
}

struct Quantised {
  Value values;
  Value scale;
  Value zero;
};

Quantised quantiseDynamically(Value x) {
  constexpr double kSteps = 255;
  const Value low = apply(ScalarOp::Min, reduce(ScalarOp::Min, x, axesFrom(x, 0), false), 0);
  const Value high = apply(ScalarOp::Max, reduce(ScalarOp::Max, x, axesFrom(x, 0), false), 0);
  const Value range = rounded(high - low);
  const Value step = rounded(range / kSteps);
  const Value empty = apply(ScalarOp::Equal, range, 0);
  const Value scale = select(empty, x.builder().scalar(x.dtype(), 1), step);
  const Value zero = quantise(-low, scale, {}, DType::U8);
  return {quantise(x, scale, zero, DType::U8), scale, zero};
}

Value perRow(Value x) { return x.rank() == 1 && x.count() > 1 ? unsqueeze(x, {1}) : scalarIfSingle(x); }

Value requantised(Call& call, Value floating) {
  const Value zero = scalarIfSingle(call.input(7));
  return quantise(floating, cast(scalarIfSingle(call.input(6)), DType::F32), zero, zero.dtype());
}

Value qLinearMatMul(Call& call) {
  const Value sums = integerMatMul(call.input(0), call.input(3), call.input(2), call.input(5));
  return requantised(call, rescaled(sums, call.input(1), call.input(4)));
}

Value integerConvolution(Call& call, Value weight, std::optional<Value> xZero, std::optional<Value> weightZero,
                         std::optional<Value> bias) {
  if (weightZero && weightZero->count() > 1) weightZero = alongAxis(*weightZero, weight, 0);
  const Value x = centred(call.input(0), xZero, DType::I32);
  return convolution(call, x, centred(weight, weightZero, DType::I32), bias);
}

Value qLinearConv(Call& call) {
  const Value sums = integerConvolution(call, call.input(3), call.input(2), call.input(5), call.optionalInput(8));
  const Value scale = call.input(4).count() > 1 ? alongAxis(call.input(4), sums, 1) : call.input(4);
  return requantised(call, rescaled(sums, call.input(1), scale));
}

Value withBias(Value x, std::optional<Value> bias) { return bias ? x + broadcast(*bias, x.shape()) : x; }

Value matMulIntegerToFloat(Call& call) {
  const Value sums = integerMatMul(call.input(0), call.input(1), call.optionalInput(4), call.optionalInput(5));
  // ONNX Runtime's optimiser writes the two scales in either order, so a vector is always one for each column.
  const Value scale = scalarIfSingle(cast(call.input(2), DType::F32)) * scalarIfSingle(cast(call.input(3), DType::F32));
  const Value floating = cast(sums, DType::F32) * broadcast(scale, sums.shape());
  return withBias(cast(floating, call.input(2).dtype()), call.optionalInput(6));
}

Value dynamicQuantizeMatMul(Call& call) {
  const Quantised a = quantiseDynamically(call.input(0));
  const Value sums = integerMatMul(a.values, call.input(1), a.zero, call.optionalInput(3));
  return withBias(rescaled(sums, a.scale, call.input(2)), call.optionalInput(4));
}

/// [rows, bytes] to [rows, values], where each byte holds several values, the first in its lowest bits.
Value unpacked(Value bytes, int64_t bits) {
  if (bytes.dtype() != DType::U8) throw InputError("packed values must be uint8, not {}", nameOf(bytes.dtype()));
  if (bits == 8) return bytes;
  std::vector<int64_t> shifts;
  for (int64_t shift = 0; shift < 8; shift += bits) shifts.push_back(int64_t{1} << shift);
  const Value divisors = cast(bytes.builder().integers(shifts), DType::U8);
  return flatten(apply(ScalarOp::And, unsqueeze(bytes, {-1}) / divisors, (1 << bits) - 1), 1);
}

Value matMulNBits(Call& call) {
  call.ignore({"accuracy_level"});
  const int64_t depth = bounded(call.integer("K"), "K", 1);
  const int64_t columns = bounded(call.integer("N"), "N", 1);
  const int64_t block = bounded(call.integer("block_size"), "block_size", 1);
  const int64_t bits = call.integer("bits", 4);
  if (bits != 2 && bits != 4 && bits != 8) throw InputError("bits must be 2, 4 or 8, not {}", bits);
  const int64_t blocks = ceilDiv(depth, block);
  const Value scales = reshape(call.input(2), {columns, blocks, 1});
  const Value steps =
      cast(reshape(unpacked(reshape(call.input(1), {columns, -1}), bits), {columns, blocks, block}), scales.dtype());
  Value zero = call.builder().scalar(scales.dtype(), 1 << (bits - 1));
  if (const std::optional<Value> given = call.optionalInput(3)) {
    const Value rows = reshape(*given, {columns, -1});
    zero =
        unsqueeze(cast(slice(isFloat(rows.dtype()) ? rows : unpacked(rows, bits), 1, 0, blocks), scales.dtype()), {2});
  }
  const Value weight = slice(flatten((steps - zero) * scales, 1), 1, 0, depth);
  return linear(call.input(0), transpose(weight, {1, 0}), call.optionalInput(5));
}

}  // namespace

Value centred(Value x, std::optional<Value> zero, DType dtype) {
  checkQuantised(x.dtype());
  const Value widened = cast(x, dtype);
  return zero ? widened - broadcast(cast(scalarIfSingle(*zero), dtype), x.shape()) : widened;
}

/// The quotient is rounded to its own type first, since one bit of it can decide which integer it becomes.
Value quantise(Value x, Value scale, std::optional<Value> zero, DType dtype) {
  checkQuantised(dtype);
  Value steps = apply(ScalarOp::Round, rounded(x / broadcast(scale, x.shape())));
  if (byteSize(dtype) > 1) steps = cast(steps, DType::F32);
  if (zero) steps = steps + broadcast(cast(*zero, steps.dtype()), x.shape());
  const double range = std::ldexp(1, static_cast<int>(byteSize(dtype)) * 8);
  const double lowest = isSigned(dtype) ? -range / 2 : 0;
  return cast(clamp(steps, lowest, lowest + range - 1), dtype);
}

Value rescaled(Value accumulators, Value aScale, Value bScale) {
  const Value floating = cast(accumulators, DType::F32);
  const Value rows = cast(perRow(aScale), DType::F32);
  return floating * (rows * cast(scalarIfSingle(bScale), DType::F32));
}

Value integerMatMul(Value a, Value b, std::optional<Value> aZero, std::optional<Value> bZero) {
  const Value left = centred(a, aZero ? perRow(*aZero) : aZero, DType::I32);
  return matmul(left, centred(b, bZero, DType::I32));
}

void addQuantisationOperators(Operators& operators) {
  operators["QuantizeLinear"] = operators["com.microsoft.QuantizeLinear"] = quantizeLinear;
  operators["DequantizeLinear"] = operators["com.microsoft.DequantizeLinear"] = dequantizeLinear;
  operators["DynamicQuantizeLinear"] = [](Call& call) -> Results {
    const Quantised x = quantiseDynamically(call.input(0));
    return {x.values, x.scale, x.zero};
  };
  operators["MatMulInteger"] = [](Call& call) {
    return integerMatMul(call.input(0), call.input(1), call.optionalInput(2), call.optionalInput(3));
  };
  operators["ConvInteger"] = [](Call& call) {
    return integerConvolution(call, call.input(1), call.optionalInput(2), call.optionalInput(3), {});
  };
  operators["QLinearMatMul"] = qLinearMatMul;
  operators["QLinearConv"] = qLinearConv;
  operators["com.microsoft.MatMulIntegerToFloat"] = matMulIntegerToFloat;
  operators["com.microsoft.DynamicQuantizeMatMul"] = dynamicQuantizeMatMul;
  operators["com.microsoft.MatMulNBits"] = matMulNBits;
}

}  // namespace temper
