#include "core/import/operators/quantisation.h"

#include <cmath>

#include "core/import/block_weights.h"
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

/// Whether the model stores it as INT4 or UINT4.
bool holdsNibbles(std::optional<Value> x) {
  const std::optional<Weight> stored = x ? storedWeightOf(*x) : std::nullopt;
  const auto* deferred = stored ? std::get_if<DeferredTensor>(&*stored) : nullptr;
  return deferred && deferred->nibbles;
}

/// A matrix of INT4 or UINT4, with one scale for each `block` neighbours along `axis`, in float32 and kept packed.
std::optional<Value> nibblesInBlocks(Call& call, Value codes, Value scales, std::optional<Value> zeros, int64_t axis,
                                     int64_t block) {
  if (!holdsNibbles(codes) || codes.rank() != 2 || (zeros && !holdsNibbles(zeros))) return {};
  const int64_t rows = codes.extent(1 - axis);
  const int64_t blocks = ceilDiv(codes.extent(axis), block);
  const std::optional<Weight> stored = storedWeightOf(scales);
  if (!stored || codes.count() == 0 || scales.count() != rows * blocks ||
      (scales.rank() == 2 && scales.extent(axis) != blocks) ||
      (zeros && zeros->type() != TensorType{codes.dtype(), scales.shape()})) {
    return {};
  }
  const auto layoutFor = [&](int64_t length) { return Layout{0, axis == 1 ? Shape{length, 1} : Shape{1, rows}}; };
  const int64_t bias = codes.dtype() == DType::I8 ? 8 : 0;
  QuantisedMatrix matrix{.rows = rows,
                         .columns = codes.extent(axis),
                         .block = block,
                         .codes = {storedWeightOf(codes).value(), 8, bias, layoutFor(codes.extent(axis))},
                         .scales = *stored,
                         .scalesLayout = layoutFor(blocks),
                         .zero = bias};
  if (zeros) matrix.zeros = {storedWeightOf(*zeros).value(), 8, bias, layoutFor(blocks)};
  const std::optional<Value> kept = keptInBlocks(call.builder(), matrix);
  return kept && axis == 0 ? transpose(*kept, {1, 0}) : kept;
}

Value quantizeLinear(Call& call) {
  call.ignore({"saturate"});
  const DType working = typeNamedBy(call, "precision", call.input(1).dtype());
  const Value x = cast(call.input(0), working);
  const std::optional<Value> zero = spread(call, 2, x);
  return quantise(x, cast(*spread(call, 1, x), working), zero,
                  typeNamedBy(call, "output_dtype", zero ? zero->dtype() : DType::U8),
                  holdsNibbles(call.optionalInput(2)));
}

