#pragma once

#include <span>
#include <string>

#include "core/graph/scalar_op.h"

/// Types, values and operations as CUDA C++, with the help of device/scalar.cuh.
namespace temper::cuda {

std::string_view typeName(DType type);

std::string floatLiteral(DType type, double value);
std::string integerLiteral(DType type, int64_t value);
/// The value from which a reduction starts.
std::string identityLiteral(ScalarOp op, DType type);

/// The operands are names, of type `from` but for a Select's condition.
std::string operation(ScalarOp op, DType from, DType to, std::span<const std::string> operands);

/// Puts two spaces before each line.
std::string indented(std::string_view lines);

}  // namespace temper::cuda
