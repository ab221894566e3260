#include "core/graph/selection.h"
#include "core/import/operators/registry.h"

namespace temper {
namespace {

/// Keeps the axes, with extent 1.
using Reduction = Value (*)(Value, const Axes&);

Definition reduction(Reduction function) {
  return [function](Call& call) {
    const Value x = call.input(0);
    Axes axes = call.integersFrom("axes", 1).value_or(Axes());
    if (!call.flag("noop_with_empty_axes") && axes.empty()) axes = axesFrom(x, 0);
    const Value result = function(x, axes);
    return call.flag("keepdims", true) ? result : squeeze(result, axes);
  };
}

Value sum(Value x, const Axes& axes) { return reduce(ScalarOp::Add, x, axes); }

Value logSumExp(Value x, const Axes& axes) {
  // An infinite largest value would turn the difference into NaN.
  const Value largest = reduce(ScalarOp::Max, x, axes);
  const Value finite = apply(ScalarOp::Equal, largest - largest, 0);
  const Value shift = select(finite, largest, x.builder().scalar(x.dtype(), 0));
  return log(sum(exp(x - shift), axes)) + shift;
}

Definition argReduction(ScalarOp op) {
  return [op](Call& call) {
    const int64_t axis = call.integer("axis", 0);
    const Value result = positionOfExtreme(op, call.input(0), axis, call.flag("select_last_index"));
    return call.flag("keepdims", true) ? result : squeeze(result, {axis});
  };
}

Value hardmax(Value x, int64_t axis) {
  const Value chosen = positionOfExtreme(ScalarOp::Max, x, axis, false);
  return cast(apply(ScalarOp::Equal, positionsAlong(x, axis), chosen), x.dtype());
}

/// Before opset 13, these operators take all the axes from `axis` on as one.
Definition overRows(Value (*function)(Value, int64_t)) {
  return [function](Call& call) {
    const Value x = call.input(0);
    const int64_t axis = x.axis(call.integer("axis", call.opset() < 13 ? 1 : -1));
    if (call.opset() >= 13 || axis == x.rank() - 1) return function(x, axis);
    return reshape(function(flatten(x, axis), -1), x.shape());
  };
}

Definition cumulativeOperator(ScalarOp op) {
  return [op](Call& call) {
    const int64_t axis = call.integerInput(1);
    const CumulativeOptions options{.exclusive = call.flag("exclusive"), .reverse = call.flag("reverse")};
    return moveAxis(cumulative(op, moveAxis(call.input(0), axis, -1), options), -1, axis);
  };
}

Results topK(Call& call) {
  const int64_t axis = call.integer("axis", -1);
  const Value rows = moveAxis(call.input(0), axis, -1);
  const int64_t k = bounded(call.has("k") ? call.integer("k") : call.integerInput(1), "k", 0, rows.extent(-1));
  call.ignore({"sorted"});
  const Value indices = topPositions(rows, k, call.flag("largest", true));
  return {moveAxis(takeAlong(rows, indices, -1), -1, axis), moveAxis(indices, -1, axis)};
}

}  // namespace

void addReductionOperators(Operators& operators) {
  operators["ReduceSum"] = reduction(sum);
  operators["ReduceMean"] = reduction([](Value x, const Axes& axes) { return mean(x, axes); });
  operators["ReduceMax"] = reduction([](Value x, const Axes& axes) { return reduce(ScalarOp::Max, x, axes); });
  operators["ReduceMin"] = reduction([](Value x, const Axes& axes) { return reduce(ScalarOp::Min, x, axes); });
  operators["ReduceProd"] = reduction([](Value x, const Axes& axes) { return reduce(ScalarOp::Mul, x, axes); });
  operators["ReduceL1"] = reduction([](Value x, const Axes& axes) { return sum(abs(x), axes); });
  operators["ReduceL2"] = reduction([](Value x, const Axes& axes) { return sqrt(sum(x * x, axes)); });
  operators["ReduceSumSquare"] = reduction([](Value x, const Axes& axes) { return sum(x * x, axes); });
  operators["ReduceLogSum"] = reduction([](Value x, const Axes& axes) { return log(sum(x, axes)); });
  operators["ReduceLogSumExp"] = reduction(logSumExp);
  operators["ArgMax"] = argReduction(ScalarOp::Max);
  operators["ArgMin"] = argReduction(ScalarOp::Min);
  operators["Softmax"] = overRows(softmax);
  operators["LogSoftmax"] = overRows(logSoftmax);
  operators["Hardmax"] = overRows(hardmax);
  operators["CumSum"] = cumulativeOperator(ScalarOp::Add);
  operators["CumProd"] = cumulativeOperator(ScalarOp::Mul);
  operators["TopK"] = topK;
}

}  // namespace temper
