#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>

#include "core/graph/tensor.h"

namespace temper {

/// A number, or the name of a symbolic dimension.
using Extent = std::variant<int64_t, std::string>;

/// What becomes of an input that the user's data lacks.
enum class Absent : uint8_t {
  Refused,
  Zeros,  ///< In the shape of the first input, as are
  Ones,
  Omitted,  ///< The model has a value of its own, and takes the input only if the data has it.
};

/// An input as a model declares it.
struct DeclaredInput {
  std::string name;
  DType dtype = DType::F32;
  std::optional<std::vector<Extent>> shape;
  Absent absent = Absent::Refused;
};

using DimensionValues = std::map<std::string, int64_t>;

/// The names of the symbolic dimensions, in order of first use.
std::vector<std::string> dimensionNames(const std::vector<DeclaredInput>& inputs);

/// Ways to give a value to every dimension that `given` leaves open, the likeliest first. What a dimension is for is
/// judged by its name and place. One that follows from others, such as `past + 1`, is worked out.
std::vector<DimensionValues> guessDimensions(const std::vector<DeclaredInput>& inputs, const DimensionValues& given);

}  // namespace temper
