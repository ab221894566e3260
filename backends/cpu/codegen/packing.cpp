#include "backends/cpu/codegen/packing.h"

#include <llvm/Analysis/VectorUtils.h>

#include "backends/cpu/codegen/generate.h"
#include "backends/cpu/codegen/operations.h"
#include "backends/cpu/operands.h"

namespace temper::cpu {
namespace {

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

/// Like Ir::load, but its idle lanes are zero at any stride.
llvm::Value* loadPadded(Ir& ir, Pointer from, Lanes lanes, int64_t stride) {
  return stride == 0 ? ir.gather(from, ir.ramp(lanes.width, 0), lanes) : ir.load(from, lanes, stride);
}

void sumColumns(Ir& ir, Pointer panel, const Panels& panels) {
  const Lanes lanes = ir.lanes(panels.width);
  ir.loop(ir.zero(), ir.index(panels.columns), panels.width, [&](Index column) {
    const auto addStep = [&](Index step, Values sum) {
      const Pointer place = panel.as(DType::I32) + (step * panels.columns + column);
      llvm::Value* bytes = ir.load(place, lanes);
      for (int byte = 0; byte < panels.group; ++byte)
        sum[0] = ir.CreateAdd(sum[0], ir.CreateAShr(ir.CreateShl(bytes, 24 - 8 * byte), 24));
      if (panels.flipped) ir.store(ir.CreateXor(bytes, 0x80808080), place, lanes);
      return sum;
    };
    const Values sum =
        ir.fold(ir.zero(), ir.index(panels.steps()), 1, {splat(ir, DType::I32, panels.width, 0)}, addStep);
    ir.store(sum[0], (panel + panels.sumsAt()).as(DType::I32) + column, lanes);
  });
}

}  // namespace

void packPanels(Ir& ir, const Matrix& from, Index depth, Index columns, Pointer to, const Panels& panels) {
  const int width = panels.width;
  const int elements = width * panels.group;
  const auto place = [&](Index step, Index column) {
    return to +
           (column / panels.columns * panels.size() + step * panels.columns + column % panels.columns * panels.group);
  };
  if (from.step != 1 || from.column == 1) {
    return ir.loop(ir.zero(), depth, panels.group, [&](Index step) {
      forEachVector(ir, columns, width, [&](Index column, Lanes lanes) {
        Values rows;
        for (int i = 0; i < panels.group; ++i) {
          if (i > 0) lanes.active = choose(isLess(step + i, depth), lanes.active, ir.zero());
          rows.push_back(
              loadPadded(ir, from.start + ((step + i) * from.step + column * from.column), lanes, from.column));
        }
        if (rows.size() > 1) {
          rows = {ir.CreateShuffleVector(llvm::concatenateVectors(ir, rows),
                                         llvm::createInterleaveMask(width, panels.group))};
        }
        ir.store(rows[0], place(step, column), ir.lanes(elements));
      });
    });
  }
  llvm::Type* groups = llvm::FixedVectorType::get(ir.getIntNTy(8 * byteSize(to.type) * panels.group), width);
  ir.loop(ir.zero(), columns, width, [&](Index column) {
    forEachVector(ir, depth, elements, [&](Index step, Lanes lanes) {
      Values square;
      for (int lane = 0; lane < width; ++lane) {
        const Index source = choose(isLess(column + lane, columns), column + lane, column);
        square.push_back(ir.CreateBitCast(ir.load(from.start + (source * from.column + step), lanes), groups));
      }
      square = transposed(ir, square);
      const Pointer corner = place(step, column);
      for (int lane = 0; lane < width; ++lane)
        ir.store(square[lane], corner + lane * panels.columns * panels.group, ir.lanes(width));
    });
  });
}

Matrix rightMatrixOf(const Kernel& kernel, const Scope& scope) {
  const Term& right = factorOf(kernel, Role::Inner, 1);
  return {scope.addressOf(right), strideOver(kernel, right.layout, Role::Inner).value(),
          strideOver(kernel, right.layout, Role::Column).value()};
}

int64_t packedBatchSize(const Kernel& kernel, const Panels& panels) {
  return ceilDiv(extentOf(kernel, Role::Column), panels.columns) * panels.size();
}

void emitPack(Ir& ir, const Kernel& kernel, const Panels& panels) {
  const DType type = factorOf(kernel, Role::Inner, 1).type;
  const auto extent = [&](Role role) { return ir.index(extentOf(kernel, role)); };
  Kernel whole = kernel;
  for (Axis& axis : whole.axes) axis.limit = -1;
  ir.define(kPackSymbol, {ir.getPtrTy(), ir.getPtrTy()}, true, [&](const Values& given) {
    const Scope weight(ir, whole, std::vector(kernel.arguments.size(), ir.pointer(given[0], type)), Role::Column,
                       panels.width);
    ir.loop(ir.zero(), extent(Role::Batch), 1, [&](Index batch) {
      packPanels(ir, rightMatrixOf(kernel, weight.at(Role::Batch, batch)), extent(Role::Inner), extent(Role::Column),
                 ir.pointer(given[1], type) + batch * packedBatchSize(kernel, panels), panels);
    });
    if (!panels.summed) return;
    ir.loop(ir.zero(), extent(Role::Batch) * packedBatchSize(kernel, panels), panels.size(),
            [&](Index start) { sumColumns(ir, ir.pointer(given[1], type) + start, panels); });
  });
}

int64_t paddedRow(int64_t length, DType type) {
  const int64_t line = kCacheLine / byteSize(type);
  return (ceilDiv(length, line) | 1) * line;
}

void packRow(Ir& ir, Pointer from, int64_t step, Index depth, Pointer to, int width) {
  forEachVector(ir, depth, width, [&](Index at, Lanes lanes) {
    ir.store(convert(ir, loadPadded(ir, from + at * step, lanes, step), from.type, to.type), to + at, ir.lanes(width));
  });
}

}  // namespace temper::cpu
