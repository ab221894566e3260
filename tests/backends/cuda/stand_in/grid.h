#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tests/backends/cuda/stand_in/hooks.h"

/// Runs a kernel: its blocks one after another, and each block's threads as fibres, both in shuffled order.
namespace emulator {

struct Fault {
  enum Kind : uint8_t { IllegalAddress, Misaligned, Other };

  Kind kind = Other;
  std::string reason;
};

std::optional<Fault> runGrid(const Entry& entry, unsigned blocks, unsigned threads, size_t sharedBytes,
                             std::span<const unsigned long long> arguments);

// The rest is for the thread that is running.

/// Ends the kernel.
[[noreturn]] void fault(Fault::Kind kind, const std::string& reason);

constexpr int kWarp = 32;
using Words = std::array<unsigned, 6>;

/// Waits until every lane of the warp has come with the same instruction, and gives what each brought.
const std::array<Words, kWarp>& exchange(std::string_view instruction, const Words& own);

struct Copy {
  void* to = nullptr;
  std::array<std::byte, 16> bytes{};
};

/// Its groups of asynchronous copies that have not landed. The last is still open.
std::deque<std::vector<Copy>>& copiesUnderWay();

}  // namespace emulator
