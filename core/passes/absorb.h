#pragma once

#include "core/passes/attention.h"
#include "core/passes/group.h"

/// The ways in which a Group takes in the computation of the node that one of its slots loads. Each either does so,
/// and appends slots for what it now reads, or gives false and leaves the group's value as it was.
namespace temper {

bool absorbElementwise(const Graph& graph, Group& group, int slot);
bool absorbGather(const Graph& graph, Group& group, int slot);
bool absorbReduce(const Graph& graph, Group& group, int slot);
/// The first matmul of a group, whose result its epilogue reads. For attention, that is the one with the values.
bool absorbMatMul(const Graph& graph, Group& group, int slot, bool attention);
bool absorbSoftmax(const Graph& graph, Group& group, int slot, const AttentionMatch& match);
bool absorbScores(const Graph& graph, Group& group, int slot);

}  // namespace temper
