#include "backends/cpu/codegen/byte_rows.h"

#include <bit>

#include "backends/cpu/codegen/multiply.h"
#include "backends/cpu/codegen/operations.h"
#include "backends/cpu/codegen/packing.h"

namespace temper::cpu {
namespace {

constexpr int64_t kByteStep = 4;
constexpr int64_t kByteMiddle = 128;
/// A pair can sum to ±510, and each step takes about 128 of that.
constexpr int kMostExtraSteps = 3;

/// The int32 fields behind a row. Each extra step then has its number and its four bytes.
enum TrailerField : uint8_t { ListedField, OffsetField, CentreField, ListField = 4 };

Index indexAt(Ir& ir, Pointer field) { return ir.index(ir.CreateZExt(ir.loadOne(field), ir.getInt64Ty())); }
void storeIndex(Ir& ir, Index value, Pointer field) {
  ir.storeOne(ir.CreateTrunc(value.value, ir.getInt32Ty()), field);
}

/// The middle of the bytes, unless the row's first elements lie far from it, as after an asymmetric quantiser.
Index centreOf(Ir& ir, Pointer row, int64_t step, int64_t depth) {
  constexpr int64_t kSampled = 64;
  constexpr int64_t kFar = 24;
  const auto count = static_cast<int>(std::bit_floor<uint64_t>(std::min(depth, kSampled)));
  llvm::Value* sum = ir.CreateAddReduce(convert(ir, ir.load(row, ir.lanes(count), step), DType::U8, DType::I16));
  const Index mean = ir.index(ir.CreateZExt(sum, ir.getInt64Ty())) / count;
  return choose(ir.CreateAnd(isLess(ir.index(kByteMiddle - kFar), mean), isLess(mean, kByteMiddle + kFar)),
                ir.index(kByteMiddle), mean);
}

/// Takes from each pair as much as cannot saturate, and gives that as bytes, four in a lane.
llvm::Value* peelPairs(Ir& ir, llvm::Value*& evens, llvm::Value*& odds) {
  const auto number = [&](int64_t value) { return llvm::ConstantInt::get(evens->getType(), value, true); };
  const auto clamped = [&](llvm::Value* x, llvm::Value* low, llvm::Value* high) {
    return ir.CreateBinaryIntrinsic(llvm::Intrinsic::smin, ir.CreateBinaryIntrinsic(llvm::Intrinsic::smax, x, low),
                                    high);
  };
  llvm::Value* even = clamped(evens, number(-INT8_MAX), number(INT8_MAX));
  llvm::Value* odd = clamped(clamped(odds, number(-INT8_MAX), number(INT8_MAX)),
                             ir.CreateSub(number(-kByteMiddle), even), ir.CreateSub(number(kByteMiddle), even));
  evens = ir.CreateSub(evens, even);
  odds = ir.CreateSub(odds, odd);
  return ir.CreateBitCast(ir.CreateOr(ir.CreateAnd(even, UINT8_MAX), ir.CreateShl(odd, 8)),
                          ir.vectorOf(DType::I32, widthOf(evens) / 2));
}

}  // namespace

ByteRows::ByteRows(const Arithmetic& arithmetic, int64_t depth)
    : saturates_(arithmetic.kind == Arithmetic::Kind::DotPairs),
      depth_(depth),
      trailerAt_(roundUp(depth, kCacheLine)) {}

int64_t ByteRows::stride() const {
  const int64_t entries = saturates_ ? kMostExtraSteps * ceilDiv(depth_, kByteStep) + 1 : 0;
  return paddedRow(trailerAt_ + (ListField + 2 * entries) * byteSize(DType::I32), DType::U8);
}

Index ByteRows::packPairs(Ir& ir, llvm::Value* evens, llvm::Value* odds, Index firstStep, Pointer to,
                          Index listed) const {
  const Lanes lanes = ir.lanes(widthOf(evens) / 2);
  ir.store(peelPairs(ir, evens, odds), to.as(DType::I32) + firstStep, lanes);
  const Pointer list = (to + trailerAt_).as(DType::I32) + ListField;
  const Pointer words = ir.local(DType::I32, lanes.width);
  const std::function<Values(Index, int)> listRest = [&](Index count, int turn) -> Values {
    if (turn == kMostExtraSteps) return {count.value};
    const auto listMore = [&] {
      ir.store(peelPairs(ir, evens, odds), words, lanes);
      Index longer = count;
      for (int lane = 0; lane < lanes.width; ++lane) {
        llvm::Value* word = ir.loadOne(words + lane);
        storeIndex(ir, firstStep + lane, list + longer * 2);
        ir.storeOne(word, list + (longer * 2 + 1));
        longer = longer + ir.index(ir.CreateZExt(ir.CreateIsNotNull(word), ir.getInt64Ty()));
      }
      return listRest(longer, turn + 1);
    };
    llvm::Value* left = ir.CreateBitCast(ir.CreateOr(evens, odds), ir.vectorOf(DType::I32, lanes.width));
    return ir.branch(ir.CreateOrReduce(ir.CreateIsNotNull(left)), listMore, [&] { return Values{count.value}; });
  };
  return ir.index(listRest(listed, 0).front());
}

void ByteRows::pack(Ir& ir, Pointer row, int64_t step, int64_t depth, Index begin, Index length, Pointer to,
                    int width) const {
  packRow(ir, row + begin * step, step, length, to.as(DType::U8), width * static_cast<int>(kByteStep));
  const Index centre = saturates_ ? centreOf(ir, row, step, depth) : ir.index(kByteMiddle);
  const Index steps = ceilDiv(length, kByteStep);
  const Pointer trailer = (to + trailerAt_).as(DType::I32);
  storeIndex(ir, choose(isEqual(begin, 0), centre, ir.zero()), trailer + CentreField);
  if (!saturates_) {
    return ir.loop(ir.zero(), steps, width, [&](Index first) {
      const Pointer place = to.as(DType::I32) + first;
      ir.store(ir.CreateXor(ir.load(place, ir.lanes(width)), 0x80808080), place, ir.lanes(width));
    });
  }
  llvm::Value* centres = ir.CreateVectorSplat(2 * width, ir.CreateTrunc(centre.value, ir.getInt16Ty()));
  llvm::Value* none = splat(ir, DType::I32, width, 0);
  const Values totals =
      ir.fold(ir.zero(), steps, width, {ir.zero().value, none}, [&](Index first, const Values& sofar) {
        llvm::Value* bytes = ir.load(to.as(DType::I16) + first * 2, ir.lanes(2 * width));
        const auto centred = [&](llvm::Value* values) {
          values = ir.CreateSub(values, centres);
          if (steps.known() && *steps.known() % width == 0) return values;
          return ir.CreateSelect(ir.maskOf({2 * width, (steps - first) * 2}), values,
                                 splat(ir, DType::I16, 2 * width, 0));
        };
        llvm::Value* evens = centred(ir.CreateAnd(bytes, UINT8_MAX));
        llvm::Value* odds = centred(ir.CreateLShr(bytes, 8));
        llvm::Value* sum = addPairsOfShorts(ir, sofar[1], ir.CreateAdd(evens, odds), 1);
        return Values{packPairs(ir, evens, odds, first, to, ir.index(sofar[0])).value, sum};
      });
  storeIndex(ir, ir.index(totals[0]), trailer + ListedField);
  // The weights are stored 128 too high, so that they are unsigned.
  ir.storeOne(ir.CreateMul(ir.CreateAddReduce(totals[1]), ir.getInt32(-kByteMiddle)), trailer + OffsetField);
}

Values ByteRows::finish(Ir& ir, Pointer row, Pointer columnSums, Values sums,
                        llvm::function_ref<Values(Values, Pointer, Index)> addStep) const {
  const Pointer trailer = (row + trailerAt_).as(DType::I32);
  const Lanes lanes = ir.lanes(widthOf(sums.front()));
  llvm::Value* centre = ir.load(trailer + CentreField, lanes, 0);
  for (int64_t column = 0; llvm::Value * &sum : sums) {
    sum = ir.CreateAdd(sum, ir.CreateMul(centre, ir.load(columnSums + column, lanes)));
    if (saturates_) sum = ir.CreateAdd(sum, ir.load(trailer + OffsetField, lanes, 0));
    column += lanes.width;
  }
  if (!saturates_) return sums;
  return ir.fold(ir.zero(), indexAt(ir, trailer + ListedField), 1, sums, [&](Index entry, Values running) {
    const Pointer extra = trailer + (entry * 2 + ListField);
    return addStep(std::move(running), extra + 1, indexAt(ir, extra));
  });
}

}  // namespace temper::cpu
