#include "backends/cuda/mapping.h"

#include <bit>

#include "backends/cuda/architecture.h"
#include "core/kernel/operands.h"

namespace temper::cuda {
namespace {

constexpr int64_t kChunkBytes = 16;
/// With more rows, the left operand is worth a place in shared memory.
constexpr int64_t kMostStreamedRows = 4;
constexpr int64_t kMostStreamedQueries = 2;
/// The smallest tiles of flash attention then fit every architecture's shared memory.
constexpr int64_t kDeepestFlash = 256;
/// For addresses, indexes and an epilogue.
constexpr int64_t kOtherRegisters = 40;

/// As in device/tile.cuh.
int64_t tileBytes(DType type, int64_t rows, int64_t length) {
  const int64_t chunks = length * byteSize(type) / kChunkBytes;
  return rows * (std::has_single_bit(static_cast<uint64_t>(chunks)) ? chunks : chunks | 1) * kChunkBytes;
}

class Mapper {
public:
  Mapper(const Kernel& kernel, const Schedule& schedule) : kernel_(kernel), schedule_(schedule) {}

  Mapping map(Path path) {
    mapping_.path = path;
    if (path != Path::StreamedProduct) mapping_.width = constant("kWidth", "vector");
    switch (path) {
      case Path::TiledProduct: tiledProduct(); break;
      case Path::StreamedProduct: streamedProduct(); break;
      case Path::FlashAttention: flashAttention(); break;
      case Path::StreamedAttention: streamedAttention(); break;
      case Path::RowReduce: rowReduce(); break;
      case Path::Map: map(); break;
    }
    mapping_.constants.emplace_back("kThreads", mapping_.launch.threads);
    mapping_.constants.emplace_back("kSharedBytes", mapping_.launch.sharedBytes);
    mapping_.registers += kOtherRegisters;
    return std::move(mapping_);
  }

private:
  int64_t knob(const char* name) const { return std::get<int64_t>(schedule_.at(name)); }
  int64_t constant(const char* name, const char* from) {
    return mapping_.constants.emplace_back(name, knob(from)).second;
  }
  int64_t extent(Role role) const { return extentOf(kernel_, role); }

  int64_t tiles(int64_t rows, int64_t columns) const {
    return extent(Role::Batch) * ceilDiv(extent(Role::Row), rows) * ceilDiv(extent(Role::Column), columns);
  }

  template <typename... Args>
  void require(bool holds, fmt::format_string<Args...> flaw, Args&&... args) {
    if (!holds && !mapping_.flaw) mapping_.flaw = fmt::format(flaw, std::forward<Args>(args)...);
  }

  void tiledProduct() {
    const Arithmetic arithmetic = arithmeticFor(kernel_, Role::Inner);
    const int64_t rows = constant("kBlockRows", "block_m");
    const int64_t columns = constant("kBlockColumns", "block_n");
    const int64_t depth = constant("kBlockDepth", "block_k");
    const int64_t warpRows = constant("kWarpRows", "warp_m");
    const int64_t warpColumns = constant("kWarpColumns", "warp_n");
    const int64_t stages = constant("kStages", "stages");
    const int64_t splits = constant("kSplits", "split_k");
    constant("kBand", "band");
    require(warpRows <= rows && warpColumns <= columns,
            "a warp's tile of {} by {} is larger than its block's, {} by {}", warpRows, warpColumns, rows, columns);
    const int64_t turns = ceilDiv(extent(Role::Inner), depth);
    require((splits - 1) * ceilDiv(turns, splits) < turns, "{} steps of {} leave one of {} splits without work", turns,
            depth, splits);
    const int64_t stageBytes = tileBytes(arithmetic.left, rows, depth) + tileBytes(arithmetic.right, columns, depth);
    mapping_.launch = {.blocks = tiles(rows, columns) * splits,
                       .threads = ceilDiv(rows, warpRows) * ceilDiv(columns, warpColumns) * kWarp,
                       .sharedBytes = stages * stageBytes};
    // A thread keeps an address for each chunk that it copies.
    const int64_t copies = ceilDiv(stageBytes / kChunkBytes, mapping_.launch.threads);
    mapping_.registers = warpRows * warpColumns / kWarp + warpRows / 2 + 2 * copies;
    if (splits == 1) return;
    mapping_.counters = tiles(rows, columns);
    mapping_.partialBytes = mapping_.launch.blocks * rows * columns * 4;
    constexpr int64_t kMostPartialBytes = 256 << 20;
    require(mapping_.partialBytes <= kMostPartialBytes, "its splits would leave {} MB of partial sums",
            mapping_.partialBytes >> 20);
  }

  void streamedProduct() {
    const int64_t lanes = constant("kLanes", "lanes");
    const int64_t columns = constant("kTeamColumns", "team_n");
    const int64_t unroll = constant("kUnroll", "unroll");
    const int64_t threads = knob("warps") * kWarp;
    require(columns <= lanes, "a team of {} lanes cannot finish {} columns", lanes, columns);
    mapping_.launch = {.blocks = tiles(extent(Role::Row), threads / lanes * columns), .threads = threads};
    mapping_.registers = columns * (extent(Role::Row) + 4 * unroll);
  }

