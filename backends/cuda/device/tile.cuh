// Tiles of an operand in shared memory, and the pipeline that keeps them coming.
#pragma once

#include "pack.cuh"
#include "warp.cuh"

/// Rows of 16-byte chunks, placed so that the same chunk of eight neighbouring rows lies in eight different groups of
/// banks: swizzled if a row has a power of two of them, and otherwise padded to an odd number. Padding takes more room,
/// but leaves every address a constant away from the first.
template <typename T, int Rows, int Length, bool Padded = false>
struct Tile {
  static constexpr int kChunk = kPerChunk<T>;
  static constexpr int kChunks = Length / kChunk;
  static constexpr bool kSwizzled = !Padded && (kChunks & (kChunks - 1)) == 0;
  static constexpr int kPitch = kSwizzled ? kChunks : kChunks | 1;
  static constexpr int kBytes = Rows * kPitch * 16;

  unsigned char* start;

  DEVICE T* at(unsigned row, unsigned element) const {
    unsigned chunk = element / kChunk;
    if constexpr (kSwizzled) chunk ^= kChunks >= 8 ? row % 8 : row * kChunks / 8 % kChunks;
    return reinterpret_cast<T*>(start + (row * kPitch + chunk) * 16) + element % kChunk;
  }

  /// Calls `use(row, element)` for this thread's chunks in one of so many parts. Neighbouring threads take neighbouring
  /// chunks of a row, or else the same chunk of neighbouring rows.
  template <int Threads, int Parts, bool AlongRow, int Unroll, typename Use>
  static DEVICE void forEachChunk(int part, Use use) {
    constexpr int kTurns = kParts<Rows * kChunks, Threads * Parts>;
#pragma unroll Unroll
    for (int turn = 0; turn < kTurns; ++turn) {
      const unsigned first = (part * kTurns + turn) * Threads;
      const unsigned place = first + threadIdx.x;
      if (first >= Rows * kChunks || (Rows * kChunks % Threads != 0 && place >= Rows * kChunks)) break;
      use(static_cast<int>(AlongRow ? place / kChunks : place % Rows),
          static_cast<int>(AlongRow ? place % kChunks : place / Rows) * kChunk);
    }
  }

  /// The block's threads fill each row from `lineOf(row)`, beginning at its element `first`, a multiple of Length. A
  /// dense line of the tile's own type is copied asynchronously, and any other passes through registers.
  template <int Threads, int Parts = 1, typename LineOf>
  DEVICE void fill(Index first, LineOf lineOf, int part = 0) const {
    using Source = decltype(lineOf(0));
    constexpr bool kAsync = Source::kDense && kSame<typename Source::Element, T>;
    forEachChunk<Threads, Parts, Source::kStep == 1, (kAsync ? 16 : 2)>(part, [&](int row, int element) {
      const Source line = lineOf(row);
      const Index from = first + element;
      if constexpr (kAsync && Source::kMultiple % Length == 0) {
        copyAsync(at(row, element), line.start + from, 16);
      } else if constexpr (kAsync) {
        const Index count = from < line.length ? atMost(line.length - from, kChunk) : 0;
        copyAsync(at(row, element), line.start + (count > 0 ? from : 0), static_cast<int>(count * sizeof(T)));
      } else {
        storePack(at(row, element), line.template read<T, kChunk>(from));
      }
    });
  }
};

/// Calls `use(turn, stage, part)` for each turn, while `load(turn, stage, part)` of the next Stages - 1 turns are under
/// way. With several parts, the copies are issued between the multiplications, and not all before them.
template <int Stages, int Parts = 1, typename Load, typename Use>
DEVICE void pipeline(Index turns, Load load, Use use) {
#pragma unroll 1
  for (int stage = 0; stage < Stages - 1; ++stage) {
#pragma unroll
    for (int part = 0; part < Parts; ++part) {
      if (stage < turns) load(stage, stage, part);
    }
    commitCopies();
  }
  int stage = 0;
#pragma unroll 1
  for (Index turn = 0; turn < turns; ++turn) {
    waitForCopies<Stages - 2>();
    // Every thread's share of this stage has landed, and none still reads the one that is filled next.
    __syncthreads();
#pragma unroll
    for (int part = 0; part < Parts; ++part) {
      if (turn + Stages - 1 < turns) load(turn + Stages - 1, stage == 0 ? Stages - 1 : stage - 1, part);
      if (part == Parts - 1) commitCopies();
      use(turn, stage, part);
    }
    stage = stage == Stages - 1 ? 0 : stage + 1;
  }
}
