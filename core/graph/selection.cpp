#include "core/graph/selection.h"

#include <bit>

#include "core/graph/ranged.h"

namespace temper {
namespace {

Value isNan(Value x) { return logicalNot(apply(ScalarOp::Equal, x, x)); }

/// Whether `a`, at `aPlace`, is sorted before `b`.
Value precedes(Value a, Value aPlace, Value b, Value bPlace, bool largest) {
  const auto exceeds = [](Value high, Value low) {
    const Value plainly = apply(ScalarOp::Less, low, high);
    if (!isFloat(low.dtype())) return plainly;
    return apply(ScalarOp::Or, plainly, apply(ScalarOp::And, isNan(high), apply(ScalarOp::Equal, low, low)));
  };
  const Value wins = largest ? exceeds(a, b) : exceeds(b, a);
  const Value loses = largest ? exceeds(b, a) : exceeds(a, b);
  return select(apply(ScalarOp::Less, aPlace, bPlace), logicalNot(loses), wins);
}

/// Compares every pair, in two kernels.
Value topByRanks(Value x, int64_t count, bool largest) {
  const Value places = cast(counting(x.builder(), x.size(-1)), DType::I32);
  const Value before = precedes(unsqueeze(x, {-2}), places, unsqueeze(x, {-1}), unsqueeze(places, {1}), largest);
  const Value ranks = reduce(ScalarOp::Add, cast(before, DType::I32), {-1}, false);
  const Value wanted = unsqueeze(cast(x.builder().iota(count), DType::I32), {1});
  const Value found =
      select(apply(ScalarOp::Equal, unsqueeze(ranks, {-2}), wanted), places, x.builder().scalar(DType::I32, 0));
  return cast(reduce(ScalarOp::Max, found, {-1}, false), DType::I64);
}

/// Keeps the best of each block of a long row, and then ranks those. Equal values stay in their order throughout.
Value topByBlocks(Value x, int64_t count, int64_t block, bool largest) {
  const int64_t whole = x.extent(-1) / block * block;
  Shape shape = x.shape();
  shape.back() = whole / block;
  shape.push_back(block);
  const Value starts = unsqueeze(x.builder().iota(whole / block) * static_cast<double>(block), {1});
  const Value best = topByRanks(reshape(slice(x, -1, 0, whole), shape), count, largest) + starts;
  shape = x.shape();
  shape.back() -= whole;
  Sizes restSizes = x.sizes();
  restSizes.back() = shape.back();
  const Value rest = broadcastTo(x.builder().iota(shape.back()) + static_cast<double>(whole), restSizes);
  shape.back() = whole / block * count;
  const Value kept = concat({reshape(best, shape), rest}, -1);
  return takeAlong(kept, topPositions(takeAlong(x, kept, -1), count, largest), -1);
}

}  // namespace

Value positionOfExtreme(ScalarOp op, Value x, int64_t axis, bool last) {
  if (x.extent(axis) == 0) throw InputError("an empty axis has no extreme value");
  x = compacted(x, axis);
  const Value extreme = apply(ScalarOp::Equal, x, reduce(op, x, {axis}));
  const Value found = apply(ScalarOp::Or, extreme, isNan(x));
  const Value places = positionsAlong(x, axis);
  const Value elsewhere = x.builder().scalar(DType::I64, last ? 0 : static_cast<double>(x.extent(axis) - 1));
  return reduce(last ? ScalarOp::Max : ScalarOp::Min, select(found, places, elsewhere), {axis});
}

Value topPositions(Value x, int64_t count, bool largest) {
  constexpr int64_t kLeastBlock = 128;
  constexpr int64_t kMostComparisons = int64_t{1} << 30;
  x = compacted(x, -1);
  if (x.size(-1).lowest() < count) throw Unprovable("it picks {} of {} elements", count, x.size(-1).text());
  const int64_t block = std::max(kLeastBlock, 2 * count);
  if (!x.isRanged(-1) && x.extent(-1) >= 2 * block && count > 0) return topByBlocks(x, count, block, largest);
  if (x.isRanged() || (!x.isConstant() && countOf({x.count(), x.extent(-1)}) <= kMostComparisons))
    return topByRanks(x, count, largest);
  return slice(x.builder().add(op::ArgSort{largest}, {x}, {DType::I64, x.shape()}), -1, 0, count);
}

Value positionsCounted(Value totals, int64_t count) {
  constexpr int64_t kLongestScanned = 512;
  const auto last = static_cast<double>(totals.extent(-1) - 1);
  const Value wanted = totals.builder().iota(count);
  if (totals.extent(-1) <= kLongestScanned) {
    const Value before =
        apply(ScalarOp::LessEqual, unsqueeze(totals, {-2}), unsqueeze(cast(wanted, totals.dtype()), {1}));
    return apply(ScalarOp::Min, cast(reduce(ScalarOp::Add, cast(before, DType::I32), {-1}, false), DType::I64), last);
  }
  // A binary search for the number of totals that do not exceed each wanted one.
  Shape shape = totals.shape();
  shape.back() = count;
  Value place = full(totals.builder(), {DType::I64, shape}, 0);
  for (auto step = std::bit_floor(static_cast<uint64_t>(last)); step > 0; step /= 2) {
    const Value next = apply(ScalarOp::Min, place + static_cast<double>(step), last);
    const Value total = takeAlong(totals, next - 1, -1);
    place = select(apply(ScalarOp::LessEqual, total, cast(wanted, totals.dtype())), next, place);
  }
  return place;
}

}  // namespace temper
