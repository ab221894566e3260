#pragma once

#include <span>
#include <stop_token>

#include "core/graph/graph.h"

namespace temper {

/// The meaning of each primitive: a node's value, given the values of its operands. A floating-point value that depends
/// on an input may be held in float64, whatever its node's type. A constant, an integer or a Cast has exactly its
/// node's type. Throws InputError for an index that is out of range.
Tensor compute(const Node& node, std::span<const Tensor> operands, const std::stop_token& stop = {});

}  // namespace temper
