#include "backends/cpu/codegen/block_tile.h"

#include <fmt/format.h>
#include <llvm/Analysis/VectorUtils.h>

#include "backends/cpu/codegen/functions.h"
#include "backends/cpu/codegen/multiply.h"
#include "backends/cpu/codegen/operations.h"
#include "backends/cpu/codegen/packing.h"
#include "backends/cpu/operands.h"

namespace temper::cpu {
namespace {

constexpr int64_t kActivationLevels = 127;

}  // namespace

struct BlockTiles::Tile {
  int64_t rows = 1;
  int64_t vectors = 1;
  Pointer left;
  Pointer panel;
  Index lane;  ///< The first vector's place in the panel.
};

BlockTiles::BlockTiles(Ir& ir, const Kernel& kernel, const BlockKnobs& knobs)
    : ir_(ir),
      knobs_(knobs),
      format_(formatOf(blockWeightsOf(kernel).value())),
      inBytes_(multipliesInBytes(kernel, ir.device())),
      depth_(extentOf(kernel, Role::Inner)),
      groupBytes_(packedRowBytes(kernel, ir.device()) / (depth_ / format_.group)),
      rowBytes_(paddedRow(packedRowBytes(kernel, ir.device()), DType::U8)) {}

void BlockTiles::packRow(Pointer from, int64_t step, Pointer to) const {
  if (!inBytes_) return cpu::packRow(ir_, from, step, ir_.index(depth_), to.as(DType::F32), knobs_.width);
  ir_.loop(ir_.zero(), ir_.index(depth_ / format_.group), 1,
           [&](Index group) { roundGroup(from + group * (format_.group * step), step, to + group * groupBytes_); });
}

void BlockTiles::roundGroup(Pointer from, int64_t step, Pointer to) const {
  const int width = knobs_.width;
  const auto number = [&](double value) { return splat(ir_, DType::F32, width, value); };
  llvm::Type* integers = ir_.vectorOf(DType::I32, width);
  const auto larger = [&](llvm::Value* a, llvm::Value* b) {
    return ir_.CreateBinaryIntrinsic(llvm::Intrinsic::smax, a, b);
  };
  // Magnitudes are compared as integers, so that a NaN wins, and reaches the result through the scale.
  llvm::Value* largest = ir_.CreateBitCast(number(1e-30), integers);
  Values values;
  for (int64_t at = 0; at < format_.group; at += width) {
    values.push_back(convert(ir_, ir_.load(from + at * step, ir_.lanes(width), step), from.type, DType::F32));
    largest = larger(largest, ir_.CreateAnd(ir_.CreateBitCast(values.back(), integers), INT32_MAX));
  }
  largest = ir_.CreateBitCast(acrossLanes(ir_, largest, larger), number(0)->getType());
  llvm::Value* inverse = ir_.CreateFDiv(number(kActivationLevels), largest);
  llvm::Value* sum = nullptr;
  for (llvm::Value*& value : values) {
    value = roundedToIntegers(ir_, ir_.CreateFMul(value, inverse));
    sum = sum ? ir_.CreateAdd(sum, value) : value;
  }
  const auto length = static_cast<int>(format_.group);
  llvm::Value* levels = values.size() > 1 ? llvm::concatenateVectors(ir_, values) : values.front();
  ir_.store(ir_.CreateTrunc(levels, ir_.vectorOf(DType::I8, length)), to, ir_.lanes(length));
  sum = acrossLanes(ir_, sum, [&](llvm::Value* a, llvm::Value* b) { return ir_.CreateAdd(a, b); });
  llvm::Value* scale = ir_.CreateFMul(largest, number(1.0 / kActivationLevels));
  sum = ir_.CreateFMul(convert(ir_, sum, DType::I32, DType::F32), scale);
  if (format_.zero != 0) sum = ir_.CreateFMul(sum, number(-static_cast<double>(format_.zero)));
  const Pointer trailer = (to + format_.group).as(DType::F32);
  ir_.store(scale, trailer, ir_.lanes(width), 0);
  ir_.store(sum, trailer + 1, ir_.lanes(width), 0);
}

void BlockTiles::addInBytes(const Tile& tile, Pointer left, std::span<CodeGroup> groups, Values& sums) const {
  const int width = knobs_.width;
  const int64_t steps = format_.group / kStepCodes;
  const auto spread = [&](int64_t row, int64_t byte, DType type) {
    return ir_.load((left + (row * rowBytes_ + byte)).as(type), ir_.lanes(width), 0);
  };
  // Adds the products of some steps to each of a tile's accumulators.
  const auto sweep = [&](Values& running, int64_t first, int64_t count, const auto& codesOf, const auto& add) {
    for (int64_t step = first; step < first + count; ++step) {
      Values codes;
      for (CodeGroup& group : groups) codes.push_back(codesOf(group, step));
      for (int64_t row = 0; row < tile.rows; ++row) {
        llvm::Value* activations = spread(row, step * kStepCodes, DType::I32);
        for (int64_t vector = 0; vector < tile.vectors; ++vector) {
          llvm::Value*& sum = running[row * tile.vectors + vector];
          sum = add(ir_, sum, codes[vector], activations);
        }
      }
    }
  };
  Values dots(sums.size());
  // sdot takes signed codes, so whole bytes are lowered by 128.
  const int64_t lowered = format_.bits == 8 && ir_.device().isa == "neon" ? 128 : 0;
  if (has(ir_.device(), kByteDot)) {
    const auto codesOf = [&](CodeGroup& group, int64_t step) {
      return lowered > 0 ? ir_.CreateXor(group.codes(step), 0x80808080) : group.codes(step);
    };
    sweep(dots, 0, steps, codesOf, addDotOfBytes);
  } else {
    // Products are summed in 16 bits for as many steps as cannot overflow. Whole bytes would at once, so they go in
    // halves.
    const bool halves = format_.bits == 8;
    const int64_t run = std::min(steps, INT16_MAX / (2 * kActivationLevels * ((1 << (halves ? 4 : format_.bits)) - 1)));
    for (int half = 0; half < (halves ? 2 : 1); ++half) {
      const auto codesOf = [&](CodeGroup& group, int64_t step) {
        return halves ? group.nibbles(step, half == 1) : group.codes(step);
      };
      for (int64_t first = 0; first < steps; first += run) {
        Values shorts(sums.size());
        sweep(shorts, first, run, codesOf, addPairsOfBytes);
        for (size_t i = 0; i < sums.size(); ++i)
          dots[i] = addPairsOfShorts(ir_, dots[i], shorts[i], half == 1 ? 16 : 1);
      }
    }
  }
  for (int64_t row = 0; row < tile.rows; ++row) {
    llvm::Value* scale = spread(row, format_.group, DType::F32);
    llvm::Value* total = spread(row, format_.group + byteSize(DType::F32), DType::F32);
    for (int64_t vector = 0; vector < tile.vectors; ++vector) {
      llvm::Value*& sum = sums[row * tile.vectors + vector];
      llvm::Value* dot = convert(ir_, dots[row * tile.vectors + vector], DType::I32, DType::F32);
      if (format_.zero == lowered) {
        dot = ir_.CreateFMul(dot, scale);
      } else {
        dot = multiplyAdd(ir_, dot, scale,
                          lowered > 0 ? ir_.CreateFMul(total, splat(ir_, DType::F32, width, lowered)) : total);
      }
      sum = multiplyAdd(ir_, dot, groups[vector].scale(), sum);
      if (llvm::Value* offset = groups[vector].offset()) sum = multiplyAdd(ir_, offset, total, sum);
    }
  }
}

void BlockTiles::addInFloats(const Tile& tile, Pointer left, std::span<CodeGroup> groups, Values& sums) const {
  for (int64_t place = 0; place < format_.group; ++place) {
    Values weights;
    for (CodeGroup& group : groups) weights.push_back(group.valuesAt(place));
    for (int64_t row = 0; row < tile.rows; ++row) {
      llvm::Value* activation = ir_.load((left + row * rowBytes_).as(DType::F32) + place, ir_.lanes(knobs_.width), 0);
      for (int64_t vector = 0; vector < tile.vectors; ++vector) {
        llvm::Value*& sum = sums[row * tile.vectors + vector];
        sum = multiplyAdd(ir_, activation, weights[vector], sum);
      }
    }
  }
}

void BlockTiles::write(const Tile& tile, Pointer results) const {
  const int width = knobs_.width;
  const int64_t panelBytes = format_.panelBytes(depth_);
  const int64_t share = ceilDiv(format_.blockBytes(), format_.groups);
  Values sums(tile.rows * tile.vectors, splat(ir_, DType::F32, width, 0));
  sums = ir_.fold(ir_.zero(), ir_.index(depth_ / format_.length()), 1, sums, [&](Index number, const Values& before) {
    const Pointer block = tile.panel + number * format_.blockBytes();
    return ir_.fold(ir_.zero(), ir_.index(format_.groups), 1, before, [&](Index group, Values running) {
      std::vector<CodeGroup> groups;
      for (int64_t column = 0; column < tile.vectors * width; column += width) {
        const Pointer own = block + column / kPanelRows * panelBytes;
        groups.emplace_back(ir_, format_, own, tile.lane + column % kPanelRows, group, width);
        for (int64_t byte = 0; knobs_.aheadBytes > 0 && column % kPanelRows == 0 && byte < share; byte += kCacheLine)
          ir_.prefetch(own + group * share + (knobs_.aheadBytes + byte), Cache::First);
      }
      const Pointer left = tile.left + (number * format_.groups + group) * groupBytes_;
      inBytes_ ? addInBytes(tile, left, groups, running) : addInFloats(tile, left, groups, running);
      return running;
    });
  });
  for (int64_t i = 0; i < std::ssize(sums); ++i)
    ir_.store(sums[i], results + (i / tile.vectors * knobs_.tileColumns() + i % tile.vectors * width),
              ir_.lanes(width));
}

void BlockTiles::run(int64_t rows, int64_t columns, Pointer left, Pointer weights, Index column, Pointer results) {
  const int64_t vectors = ceilDiv(columns, knobs_.width);
  const bool wholePanels = knobs_.tileColumns() % kPanelRows == 0;
  llvm::Function*& function = functions_[{rows, vectors}];
  llvm::Type* pointer = ir_.getPtrTy();
  if (!function) {
    function = ir_.define(fmt::format("tile_{}x{}", rows, vectors * knobs_.width),
                          {pointer, pointer, ir_.getInt64Ty(), pointer}, false, [&](const Values& given) {
                            write({rows, vectors, ir_.pointer(given[0], DType::U8), ir_.pointer(given[1], DType::U8),
                                   wholePanels ? ir_.zero() : ir_.index(given[2])},
                                  ir_.pointer(given[3], DType::F32));
                          });
  }
  const Pointer panel = weights + column / kPanelRows * format_.panelBytes(depth_);
  ir_.CreateCall(function, {left.value, panel.value, (column % kPanelRows).value, results.value});
}

}  // namespace temper::cpu
