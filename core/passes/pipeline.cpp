#include "core/passes/pipeline.h"

#include "core/passes/assemble.h"
#include "core/passes/fuse.h"
#include "core/passes/simplify.h"

namespace temper {

Lowered lower(const Graph& graph, Precision precision) {
  Lowered lowered{simplify(graph, Halves::Widen)};
  if (const auto narrowed = lowerPrecision(lowered.graph, precision)) lowered.graph = simplify(*narrowed, Halves::Keep);
  std::vector<Remark> remarks;
  lowered.plan = assemble(lowered.graph, fuse(lowered.graph, remarks));
  lowered.plan.remarks = std::move(remarks);
  planBuffers(lowered.plan);
  return lowered;
}

}  // namespace temper
