#pragma once

#include <optional>

#include "backends/cpu/arithmetic.h"
#include "core/kernel/operands.h"

/// What the spaces and the generators both need to know about a kernel's operands.
namespace temper::cpu {

/// Whether a register tile can read the left operand of the MatMul over a role where it lies.
bool isReadableInPlace(const Kernel& kernel, Role over, const Arithmetic& arithmetic);

bool hasRaggedRows(const Kernel& kernel);

/// Whether a matmul with weights in blocks rounds its activations to bytes here, which it does where that is faster.
bool multipliesInBytes(const Kernel& kernel, const Device& device);
/// Of one row of its activations, as its tiles read them.
int64_t packedRowBytes(const Kernel& kernel, const Device& device);

/// Whether an Attention's keys may be divided among tasks.
bool canSplitKeys(const Kernel& kernel);

/// The costly term of a RowReduce that more than one pass over the row needs, such as a softmax's exponential.
std::optional<int> termWorthKeeping(const Kernel& kernel);

}  // namespace temper::cpu
