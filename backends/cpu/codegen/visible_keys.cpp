#include "backends/cpu/codegen/visible_keys.h"

#include "backends/cpu/codegen/operations.h"
#include "core/kernel/masks.h"
#include "core/kernel/operands.h"

namespace temper::cpu {
namespace {

/// Goes from `start` by `step` for as long as `goesOn` holds, and gives where it stopped.
Index scanWhile(Ir& ir, Index start, int64_t step, llvm::function_ref<llvm::Value*(Index)> goesOn) {
  const Pointer place = ir.local(DType::I64, 1);
  ir.storeOne(start.value, place);
  Index at;
  const auto draw = [&] {
    at = ir.index(ir.loadOne(place));
    return choose(goesOn(at), ir.zero(), ir.index(1));
  };
  ir.repeatWhile(draw, ir.index(1), [&](Index) { ir.storeOne((at + step).value, place); });
  return at;
}

}  // namespace

Span visibleKeys(Ir& ir, const Kernel& kernel, const Scope& head, Span queries, int64_t unit) {
  constexpr int64_t kVectorsAtOnce = 4;
  const int logits = kernel.terms[softmaxOf(kernel)].operands[0];
  const int width = head.lanes().width;
  const Index keys = head.extentOf(Role::Inner);
  const Values bounds =
      ir.fold(queries.begin, queries.end, 1, {keys.value, ir.zero().value}, [&](Index query, const Values& sofar) {
        const Scope row = head.at(Role::Row, query).hoist(logits);
        // Of the whole vectors that end at `end`.
        const auto hides = [&](Index end, int64_t vectors) {
          llvm::Value* all = nullptr;
          for (int64_t vector = 1; vector <= vectors; ++vector) {
            llvm::Value* logit = row.atLanes(end - vector * width, ir.lanes(width))
                                     .bind(matMulOver(kernel, Role::HeadDim), splat(ir, DType::F32, width, 0))
                                     .valueOf(logits);
            llvm::Value* masked = ir.CreateFCmpOLE(logit, splat(ir, DType::F32, width, kMaskedLogit));
            all = all ? ir.CreateAnd(all, masked) : masked;
          }
          return ir.CreateAndReduce(all);
        };
        const auto hidesIf = [&](llvm::Value* within, Index end, int64_t vectors) {
          return ir.branch(
                       within, [&] { return Values{hides(end, vectors)}; }, [&] { return Values{ir.getFalse()}; })
              .front();
        };
        const Index first = scanWhile(ir, ir.zero(), width,
                                      [&](Index at) { return hidesIf(isLess(at + (width - 1), keys), at + width, 1); });
        // The keys after the last whole vector are seen together with some before them.
        llvm::Value* blind =
            ir.CreateAnd(isLess(keys, first + width), hidesIf(isLess(ir.index(width - 1), keys), keys, 1));
        Index end = keys;
        for (const int64_t vectors : {kVectorsAtOnce, int64_t{1}}) {
          end = scanWhile(ir, end, -vectors * width, [&](Index at) {
            return hidesIf(ir.CreateAnd(isLess(ir.index(sofar[1]), at), isLess(ir.index(vectors * width - 1), at)), at,
                           vectors);
          });
        }
        const Index last = choose(isLess(end, ir.index(sofar[1])), ir.index(sofar[1]), end);
        return Values{choose(blind, ir.zero(), min(first, ir.index(sofar[0]))).value, choose(blind, keys, last).value};
      });
  return {ir.index(bounds[0]) / unit * unit, ir.index(bounds[1])};
}

}  // namespace temper::cpu
