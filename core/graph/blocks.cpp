#include "core/graph/blocks.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/support/error.h"

namespace temper {
namespace {

using Offsets = BlockFormat::Offsets;

/// In the order of DType.
constexpr auto kBlockFormats = std::to_array<BlockFormat>({
    {.bits = 4, .zero = 8},
    {.bits = 5, .zero = 16},
    {.bits = 8, .zero = 128},
    {.bits = 4, .groups = 8, .offsets = Offsets::Minima},
    {.bits = 5, .groups = 8, .offsets = Offsets::Minima},
    {.bits = 6, .group = 16, .groups = 16, .zero = 32},
    {.bits = 4, .offsets = Offsets::ZeroPoints, .scaleType = DType::F32},
    {.bits = 4, .group = 16, .offsets = Offsets::ZeroPoints, .scaleType = DType::F32},
    {.bits = 8, .offsets = Offsets::ZeroPoints, .scaleType = DType::F32},
    {.bits = 6, .zero = 32},
    {.bits = 4, .group = 64, .zero = 8},
    {.bits = 4, .group = 128, .zero = 8},
});

constexpr uint32_t kEachByte = 0x01010101;

/// One row's place in one block of a panel.
class BlockPlace {
public:
  BlockPlace(const Tensor& matrix, int64_t row, int64_t index)
      : format_(formatOf(matrix.dtype())),
        start_(matrix.bytes().data() + row / kPanelRows * format_.panelBytes(matrix.shape().back()) +
               index * format_.blockBytes()),
        lane_(row % kPanelRows) {}

  void write(const WeightBlock& block) const {
    const int64_t high = format_.bits % 4;
    for (int64_t step = 0; step < format_.length() / kStepCodes; ++step) {
      uint32_t codes = 0;
      std::memcpy(&codes, &block.codes[step * kStepCodes], sizeof codes);
      if (format_.bits == 8) {
        put(step * kPlaneBytes, codes);
        continue;
      }
      addBits(step / 2 * kPlaneBytes, (codes & 15 * kEachByte) << step % 2 * 4);
      if (high > 0) addBits(highPlaneOf(step), (codes >> 4 & ((1 << high) - 1) * kEachByte) << step * high % 8);
    }
    putScale(format_.scaleAt(), block.scale);
    if (format_.offsets == Offsets::Minima) putScale(format_.minimumScaleAt(), block.minimumScale);
    for (int64_t group = 0; group < format_.groups; ++group) {
      if (format_.groups > 1) put(format_.groupScalesAt() + group * kPanelRows, block.groupScales[group]);
      if (format_.offsets != Offsets::None) put(format_.offsetsAt() + group * kPanelRows, block.offsets[group]);
    }
  }

  /// Some elements of one group, from the one at `first` in the block.
  void read(int64_t first, std::span<float> values) const {
    const int64_t group = first / format_.group * kPanelRows;
    const float scale = scaleAt(format_.scaleAt()) *
                        static_cast<float>(format_.groups > 1 ? get<int8_t>(format_.groupScalesAt() + group) : 1);
    const int64_t offset = format_.offsets == Offsets::None ? 0 : get<uint8_t>(format_.offsetsAt() + group);
    const bool minima = format_.offsets == Offsets::Minima;
    const float minimum = minima ? scaleAt(format_.minimumScaleAt()) * static_cast<float>(offset) : 0;
    const int64_t zero = minima ? 0 : format_.zero + offset;
    for (float& value : values) value = scale * static_cast<float>(codeAt(first++) - zero) - minimum;
  }

private:
  template <typename T>
  T get(int64_t part) const {
    T value{};
    std::memcpy(static_cast<void*>(&value), start_ + part + lane_ * sizeof value, sizeof value);
    return value;
  }

  template <typename T>
  void put(int64_t part, T value) const {
    std::memcpy(start_ + part + lane_ * sizeof value, &value, sizeof value);
  }

  void addBits(int64_t plane, uint32_t bits) const { put(plane, get<uint32_t>(plane) | bits); }
  int64_t highPlaneOf(int64_t step) const { return format_.highBitsAt() + step * (format_.bits % 4) / 8 * kPlaneBytes; }

  void putScale(int64_t part, float scale) const {
    format_.scaleType == DType::F16 ? put(part, Eigen::half(scale)) : put(part, scale);
  }
  float scaleAt(int64_t part) const {
    return format_.scaleType == DType::F16 ? static_cast<float>(get<Eigen::half>(part)) : get<float>(part);
  }

