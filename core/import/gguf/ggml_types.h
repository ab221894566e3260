#pragma once

#include "core/graph/blocks.h"

namespace temper {

/// A type of tensor that a GGUF file may hold and Temper reads.
struct GgmlType {
  std::string_view name;
  DType dtype = DType::F32;
  int64_t blockLength = 1;
  int64_t blockBytes = 4;
  void (*unpack)(const uint8_t* bytes, WeightBlock& block) = nullptr;  ///< Null for floating point.
};

/// Throws InputError, which names the type, if it is not supported.
const GgmlType& ggmlTypeNumbered(uint32_t number);
const GgmlType& ggmlTypeOf(DType dtype);

}  // namespace temper
