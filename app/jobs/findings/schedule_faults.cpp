#include "app/jobs/findings/schedule_faults.h"

#include <fmt/format.h>

#include <ranges>

namespace temper::jobs {
namespace {

Quantity countOf(int64_t count) { return {Quantity::Unit::Count, static_cast<double>(count)}; }

bool multiplies(const LoopNest& loopNest) {
  return loopNest.family == Family::Contraction || loopNest.family == Family::Attention;
}

struct Tiling {
  RoleSizes tile;
  int64_t tasks = 1;  ///< That threads or cores share out.

  int64_t along(Role role) const { return tile.at(static_cast<size_t>(role)); }
  /// Elements of the operands for each multiply-add.
  double loads() const {
    return 1.0 / static_cast<double>(along(Role::Row)) + 1.0 / static_cast<double>(along(Role::Column));
  }
  Quantity shape() const {
    return {Quantity::Unit::Name, 0, fmt::format("{} × {}", along(Role::Row), along(Role::Column))};
  }
};

Tiling tilingOf(const LoopNest& loopNest) {
  Tiling tiling{loopNest.extents};
  std::vector<TileLoop> loops = loopNest.loops;
  if (!loopNest.stages.empty()) std::ranges::copy(loopNest.stages.back().loops, std::back_inserter(loops));
  for (const auto& [role, step, parallelOver] : loops) {
    int64_t& left = tiling.tile.at(static_cast<size_t>(role));
    if (parallelOver == ParallelUnit::Threads || parallelOver == ParallelUnit::Cores)
      tiling.tasks *= ceilDiv(left, step);
    left = std::min(left, step);
  }
  return tiling;
}

/// The share of the owners' time that the last round of tasks leaves idle.
double imbalanceOf(const LoopNest& loopNest) {
  if (loopNest.owners != ParallelUnit::Threads && loopNest.owners != ParallelUnit::Cores) return 0;
  const int64_t tasks = tilingOf(loopNest).tasks;
  return 1 - static_cast<double>(tasks) / static_cast<double>(roundUp(tasks, loopNest.ownerCount));
}

bool overflows(const WorkingSet& set, int64_t allBytes) {
  return !set.registers && set.used > set.capacity && set.used != allBytes;
}

Sentence sentenceOn(const WorkingSet& set) {
  using enum Quantity::Unit;
  return {Sentence::Kind::Overflow,
          {{Phrase, 0, set.what},
           {Bytes, static_cast<double>(set.used)},
           {Phrase, 0, set.memory},
           {Bytes, static_cast<double>(set.capacity)}}};
}

}  // namespace

std::optional<Sentence> overflowOf(const LoopNest& loopNest, int64_t allBytes) {
  for (const WorkingSet& set : std::views::reverse(loopNest.sets)) {
    if (set.memory == loopNest.sets.back().memory && overflows(set, allBytes)) return sentenceOn(set);
  }
  return std::nullopt;
}

Raggedness raggednessOf(const LoopNest& loopNest) {
  Raggedness worst;
  const Tiling tiling = tilingOf(loopNest);
  for (const auto& [role, kind] :
       {std::pair(Role::Row, Sentence::Kind::RaggedRows), {Role::Column, Sentence::Kind::RaggedColumns}}) {
    const int64_t extent = loopNest.extents.at(static_cast<size_t>(role));
    const double empty = 1 - static_cast<double>(extent) / static_cast<double>(roundUp(extent, tiling.along(role)));
    if (multiplies(loopNest) && empty > worst.emptyShare)
      worst = {empty, {kind, {countOf(tiling.along(role)), countOf(extent), {Quantity::Unit::Share, empty}}}};
  }
  return worst;
}

std::vector<Sentence> whySlower(const LoopNest& slower, const LoopNest& faster, int64_t allBytes) {
  constexpr double kClearShare = 0.05;
  constexpr double kClearRatio = 1.25;
  std::vector<Sentence> reasons;
  const Tiling own = tilingOf(slower);
  const Tiling other = tilingOf(faster);
  if (imbalanceOf(slower) > imbalanceOf(faster) + kClearShare)
    reasons.push_back({Sentence::Kind::FewTasks, {countOf(own.tasks), countOf(slower.ownerCount)}});
  if (multiplies(slower) && own.loads() > kClearRatio * other.loads())
    reasons.push_back({Sentence::Kind::SmallTiles,
                       {own.shape(), {Quantity::Unit::Number, own.loads() / other.loads()}, other.shape()}});
  for (const WorkingSet& set : slower.sets) {
    const auto counterpart = std::ranges::find(faster.sets, set.what, &WorkingSet::what);
    if (overflows(set, allBytes) && counterpart != faster.sets.end() && !overflows(*counterpart, allBytes))
      reasons.push_back(sentenceOn(set));
  }
  if (const Raggedness ragged = raggednessOf(slower); ragged.emptyShare > raggednessOf(faster).emptyShare + kClearShare)
    reasons.push_back(ragged.sentence);
  return reasons.empty() ? std::vector{Sentence()} : reasons;
}

}  // namespace temper::jobs
