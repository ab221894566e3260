#include "backends/cuda/mapping.h"

#include <bit>
#include <numeric>

#include "backends/cuda/architecture.h"
#include "core/graph/blocks.h"
#include "core/kernel/operands.h"

namespace temper::cuda {
namespace {

/// For addresses, indexes and an epilogue.
constexpr int64_t kOtherRegisters = 40;

/// As in device/tile.cuh.
int64_t tileBytes(DType type, int64_t rows, int64_t length, bool padded = false) {
  const int64_t chunks = length * byteSize(type) / kChunkBytes;
  return rows * (!padded && std::has_single_bit(static_cast<uint64_t>(chunks)) ? chunks : chunks | 1) * kChunkBytes;
}

/// As in device/finish.cuh.
int64_t gatheredBytes(int64_t slices, int64_t rows, int64_t columns) { return slices * rows * (columns + 8) * 4; }

class Mapper {
public:
  Mapper(const Kernel& kernel, const Schedule& schedule, const Device& device)
      : kernel_(kernel), schedule_(schedule), device_(device) {}

  Mapping map(Path path) {
    mapping_.path = path;
    if (path != Path::Gemv && path != Path::BlockGemv) mapping_.width = constant("kWidth", "vector");
    switch (path) {
      case Path::TiledMatMul: tiledMatMul(); break;
      case Path::Gemv: gemv(); break;
      case Path::FlashAttention: flashAttention(); break;
      case Path::DecodeAttention: decodeAttention(); break;
      case Path::RowReduce: rowReduce(); break;
      case Path::Map: map(); break;
      case Path::BlockGemv: blockGemv(); break;
      case Path::WgmmaMatMul: wgmmaMatMul(); break;
    }
    mapping_.constants.emplace_back("kThreads", mapping_.launch.threads);
    mapping_.constants.emplace_back("kSharedBytes", mapping_.launch.sharedBytes);
    mapping_.registers += kOtherRegisters;
    // Left to itself, ptxas spills a few registers of these to make room for one more block.
    const bool splitsActivations = path == Path::TiledMatMul && arithmeticFor(kernel_, Role::Inner).right == DType::F16;
    if (path == Path::FlashAttention || path == Path::WgmmaMatMul || splitsActivations || blockWeightsOf(kernel_)) {
      const Launch& launch = mapping_.launch;
      const int64_t room = std::min(device_.limits.at(kSharedBytes) / launch.sharedBytes,
                                    kRegistersOfBlock / (roundUp(launch.threads, 4 * kWarp) * 2 * mapping_.registers));
      mapping_.resident = path == Path::WgmmaMatMul ? 1 : std::max<int64_t>(room, 1);
    }
    return std::move(mapping_);
  }

private:
  int64_t knob(const char* name) const { return std::get<int64_t>(schedule_.at(name)); }
  /// Of one that not every kernel of the path has.
  int64_t knobOrOne(const char* name) const { return schedule_.contains(name) ? knob(name) : 1; }
  int64_t constant(const char* name, int64_t value) { return mapping_.constants.emplace_back(name, value).second; }
  int64_t constant(const char* name, const char* from) { return constant(name, knob(from)); }
  int64_t extent(Role role) const { return extentOf(kernel_, role); }

  int64_t tiles(int64_t rows, int64_t columns) const {
    return extent(Role::Batch) * ceilDiv(extent(Role::Row), rows) * ceilDiv(extent(Role::Column), columns);
  }

  template <typename... Args>
  void require(bool holds, fmt::format_string<Args...> flaw, Args&&... args) {
    if (!holds && !mapping_.flaw) mapping_.flaw = fmt::format(flaw, std::forward<Args>(args)...);
  }

  /// A third stage is of no use to two turns, and so on.
  int64_t stagesFor(int64_t turns) {
    const int64_t stages = constant("kStages", "stages");
    require(stages <= std::max<int64_t>(turns, 2), "{} stages are more than the {} that it can fill", stages, turns);
    return stages;
  }

