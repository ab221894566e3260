// A Contraction on sm_90. Blocks are persistent: each takes tile after tile. One thread has TMA fill the stages, and
// warpgroups multiply straight from shared memory. Two barriers for each stage say when it is full, and when it is free
// again. Two teams of warps may take the tiles in turn, so that one's epilogue overlaps the other's main loop.
#pragma once

#include "matmul_block.cuh"
#include "multiply.cuh"
#include "ptx_wgmma.cuh"

/// A panel has 128 bytes of each of a tile's lines, as TMA swizzles them.
constexpr int kLineBytes = 128;
template <typename T, int Lines>
using Panel = Tile<T, Lines, kLineBytes / sizeof(T)>;

/// Of a panel's lines, from this byte of the first on.
DEVICE unsigned long long descriptorOf(const void* lines) {
  constexpr unsigned long long kSwizzled = 1ULL << 62;
  constexpr unsigned long long kBetweenEightLines = static_cast<unsigned long long>(8 * kLineBytes / 16) << 32;
  return kSwizzled | kBetweenEightLines | 1 << 16 | sharedAddress(lines) % (1 << 18) / 16;
}

template <typename T, int M, int N>
DEVICE void pinAll(T (&registers)[M][N][4]) {
#pragma unroll
  for (int i = 0; i < 4 * M * N; ++i) pin(registers[i / 4 / N][i / 4 % N][i % 4]);
}

template <typename Op>
class WgmmaMatMul {
public:
  DEVICE explicit WgmmaMatMul(const Op& op) : op_(op) {}

  DEVICE void run(const TensorMap& left, const TensorMap& right) const {
    if (threadIndex() == 0) {
#pragma unroll
      for (int stage = 0; stage < Op::kStages; ++stage) {
        initialise(full(stage), 1);
        initialise(free(stage), kTeamWarps);
      }
#pragma unroll
      for (int team = 0; team < Op::kTeams; ++team) initialise(turnOf(team), kTeamWarps);
      fenceForAsync();
    }
    __syncthreads();
    // The shuffle tells the compiler that a warp never diverges here.
    const int warp = __shfl_sync(kWholeWarp, threadIndex() / kWarp, 0);
    // With two warpgroups that multiply, a third share of the registers would be too few for their sums.
    constexpr bool kMovesRegisters = Op::kTeams * kTeamWarps > 4;
    if (warp >= Op::kTeams * kTeamWarps) {
      if constexpr (kMovesRegisters) giveUpRegisters<40>();
      if (threadIndex() == Op::kTeams * kTeamWarps * kWarp) produce(left, right);
    } else {
      if constexpr (kMovesRegisters) takeRegisters<232>();
      consume(warp / kTeamWarps, warp % kTeamWarps);
    }
  }

private:
  using Left = typename Op::Math::Left;
  using Right = typename Op::Math::Right;
  static constexpr int kM = Op::kWarpRows / 16;
  static constexpr int kN = Op::kBlockColumns / 8;
  using Sums = Fragments<typename Op::Math::Sum, kM, kN>;
  static constexpr int kTeamWarps = Op::kBlockRows / Op::kWarpRows;
  static constexpr Index kTiles =
      Op::kBatches * kParts<Op::kRows, Op::kBlockRows> * kParts<Op::kColumns, Op::kBlockColumns>;
  static constexpr int kTurns = kParts<Op::kInner, Op::kBlockDepth>;
  static constexpr int kLeftBytes = Op::kBlockRows * Op::kBlockDepth * sizeof(Left);
  static constexpr int kStageBytes = kLeftBytes + Op::kBlockColumns * Op::kBlockDepth * sizeof(Right);
  static_assert(Op::kStages * kStageBytes + (2 * Op::kStages + Op::kTeams) * sizeof(Barrier) == Op::kSharedBytes);

  static DEVICE Barrier* full(int stage) {
    return reinterpret_cast<Barrier*>(sharedMemory() + Op::kStages * kStageBytes) + stage;
  }
  static DEVICE Barrier* free(int stage) { return full(Op::kStages + stage); }
  static DEVICE Barrier* turnOf(int team) { return full(2 * Op::kStages + team); }

  /// A stage has the left operand's panels, and then the right one's. These give the first line's element at a depth.
  static DEVICE unsigned char* leftAt(int stage, int depth) {
    return placeIn<Op::kBlockRows>(sharedMemory() + stage * kStageBytes, depth * sizeof(Left));
  }
  static DEVICE unsigned char* rightAt(int stage, int depth) {
    return placeIn<Op::kBlockColumns>(sharedMemory() + stage * kStageBytes + kLeftBytes, depth * sizeof(Right));
  }
  template <int Lines>
  static DEVICE unsigned char* placeIn(unsigned char* panels, int byte) {
    return panels + byte / kLineBytes * Lines * kLineBytes + byte % kLineBytes;
  }

  /// Calls `use(corner, number)` for each of the block's tiles.
  template <typename Use>
  DEVICE void forEachTile(Use use) const {
    unsigned number = 0;
#pragma unroll 1
    for (Index tile = blockIndex(); tile < kTiles; tile += gridDim.x) {
      const Corner corner = cornerOf<Op>(tile);
      if (!corner.isPadding(op_)) use(corner, number++);
    }
  }

