#include "backends/cuda/spaces.h"

#include <algorithm>

#include "backends/cuda/architecture.h"
#include "backends/cuda/default_tiling.h"
#include "backends/cuda/mapping.h"
#include "core/graph/blocks.h"
#include "core/kernel/limits.h"
#include "core/kernel/masks.h"
#include "core/kernel/operands.h"
#include "core/tuning/knob_lists.h"

namespace temper::cuda {
namespace {

class SpaceWriter {
public:
  SpaceWriter(const Kernel& kernel, const Device& device) : kernel_(kernel), device_(device) {
    space_.rule = [kernel, device](const Schedule& schedule) {
      return whyIllegal(mappingOf(kernel, schedule, device), device);
    };
  }

  Space write() {
    switch (pathOf(kernel_)) {
      case Path::WgmmaMatMul:
      case Path::TiledMatMul: tiledMatMul(); break;
      case Path::Gemv: gemv(); break;
      case Path::FlashAttention: flashAttention(); break;
      case Path::DecodeAttention: decodeAttention(); break;
      case Path::RowReduce: rowReduce(); break;
      case Path::Map: map(); break;
      case Path::BlockGemv: blockGemv(); break;
    }
    return std::move(space_);
  }

private:
  int64_t extent(Role role) const { return extentOf(kernel_, role); }
  int64_t multiprocessors() const { return device_.limits.at(kMultiprocessors); }

  int64_t knob(const char* name, const char* help, const Numbers& values, int64_t wanted) {
    return addOrdinal(space_, name, help, values, wanted);
  }

  /// Its default is the smallest value that covers the extent, or else the largest.
  int64_t coveringKnob(const char* name, const char* help, const Numbers& values, int64_t extent) {
    return knob(name, help, values, upTo(values, extent).back());
  }

  /// Only widths that divide the axis are offered, so no pack is ever cut short.
  int64_t vector(Role along, Numbers widths, int64_t wanted) {
    const Axis& last = kernel_.axes[lastAxis(kernel_, along)];
    // A pack must not reach from one run-time extent into the next.
    const int64_t whole = last.limit >= 0 && axesWith(kernel_, along).count() > 1 ? 1 : last.extent;
    std::erase_if(widths, [&](int64_t width) { return whole % width != 0; });
    return knob("vector", "How many neighbouring elements a thread loads and stores at once.", widths, wanted);
  }

  void warps(const Numbers& values, int64_t wanted) { knob("warps", "How many warps a block has.", values, wanted); }

  void stages(int64_t most, int64_t wanted) {
    knob("stages", "How many tiles of each operand shared memory holds. All but one are being loaded.",
         upTo({2, 3, 4, 6}, most), wanted);
  }

