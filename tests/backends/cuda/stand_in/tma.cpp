// Tensor maps, the copies of their boxes and the barriers that those end on, after the sections on
// cuTensorMapEncodeTiled in NVIDIA's driver manual, and on cp.async.bulk.tensor and mbarrier in its PTX manual.

#include <algorithm>
#include <cstring>
#include <map>

#include "tests/backends/cuda/stand_in/grid.h"
#include "tests/backends/cuda/stand_in/memory.h"
#include "tests/backends/cuda/stand_in/stand_in.h"

namespace emulator {
namespace {

/// Only maps of bytes in three dimensions, whose boxes are of swizzled lines, are emulated.
struct Map {
  const std::byte* start;
  std::array<uint64_t, 3> extents;
  std::array<uint64_t, 2> strides;
  unsigned height;
};

static_assert(sizeof(Map) <= sizeof(CUtensorMap));

struct Chunk {
  std::byte* to = nullptr;
  std::array<std::byte, kChunkBytes> bytes{};
};

struct Barrier {
  int arrivals = 0;
  int pending = 0;
  int parity = 0;
  size_t expectedBytes = 0;
  std::vector<Chunk> chunks;  ///< They land only when a thread needs the phase to end.

  bool isComplete() const { return pending == 0 && chunks.size() * kChunkBytes == expectedBytes; }

  void endPhaseIfComplete() {
    if (!isComplete()) return;
    for (const Chunk& chunk : chunks) {
      check(chunk.to, kChunkBytes, kChunkBytes, Access::LandBox);
      std::ranges::copy(chunk.bytes, chunk.to);
    }
    *this = {.arrivals = arrivals, .pending = arrivals, .parity = parity ^ 1};
  }
};

std::map<const void*, Barrier> barriers;

Barrier& barrierAt(const void* address) {
  requireShared(address);
  check(address, sizeof(uint64_t), sizeof(uint64_t), Access::Read);
  return barriers[address];
}

}  // namespace

void initialise(void* barrier, int arrivals) {
  requireShared(barrier);
  check(barrier, sizeof(uint64_t), sizeof(uint64_t), Access::Write);
  barriers[barrier] = {.arrivals = arrivals, .pending = arrivals};
}

void arrive(void* barrier, int expectedBytes) {
  Barrier& state = barrierAt(barrier);
  state.endPhaseIfComplete();
  if (state.pending-- == 0) fault(Fault::Other, "a barrier has more arrivals than it expects");
  state.expectedBytes += expectedBytes;
  if (state.isComplete()) wakeSleepers();
}

void await(void* barrier, int parity) {
  Barrier& state = barrierAt(barrier);
  for (state.endPhaseIfComplete(); state.parity == parity; state.endPhaseIfComplete()) sleep();
}

void copyBox(void* to, const void* map, int byte, int line, int batch, void* barrier) {
  const Map& own = *static_cast<const Map*>(map);
  const unsigned first = sharedAddress(to);
  if (first % kLineBytes != 0 || byte % kChunkBytes != 0) fault(Fault::Misaligned, "a box is misaligned");
  Barrier& state = barrierAt(barrier);
  for (unsigned place = 0; place < own.height * kLineBytes; place += kChunkBytes) {
    Chunk chunk{sharedAt(swizzled(first + place))};
    const uint64_t along = byte + place % kLineBytes;
    const uint64_t down = line + place / kLineBytes;
    if (along < own.extents[0] && down < own.extents[1] && static_cast<uint64_t>(batch) < own.extents[2]) {
      const std::byte* from = own.start + along + down * own.strides[0] + batch * own.strides[1];
      const size_t bytes = std::min<size_t>(kChunkBytes, own.extents[0] - along);
      check(from, bytes, kChunkBytes, Access::Read);
      std::copy_n(from, bytes, chunk.bytes.begin());
    }
    check(chunk.to, kChunkBytes, kChunkBytes, Access::StartCopy);
    state.chunks.push_back(chunk);
  }
  if (state.isComplete()) wakeSleepers();
}

}  // namespace emulator

CUresult cuTensorMapEncodeTiled(CUtensorMap* map, CUtensorMapDataType type, cuuint32_t rank, void* start,
                                const cuuint64_t* extents, const cuuint64_t* strides, const cuuint32_t* box,
                                const cuuint32_t* steps, CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
                                CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill) {
  using namespace emulator;
  const bool emulated = type == CU_TENSOR_MAP_DATA_TYPE_UINT8 && rank == 3 && box[0] == kLineBytes && box[2] == 1 &&
                        std::count(steps, steps + rank, 1) == rank && interleave == CU_TENSOR_MAP_INTERLEAVE_NONE &&
                        swizzle == CU_TENSOR_MAP_SWIZZLE_128B && promotion <= CU_TENSOR_MAP_L2_PROMOTION_L2_256B &&
                        fill == CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE;
  if (!emulated || !isHopper()) return CUDA_ERROR_NOT_SUPPORTED;
  const bool aligned = (reinterpret_cast<uintptr_t>(start) | strides[0] | strides[1]) % kChunkBytes == 0 &&
                       reinterpret_cast<uintptr_t>(map) % 64 == 0;
  if (!aligned || box[1] == 0 || box[1] > 256 || std::count(extents, extents + rank, 0) > 0) {
    return CUDA_ERROR_INVALID_VALUE;
  }
  const Map own{
      static_cast<const std::byte*>(start), {extents[0], extents[1], extents[2]}, {strides[0], strides[1]}, box[1]};
  std::memcpy(map, &own, sizeof own);
  return CUDA_SUCCESS;
}
