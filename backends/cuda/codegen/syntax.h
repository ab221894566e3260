#pragma once

#include <span>
#include <string>

#include "core/graph/scalar_op.h"

/// Types, values and operations as CUDA C++, with the help of device/scalar.cuh.
namespace temper::cuda {

/// Blocks are bytes.
std::string_view typeName(DType type);

/// The struct that describes a type of blocks to device/blocks.cuh, and its definition.
std::string formatName(DType blocks);
std::string formatDefinition(DType blocks);

std::string floatLiteral(DType type, double value);
std::string integerLiteral(DType type, int64_t value);
/// The value from which a reduction starts.
std::string identityLiteral(ScalarOp op, DType type);

/// The operands are names, of type `from` but for a Select's condition.
std::string operation(ScalarOp op, DType from, DType to, std::span<const std::string> operands);

/// Puts two spaces before each line.
std::string indented(std::string_view lines);

}  // namespace temper::cuda
