#include "core/passes/pipeline.h"

#include "core/passes/assemble.h"
#include "core/passes/fuse.h"
#include "core/passes/simplify.h"

namespace temper {

Lowered lower(const Graph& graph) {
  Lowered lowered{simplify(graph)};
  std::vector<Remark> remarks;
  lowered.plan = assemble(lowered.graph, fuse(lowered.graph, remarks));
  lowered.plan.remarks = std::move(remarks);
  planBuffers(lowered.plan);
  return lowered;
}

}  // namespace temper
