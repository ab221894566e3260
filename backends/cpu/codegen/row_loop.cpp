#include "backends/cpu/codegen/row_loop.h"

namespace temper::cpu {

Values RowLoop::run(Ir& ir, Values running,
                    llvm::function_ref<void(Index, Lanes, std::span<llvm::Value*>)> body) const {
  const size_t perSet = running.size() / sets();
  const auto turn = [&](Index start, int64_t count, Values values) {
    for (int64_t at = 0; at < count; at += width) {
      body(start + at, ir.lanes(width, count - at), std::span(values).subspan(at / width * perSet, perSet));
    }
    return values;
  };
  const int64_t step = sets() * width;
  const Index begin = first.value_or(ir.zero());
  const Index whole = begin + (limit - begin) / step * step;
  running = ir.fold(begin, whole, step, running,
                    [&](Index start, const Values& values) { return turn(start, step, values); });
  if (const std::optional<int64_t> rest = (limit - whole).known()) return turn(whole, *rest, running);
  const Index vectors = begin + (limit - begin) / width * width;
  running = ir.fold(whole, vectors, width, running,
                    [&](Index start, const Values& values) { return turn(start, width, values); });
  const auto last = [&] {
    Values values = running;
    body(vectors, {width, limit - vectors}, std::span(values).first(perSet));
    return values;
  };
  return ir.branch(isLess(vectors, limit), last, [&] { return running; });
}

}  // namespace temper::cpu
