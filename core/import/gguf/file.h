#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "core/import/mapped_file.h"

namespace temper {

struct GgufTensor {
  TensorType type;  ///< Row-major, so with GGUF's dimensions in reverse.
  size_t offset = 0;
  int64_t rowBytes = 0;
};

/// The header of a GGUF file, of version 2 or 3.
struct GgufFile {
  /// Without the long arrays, which are a tokenizer's.
  nlohmann::json metadata = nlohmann::json::object();
  std::map<std::string, GgufTensor> tensors;
};

/// Every tensor lies within the file, and is of a supported type. Throws InputError, which does not name the file.
GgufFile readGguf(std::string_view bytes);

/// A tensor as a matrix in Temper's own layout, with the rows that `sourceRow` names.
Tensor rowsOf(std::string_view bytes, const GgufTensor& tensor, const std::function<int64_t(int64_t)>& sourceRow);

}  // namespace temper
