// wgmma, to the sections on matrix descriptors and on the fragments of its sums in NVIDIA's PTX manual.

#include <cstring>

#include "tests/backends/cuda/stand_in/grid.h"
#include "tests/backends/cuda/stand_in/memory.h"
#include "tests/backends/cuda/stand_in/numbers.h"

namespace emulator {
namespace {

constexpr int kDepthBytes = 32;

/// Only lines that run along the depth, swizzled over 128 bytes, are emulated.
class Operand {
public:
  explicit Operand(uint64_t descriptor)
      : start_(descriptor % (1 << 14) * kChunkBytes), betweenEights_((descriptor >> 32) % (1 << 14) * kChunkBytes) {
    if (descriptor >> 46 != 1 << 16) fault(Fault::Other, "a matrix descriptor is not one of swizzled lines");
  }

  /// The lanes of a warp share this work.
  void checkLines(unsigned first, unsigned count) const {
    for (unsigned chunk = place().thread.x % kWarp; chunk < 2 * count; chunk += kWarp) {
      check(chunkAt(first + chunk / 2, chunk % 2), kChunkBytes, kChunkBytes, Access::Read);
    }
  }

  template <typename Element>
  auto line(unsigned index) const {
    std::array<Element, kDepthBytes / sizeof(Element)> elements;
    std::memcpy(elements.data(), chunkAt(index, 0), kChunkBytes);
    std::memcpy(elements.data() + elements.size() / 2, chunkAt(index, 1), kChunkBytes);
    return elements;
  }

private:
  const std::byte* chunkAt(unsigned line, unsigned chunk) const {
    return sharedAt(swizzled(start_ + line / 8 * betweenEights_ + line % 8 * kLineBytes + chunk * kChunkBytes));
  }

  unsigned start_;
  unsigned betweenEights_;
};

/// Sum i of a lane lies in row 16 × warp + lane / 4 + 8 × (i / 2 % 2), and column 8 × (i / 4) + lane % 4 × 2 + i % 2.
/// `checkLeft` faults unless the left operand can be read, and `rowOf` gives one of the lane's two rows of it.
template <typename Right, typename Check, typename RowOf, typename Widen, typename Add>
void startWgmma(unsigned columns, Check checkLeft, RowOf rowOf, Operand right, Widen widen, Add add) {
  const unsigned lane = place().thread.x % kWarp;
  const auto checkOperands = [=] {
    checkLeft();
    right.checkLines(0, columns);
  };
  checkOperands();
  wgmmasUnderWay().add([=] {
    checkOperands();
    for (unsigned i = 0; i < columns / 2; ++i) {
      const auto row = rowOf(i / 2 % 2);
      const auto column = right.line<Right>(i / 4 * 8 + lane % 4 * 2 + i % 2);
      double exact = 0;
      for (size_t k = 0; k < row.size(); ++k) exact += static_cast<double>(widen(row[k])) * widen(column[k]);
      add(i, exact);
    }
  });
}

template <typename Left, typename Right, typename Widen, typename Add>
void startOnDescriptors(unsigned columns, Operand left, Operand right, Widen widen, Add add) {
  const unsigned firstRow = place().thread.x / kWarp % 4 * 16;
  const unsigned ownRow = firstRow + place().thread.x % kWarp / 4;
  exchange("wgmma", {});
  startWgmma<Right>(
      columns, [=] { left.checkLines(firstRow, 16); },
      [=](unsigned half) { return left.line<Left>(ownRow + 8 * half); }, right, widen, add);
}

auto adderOf(float* sums) {
  return [sums](unsigned i, double exact) { sums[i] = towardsZero(sums[i] + exact); };
}

}  // namespace

void wgmma(float* sums, int columns, unsigned long long left, unsigned long long right) {
  startOnDescriptors<uint16_t, uint16_t>(columns, Operand(left), Operand(right), bfloatValue, adderOf(sums));
}

void wgmma(int* sums, int columns, unsigned long long left, unsigned long long right) {
  startOnDescriptors<uint8_t, int8_t>(
      columns, Operand(left), Operand(right), [](int value) { return value; },
      [sums](unsigned i, double exact) { sums[i] = static_cast<int>(sums[i] + static_cast<int64_t>(exact)); });
}

/// Word i of a lane has two neighbours in row lane / 4 + 8 × (i % 2), from column lane % 4 × 2 + 8 × (i / 2) on.
void wgmma(float* sums, int columns, const unsigned (&left)[4], unsigned long long right) {
  const Words own{left[0], left[1], left[2], left[3]};
  const auto& lanes = exchange("wgmma.f16", own);
  std::array<std::array<uint16_t, 16>, 2> rows{};
  for (size_t member = 0; member < 4; ++member) {
    for (size_t i = 0; i < 4; ++i)
      std::memcpy(&rows[i % 2][2 * member + i / 2 * 8], &lanes[place().thread.x % kWarp / 4 * size_t{4} + member][i],
                  4);
  }
  const auto checkLeft = [own, &left] {
    if (std::memcmp(own.data(), left, sizeof left) != 0)
      fault(Fault::Other, "a wgmma's registers change before its wait");
  };
  startWgmma<uint16_t>(
      columns, checkLeft, [rows](unsigned half) { return rows[half]; }, Operand(right), halfValue, adderOf(sums));
}

void commitWgmmas() { wgmmasUnderWay().commit(); }

void waitForWgmmas(int pending) {
  wgmmasUnderWay().waitForAllBut(pending);
  exchange("wgmma.wait_group", {});
}

}  // namespace emulator
