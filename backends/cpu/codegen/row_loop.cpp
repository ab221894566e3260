#include "backends/cpu/codegen/row_loop.h"

namespace temper::cpu {

Values RowLoop::run(Ir& ir, Values running,
                    llvm::function_ref<void(Index, int64_t, std::span<llvm::Value*>)> body) const {
  const size_t perSet = running.size() / sets();
  const auto turn = [&](Index start, int64_t count, Values values) {
    for (int64_t at = 0; at < count; at += width) {
      body(start + at, std::min<int64_t>(width, count - at), std::span(values).subspan(at / width * perSet, perSet));
    }
    return values;
  };
  const int64_t step = unroll * width;
  const int64_t whole = length / step * step;
  running = ir.fold(ir.zero(), ir.index(whole), step, running,
                    [&](Index start, const Values& values) { return turn(start, step, values); });
  return turn(ir.index(whole), length - whole, running);
}

}  // namespace temper::cpu