  void flashAttention() {
    const Arithmetic arithmetic = arithmeticFor(kernel_, Role::Depth);
    const int64_t rows = constant("kBlockRows", "block_m");
    const int64_t columns = constant("kBlockColumns", "block_n");
    const int64_t keys = constant("kBlockKeys", "block_keys");
    const int64_t warpRows = constant("kWarpRows", "warp_m");
    const int64_t stages = constant("kStages", "stages");
    require(warpRows <= rows, "a warp's {} queries are more than its block's {}", warpRows, rows);
    const int64_t depth = roundUp(extent(Role::Depth), 16);
    const int64_t stageBytes =
        tileBytes(arithmetic.right, keys, depth) + tileBytes(valueTypeOf(kernel_), keys, columns);
    mapping_.launch = {.blocks = tiles(rows, columns),
                       .threads = ceilDiv(rows, warpRows) * kWarp,
                       .sharedBytes = tileBytes(arithmetic.left, rows, depth) + stages * stageBytes};
    mapping_.registers = warpRows * (columns + keys) / kWarp + 2 * warpRows;
  }

  void streamedAttention() {
    const int64_t lanes = constant("kLanes", "lanes");
    const int64_t threads = knob("warps") * kWarp;
    mapping_.launch = {.blocks = tiles(1, lanes * mapping_.width),
                       .threads = threads,
                       .sharedBytes = threads * mapping_.width * 4 + threads / lanes * 8};
    mapping_.registers = 6 * constant("kUnroll", "unroll");
  }

  void rowReduce() {
    const int64_t lanes = constant("kLanes", "lanes");
    const int64_t threads = knob("warps") * kWarp;
    constant("kUnroll", "unroll");
    require(lanes <= threads, "a row's {} threads are more than its block's {}", lanes, threads);
    mapping_.launch = {.blocks = ceilDiv(extent(Role::Row), ceilDiv(threads, lanes)),
                       .threads = threads,
                       .sharedBytes = lanes > kWarp ? threads / kWarp * 8 : 0};
  }

  void map() {
    const int64_t threads = knob("warps") * kWarp;
    const int64_t each = constant("kUnroll", "unroll") * mapping_.width;
    mapping_.launch = {.blocks = ceilDiv(extent(Role::Row) * extent(Role::Column), threads * each), .threads = threads};
    mapping_.registers = 2 * each;
  }

  const Kernel& kernel_;
  const Schedule& schedule_;
  Mapping mapping_;
};

}  // namespace

Path pathOf(const Kernel& kernel) {
  const int64_t rows = extentOf(kernel, Role::Row);
  switch (kernel.family) {
    case Family::Contraction: return rows <= kMostStreamedRows ? Path::StreamedProduct : Path::TiledProduct;
    case Family::Attention:
      return rows <= kMostStreamedQueries || extentOf(kernel, Role::Depth) > kDeepestFlash ? Path::StreamedAttention
                                                                                           : Path::FlashAttention;
    case Family::RowReduce: return Path::RowReduce;
    default: return Path::Map;
  }
}

Arithmetic arithmeticFor(const Kernel& kernel, Role over) {
  const DType left = factorOf(kernel, over, 0).type;
  const DType right = factorOf(kernel, over, 1).type;
  if (kernel.terms[productOver(kernel, over)].type == DType::I32) {
    if (left == DType::U8 && right == DType::I8) return {"ByteCores", left, right, 32, 4096};
    return {"RegisterTiles<int>", DType::I32, DType::I32, 8, 56, false};
  }
  if (left == DType::BF16 && right == DType::BF16) return {"BfloatCores", left, right, 16, 2048};
  if (right == DType::F16) return {"HalfCores", DType::F32, right, 16, 768};
  return {"RegisterTiles<float>", DType::F32, DType::F32, 8, 104, false};
}

DType valueTypeOf(const Kernel& attention) {
  const auto isBfloat = [&](int side) { return factorOf(attention, Role::Inner, side).type == DType::BF16; };
  return isBfloat(0) && isBfloat(1) ? DType::BF16 : DType::F32;
}

std::optional<Packing> packingOf(const Kernel& kernel) {
  if (kernel.family != Family::Contraction) return {};
  const int argument = factorOf(kernel, Role::Inner, 1).argument;
  if (!kernel.arguments[argument].constant) return {};
  constexpr int64_t kSectorBytes = 32;
  const DType type = arithmeticFor(kernel, Role::Inner).right;
  const int64_t depth = roundUp(extentOf(kernel, Role::Inner), kSectorBytes / byteSize(type));
  return Packing{argument, type, depth, extentOf(kernel, Role::Batch) * extentOf(kernel, Role::Column) * depth};
}

Launch packLaunch(const Packing& packing) {
  constexpr int64_t kThreads = 256;
  return {.blocks = ceilDiv(packing.bytes() / kChunkBytes, kThreads), .threads = kThreads};
}

Mapping mappingOf(const Kernel& kernel, const Schedule& schedule) {
  return Mapper(kernel, schedule).map(pathOf(kernel));
}

std::optional<std::string> whyIllegal(const Mapping& mapping, const Device& device) {
  if (mapping.flaw) return mapping.flaw;
  const auto [blocks, threads, sharedBytes] = mapping.launch;
  if (threads > kMostThreads) return fmt::format("a block needs {} threads, and may have {}", threads, kMostThreads);
  if (const int64_t most = device.limits.at(kSharedBytes); sharedBytes > most) {
    return fmt::format("a block needs {} bytes of shared memory, and may have {}", sharedBytes, most);
  }
  if (const int64_t most = std::min(kRegistersOfThread, kRegistersOfBlock / threads); mapping.registers > most) {
    return fmt::format("a thread needs about {} registers, and in a block of {} may have {}", mapping.registers,
                       threads, most);
  }
  if (blocks > kMostBlocks) return fmt::format("it needs {} blocks, and a grid may have {}", blocks, kMostBlocks);
  return {};
}

}  // namespace temper::cuda