Value dequantizeLinear(Call& call) {
  const Value x = call.input(0);
  const DType dtype = typeNamedBy(call, "output_dtype", call.input(1).dtype());
  if (holdsNibbles(x) && x.rank() == 2 && call.input(1).count() > 1) {
    const int64_t axis = x.axis(call.integer("axis", 1));
    const int64_t block = bounded(call.integer("block_size", 0), "block_size", 0, INT32_MAX);
    // One scale for each row is one block along the other axis.
    const std::optional<Value> kept =
        nibblesInBlocks(call, x, call.input(1), call.optionalInput(2), block > 0 ? axis : 1 - axis,
                        block > 0 ? block : std::max<int64_t>(x.extent(1 - axis), 1));
    if (kept) return cast(*kept, dtype);
  }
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

/// The weight of [rows, columns] that ONNX Runtime packs into bytes, with each row filled up to whole blocks.
Value dequantisedRows(Call& call, Value bytes, Value scales, std::optional<Value> zeros, const Shape& shape,
                      int64_t block, int64_t bits) {
  if (bits != 2 && bits != 4 && bits != 8) throw InputError("bits must be 2, 4 or 8, not {}", bits);
  const int64_t rows = shape[0];
  const int64_t blocks = ceilDiv(shape[1], block);
  const Value steps = reshape(unpacked(reshape(bytes, {rows, -1}), bits), {rows, blocks, block});
  const Value factors = reshape(scales, {rows, blocks, 1});
  Value zero = call.builder().scalar(scales.dtype(), 1 << (bits - 1));
  if (zeros) {
    const Value given = reshape(*zeros, {rows, -1});
    zero = unsqueeze(cast(slice(isFloat(given.dtype()) ? given : unpacked(given, bits), 1, 0, blocks), scales.dtype()),
                     {2});
  }
  const std::optional<Weight> storedCodes = storedWeightOf(bytes);
  const std::optional<Weight> storedScales = storedWeightOf(scales);
  const std::optional<Weight> storedZeros =
      zeros && zeros->dtype() == DType::U8 ? storedWeightOf(*zeros) : std::nullopt;
  if (storedCodes && storedScales && zeros.has_value() == storedZeros.has_value()) {
    QuantisedMatrix matrix{.rows = rows,
                           .columns = shape[1],
                           .block = block,
                           .bits = bits,
                           .codes = {*storedCodes, bits, 0, {0, {blocks * block, 1}}},
                           .scales = *storedScales,
                           .scalesLayout = {0, {blocks, 1}},
                           .zero = 1 << (bits - 1)};
    if (zeros && storedZeros) matrix.zeros = {*storedZeros, bits, 0, {0, {zeros->count() / rows * 8 / bits, 1}}};
    if (const std::optional<Value> kept = keptInBlocks(call.builder(), matrix)) return *kept;
  }
  return slice(flatten((cast(steps, scales.dtype()) - zero) * factors, 1), 1, 0, shape[1]);
}

Value matMulNBits(Call& call) {
  constexpr int64_t kInBytes = 4;
  const Shape shape{bounded(call.integer("N"), "N", 1), bounded(call.integer("K"), "K", 1)};
  const Value weight = dequantisedRows(call, call.input(1), call.input(2), call.optionalInput(3), shape,
                                       bounded(call.integer("block_size"), "block_size", 1), call.integer("bits", 4));
  const op::MatMul kind = call.integer("accuracy_level", 0) == kInBytes ? roundingFor(weight) : op::MatMul();
  const Value product = matmul(cast(call.input(0), weight.dtype()), transpose(weight, {1, 0}), kind);
  return withBias(cast(product, call.input(2).dtype()), call.optionalInput(5));
}

Value gatherBlockQuantized(Call& call) {
  const Value data = call.input(0);
  const Value scales = withRank(call.input(2), data.rank(), "the scales");
  const std::optional<Value> zeros = call.optionalInput(3);
  const int64_t axis = data.axis(call.integer("quantize_axis", 1));
  const int64_t block = bounded(call.integer("block_size", 128), "block_size", 1, INT32_MAX);
  const int64_t bits = bounded(call.integer("bits", 4), "bits", 2, 8);
  const auto table = [&] {
    if (!holdsNibbles(data)) {
      if (axis != data.rank() - 1 || data.count() == 0)
        throw InputError("packed bytes must be quantised along their last axis");
      Shape shape = data.shape();
      shape.back() = shape.back() * 8 / bits;
      return reshape(
          dequantisedRows(call, data, scales, zeros, {data.count() / data.extent(-1), shape.back()}, block, bits),
          shape);
    }
    if (const std::optional<Value> kept = nibblesInBlocks(call, data, scales, zeros, axis, block)) return *kept;
    const auto blocked = [&](Value x) { return slice(repeatEach(x, axis, block), axis, 0, data.extent(axis)); };
    return centred(data, zeros ? blocked(*zeros) : zeros, scales.dtype()) * broadcast(blocked(scales), data.shape());
  };
  return cast(take(table(), call.input(1), call.integer("gather_axis", 0)), scales.dtype());
}

}  // namespace

Value centred(Value x, std::optional<Value> zero, DType dtype) {
  checkQuantised(x.dtype());
  const Value widened = cast(x, dtype);
  return zero ? widened - broadcast(cast(scalarIfSingle(*zero), dtype), x.shape()) : widened;
}

/// The quotient is rounded to its own type first, since one bit of it can decide which integer it becomes.
Value quantise(Value x, Value scale, std::optional<Value> zero, DType dtype, bool nibbles) {
  checkQuantised(dtype);
  Value steps = apply(ScalarOp::Round, rounded(x / broadcast(scale, x.shape())));
  if (byteSize(dtype) > 1) steps = cast(steps, DType::F32);
  if (zero) steps = steps + broadcast(cast(*zero, steps.dtype()), x.shape());
  const double range = std::ldexp(1, nibbles ? 4 : static_cast<int>(byteSize(dtype)) * 8);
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
  operators["com.microsoft.GatherBlockQuantized"] = gatherBlockQuantized;
}

}  // namespace temper