  void tiledMatMul() {
    const Arithmetic arithmetic = arithmeticFor(kernel_, Role::Inner);
    const int64_t step = arithmetic.step;
    const Numbers rows = arithmetic.tensorCores ? Numbers{16, 32, 48, 64} : Numbers{8, 16, 24, 32, 40, 48, 56, 64};
    const Numbers columns = arithmetic.tensorCores ? Numbers{16, 32, 64} : Numbers{32, 64};
    knob("warp_m", "How many rows of the result a warp keeps in registers.", upTo(rows, extent(Role::Row)), 0);
    knob("warp_n", "How many columns of the result a warp keeps in registers.", upTo(columns, extent(Role::Column)), 0);
    knob("warps_m", "How many warps lie above each other in a block's tile.",
         upTo({1, 2, 4}, ceilDiv(extent(Role::Row), rows.front())), 0);
    knob("warps_n", "How many warps lie beside each other in a block's tile.",
         upTo({1, 2, 3, 4}, ceilDiv(extent(Role::Column), columns.front())), 0);
    knob("warps_k", "Between how many warps a stage's reduction axis is divided.",
         upTo({1, 2, 4, 8}, ceilDiv(extent(Role::Inner), step)), 0);
    knob("block_k", "How much of the reduction axis each stage holds.",
         upTo({step, 2 * step, 4 * step, 8 * step, 16 * step}, extent(Role::Inner)), 4 * step);
    const int64_t turns = ceilDiv(extent(Role::Inner), step);
    stages(std::min<int64_t>(turns, 6), 2);
    knob("split_k", "Between how many blocks the reduction axis of one tile is divided.",
         upTo({1, 2, 3, 4, 6, 8, 12, 16}, turns / 2), 1);
    knob("band", "How many tiles the blocks go down before they move right.",
         upTo({1, 4, 16}, ceilDiv(extent(Role::Row), rows.back())), 16);
    vector(Role::Column, {1, 2, 4, 8}, 4);
    knob("interleave", "In how many parts a stage's copies are issued, between its multiplications.",
         upTo({1, 2, 4}, turns), 1);
    space_.knobs.back().implied = 1;
    Schedule& defaults = space_.defaults;
    defaults = firstTiling(kernel_, space_, device_, defaults,
                           {"warp_m", "warp_n", "warps_m", "warps_n", "warps_k", "block_k", "stages", "split_k"});
    // With two stages, a copy that is issued late has too little time to land.
    for (const int64_t parts : {2, 4}) {
      const Schedule interleaved = space_.changed(defaults, {{"interleave", parts}});
      if (defaults["stages"] != KnobValue(2) && !blockWeightsOf(kernel_) && !space_.whyIllegal(interleaved))
        defaults = interleaved;
    }
    if (usesWgmma(device_) && suitsWgmma(kernel_)) addWgmma(kPanelBytes / byteSize(arithmetic.right));
  }

  void addValues(const char* name, const Numbers& more) {
    std::vector<KnobValue>& values = std::ranges::find(space_.knobs, name, &Knob::name)->values;
    std::set<KnobValue> all(values.begin(), values.end());
    all.insert(more.begin(), more.end());
    values.assign(all.begin(), all.end());
  }

  /// It is no default, since it has not run on a GPU.
  void addWgmma(int64_t panelDepth) {
    addValues("warp_n", upTo({16, 32, 64, 96, 128, 192, 256}, extent(Role::Column)));
    addValues("warps_m", upTo({4, 8}, ceilDiv(extent(Role::Row), 16)));
    addValues("stages", {2, 3, 4, 5, 6, 8});
    knob("teams", "With wgmma, how many teams of warps take a block's tiles in turn, which overlaps their epilogues.",
         {1, 2}, 1);
    addCategorical(space_, "path", "Whether warps multiply with mma.sync, or warpgroups with wgmma and TMA.",
                   {"mma", "wgmma"}, "mma");
    const Schedule smallest = space_.changed(space_.defaults, {{"path", "wgmma"},
                                                               {"warp_m", 16},
                                                               {"warp_n", 16},
                                                               {"warps_m", kWarpgroupWarps},
                                                               {"warps_n", 1},
                                                               {"warps_k", 1},
                                                               {"block_k", panelDepth},
                                                               {"stages", 2},
                                                               {"split_k", 1},
                                                               {"interleave", 1}});
    space_.knobs.back().presets = {
        {"mma", space_.defaults},
        {"wgmma", firstTiling(kernel_, space_, device_, smallest, {"warp_m", "warp_n", "warps_m", "stages", "teams"})}};
  }

  void blockGemv() {
    // A warp takes 8 groups at once.
    const int64_t turns = ceilDiv(extent(Role::Inner), 8 * formatOf(blockWeightsOf(kernel_).value()).group);
    const int64_t panels = ceilDiv(extent(Role::Column), kPanelRows);
    const Axis& rows = kernel_.axes[lastAxis(kernel_, Role::Row)];
    const int64_t busy = panels * std::min(extent(Role::Batch), rows.usual > 0 ? rows.usual : extent(Role::Batch));
    const int64_t slices = knob("warps_k", "Between how many warps a panel's reduction axis is divided.",
                                upTo({1, 2, 3, 4, 6, 8}, turns), ceilDiv(32 * multiprocessors(), busy));
    knob("warps_n", "How many panels of 16 columns a block has.", upTo({1, 2, 4, 8}, panels), 4 / slices);
    const int64_t activations = formatOf(blockWeightsOf(kernel_).value()).group * gemvRowsOf(kernel_);
    knob("unroll", "How many groups of its columns a lane has in flight.", upTo({1, 2, 4}, turns), 64 / activations);
  }