  void reservePartials(int64_t bytes) {
    constexpr int64_t kMostPartialBytes = 256 << 20;
    mapping_.partialBytes = bytes;
    require(bytes <= kMostPartialBytes, "its splits would leave {} MB of partial sums", bytes >> 20);
  }

  /// Gives the turns of each split.
  int64_t divideTurns(int64_t splits, int64_t depth) {
    const int64_t turns = ceilDiv(extent(Role::Inner), depth);
    require((splits - 1) * ceilDiv(turns, splits) < turns, "{} steps of {} leave one of {} splits without work", turns,
            depth, splits);
    return ceilDiv(turns, constant("kSplits", splits));
  }

  /// For device/matmul_block.cuh. Gives the turns of a block.
  int64_t matMulBlock(int64_t rows, int64_t columns, int64_t depth) {
    constant("kBlockRows", rows);
    constant("kBlockColumns", columns);
    constant("kBlockDepth", depth);
    const int64_t down = ceilDiv(extent(Role::Row), rows);
    constant("kBand", std::min(knob("band"), down));
    const int64_t splits = knob("split_k");
    const int64_t turns = divideTurns(splits, depth);
    mapping_.launch.blocks = tiles(rows, columns) * splits;
    const bool clusters = hasClusters(device_.isa) && !device_.limits.contains(kNoClusters);
    mapping_.launch.cluster = constant("kCluster", clusters && splits <= kLargestCluster ? splits : 1);
    if (splits > mapping_.launch.cluster) {
      mapping_.counters = tiles(rows, columns);
      reservePartials(mapping_.launch.blocks * rows * columns * 4);
    }
    return turns;
  }

  void tiledMatMul() {
    const Arithmetic arithmetic = arithmeticFor(kernel_, Role::Inner);
    const int64_t warpRows = constant("kWarpRows", "warp_m");
    const int64_t warpColumns = constant("kWarpColumns", "warp_n");
    const int64_t slices = constant("kSlices", "warps_k");
    const int64_t rows = warpRows * knob("warps_m");
    const int64_t columns = warpColumns * knob("warps_n");
    const int64_t depth = knob("block_k");
    require(slices * arithmetic.step <= depth, "a stage {} deep cannot give each of {} warps a step of {}", depth,
            slices, arithmetic.step);
    const int64_t parts = constant("kInterleave", "interleave");
    require(parts * slices * arithmetic.step <= depth, "a warp has too few steps in a stage for {} parts", parts);
    require(knobOrOne("teams") == 1, "only wgmma has teams");
    const int64_t stages = stagesFor(matMulBlock(rows, columns, depth));
    const bool padded = !arithmetic.tensorCores;
    int64_t stageBytes =
        tileBytes(arithmetic.left, rows, depth, padded) + tileBytes(arithmetic.right, columns, depth, padded);
    // As in device/block_cores.cuh.
    const bool scaled = roundsActivations(kernel_);
    if (scaled) stageBytes += (rows + columns) * depth / std::min<int64_t>(blockFormat().group, 32) * 8;
    mapping_.launch.threads = knob("warps_m") * knob("warps_n") * slices * kWarp;
    mapping_.launch.sharedBytes = std::max(stages * stageBytes, gatheredBytes(slices, rows, columns));
    // A thread keeps an address for each chunk that it copies.
    const int64_t copies = ceilDiv(stageBytes / kChunkBytes, mapping_.launch.threads);
    mapping_.registers = warpRows * warpColumns / kWarp + (padded ? warpColumns : warpRows) / 2 + 2 * copies;
    if (scaled) mapping_.registers += kOtherRegisters;
  }

