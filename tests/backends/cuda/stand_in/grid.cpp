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
  UnderWay copies;
  UnderWay wgmmas;
  bool early = false;
};

struct Warp {
  std::vector<int> waiting;
  std::string_view instruction;
  /// A quick lane may bring its words for the next instruction while a slow one still reads these.
  std::array<std::array<Words, kWarp>, 2> words;
  int turn = 0;
};

struct Block {
  std::vector<Warp> warps;
  size_t alive = 0;
  std::vector<int> atBarrier;
  bool votes = false;
  bool verdict = false;
};

/// Its threads are counted over all its blocks.
struct Cluster {
  std::vector<Thread> threads;
  std::vector<Block> blocks;
  size_t alive = 0;
  int running = 0;
  std::vector<int> ready;
  std::vector<int> sleeping;
  std::vector<int> atBarrier;
  bool relaxed = false;
  std::optional<Fault> fault;
};

Cluster* cluster = nullptr;
Place current{};
std::minstd_rand dice(1);

Thread& running() { return cluster->threads[cluster->running]; }
Block& ownBlock() { return cluster->blocks[rank()]; }

void waitIn(std::vector<int>& waiting) {
  waiting.push_back(cluster->running);
  Thread& thread = running();
  thread.scheduler = std::move(thread.scheduler).resume();
}

void release(std::vector<int>& waiting) {
  cluster->ready.insert(cluster->ready.end(), waiting.begin(), waiting.end());
  waiting.clear();
}

/// Those for which the thread that has just run was the last to come, or to end.
void openBarriers() {
  if (Block& block = ownBlock(); block.alive > 0 && block.atBarrier.size() == block.alive) {
    passBlockBarrier(rank());
    block.verdict = std::exchange(block.votes, false);
    release(block.atBarrier);
  }
  if (cluster->alive > 0 && cluster->atBarrier.size() == cluster->alive) {
    passClusterBarrier(std::exchange(cluster->relaxed, false));
    release(cluster->atBarrier);
  }
}

std::optional<Fault> runCluster(const Grid& grid, unsigned firstBlock) {
  const unsigned count = grid.cluster * grid.threads;
  const Block block{.warps = std::vector<Warp>((grid.threads + kWarp - 1) / kWarp), .alive = grid.threads};
  Cluster own{.threads = std::vector<Thread>(count), .blocks = std::vector(grid.cluster, block), .alive = count};
  cluster = &own;
  beginCluster(grid.cluster, grid.sharedBytes);
  for (int thread = 0; std::cmp_less(thread, count); ++thread) {
    own.ready.push_back(thread);
    own.threads[thread].early = grid.overlaps;
    own.threads[thread].self = fiber(std::allocator_arg, OwnStack{thread}, [&](fiber&& scheduler) {
      running().scheduler = std::move(scheduler);
      grid.entry.call(grid.arguments.data());
      if (ownBlock().alive == 1) endBlock();
      return std::move(running().scheduler);
    });
  }
  while (own.alive > 0 && !own.fault) {
    if (own.ready.empty()) return Fault{.reason = "some threads wait for others that never come"};
    std::swap(own.ready[dice() % own.ready.size()], own.ready.back());
    own.running = own.ready.back();
    own.ready.pop_back();
    current.thread.x = own.running % grid.threads;
    current.block.x = firstBlock + rank();
    Thread& thread = running();
    thread.self = std::move(thread.self).resume();
    if (!thread.self) {
      --own.alive;
      --ownBlock().alive;
    }
    openBarriers();
  }
  return own.fault;
}

}  // namespace

std::optional<Fault> runGrid(const Grid& grid) {
  std::vector<unsigned> order(grid.blocks / grid.cluster);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, dice);
  current = {.threads = {grid.threads}, .blocks = {grid.blocks}};
  for (const unsigned index : order) {
    std::optional<Fault> fault = runCluster(grid, index * grid.cluster);
    cluster = nullptr;
    if (fault) return fault;
  }
  return {};
}

bool isRunning() { return cluster != nullptr; }
Place place() { return current; }
int rank() { return cluster->running / static_cast<int>(current.threads.x); }
bool isEarly() { return running().early; }
void awaitEarlierKernel() { running().early = false; }

void fault(Fault::Kind kind, const std::string& reason) {
  cluster->fault = {kind, fmt::format("thread {} of block {}: {}", current.thread.x, current.block.x, reason)};
  sleep();
  std::abort();  // A fibre that has faulted is unwound, and never resumed.
}

bool barrier(bool vote) {
  ownBlock().votes |= vote;
  waitIn(ownBlock().atBarrier);
  return ownBlock().verdict;
}

void clusterBarrier(bool relaxed) {
  cluster->relaxed |= relaxed;
  waitIn(cluster->atBarrier);
}

const std::array<Words, kWarp>& exchange(std::string_view instruction, const Words& own) {
  Warp& warp = ownBlock().warps[current.thread.x / kWarp];
  if (!warp.waiting.empty() && instruction != warp.instruction) {
    fault(Fault::Other, fmt::format("it is at {}, and other lanes of its warp at {}", instruction, warp.instruction));
  }
  warp.instruction = instruction;
  auto& words = warp.words[warp.turn];
  words[current.thread.x % kWarp] = own;
  const bool last = warp.waiting.size() + 1 == kWarp;
  if (last) {
    release(warp.waiting);
    warp.turn ^= 1;
  }
  waitIn(last ? cluster->ready : warp.waiting);
  return words;
}

void sleep() { waitIn(cluster->sleeping); }
void wakeSleepers() { release(cluster->sleeping); }

void UnderWay::waitForAllBut(int pending) {
  for (; std::ssize(groups_) > pending + 1; groups_.pop_front()) {
    for (const auto& land : groups_.front()) land();
  }
}

UnderWay& copiesUnderWay() { return running().copies; }
UnderWay& wgmmasUnderWay() { return running().wgmmas; }

}  // namespace emulator