  /// Gives the default. A shorter split gains less than joining it costs.
  int64_t splitKeys(int64_t blocks) {
    constexpr int64_t kFewestKeys = 256;
    if (reweighs(kernel_)) return 1;
    const int64_t splits = knob("split_keys", "Between how many blocks the keys of one query are divided.",
                                upTo({1, 2, 4, 8, 16, 32}, extent(Role::Inner) / 16),
                                std::min(2 * multiprocessors() / blocks, extent(Role::Inner) / kFewestKeys));
    space_.knobs.back().implied = 1;
    return splits;
  }

  /// A trial's data hides keys only behind a boolean mask. It could not tell what skipping gains with another.
  void skipMasked() {
    if (!hasSkippableKeys(kernel_)) return;
    const char* usual =
        extent(Role::Inner) >= 256 && kernel_.axes[lastAxis(kernel_, Role::Row)].extent > 16 ? "yes" : "no";
    addCategorical(space_, "skip_masked",
                   "Whether a block first reads the mask, and skips the keys that none of its queries sees.",
                   causalShareOf(kernel_) < 1 ? std::vector<std::string>{"no", "yes"} : std::vector<std::string>{usual},
                   usual);
  }

  void gemv() {
    const int64_t chunks = ceilDiv(extent(Role::Inner) * byteSize(arithmeticFor(kernel_, Role::Inner).right), 16);
    const int64_t lanes = knob("lanes", "How many lanes share the reduction axis of a column.",
                               upTo({4, 8, 16, 32}, chunks), std::max<int64_t>(chunks / 3, 8));
    const int64_t warpsOfEach = extent(Role::Batch) * extent(Role::Column) * lanes / kWarp / multiprocessors();
    knob("team_n", "How many columns those lanes take together.", upTo({1, 2, 4, 8}, extent(Role::Column)),
         std::min<int64_t>(warpsOfEach / 16, 4));
    warps({1, 2, 4, 8, 16}, std::min<int64_t>(warpsOfEach / 2, 4));
    knob("unroll", "How many chunks of a column a lane has in flight.", upTo({1, 2, 4, 8}, ceilDiv(chunks, 4)), 8);
  }

  /// Of the defaults. It first takes away any splits that would be left without work.
  bool isTooLarge() {
    const auto splits = space_.defaults.find("split_keys");
    while (splits != space_.defaults.end() && splits->second != KnobValue(1) &&
           mappingOf(kernel_, space_.defaults, device_).flaw)
      std::get<int64_t>(splits->second) /= 2;
    return space_.rule(space_.defaults).has_value();
  }