  void wgmmaMatMul() {
    const Arithmetic arithmetic = arithmeticFor(kernel_, Role::Inner);
    const int64_t warpRows = constant("kWarpRows", "warp_m");
    const int64_t teams = constant("kTeams", "teams");
    const int64_t warps = teams * knob("warps_m");
    const int64_t rows = warpRows * knob("warps_m");
    const int64_t columns = knob("warp_n");
    const int64_t depth = knob("block_k");
    for (const char* name : {"warps_n", "warps_k", "split_k", "interleave"})
      require(knob(name) == 1, "wgmma needs {}=1", name);
    require(knob("warps_m") % kWarpgroupWarps == 0 && warps <= 2 * kWarpgroupWarps,
            "wgmma needs one or two teams of 4 warps above each other, or one of 8");
    require(warpRows <= 32, "with wgmma a warp has 16 or 32 rows");
    require(mapping_.width <= 4, "with wgmma a thread stores at most 4 elements at once");
    require(depth * byteSize(arithmetic.right) % kPanelBytes == 0, "with wgmma a stage is a multiple of {} deep",
            kPanelBytes / byteSize(arithmetic.right));
    const int64_t turns = matMulBlock(rows, columns, depth);
    mapping_.launch.blocks = std::min(tiles(rows, columns), device_.limits.at(kMultiprocessors));
    const int64_t tilesOfBlock = ceilDiv(tiles(rows, columns), mapping_.launch.blocks);
    require(teams <= tilesOfBlock, "a block has no tile for its second team");
    const int64_t stages = stagesFor(turns * tilesOfBlock);
    // Registers move between whole warpgroups.
    mapping_.launch.threads = (warps + (warps > kWarpgroupWarps ? kWarpgroupWarps : 1)) * kWarp;
    constexpr int64_t kBarrierBytes = 8;
    mapping_.launch.sharedBytes =
        stages * depth * (rows * byteSize(arithmetic.left) + columns * byteSize(arithmetic.right)) +
        (2 * stages + teams) * kBarrierBytes;
    mapping_.boxes = {{linesOf(kernel_, 0).value(), rows}, {linesOf(kernel_, 1).value(), columns}};
    mapping_.registers = warpRows * columns / kWarp + (arithmetic.right == DType::F16 ? warpRows : 0);
  }

  const BlockFormat& blockFormat() const { return formatOf(blockWeightsOf(kernel_).value()); }

  void blockGemv() {
    const int64_t rows = constant("kBlockRows", gemvRowsOf(kernel_));
    const int64_t slices = constant("kSlices", "warps_k");
    const int64_t columns = knob("warps_n") * kPanelRows;
    mapping_.launch = {.blocks = tiles(extent(Role::Row), columns),
                       .threads = knob("warps_n") * slices * kWarp,
                       .sharedBytes = slices * rows * columns * 4};
    mapping_.registers = 12 * rows + constant("kUnroll", "unroll") * blockFormat().group * blockFormat().bits / 8;
  }

  void gemv() {
    const int64_t lanes = constant("kLanes", "lanes");
    const int64_t columns = constant("kTeamColumns", "team_n");
    const int64_t unroll = constant("kUnroll", "unroll");
    const int64_t threads = knob("warps") * kWarp;
    require(columns <= lanes, "a team of {} lanes cannot finish {} columns", lanes, columns);
    mapping_.launch = {.blocks = tiles(extent(Role::Row), threads / lanes * columns), .threads = threads};
    mapping_.registers = columns * (constant("kBlockRows", gemvRowsOf(kernel_)) + 4 * unroll);
  }

