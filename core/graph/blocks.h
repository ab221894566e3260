#pragma once

#include <array>

#include "core/graph/tensor.h"

/// Block-quantised matrices. Each row is cut into blocks, and a block into groups of codes that share a scale:
///
///     value = scale × groupScale × (code − zero) − minimumScale × minimum
///
/// The types hold what GGUF's of the same names hold, in another order: the blocks of 16 rows are interleaved in a
/// panel, so that one vector load gives four codes of each row, and no kernel sums across lanes.
namespace temper {

constexpr int64_t kPanelRows = 16;
/// The codes of one row that lie side by side: a 32-bit lane of bytes.
constexpr int64_t kStepCodes = 4;
/// One such step of all the rows of a panel.
constexpr int64_t kPlaneBytes = kPanelRows * kStepCodes;

struct BlockFormat {
  enum class Offsets : uint8_t { None, ZeroPoints, Minima };

  int64_t bits = 4;
  int64_t group = 32;
  int64_t groups = 1;  ///< In a block. If there are several, each has a signed byte as its groupScale.
  int64_t zero = 0;    ///< Unless each group has a zero point.
  Offsets offsets = Offsets::None;
  DType scaleType = DType::F16;

  int64_t length() const { return group * groups; }

  /// Where the parts of one block of a panel start, in bytes. Each has the 16 rows side by side. The low 4 or 8 bits of
  /// the codes come first, with two steps in a plane if they are nibbles. Then come the bits above those, likewise.
  int64_t highBitsAt() const { return kPanelRows * length() * (bits == 8 ? 8 : 4) / 8; }
  int64_t scaleAt() const { return kPanelRows * length() * bits / 8; }
  int64_t minimumScaleAt() const { return scaleAt() + kPanelRows * byteSize(scaleType); }
  int64_t groupScalesAt() const {
    return minimumScaleAt() + (offsets == Offsets::Minima ? kPanelRows * byteSize(scaleType) : 0);
  }
  int64_t offsetsAt() const { return groupScalesAt() + (groups > 1 ? kPanelRows * groups : 0); }
  int64_t blockBytes() const { return offsetsAt() + (offsets == Offsets::None ? 0 : kPanelRows * groups); }

  /// Of a panel whose rows have this many elements.
  int64_t panelBytes(int64_t columns) const { return columns / length() * blockBytes(); }
};

const BlockFormat& formatOf(DType blocks);

/// One block of one row, unpacked. A format reads only as much of it as it has.
struct WeightBlock {
  float scale = 0;
  float minimumScale = 0;
  std::array<int8_t, 16> groupScales{};
  std::array<uint8_t, 16> offsets{};
  std::array<uint8_t, 256> codes{};
};

/// `matrix` is [rows, columns] in a block type, and still holds zeros at that place.
void writeBlock(const Tensor& matrix, int64_t row, int64_t index, const WeightBlock& block);

/// The value of a row-major element.
float dequantisedAt(const Tensor& matrix, int64_t element);
/// In float32.
Tensor dequantised(const Tensor& matrix);

/// Rounds a matrix to a type whose blocks have one scale and nothing else. Throws InputError if a value is too large
/// for a float16 scale.
Tensor quantisedToBlocks(const Tensor& matrix, DType blocks);

/// Rounds each group of activations to 255 levels, bit for bit as a kernel does before it multiplies in integers.
void roundToBytes(std::span<double> values, int64_t group);

}  // namespace temper
