#include "backends/cpu/codegen/tile.h"

#include <fmt/format.h>

#include "backends/cpu/codegen/multiply.h"

namespace temper::cpu {
namespace {

class TileWriter {
public:
  TileWriter(Ir& ir, const TileShape& shape, int64_t rows, int64_t vectors, const TileCall& call)
      : ir_(ir), shape_(shape), rows_(rows), vectors_(vectors), call_(call) {}

  void write() {
    Values zeros(rows_ * vectors_, llvm::Constant::getNullValue(ir_.vectorOf(shape_.arithmetic.sum, shape_.width)));
    Values accumulators =
        call_.resume ? ir_.branch(call_.resume, [&] { return storedAccumulators(); }, [&] { return zeros; }) : zeros;
    const Index turns = call_.steps / shape_.unroll;
    accumulators = ir_.fold(ir_.zero(), turns, 1, accumulators, [&](Index turn, Values running) {
      const Pointer left = call_.left + turn * (shape_.unroll * shape_.leftStep);
      const Pointer panel = call_.panel + turn * (shape_.unroll * shape_.panelStep());
      for (int64_t byte = 0; byte < shape_.laterBytes; byte += kCacheLine) {
        ir_.prefetch(call_.later + turn * shape_.laterBytes + byte, Cache::Second);
      }
      for (int64_t i = 0; i < shape_.unroll; ++i)
        step(running, left + i * shape_.leftStep, panel + i * shape_.panelStep());
      return running;
    });
    if (shape_.raggedDepth && shape_.unroll > 1) {
      accumulators = ir_.fold(turns * shape_.unroll, call_.steps, 1, accumulators, [&](Index at, Values running) {
        step(running, call_.left + at * shape_.leftStep, call_.panel + at * shape_.panelStep());
        return running;
      });
    }
    for (int64_t row = 0; row < rows_; ++row) {
      Values sums(accumulators.begin() + row * vectors_, accumulators.begin() + (row + 1) * vectors_);
      if (shape_.byteRows) {
        sums = shape_.byteRows->finish(ir_, call_.left + row * shape_.leftRow, call_.columnSums, sums,
                                       [&](Values running, Pointer left, Index at) {
                                         multiply(running, left, call_.panel + at * shape_.panelStep());
                                         return running;
                                       });
      }
      for (int64_t vector = 0; vector < vectors_; ++vector)
        ir_.store(sums[vector], placeOfSum(row * vectors_ + vector), ir_.lanes(shape_.width));
    }
  }

private:
  Pointer placeOfSum(int64_t i) const {
    return call_.accumulators + (i / vectors_ * shape_.sumRow + i % vectors_ * shape_.width);
  }

  Values storedAccumulators() {
    Values accumulators;
    for (int64_t i = 0; i < rows_ * vectors_; ++i)
      accumulators.push_back(ir_.load(placeOfSum(i), ir_.lanes(shape_.width)));
    return accumulators;
  }

  void step(Values& accumulators, Pointer left, Pointer panel) {
    for (int64_t at = 0; shape_.aheadSteps > 0 && at < vectors_ * perVector();
         at += kCacheLine / byteSize(panel.type)) {
      ir_.prefetch(panel + (shape_.aheadSteps * shape_.panelStep() + at), Cache::First);
    }
    multiply(accumulators, left, panel);
  }

  int64_t perVector() const { return int64_t{shape_.width} * shape_.arithmetic.group; }

  /// For as many rows as there are accumulators.
  void multiply(Values& accumulators, Pointer left, Pointer panel) {
    const Arithmetic& arithmetic = shape_.arithmetic;
    Values right;
    for (int64_t vector = 0; vector < vectors_; ++vector) {
      right.push_back(loadRight(ir_, arithmetic, panel + vector * perVector(), shape_.width));
    }
    for (int64_t row = 0; row < std::ssize(accumulators) / vectors_; ++row) {
      llvm::Value* spread = loadLeft(ir_, arithmetic, left + row * shape_.leftRow, shape_.width);
      for (int64_t vector = 0; vector < vectors_; ++vector) {
        llvm::Value*& sum = accumulators[row * vectors_ + vector];
        sum = accumulate(ir_, arithmetic, sum, spread, right[vector]);
      }
    }
  }

  Ir& ir_;
  const TileShape& shape_;
  int64_t rows_;
  int64_t vectors_;
  const TileCall& call_;
};

}  // namespace

void Tiles::run(Span rows, int64_t columns, const TileCall& call) {
  withHeightOf(ir_, rows, shape_.rows, allRows_, [&](int64_t height) {
    ir_.CreateCall(functionFor(height, ceilDiv(columns, shape_.width), call.resume != nullptr),
                   {call.left.value, call.panel.value, call.accumulators.value, call.steps.value,
                    call.resume ? call.resume : ir_.getFalse(), call.later.value ? call.later.value : call.panel.value,
                    call.columnSums.value ? call.columnSums.value : call.panel.value});
  });
}

llvm::Function* Tiles::functionFor(int64_t rows, int64_t vectors, bool resumable) {
  llvm::Function*& function = functions_[{rows, vectors}];
  if (function) return function;
  llvm::Type* pointer = ir_.getPtrTy();
  function = ir_.define(fmt::format("tile_{}x{}", rows, vectors * shape_.width),
                        {pointer, pointer, pointer, ir_.getInt64Ty(), ir_.getInt1Ty(), pointer, pointer}, false,
                        [&](const Values& given) {
                          const TileCall call{.left = ir_.pointer(given[0], shape_.arithmetic.left),
                                              .panel = ir_.pointer(given[1], shape_.arithmetic.right),
                                              .accumulators = ir_.pointer(given[2], shape_.arithmetic.sum),
                                              .steps = ir_.index(given[3]),
                                              .resume = resumable ? given[4] : nullptr,
                                              .later = ir_.pointer(given[5], DType::U8),
                                              .columnSums = ir_.pointer(given[6], DType::I32)};
                          TileWriter(ir_, shape_, rows, vectors, call).write();
                        });
  return function;
}

}  // namespace temper::cpu
