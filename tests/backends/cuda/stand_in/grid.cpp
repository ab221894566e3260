#include "tests/backends/cuda/stand_in/grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/context/fiber.hpp>
#include <numeric>
#include <random>
#include <utility>

#include "tests/backends/cuda/stand_in/memory.h"

namespace emulator {
namespace {

using boost::context::fiber;

struct OwnStack {
  boost::context::stack_context allocate() const {
    boost::context::stack_context stack;
    stack.size = kStackBytes;
    stack.sp = stackOf(thread) + kStackBytes;
    return stack;
  }
  void deallocate(boost::context::stack_context& /*stack*/) const {}

  int thread;
};

struct Thread {
  fiber scheduler;
  fiber self;  ///< After `scheduler`, which is empty by the time that this is unwound.
  std::deque<std::vector<Copy>> copies{1};
};

struct Warp {
  std::vector<int> waiting;
  std::string_view instruction;
  /// A quick lane may bring its words for the next instruction while a slow one still reads these.
  std::array<std::array<Words, kWarp>, 2> words;
  int turn = 0;
};

struct Block {
  std::vector<Thread> threads;
  std::vector<Warp> warps;
  std::vector<int> ready;
  std::vector<int> atBarrier;
  bool votes = false;
  bool verdict = false;
  std::optional<Fault> fault;
};

Block* block = nullptr;
Place current{};
std::minstd_rand dice(1);

Thread& running() { return block->threads[current.thread.x]; }

void yield() {
  Thread& thread = running();
  thread.scheduler = std::move(thread.scheduler).resume();
}

std::optional<Fault> runBlock(const Entry& entry, std::span<const unsigned long long> arguments) {
  const int count = static_cast<int>(current.threads.x);
  Block own{.threads = std::vector<Thread>(count), .warps = std::vector<Warp>((count + kWarp - 1) / kWarp)};
  block = &own;
  for (int thread = 0; thread < count; ++thread) {
    own.ready.push_back(thread);
    own.threads[thread].self = fiber(std::allocator_arg, OwnStack{thread}, [&](fiber&& scheduler) {
      running().scheduler = std::move(scheduler);
      std::array<unsigned long long, 512> onStack;
      std::ranges::copy(arguments, onStack.begin());
      entry.call(onStack.data());
      return std::move(running().scheduler);
    });
  }
  for (size_t alive = count; alive > 0 && !own.fault;) {
    if (own.atBarrier.size() == alive) {
      passBarrier();
      own.verdict = std::exchange(own.votes, false);
      own.ready = std::exchange(own.atBarrier, {});
    }
    if (own.ready.empty()) return Fault{.reason = "some lanes of a warp wait for others that never come"};
    std::swap(own.ready[dice() % own.ready.size()], own.ready.back());
    current.thread.x = own.ready.back();
    own.ready.pop_back();
    Thread& thread = running();
    thread.self = std::move(thread.self).resume();
    if (!thread.self) --alive;
  }
  return own.fault;
}

}  // namespace

std::optional<Fault> runGrid(const Entry& entry, unsigned blocks, unsigned threads, size_t sharedBytes,
                             std::span<const unsigned long long> arguments) {
  std::vector<unsigned> order(blocks);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, dice);
  for (const unsigned index : order) {
    current = {.block = {index}, .threads = {threads}, .blocks = {blocks}};
    beginBlock(sharedBytes);
    if (std::optional<Fault> fault = runBlock(entry, arguments)) return fault;
  }
  return {};
}

Place place() { return current; }

void fault(Fault::Kind kind, const std::string& reason) {
  block->fault = {kind, fmt::format("thread {} of block {}: {}", current.thread.x, current.block.x, reason)};
  yield();
  std::abort();  // A fibre that has faulted is unwound, and never resumed.
}

bool barrier(bool vote) {
  block->votes |= vote;
  block->atBarrier.push_back(static_cast<int>(current.thread.x));
  yield();
  return block->verdict;
}

const std::array<Words, kWarp>& exchange(std::string_view instruction, const Words& own) {
  Warp& warp = block->warps[current.thread.x / kWarp];
  if (!warp.waiting.empty() && instruction != warp.instruction) {
    fault(Fault::Other, fmt::format("it is at {}, and other lanes of its warp at {}", instruction, warp.instruction));
  }
  warp.instruction = instruction;
  auto& words = warp.words[warp.turn];
  words[current.thread.x % kWarp] = own;
  warp.waiting.push_back(static_cast<int>(current.thread.x));
  if (warp.waiting.size() == kWarp) {
    block->ready.insert(block->ready.end(), warp.waiting.begin(), warp.waiting.end());
    warp.waiting.clear();
    warp.turn ^= 1;
  }
  yield();
  return words;
}

std::deque<std::vector<Copy>>& copiesUnderWay() { return running().copies; }

}  // namespace emulator
