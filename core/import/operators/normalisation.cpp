#include "core/graph/ranged.h"
#include "core/import/operators/registry.h"

namespace temper {
namespace {

/// Statistics are never taken in less than float32, which is what `stash_type` asks for.
double epsilonOf(Call& call, double otherwise = 1e-5) {
  call.ignore({"stash_type"});
  return call.floating("epsilon", otherwise);
}

Value inverseRootMeanSquare(Value x, const Axes& axes, double epsilon) { return 1 / sqrt(mean(x * x, axes) + epsilon); }

Results layerNormalisation(Call& call) {
  const Value x = call.input(0);
  const Axes axes = axesFrom(x, call.integer("axis", -1));
  const double epsilon = epsilonOf(call);
  const Value y = layerNorm(x, call.input(1), call.optionalInput(2), epsilon, axes);
  if (!call.wants(1) && !call.wants(2)) return y;
  const Normalised statistics = normalise(cast(x, DType::F32), axes, epsilon);
  return {y, statistics.mean, statistics.inverseDeviation};
}

Results rmsNormalisation(Call& call) {
  const Value x = call.input(0);
  const Axes axes = axesFrom(x, call.integer("axis", -1));
  const double epsilon = epsilonOf(call);
  const Value y = rmsNorm(x, call.input(1), epsilon, axes);
  if (!call.wants(1)) return y;
  return {y, inverseRootMeanSquare(cast(x, DType::F32), axes, epsilon)};
}

Value perChannel(Call& call, size_t input, Value x) { return alongAxis(cast(call.input(input), x.dtype()), x, 1); }

Value scaledAndShifted(Call& call, Value x) {
  const Value scaled = x * perChannel(call, 1, x);
  return scaled + perChannel(call, 2, x);
}

Value batchNormalisation(Call& call) {
  const Value x = call.input(0);
  call.ignore({"momentum"});
  call.require("training_mode", 0);
  call.require("spatial", 1);
  const Value inverseDeviation = 1 / sqrt(perChannel(call, 4, x) + epsilonOf(call));
  return scaledAndShifted(call, (x - perChannel(call, 3, x)) * inverseDeviation);
}

Value instanceNormalisation(Call& call) {
  const Value x = call.input(0);
  return scaledAndShifted(call, normalise(x, axesFrom(x, 2), epsilonOf(call)).result);
}

Value groupNormalisation(Call& call) {
  const Value x = call.input(0);
  const int64_t groups = bounded(call.integer("num_groups"), "num_groups", 1);
  if (x.extent(1) % groups != 0) throw InputError("{} channels cannot be split into {} groups", x.extent(1), groups);
  const Value normalised = normalise(reshape(x, {x.extent(0), groups, -1}), {2}, epsilonOf(call)).result;
  // Opset 18 has a scale for each group, and opset 21 one for each channel.
  if (call.input(1).count() == groups) return reshape(scaledAndShifted(call, normalised), x.shape());
  return scaledAndShifted(call, reshape(normalised, x.shape()));
}

Value lpNormalisation(Call& call) {
  const Value x = call.input(0);
  const Axes axes{call.integer("axis", -1)};
  const bool squared = bounded(call.integer("p", 2), "p", 1, 2) == 2;
  const Value norm = squared ? sqrt(reduce(ScalarOp::Add, x * x, axes)) : reduce(ScalarOp::Add, abs(x), axes);
  const Value isZero = apply(ScalarOp::Equal, norm, 0);
  return x / select(isZero, x.builder().scalar(x.dtype(), 1), norm);
}

Value skipSum(Call& call, size_t biasInput) {
  const std::optional<Value> bias = call.optionalInput(biasInput);
  return (bias ? call.input(0) + *bias : call.input(0)) + call.input(1);
}

Results skipLayerNormalisation(Call& call) {
  const Value sum = skipSum(call, 4);
  const double epsilon = epsilonOf(call, 1e-12);
  const Value y = layerNorm(sum, call.input(2), call.optionalInput(3), epsilon);
  if (!call.wants(1) && !call.wants(2)) return {y, y, y, sum};
  const Normalised statistics = normalise(cast(sum, DType::F32), {-1}, epsilon);
  return {y, statistics.mean, statistics.inverseDeviation, sum};
}

Results skipRmsNormalisation(Call& call) {
  const Value sum = skipSum(call, 3);
  const double epsilon = epsilonOf(call, 1e-12);
  const Value y = rmsNorm(sum, call.input(2), epsilon);
  if (!call.wants(1) && !call.wants(2)) return {y, y, y, sum};
  const Value inverse = inverseRootMeanSquare(cast(sum, DType::F32), {-1}, epsilon);
  return {y, fullLike(inverse, inverse.dtype(), 0), inverse, sum};
}

Results embedLayerNormalisation(Call& call) {
  const Value ids = withRank(call.input(0), 2, "input_ids");
  const std::optional<Value> places = call.optionalInput(8);
  const Value words = take(call.input(2), ids, 0);
  Value sum = words + (places ? take(call.input(3), *places, 0) : sliceOf(call.input(3), 0, 0, ids.size(1)));
  if (const std::optional<Value> segments = call.optionalInput(1)) sum = sum + take(call.input(4), *segments, 0);
  const Value y = layerNorm(sum, call.input(5), call.input(6), epsilonOf(call, 1e-12));

  call.ignore({"mask_index_type"});
  const std::optional<Value> mask = call.optionalInput(7);
  const Value lengths = mask ? reduce(ScalarOp::Add, cast(apply(ScalarOp::Equal, *mask, 1), DType::I32), {1}, false)
                             : broadcastTo(y.builder().scalar(DType::I32, 0), {ids.size(0)});
  return {y, lengths, sum};
}

}  // namespace

void addNormalisationOperators(Operators& operators) {
  operators["LayerNormalization"] = layerNormalisation;
  operators["RMSNormalization"] = operators["SimplifiedLayerNormalization"] = rmsNormalisation;
  operators["BatchNormalization"] = batchNormalisation;
  operators["InstanceNormalization"] = instanceNormalisation;
  operators["GroupNormalization"] = groupNormalisation;
  operators["LpNormalization"] = lpNormalisation;
  operators["com.microsoft.SkipLayerNormalization"] = skipLayerNormalisation;
  operators["com.microsoft.SkipSimplifiedLayerNormalization"] = skipRmsNormalisation;
  operators["com.microsoft.EmbedLayerNormalization"] = embedLayerNormalisation;
}

}  // namespace temper