  DEVICE void produce(const TensorMap& left, const TensorMap& right) const {
    forEachTile([&](const Corner& corner, unsigned number) {
#pragma unroll 1
      for (int turn = 0; turn < kTurns; ++turn) {
        const unsigned filled = number * kTurns + turn;
        const int stage = filled % Op::kStages;
        if (filled >= Op::kStages) await(free(stage), (filled / Op::kStages - 1) % 2);
        arriveExpecting(full(stage), kStageBytes);
#pragma unroll
        for (int depth = 0; depth < Op::kBlockDepth; depth += kLineBytes / sizeof(Left)) {
          copyBox(leftAt(stage, depth), left, (turn * Op::kBlockDepth + depth) * sizeof(Left), corner.row,
                  Op::kLeftBatched ? corner.batch : 0, full(stage));
        }
#pragma unroll
        for (int depth = 0; depth < Op::kBlockDepth; depth += kLineBytes / sizeof(Right)) {
          copyBox(rightAt(stage, depth), right, (turn * Op::kBlockDepth + depth) * sizeof(Right), corner.column,
                  Op::kRightBatched ? corner.batch : 0, full(stage));
        }
      }
    });
  }

  DEVICE void consume(int team, int warp) const {
    // A warpgroup has 64 rows for each of a warp's fragments.
    const int groupRow = warp / 4 * 64 * kM;
    const auto release = [](unsigned filled) {
      if (laneIndex() == 0) arrive(free(filled % Op::kStages));
    };
    forEachTile([&](const Corner& corner, unsigned number) {
      if (number % Op::kTeams != team) return;
      // A barrier tells only two phases apart, so a team must not wait for its stages while the other still has some.
      if (Op::kTeams > 1 && number > 0) await(turnOf(team), (number - 1) / 2 % 2);
      Sums sums = {};
      pinAll(sums);
#pragma unroll 1
      for (int turn = 0; turn < kTurns; ++turn) {
        const unsigned filled = number * kTurns + turn;
        await(full(filled % Op::kStages), filled / Op::kStages % 2);
        multiply(sums, filled % Op::kStages, groupRow, warp % 4);
        // The tensor cores stay busy with this stage while the one before is handed back.
        waitForWgmmas<1>();
        if (turn > 0) release(filled - 1);
      }
      if (Op::kTeams > 1 && laneIndex() == 0) arrive(turnOf(1 - team));
      waitForWgmmas<0>();
      pinAll(sums);
      release((number + 1) * kTurns - 1);
      finish(sums, corner, groupRow + warp % 4 * 16);
    });
  }

  static DEVICE void multiply(Sums& sums, int stage, int groupRow, int warp) {
    constexpr int kStep = Op::Math::kStep;
    if constexpr (kSame<Right, Half>) {
      // The activations are split in registers, one panel at a time. Those must then stay as they are until the wait.
#pragma unroll
      for (int depth = 0; depth < Op::kBlockDepth; depth += 2 * kStep) {
        const Panel<float, Op::kBlockRows> panel{leftAt(stage, depth)};
        unsigned high[2][kM][4];
        unsigned low[2][kM][4];
#pragma unroll
        for (int i = 0; i < 2 * kM; ++i)
          splitLeft(high[i / kM][i % kM], low[i / kM][i % kM], panel, groupRow + i % kM * 64 + 16 * warp,
                    i / kM * kStep);
        pinAll(high);
        pinAll(low);
        beginWgmmas();
#pragma unroll
        for (int i = 0; i < 2 * kM; ++i) {
          const unsigned long long right = descriptorOf(rightAt(stage, depth + i / kM * kStep));
          wgmma(sums[i % kM], low[i / kM][i % kM], right);
          wgmma(sums[i % kM], high[i / kM][i % kM], right);
        }
        commitWgmmas();
        waitForWgmmas<0>();
      }
    } else {
      beginWgmmas();
#pragma unroll
      for (int depth = 0; depth < Op::kBlockDepth; depth += kStep) {
#pragma unroll
        for (int m = 0; m < kM; ++m) {
          wgmma(sums[m], descriptorOf(leftAt(stage, depth) + (groupRow + 64 * m) * kLineBytes),
                descriptorOf(rightAt(stage, depth)));
        }
      }
      commitWgmmas();
    }
  }

  /// The epilogue, straight from registers. For packs of four, two lanes swap their pairs of two fragments.
  DEVICE void finish(const Sums& sums, const Corner& corner, int warpRow) const {
    const Index rows = op_.rows(corner.batch);
#pragma unroll
    for (int r = 0; r < 2 * kM; ++r) {
      const Index row = corner.row + warpRow + r / 2 * 64 + rowIn(0, r % 2);
#pragma unroll
      for (int c = 0; c < 2 * kN; c += Op::kWidth) {
        const auto own = [&](int i) { return sums[r / 2][(c + i) / 2][r % 2 * 2 + (c + i) % 2]; };
        Pack<typename Op::Math::Sum, Op::kWidth> pack;
        Index column = corner.column + columnIn(c / 2, c % 2);
        if constexpr (Op::kWidth == 4) {
          const bool odd = laneIndex() % 2 == 1;
#pragma unroll
          for (int i = 0; i < 2; ++i) {
            const auto other = __shfl_xor_sync(kWholeWarp, odd ? own(i) : own(2 + i), 1);
            pack[i] = odd ? other : own(i);
            pack[2 + i] = odd ? own(2 + i) : other;
          }
          column += odd ? 6 : 0;
        } else {
#pragma unroll
          for (int i = 0; i < Op::kWidth; ++i) pack[i] = own(i);
        }
        const auto results =
            op_.result(corner.batch, atMost(row, rows - 1), atMost(column, Op::kColumns - Op::kWidth), pack);
        if (row < rows && column < Op::kColumns) op_.store(corner.batch, row, column, results);
      }
    }
  }

  const Op& op_;
};

template <typename Op>
DEVICE void wgmmaMatMul(const Op& op, const TensorMap& left, const TensorMap& right) {
  WgmmaMatMul<Op>(op).run(left, right);
}