  void flashAttention() {
    const int64_t rows = extent(Role::Row);
    const int64_t keys = extent(Role::Inner);
    const int64_t warpsOfEach = extent(Role::Batch) * ceilDiv(rows, 16) / multiprocessors();
    // With few queries, only slices of the keys give each scheduler a warp.
    const bool few = warpsOfEach < 4;
    knob("block_m", "How many queries a block has.", upTo({16, 32, 64, 128, 256}, rows),
         few ? 16 * (warpsOfEach + 1) : 64);
    knob("warp_m", "How many queries a warp keeps in registers.", upTo({16, 32}, rows), 16);
    coveringKnob("block_n",
                 "How many columns of the result a block computes. With fewer than all, scores are computed again.",
                 upTo({16, 32, 48, 64, 80, 96, 128}, extent(Role::Column)), extent(Role::Column));
    const int64_t slices = knob("warps_keys", "Between how many warps the keys of a stage are divided.",
                                upTo({1, 2, 4, 8}, ceilDiv(keys, 16)),
                                !few              ? 1
                                : warpsOfEach < 3 ? 4
                                                  : 2);
    knob("warp_keys", "How many of a stage's keys and values a warp takes.", upTo({16, 32, 48, 64, 128}, keys),
         std::min<int64_t>(roundUp(ceilDiv(keys, slices), 16), 64));
    stages(std::min<int64_t>(ceilDiv(keys, 16), 4), 2);
    vector(Role::Column, {1, 2, 4, 8}, 4);
    skipMasked();
    // With more queries than one warp has, blocks have no need of splits to fill the device.
    splitKeys(rows <= 16 ? extent(Role::Batch) : 2 * multiprocessors());
    for (const auto& [name, least] : {std::pair("warp_keys", 32),
                                      {"warp_keys", 16},
                                      {"warps_keys", 2},
                                      {"warps_keys", 1},
                                      {"block_m", 32},
                                      {"block_m", 16}}) {
      auto& value = std::get<int64_t>(space_.defaults[name]);
      if (isTooLarge()) value = std::min<int64_t>(value, least);
    }
  }

  void decodeAttention() {
    const int64_t width = vector(Role::Column, {1, 2, 4}, 4);
    const int64_t lanes =
        coveringKnob("lanes", "How many lanes share a key and its value.",
                     upTo({2, 4, 8, 16, 32}, std::max(extent(Role::Column), extent(Role::HeadDim) / 4)),
                     std::max(extent(Role::Column) / width, extent(Role::HeadDim) / 8));
    const int64_t queries = extent(Role::Batch) * extent(Role::Row);
    const int64_t splits = splitKeys(queries);
    const bool fewBlocks = queries * splits < multiprocessors();
    warps(upTo({1, 2, 4, 8, 16, 32}, extent(Role::Inner)),
          std::min<int64_t>(extent(Role::Inner) / splits * lanes / kWarp / 4, fewBlocks    ? 16
                                                                              : splits > 1 ? 8
                                                                                           : 4));
    knob("unroll", "How many keys those lanes have in flight.", upTo({1, 2, 4, 8}, extent(Role::Inner)), 4);
  }

  void rowReduce() {
    const size_t inner = lastAxis(kernel_, Role::Inner);
    const bool dense = std::ranges::any_of(kernel_.terms, [&](const Term& term) {
      return term.kind == Term::Kind::Load && std::abs(term.layout.strides[inner]) == 1;
    });
    const int64_t packs = extent(Role::Inner) / vector(Role::Inner, {1, 2, 4, 8}, dense ? 4 : 1);
    // Many rows fill the device with a warp each, and need no barrier. If a row is strided, its neighbours are not.
    const bool many = extent(Role::Row) >= 16 * multiprocessors();
    const int64_t lanes =
        knob("lanes", "How many threads share a row.",
             upTo({1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024}, extent(Role::Inner)),
             !dense && extent(Role::Row) >= 8 ? 4 : std::max(std::min(packs, kWarp), packs / (many ? 8 : 2)));
    warps({1, 2, 4, 8, 16, 32}, std::max<int64_t>(lanes / kWarp, many ? 4 : 1));
    knob("unroll", "How many packs of a row a thread has in flight.", upTo({1, 2, 4, 8}, extent(Role::Inner)),
         lanes > 256 ? 4 : 8);
  }

  void map() {
    const int64_t packs = extent(Role::Row) * extent(Role::Column) / vector(Role::Column, {1, 2, 4, 8}, 4);
    warps(upTo({1, 2, 4, 8, 16}, ceilDiv(packs, kWarp)), 8);
    knob("unroll", "How many packs a thread computes.", upTo({1, 2, 4, 8}, ceilDiv(packs, kWarp)),
         std::min<int64_t>(packs / (2048 * multiprocessors()), 4));
  }

  const Kernel& kernel_;
  const Device& device_;
  Space space_;
};

}  // namespace

Space spaceOf(const Kernel& kernel, const Device& device) { return SpaceWriter(kernel, device).write(); }

}  // namespace temper::cuda
