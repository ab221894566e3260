#include "backends/cpu/knobs.h"

#include <algorithm>

namespace temper::cpu {
namespace {

int64_t number(const Schedule& schedule, const char* knob) { return std::get<int64_t>(schedule.at(knob)); }

int64_t numberOr(const Schedule& schedule, const char* knob, int64_t absent) {
  return schedule.contains(knob) ? number(schedule, knob) : absent;
}

bool chose(const Schedule& schedule, const char* knob, const char* value) {
  const auto found = schedule.find(knob);
  return found != schedule.end() && found->second == KnobValue(value);
}

}  // namespace

bool runsOnOneThread(const Schedule& schedule) { return chose(schedule, "share", "single"); }

Blocks Blocks::of(int64_t extent, int64_t wanted, int64_t unit) {
  const int64_t size = roundUp(ceilDiv(extent, ceilDiv(extent, std::max(wanted, unit))), unit);
  return {extent, size, ceilDiv(extent, size)};
}

CommonKnobs::CommonKnobs(const Schedule& schedule)
    : width(static_cast<int>(number(schedule, "vector"))),
      unroll(number(schedule, "unroll")),
      steal(chose(schedule, "share", "steal")) {}

TileKnobs::TileKnobs(const Schedule& schedule)
    : CommonKnobs(schedule),
      tileRows(number(schedule, "tile_m")),
      blockRows(number(schedule, "block_m")),
      packRows(chose(schedule, "pack", "yes")) {}

ContractionKnobs::ContractionKnobs(const Schedule& schedule)
    : TileKnobs(schedule),
      tileVectors(number(schedule, "tile_n")),
      blockPanels(number(schedule, "block_n")),
      blockDepth(number(schedule, "block_k")),
      rowsStay(chose(schedule, "order", "mn")),
      splitRows(chose(schedule, "split", "m")),
      fetchAhead(chose(schedule, "prefetch", "ahead") || chose(schedule, "prefetch", "both")),
      fetchNext(chose(schedule, "prefetch", "next") || chose(schedule, "prefetch", "both")),
      fetchResult(chose(schedule, "prefetch_result", "yes")),
      aheadBytes(numberOr(schedule, "prefetch_bytes", kUsualAheadBytes)) {}

std::array<Blocks, 3> ContractionKnobs::blocksOf(const Kernel& kernel, int group) const {
  return {Blocks::of(extentOf(kernel, Role::Row), blockRows, tileRows),
          Blocks::of(extentOf(kernel, Role::Column), blockPanels * panelColumns(), panelColumns()),
          Blocks::of(extentOf(kernel, Role::Inner), blockDepth, kDepthUnit * group)};
}

BlockKnobs::BlockKnobs(const Schedule& schedule)
    : width(static_cast<int>(number(schedule, "vector"))),
      tileRows(numberOr(schedule, "tile_m", 1)),
      tileVectors(number(schedule, "tile_n")),
      blockRows(numberOr(schedule, "block_m", 1)),
      blockTiles(number(schedule, "block_n")),
      aheadBytes(number(schedule, "prefetch_bytes")),
      splitRows(chose(schedule, "split", "m")),
      steal(chose(schedule, "share", "steal")) {}

Blocks BlockKnobs::rowBlocksOf(const Kernel& kernel) const {
  return Blocks::of(extentOf(kernel, Role::Row), blockRows, tileRows);
}

Blocks BlockKnobs::columnBlocksOf(const Kernel& kernel) const {
  return Blocks::of(extentOf(kernel, Role::Column), blockTiles * tileColumns(), tileColumns());
}

AttentionKnobs::AttentionKnobs(const Schedule& schedule)
    : TileKnobs(schedule),
      keyVectors(number(schedule, "tile_keys")),
      valueVectors(number(schedule, "tile_n")),
      keysInPlace(chose(schedule, "pack_keys", "no")),
      valuesInPlace(chose(schedule, "pack_values", "no")),
      skipMasked(chose(schedule, "skip_masked", "yes")),
      keyParts(numberOr(schedule, "split_keys", 1)) {}

StreamKnobs::StreamKnobs(const Schedule& schedule)
    : CommonKnobs(schedule), block(number(schedule, "block")), keep(chose(schedule, "keep", "yes")) {}

}  // namespace temper::cpu
