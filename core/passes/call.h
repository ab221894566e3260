#pragma once

#include <map>

#include "core/passes/group.h"

namespace temper {

/// A kernel, and the values of a Graph that it is called with.
struct KernelCall {
  Kernel kernel;
  std::vector<NodeId> arguments;
  std::map<int, NodeId> literals;  ///< By the term that holds each.
};

KernelCall callOf(const Graph& graph, const Group& group);

/// Where calls differ only in some of their literals, as the layers of a quantised model do in their scales, turns
/// those into arguments. The calls then have one kernel, which is tuned once.
void shareKernels(std::vector<KernelCall>& calls);

}  // namespace temper