  int64_t codeAt(int64_t place) const {
    const int64_t step = place / kStepCodes;
    const int64_t byte = place % kStepCodes * 8;
    if (format_.bits == 8) return get<uint32_t>(step * kPlaneBytes) >> byte & 255;
    const int64_t low = get<uint32_t>(step / 2 * kPlaneBytes) >> (byte + step % 2 * 4) & 15;
    const int64_t high = format_.bits % 4;
    if (high == 0) return low;
    return low | (get<uint32_t>(highPlaneOf(step)) >> (byte + step * high % 8) & ((1 << high) - 1)) << 4;
  }

  const BlockFormat& format_;
  std::byte* start_;
  int64_t lane_;
};

using GroupOfWeights = Eigen::Array<float, Eigen::Dynamic, 1, Eigen::ColMajor, 128>;

/// The value of largest magnitude gets the code furthest from zero. Below 8 bits it pays to try it a little further out
/// and in too, and to fit the scale by least squares.
WeightBlock roundedBlock(const GroupOfWeights& values, const BlockFormat& format) {
  constexpr float kLargestHalf = 65504;
  const auto zero = static_cast<float>(format.zero);
  const float extreme = -values.minCoeff() > values.maxCoeff() ? values.minCoeff() : values.maxCoeff();
  if (!values.allFinite() || std::abs(extreme) > kLargestHalf * (zero - 1))
    throw InputError("a weight of {} cannot be quantised in blocks. Use --precision bf16", extreme);
  const auto levelsAt = [&](float scale) -> GroupOfWeights {
    if (scale == 0) return GroupOfWeights::Zero(values.size());
    return (values / scale).rint().max(-zero).min(zero - 1);
  };
  float scale = -extreme / zero;
  float bestGain = 0;
  for (const float reach : {-1.0F, -0.5F, 0.0F, 0.5F, 1.0F}) {
    if (format.bits == 8 || extreme == 0) break;
    const GroupOfWeights levels = levelsAt(-extreme / (zero + reach));
    const float along = (levels * values).sum();
    const float fitted = along / levels.square().sum();
    if (fitted * along <= bestGain) continue;
    bestGain = fitted * along;
    scale = fitted;
  }
  WeightBlock block{.scale = static_cast<float>(Eigen::half(std::clamp(scale, -kLargestHalf, kLargestHalf)))};
  Eigen::Map<Eigen::ArrayX<uint8_t>>(block.codes.data(), values.size()) =
      (levelsAt(block.scale) + zero).cast<uint8_t>();
  return block;
}

}  // namespace

const BlockFormat& formatOf(DType blocks) {
  return kBlockFormats.at(static_cast<size_t>(blocks) - static_cast<size_t>(DType::Q4_0));
}

void writeBlock(const Tensor& matrix, int64_t row, int64_t index, const WeightBlock& block) {
  BlockPlace(matrix, row, index).write(block);
}

float dequantisedAt(const Tensor& matrix, int64_t element) {
  const int64_t columns = matrix.shape().back();
  const int64_t length = formatOf(matrix.dtype()).length();
  float value = 0;
  BlockPlace(matrix, element / columns, element % columns / length).read(element % length, {&value, 1});
  return value;
}

Tensor dequantised(const Tensor& matrix) {
  const BlockFormat& format = formatOf(matrix.dtype());
  const int64_t columns = matrix.shape().back();
  Tensor result({DType::F32, matrix.shape()});
  const std::span<float> values = result.as<float>();
  for (int64_t first = 0; first < std::ssize(values); first += format.group) {
    BlockPlace(matrix, first / columns, first % columns / format.length())
        .read(first % format.length(), values.subspan(first, format.group));
  }
  return result;
}

Tensor quantisedToBlocks(const Tensor& matrix, DType blocks) {
  const BlockFormat& format = formatOf(blocks);
  ensure(format.groups == 1 && format.offsets == Offsets::None, "only the simple block types are ever rounded to");
  const Tensor floats = matrix.converted(DType::F32);
  const std::byte* source = floats.bytes().data();
  const int64_t columns = matrix.shape().back();
  Tensor result({blocks, matrix.shape()});
  GroupOfWeights values(format.group);
  for (int64_t first = 0, count = matrix.count(); first < count; first += format.group) {
    std::memcpy(values.data(), source + first * sizeof(float), format.group * sizeof(float));
    writeBlock(result, first / columns, first % columns / format.group, roundedBlock(values, format));
  }
  return result;
}

void roundToBytes(std::span<double> values, int64_t group) {
  constexpr float kLevels = 127;
  constexpr float kSmallest = 1e-30F;  // For a group of zeros.
  for (size_t first = 0; first < values.size(); first += group) {
    const std::span<double> part = values.subspan(first, group);
    float largest = kSmallest;
    for (const double value : part) largest = std::max(largest, std::abs(static_cast<float>(value)));
    const float inverse = kLevels / largest;
    for (double& value : part) value = std::nearbyint(static_cast<float>(value) * inverse) * largest / kLevels;
  }
}

}  // namespace temper
