#pragma once

#include "core/graph/builder.h"

namespace temper {

/// Integers as a model's file packs them, the first in a byte's lowest bits.
struct PackedCodes {
  Weight bytes;
  int64_t bits = 8;  ///< That each takes up.
  int64_t bias = 0;  ///< Added to each, modulo 256, so that none is negative.
  Layout layout;     ///< From a row and a column to its number.
};

/// (code − zero) × scale, with one scale and zero for each `block` neighbours of a row.
struct QuantisedMatrix {
  int64_t rows = 1;
  int64_t columns = 1;
  int64_t block = 1;
  int64_t bits = 4;  ///< That a code needs.
  PackedCodes codes;
  Weight scales;
  Layout scalesLayout;  ///< From a row and the number of a block.
  std::optional<PackedCodes> zeros;
  int64_t zero = 0;  ///< If there are no `zeros`.
};

/// Its values in float32, as a weight that stays in blocks. Nothing if no block type can hold it exactly.
std::optional<Value> keptInBlocks(Builder& builder, const QuantisedMatrix& matrix);

/// The weight that a node is, in any shape, or null.
const Weight* weightUnder(const Graph& graph, NodeId id);
/// The tensor of a value that the model stores as it is, or in another shape.
std::optional<Weight> storedWeightOf(Value value);

/// A matmul that may multiply in bytes, if this weight is held in blocks.
op::MatMul roundingFor(Value weight);

}  // namespace temper
