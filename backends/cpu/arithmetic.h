#pragma once

#include "core/tuning/target.h"

namespace temper::cpu {

/// How a register tile multiplies. Each 32-bit lane of a sum takes `group` products at a time.
struct Arithmetic {
  enum class Kind : uint8_t {
    Widening,   ///< The right operand is converted to the type of the accumulators as it is read.
    DotBfloat,  ///< vdpbf16ps
    DotBytes,   ///< vpdpbusd
    DotShorts,  ///< vpmaddwd on widened bytes
    DotPairs,   ///< vpmaddubsw, on ByteRows
    DotSigned,  ///< sdot, on ByteRows
  };

  Kind kind = Kind::Widening;
  DType left = DType::F32;  ///< As the tile reads it. Packing converts to this.
  DType right = DType::F32;
  DType sum = DType::F32;
  int group = 1;

  /// The registers that it needs besides accumulators and operands.
  int spareRegisters() const { return sum == DType::I32 && kind != Kind::DotBytes && kind != Kind::DotSigned ? 1 : 0; }
  /// Whether the left operand is packed as ByteRows, and each panel of the right one with its columns' sums.
  bool centresRows() const { return kind == Kind::DotPairs || kind == Kind::DotSigned; }
};

/// The quickest way that the device has for the kernel's MatMul over a role.
Arithmetic arithmeticFor(const Kernel& kernel, const Device& device, Role over = Role::Inner);

}  // namespace temper::cpu
