// The wrapped PTX instructions, to the layouts in NVIDIA's "Parallel Thread Execution ISA": the sections on matrix
// fragments for mma.m16n8k16 and mma.m16n8k32, on ldmatrix, and on cp.async.

#include <Eigen/Core>
#include <chrono>
#include <cstring>

#include "tests/backends/cuda/stand_in/grid.h"
#include "tests/backends/cuda/stand_in/memory.h"
#include "tests/backends/cuda/stand_in/numbers.h"

namespace emulator {
namespace {

int laneIndex() { return static_cast<int>(place().thread.x % kWarp); }

/// Element `index` of a lane's fragment, counted from the low bits of its first register.
template <typename Element>
Element elementOf(const Words& words, int firstWord, int index) {
  Element element;
  std::memcpy(&element, reinterpret_cast<const std::byte*>(&words[firstWord]) + index * sizeof element, sizeof element);
  return element;
}

/// Gives this lane's four sums of A × B, without rounding. With P elements in a register:
///   a[i] lies in row group + 8 × (i / P % 2), and column member × P + i % P + 4P × (i / 2P);
///   b[i] lies in row member × P + i % P + 4P × (i / P), and column group;
///   c[i] lies in row group + 8 × (i / 2), and column member × 2 + i % 2;
/// where group is lane / 4, and member is lane % 4.
template <typename Left, typename Right, typename Widen>
std::array<double, 4> product(std::string_view name, const unsigned (&a)[4], unsigned b0, unsigned b1, Widen widen) {
  constexpr int kPer = 4 / sizeof(Left);
  const auto& lanes = exchange(name, {a[0], a[1], a[2], a[3], b0, b1});
  const int lane = laneIndex();
  std::array<std::array<double, size_t{8} * kPer>, 2> rows;
  std::array<std::array<double, size_t{8} * kPer>, 2> columns;
  for (int member = 0; member < 4; ++member) {
    for (int i = 0; i < 4 * kPer; ++i) {
      rows[i / kPer % 2][member * kPer + i % kPer + 4 * kPer * (i / (2 * kPer))] =
          widen(elementOf<Left>(lanes[lane / 4 * 4 + member], 0, i));
    }
    for (int side = 0; side < 2; ++side) {
      for (int i = 0; i < 2 * kPer; ++i) {
        columns[side][member * kPer + i % kPer + 4 * kPer * (i / kPer)] =
            widen(elementOf<Right>(lanes[(lane % 4 * 2 + side) * 4 + member], 4, i));
      }
    }
  }
  std::array<double, 4> sums{};
  for (int i = 0; i < 4; ++i) {
    for (int k = 0; k < 8 * kPer; ++k) sums[i] += rows[i / 2][k] * columns[i % 2][k];
  }
  return sums;
}

}  // namespace

unsigned long long shuffle(unsigned mask, unsigned long long value, int fromLane) {
  if (mask != ~0U) fault(Fault::Other, "only shuffles of a whole warp are emulated");
  const Words& words =
      exchange("shfl", {static_cast<unsigned>(value), static_cast<unsigned>(value >> 32)})[fromLane % kWarp];
  return elementOf<unsigned long long>(words, 0, 0);
}

void prefetch(const void* from, int bytes) {
  const auto at = reinterpret_cast<uintptr_t>(from);
  if ((at | bytes) % kChunkBytes != 0) fault(Fault::Misaligned, "a prefetch is misaligned");
  if (!isGlobal(at, bytes)) fault(Fault::IllegalAddress, "a prefetch lies outside every allocation");
}

void copyAsync(void* to, const void* from, int bytes) {
  std::array<std::byte, kChunkBytes> chunk{};
  if (bytes < 0 || bytes > std::ssize(chunk) || !isGlobal(reinterpret_cast<uintptr_t>(from), bytes)) {
    fault(Fault::IllegalAddress, "an asynchronous copy reads outside every allocation");
  }
  requireShared(to);
  check(from, bytes, kChunkBytes, Access::Read);
  check(to, kChunkBytes, kChunkBytes, Access::StartCopy);
  std::memcpy(chunk.data(), from, bytes);
  copiesUnderWay().add([=] {
    check(to, kChunkBytes, 1, Access::LandCopy);
    std::memcpy(to, chunk.data(), kChunkBytes);
  });
}

void commitCopies() { copiesUnderWay().commit(); }
void waitForCopies(int pending) { copiesUnderWay().waitForAllBut(pending); }

void loadMatrices(unsigned (&words)[4], const void* row, bool transposed) {
  requireShared(row);
  check(row, kChunkBytes, kChunkBytes, Access::Read);
  Words own{};
  std::memcpy(own.data(), row, kChunkBytes);
  const auto& rows = exchange(transposed ? "ldmatrix.trans" : "ldmatrix", own);
  const int group = laneIndex() / 4;
  const int member = laneIndex() % 4;
  for (int matrix = 0; matrix < 4; ++matrix) {
    const auto element = [&](int side) -> unsigned {
      const int along = 2 * member + side;
      return elementOf<uint16_t>(rows[8 * matrix + (transposed ? along : group)], 0, transposed ? group : along);
    };
    words[matrix] = element(0) | element(1) << 16;
  }
}

void mmaFloats(float (&sums)[4], const unsigned (&a)[4], unsigned b0, unsigned b1, bool bfloat) {
  const auto exact = product<uint16_t, uint16_t>(bfloat ? "mma.bf16" : "mma.f16", a, b0, b1, [&](uint16_t bits) {
    return bfloat ? bfloatValue(bits) : halfValue(bits);
  });
  for (int i = 0; i < 4; ++i) sums[i] = towardsZero(sums[i] + exact[i]);
}

void mmaBytes(int (&sums)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
  const auto exact = product<uint8_t, int8_t>("mma.u8.s8", a, b0, b1, [](int value) { return value; });
  for (int i = 0; i < 4; ++i) sums[i] = static_cast<int>(sums[i] + static_cast<int64_t>(exact[i]));
}

void mmaCodes(int (&sums)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
  const auto exact = product<int8_t, uint8_t>("mma.s8.u8", a, b0, b1, [](int value) { return value; });
  for (int i = 0; i < 4; ++i) sums[i] = static_cast<int>(sums[i] + static_cast<int64_t>(exact[i]));
}

int dotBytes(unsigned a, unsigned b, int sum) {
  int64_t wide = sum;
  for (int shift = 0; shift < 32; shift += 8)
    wide += static_cast<uint8_t>(a >> shift) * static_cast<int8_t>(b >> shift);
  return static_cast<int>(wide);
}

unsigned short bfloatBits(float x) { return Eigen::numext::bit_cast<uint16_t>(Eigen::bfloat16(x)); }
unsigned short halfBits(float x) { return Eigen::numext::bit_cast<uint16_t>(Eigen::half(x)); }
float halfValue(unsigned short bits) { return Eigen::numext::bit_cast<Eigen::half>(bits); }

long long nanoseconds() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace emulator
