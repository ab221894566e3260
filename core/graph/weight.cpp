#include "core/graph/weight.h"

#include <algorithm>
#include <cmath>

namespace temper {
namespace {

/// SplitMix64. The standard library's distributions differ between implementations, and a worker may use another.
double nextUniform(uint64_t& state) {
  uint64_t bits = state += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return static_cast<double>(static_cast<int64_t>((bits ^ (bits >> 31)) >> 11)) * 0x1p-53;
}

Tensor generate(const SeededTensor& seeded) {
  constexpr int64_t kChunk = 4096;
  const DType dtype = seeded.type.dtype;
  const bool whole = !isFloat(dtype);
  Tensor tensor(seeded.type);
  uint64_t state = seeded.seed * 0xd1342543de82ef95;
  std::vector<double> values;
  for (int64_t done = 0; done < tensor.count(); done += kChunk) {
    values.resize(std::min(kChunk, tensor.count() - done));
    for (double& value : values) {
      value = seeded.low + (seeded.high - seeded.low) * nextUniform(state);
      if (whole) value = std::floor(value);
    }
    const Tensor chunk = Tensor::fromDoubles({dtype, {std::ssize(values)}}, values);
    std::ranges::copy(chunk.bytes(), tensor.bytes().begin() + done * byteSize(dtype));
  }
  return tensor;
}

}  // namespace

Tensor materialise(const Weight& weight) {
  const auto* seeded = std::get_if<SeededTensor>(&weight);
  return seeded ? generate(*seeded) : std::get<Tensor>(weight);
}

}  // namespace temper
