#include "backends/cpu/codegen/families.h"
#include "backends/cpu/codegen/operations.h"
#include "backends/cpu/codegen/row_loop.h"
#include "backends/cpu/operands.h"
#include "core/kernel/reductions.h"

namespace temper::cpu {
namespace {

/// Passes over one row once for each group of reductions, and once more to store it.
class RowWriter {
public:
  RowWriter(Ir& ir, const Kernel& kernel, const StreamKnobs& knobs, Scope row, Pointer keep)
      : ir_(ir),
        kernel_(kernel),
        row_(std::move(row)),
        rowLoop_{kernel.axes.back().extent, knobs.width, knobs.unroll,
                 kernel.axes.back().limit < 0 ? ir.index(kernel.axes.back().extent) : row_.extentOf(Role::Inner)},
        keep_(keep) {}

  void write() {
    for (const std::vector<int>& pass : reductionRounds(kernel_)) reduce(pass);
    row_.hoist(static_cast<int>(kernel_.terms.size()) - 1);
    if ((axesOf(kernel_.store) & axesWith(kernel_, Role::Inner)).none()) return row_.storeResult();
    pass({}, [](Scope& place, Index, std::span<llvm::Value*>) { place.storeResult(); });
  }

private:
  Values pass(const Values& running, llvm::function_ref<void(Scope&, Index, std::span<llvm::Value*>)> body) {
    const int64_t length = extentOf(kernel_, Role::Inner);
    return ir_.fold(ir_.zero(), ir_.index(length / rowLoop_.length), 1, running, [&](Index line, const Values& values) {
      const Scope start = row_.at(Role::Inner, line * rowLoop_.length);
      return rowLoop_.run(ir_, values, [&](Index at, Lanes lanes, std::span<llvm::Value*> set) {
        Scope place = start.atLanes(at, lanes);
        if (kept_) place.bind(*kept_, ir_.load(keep_ + at, ir_.lanes(rowLoop_.width)));
        body(place, at, set);
      });
    });
  }

  llvm::Value* combine(int reduction, llvm::Value* a, llvm::Value* b) {
    return operate(ir_, kernel_.terms[reduction].op, kernel_.terms[reduction].type, {a, b});
  }

  void reduce(const std::vector<int>& reductions) {
    Values identities;
    std::optional<int> keeping;
    for (const int index : reductions) {
      const Term& term = kernel_.terms[index];
      row_.hoist(term.operands[0]);
      identities.push_back(identityVector(ir_, term.op, term.type, rowLoop_.width));
      if (keep_.value && termWorthKeeping(kernel_) == term.operands[0]) keeping = term.operands[0];
    }
    Values running;
    for (int64_t set = 0; set < rowLoop_.sets(); ++set)
      running.insert(running.end(), identities.begin(), identities.end());
    running = pass(running, [&](Scope& place, Index at, std::span<llvm::Value*> set) {
      for (size_t i = 0; i < reductions.size(); ++i) {
        llvm::Value* value = place.valueOf(kernel_.terms[reductions[i]].operands[0]);
        if (place.lanes().active.known() != rowLoop_.width)
          value = ir_.CreateSelect(ir_.maskOf(place.lanes()), value, identities[i]);
        set[i] = combine(reductions[i], set[i], value);
      }
      if (keeping) ir_.store(place.valueOf(*keeping), keep_ + at, ir_.lanes(rowLoop_.width));
    });
    if (keeping) kept_ = keeping;
    for (size_t i = 0; i < reductions.size(); ++i) {
      const auto fold = [&](llvm::Value* a, llvm::Value* b) { return combine(reductions[i], a, b); };
      for (size_t other = i + reductions.size(); other < running.size(); other += reductions.size()) {
        running[i] = fold(running[i], running[other]);
      }
      row_.bind(reductions[i], acrossLanes(ir_, running[i], fold));
    }
  }

  Ir& ir_;
  const Kernel& kernel_;
  Scope row_;
  RowLoop rowLoop_;
  Pointer keep_;  ///< Room for a row of the term that is worth keeping, or null.
  std::optional<int> kept_;
};

}  // namespace

void emitRowReduce(Ir& ir, Frame& frame, const Kernel& kernel, const StreamKnobs& knobs) {
  const int64_t length = extentOf(kernel, Role::Inner);
  const Blocks rows = knobs.rowBlocks(extentOf(kernel, Role::Row), length);
  const Pointer keep = knobs.keep ? frame.scratch(DType::F32, roundUp(length, knobs.width)) : Pointer{};
  const Index extent = frame.extentOf(Role::Row);
  frame.forEachTask(ceilDiv(extent, rows.size), knobs.steal, [&](Index task) {
    ir.loop(task * rows.size, min((task + 1) * rows.size, extent), 1, [&](Index row) {
      const Scope inRow = frame.scope(Role::Inner, knobs.width).at(Role::Row, row);
      inRow.unlessPadding([&] { RowWriter(ir, kernel, knobs, inRow, keep).write(); });
    });
  });
}

}  // namespace temper::cpu
