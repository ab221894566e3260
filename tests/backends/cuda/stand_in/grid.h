#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/backends/cuda/stand_in/hooks.h"

/// Runs a kernel: its clusters one after another, and each cluster's threads as fibres, both in shuffled order.
namespace emulator {

struct Fault {
  enum Kind : uint8_t { IllegalAddress, Misaligned, Other };

  Kind kind = Other;
  std::string reason;
};

struct Grid {
  Entry entry;
  std::vector<Argument> arguments;
  unsigned blocks = 1;
  unsigned threads = 1;
  unsigned sharedBytes = 0;
  unsigned cluster = 1;
  bool overlaps = false;  ///< The kernel before may still be running.
};

std::optional<Fault> runGrid(const Grid& grid);

/// An export's launchers are compiled with its kernels, but their accesses are the host's.
bool isRunning();

// The rest is for the thread that is running.

/// Ends the kernel.
[[noreturn]] void fault(Fault::Kind kind, const std::string& reason);

/// Of its block in its cluster.
int rank();
/// Whether it has yet to wait for a kernel that may still be running.
bool isEarly();

constexpr int kWarp = 32;
using Words = std::array<unsigned, 6>;

/// Waits until every lane of the warp has come with the same instruction, and gives what each brought.
const std::array<Words, kWarp>& exchange(std::string_view instruction, const Words& own);

/// Lets the others run until one of them calls `wakeSleepers`.
void sleep();
void wakeSleepers();

/// Asynchronous instructions, in groups. Each takes effect as late as it may: at the wait for its group.
class UnderWay {
public:
  void add(std::function<void()> landing) { groups_.back().push_back(std::move(landing)); }
  void commit() { groups_.emplace_back(); }
  void waitForAllBut(int pending);

private:
  std::deque<std::vector<std::function<void()>>> groups_{1};  ///< The last is still open.
};

UnderWay& copiesUnderWay();
UnderWay& wgmmasUnderWay();

}  // namespace emulator
