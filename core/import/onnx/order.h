#pragma once

#include "core/import/onnx/model.h"

namespace temper {

/// Puts each node after those whose outputs it reads, moving as few as it can, and finds the graph's captures.
/// Throws InputError for a cycle, or for a tensor that two nodes write.
void orderNodes(OnnxGraph& graph);

}  // namespace temper
