// A Contraction on any architecture. Each warp has a part of its block's tile, and a slice of each stage's depth.
#pragma once

#include "matmul_block.cuh"
#include "multiply.cuh"

template <typename Op>
DEVICE void tiledMatMul(const Op& op, unsigned* counters, void* partials) {
  using Math = typename Op::Math;
  using LeftTile = typename Math::template Staged<typename Math::Left, Op::kBlockRows, Op::kBlockDepth>;
  using RightTile = typename Math::template Staged<typename Math::Right, Op::kBlockColumns, Op::kBlockDepth>;
  constexpr int kStageBytes = LeftTile::kBytes + RightTile::kBytes;
  static_assert(Op::kStages * kStageBytes <= Op::kSharedBytes);
  constexpr int kWarpsAcross = Op::kBlockColumns / Op::kWarpColumns;
  constexpr int kPartDepth = Op::kBlockDepth / Op::kSlices / Op::kInterleave;

  const MatMulBlock<Op> block(op);
  const Corner& corner = block.corner;
  if (corner.isPadding(op)) return;
  const Index rows = op.rows(corner.batch);
  const int warp = threadIndex() / kWarp;
  const int slice = warp % Op::kSlices;
  const int warpRow = warp / Op::kSlices / kWarpsAcross * Op::kWarpRows;
  const int warpColumn = warp / Op::kSlices % kWarpsAcross * Op::kWarpColumns;
  const bool idle = corner.row + warpRow >= rows || corner.column + warpColumn >= op.columns();

  const auto leftTile = [](int stage) { return LeftTile{sharedMemory() + stage * kStageBytes}; };
  const auto rightTile = [](int stage) { return RightTile{sharedMemory() + stage * kStageBytes + LeftTile::kBytes}; };
  const auto leftLine = [&](int row) { return op.left(corner.batch, atMost(corner.row + row, rows - 1)); };
  const auto rightLine = [&](int line) { return op.right(corner.batch, atMost(corner.column + line, Op::kLines - 1)); };

  typename Math::template Sums<Op::kWarpRows, Op::kWarpColumns> sums = {};
  pipeline<Op::kStages, Op::kInterleave>(
      block.turns.count(),
      [&](Index turn, int stage, int part) {
        const Index depth = (block.turns.first + turn) * Op::kBlockDepth;
        leftTile(stage).template fill<Op::kThreads, Op::kInterleave>(depth, leftLine, part);
        rightTile(stage).template fill<Op::kThreads, Op::kInterleave>(depth, rightLine, part);
      },
      [&](Index, int stage, int part) {
        if (idle) return;
        multiplyTiles<Math, kPartDepth>(sums, leftTile(stage), warpRow, rightTile(stage), warpColumn,
                                        (slice * Op::kInterleave + part) * kPartDepth);
      });
  // The sums take the place of the stages.
  __syncthreads();
  if (!idle) Math::forEachPack(sums, MatMulBlock<Op>::Gathered::putter(slice, warpRow, warpColumn));
  block.finish(op, counters, partials);
}
