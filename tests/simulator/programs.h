#pragma once

#include "simulator/machine.h"

/// Small hardware and small programs, written by hand.
namespace temper::test {

/// A cycle is a nanosecond, and a load of n bytes alone takes 100 + n ÷ 16 of them.
inline sim::Hardware plainHardware(int cores = 1) {
  return {.cores = cores,
          .scratchpadBytes = 1 << 26,
          .arrays = {.rows = 4, .columns = 4},
          .vector = {.lanes = 4},
          .interconnect = {.latencyCycles = 0, .portBytesPerCycle = 1e6, .totalBytesPerCycle = 1e6},
          .dram = sim::SimpleDram{.bytesPerNs = 16, .latencyNs = 100}};
}

constexpr sim::Axes kM = 1;
constexpr sim::Axes kN = 2;
constexpr sim::Axes kK = 4;

struct MatMul {
  int64_t m = 1;
  int64_t n = 1;
  int64_t k = 1;
  int64_t tileK = 1;  ///< It must divide k, or the rest is left out.
  int64_t slotCount = 1;
  int missingWait = -1;  ///< Which of the program's six is left out.
};

/// Tensor 2 = tensor 0 × tensor 1, in float32, over one slice of k after another.
inline sim::Program programOf(const MatMul& product) {
  using namespace sim;
  const auto [m, n, k, tileK, slotCount, missingWait] = product;
  const Index turn = Index::variable(1);
  const Tile left{0, turn % slotCount, kM | kK};
  const Tile right{1, turn % slotCount, kN | kK};
  const Tile sums{2, 0, kM | kN};
  int waits = 0;
  const auto add = [&](std::vector<Statement>& body, std::initializer_list<Tile> awaited, Statement instruction) {
    for (const Tile& tile : awaited) {
      if (waits++ != product.missingWait) body.emplace_back(Wait{tile.buffer, tile.slot});
    }
    body.push_back(std::move(instruction));
  };
  Loop loop{1, k / tileK};
  add(loop.body, {left}, Load{{0, turn * tileK, {k, 0, 1}}, left});
  add(loop.body, {right}, Load{{1, turn * tileK * n, {0, 1, n}}, right});
  add(loop.body, {left, right, sums},
      Matrix{.left = left, .right = right, .result = sums, .summed = kK, .accumulate = turn});
  Program program{
      .tensorBytes = {4 * m * k, 4 * k * n, 4 * m * n},
      .buffers = {{"left", 4, m * tileK, slotCount}, {"right", 4, n * tileK, slotCount}, {"sums", 4, m * n, 1}},
      .variables = 2,
      .box = {m, n, tileK},
      .body = {loop}};
  add(program.body, {sums}, Store{sums, {2, 0, {n, 1, 0}}});
  return program;
}

/// Each core loads `tiles` tiles of its own, `times` over.
inline sim::Program loadsOf(int64_t tileBytes, int64_t tiles, int64_t times = 1) {
  using namespace sim;
  const Index turn = Index::variable(1);
  const Index tile = Index::variable(kCoreVariable) * tiles + turn % tiles;
  return {.tensorBytes = {kMostCores * tiles * tileBytes},
          .buffers = {{"tile", 1, tileBytes, 8}},
          .variables = 2,
          .box = {tileBytes},
          .body = {Loop{1, tiles * times, {Wait{0, turn % 8}, Load{{0, tile * tileBytes, {1}}, {0, turn % 8, 1}}}}}};
}

}  // namespace temper::test
