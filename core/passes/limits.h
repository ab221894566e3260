#pragma once

#include "core/graph/region.h"
#include "core/kernel/plan.h"
#include "core/passes/group.h"

/// Lets kernels skip the padding of tensors with run-time extents.
namespace temper {

/// The region of each node of a simplified graph, as its Trims imply. The Trims have then done their work, and become
/// Views.
std::vector<Region> takeRegions(Graph& graph);

/// Says, of each limit that depends on the model's data, how much of its axis a seeded draw fills.
void markUsualExtents(const Graph& graph, std::vector<Group>& groups);

/// The values of the buffers that hold limits. A ranged dimension has the value that `sizes` gives it, as far as each
/// entry's range allows, and otherwise its highest. What follows from a matmul, as a router's choice does, comes from a
/// seeded uniform draw.
BufferValues limitsAt(const Graph& graph, const Plan& plan, const std::map<std::string, int64_t>& sizes = {});
/// With sizes that are in the order of an entry's ranges.
BufferValues limitsAt(const Graph& graph, const Plan& plan, size_t entry, std::span<const int64_t> sizes);

/// Gives each step of attention the band that its masks show at the usual limits, on inputs that hide nothing. It may
/// read weights.
void markBands(const Graph& graph, Plan& plan);

/// Whether some kernel's limit depends on the model's data, and its usual value is a draw.
bool hasDrawnRouting(const Plan& plan);

}  // namespace temper