  void flashAttention() {
    const Arithmetic arithmetic = arithmeticFor(kernel_, Role::HeadDim);
    const int64_t rows = constant("kBlockRows", "block_m");
    const int64_t columns = constant("kBlockColumns", "block_n");
    const int64_t warpRows = constant("kWarpRows", "warp_m");
    const int64_t slices = constant("kSlices", "warps_keys");
    const int64_t keys = constant("kBlockKeys", slices * knob("warp_keys"));
    const int64_t splits = knobOrOne("split_keys");
    const int64_t turns = divideTurns(splits, keys);
    const int64_t stages = std::min(stagesFor(turns), turns);
    require(warpRows <= rows, "a warp's {} queries are more than its block's {}", warpRows, rows);
    const int64_t depth = roundUp(extent(Role::HeadDim), 16);
    const int64_t scores = std::ssize(scoresOf(kernel_));
    const int64_t stageBytes =
        scores * tileBytes(arithmetic.right, keys, depth) + tileBytes(valueTypeOf(kernel_), keys, columns);
    const int64_t tilesBytes = scores * tileBytes(arithmetic.left, rows, depth) + stages * stageBytes;
    const int64_t softmaxBytes = slices * rows * 8;
    mapping_.launch = {.blocks = tiles(rows, columns) * splits,
                       .threads = ceilDiv(rows, warpRows) * slices * kWarp,
                       .sharedBytes = std::max(tilesBytes, gatheredBytes(slices, rows, columns)) + softmaxBytes};
    if (splits > 1) reserveAttentionSplits(rows, columns, splits);
    const auto skip = schedule_.find("skip_masked");
    if (constant("kSkipsMasked", skip != schedule_.end() && skip->second == KnobValue("yes")) != 0)
      mapping_.maskWidth = constant("kMaskWidth", std::gcd(extent(Role::Inner), kChunkBytes));
    mapping_.registers = warpRows * (columns + scores * knob("warp_keys")) / kWarp + warpRows;
  }

  /// Each row of a split has its sums, and then its softmax.
  void reserveAttentionSplits(int64_t rows, int64_t columns, int64_t splits) {
    mapping_.counters = tiles(rows, columns);
    reservePartials(mapping_.counters * splits * rows * (columns + 4) * 4);
  }

  void decodeAttention() {
    const int64_t lanes = constant("kLanes", "lanes");
    const int64_t threads = knob("warps") * kWarp;
    const int64_t splits = knobOrOne("split_keys");
    divideTurns(splits, 1);
    const int64_t columns = lanes * mapping_.width;
    if (splits > 1) reserveAttentionSplits(1, columns, splits);
    mapping_.launch = {.blocks = tiles(1, columns) * splits,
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
  const Device& device_;
  Mapping mapping_;
};

}  // namespace

Launch packLaunch(const Packing& packing) {
  constexpr int64_t kThreads = 256;
  return {.blocks = ceilDiv(packing.bytes() / kChunkBytes, kThreads), .threads = kThreads};
}

int64_t Mapping::constant(std::string_view name) const {
  return std::ranges::find(constants, name, &std::pair<const char*, int64_t>::first)->second;
}

Mapping mappingOf(const Kernel& kernel, const Schedule& schedule, const Device& device) {
  const auto path = schedule.find("path");
  const bool wgmma = path != schedule.end() && path->second == KnobValue("wgmma");
  return Mapper(kernel, schedule, device).map(wgmma ? Path::WgmmaMatMul : pathOf(kernel));
}

int64_t registersOfThread(const Mapping& mapping) {
  // As in device/wgmma_matmul.cuh.
  constexpr int64_t kTakenByTwoWarpgroups = 232;
  const Launch& launch = mapping.launch;
  if (mapping.path == Path::WgmmaMatMul && launch.threads > 2 * kWarpgroupWarps * kWarp) return kTakenByTwoWarpgroups;
  // Each of a multiprocessor's four schedulers has a quarter of the registers.
  return std::min(kRegistersOfThread, kRegistersOfBlock / roundUp(launch.threads, 4 * kWarp));
}

std::optional<std::string> whyIllegal(const Mapping& mapping, const Device& device) {
  if (mapping.flaw) return mapping.flaw;
  const auto [blocks, threads, sharedBytes, cluster] = mapping.launch;
  if (threads > kMostThreads) return fmt::format("a block needs {} threads, and may have {}", threads, kMostThreads);
  if (const int64_t most = device.limits.at(kSharedBytes); sharedBytes > most) {
    return fmt::format("a block needs {} bytes of shared memory, and may have {}", sharedBytes, most);
  }
  if (const int64_t most = registersOfThread(mapping); mapping.registers > most) {
    return fmt::format("a thread needs about {} registers, and in a block of {} may have {}", mapping.registers,
                       threads, most);
  }
  if (blocks > kMostBlocks) return fmt::format("it needs {} blocks, and a grid may have {}", blocks, kMostBlocks);
  return {};
}

}  // namespace temper::cuda
