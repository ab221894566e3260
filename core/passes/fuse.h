#pragma once

#include "core/kernel/plan.h"
#include "core/passes/group.h"

namespace temper {

/// Divides a simplified graph into groups, in the order in which they can run. It sweeps from the outputs to the
/// inputs. A node joins the group that reads it, if only one does, in only one way, and no work is repeated by that.
/// Otherwise it starts a group that stores it. A Fallback group has a node as its destination, and no slots.
/// Says in `remarks` what was left unfused, and why.
/// `regions` has one for each node.
std::vector<Group> fuse(const Graph& graph, const std::vector<Region>& regions, std::vector<Remark>& remarks);

}  // namespace temper
