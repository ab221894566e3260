#include "backends/cpu/codegen/packing.h"

namespace temper::cpu {
namespace {

constexpr int64_t kCacheLine = 64;

/// Interleaves the first half of the vectors with the second, as often as it takes.
Values transposed(Ir& ir, Values rows) {
  const int width = widthOf(rows[0]);
  std::vector<int> low(width);
  std::vector<int> high(width);
  for (int lane = 0; lane < width; ++lane) {
    low[lane] = lane / 2 + lane % 2 * width;
    high[lane] = low[lane] + width / 2;
  }
  for (int round = 1; round < width; round *= 2) {
    Values mixed;
    for (int row = 0; row < width / 2; ++row) {
      mixed.push_back(ir.CreateShuffleVector(rows[row], rows[row + width / 2], low));
      mixed.push_back(ir.CreateShuffleVector(rows[row], rows[row + width / 2], high));
    }
    rows = mixed;
  }
  return rows;
}

/// Covers `length` with whole vectors, and then with a masked one.
void forEachVector(Ir& ir, Index length, int width, llvm::function_ref<void(Index, Lanes)> body) {
  const Index whole = length / width * width;
  ir.loop(ir.zero(), whole, width, [&](Index at) { body(at, ir.lanes(width)); });
  ir.when(isLess(whole, length), [&] { body(whole, {width, length - whole}); });
}

}  // namespace

void packPanels(Ir& ir, const Matrix& from, Index depth, Index columns, Pointer to, const Panels& panels) {
  const int width = panels.width;
  const auto place = [&](Index step, Index column) {
    return to + (column / panels.columns * panels.size() + step * panels.columns + column % panels.columns);
  };
  if (from.step != 1 || from.column == 1) {
    return ir.loop(ir.zero(), depth, 1, [&](Index step) {
      forEachVector(ir, columns, width, [&](Index column, Lanes lanes) {
        ir.store(ir.load(from.start + (step * from.step + column * from.column), lanes, from.column), place(step, column), ir.lanes(width));
      });
    });
  }
  ir.loop(ir.zero(), columns, width, [&](Index column) {
    forEachVector(ir, depth, width, [&](Index step, Lanes lanes) {
      Values square;
      for (int lane = 0; lane < width; ++lane) {
        const Index source = choose(isLess(column + lane, columns), column + lane, column);
        square.push_back(ir.load(from.start + (source * from.column + step), lanes));
      }
      square = transposed(ir, square);
      const Pointer corner = place(step, column);
      for (int lane = 0; lane < width; ++lane) ir.store(square[lane], corner + lane * panels.columns, ir.lanes(width));
    });
  });
}

int64_t paddedRow(int64_t length, DType type) {
  const int64_t line = kCacheLine / byteSize(type);
  return (ceilDiv(length, line) | 1) * line;
}

void packRow(Ir& ir, Pointer from, int64_t step, Index depth, Pointer to, int width) {
  forEachVector(ir, depth, width, [&](Index at, Lanes lanes) {
    ir.store(ir.load(from + at * step, lanes, step), to + at, ir.lanes(width));
  });
}

}  // namespace temper::cpu
