#include "core/tuning/tile_traversal.h"

#include <algorithm>

namespace temper {
namespace {

constexpr size_t kMostLoops = 12;

}  // namespace

bool TileBox::empty() const { return !std::ranges::equal(begin, end, std::less()); }

TileTraversal::TileTraversal(LoopNest loopNest) : loopNest_(std::move(loopNest)) {
  const auto descend = [](std::span<const TileLoop> loops, RoleSizes& sizes, std::vector<Level>& levels) {
    int64_t turns = 1;
    for (const TileLoop& loop : loops) {
      int64_t& size = sizes[static_cast<size_t>(loop.role)];
      turns *= levels.emplace_back(Level{loop, ceilDiv(size, loop.step)}).turns;
      size = std::min(size, loop.step);
    }
    return turns;
  };
  RoleSizes outerSizes = loopNest_.extents;
  std::vector<Level> outer;
  tasks_ = descend(loopNest_.loops, outerSizes, outer);
  for (const TileStage& stage : loopNest_.stages) {
    RoleSizes sizes = outerSizes;
    firstOfStage_.push_back(visitsOfTask_);
    visitsOfTask_ += descend(stage.loops, sizes, levels_.emplace_back(outer));
  }
}

TileVisit TileTraversal::at(int64_t number) const {
  const int64_t place = number % visitsOfTask_;
  TileVisit visit{
      .number = number,
      .stage = static_cast<size_t>(std::ranges::upper_bound(firstOfStage_, place) - firstOfStage_.begin() - 1),
      .tile = {{}, loopNest_.extents}};
  const std::vector<Level>& levels = levels_[visit.stage];
  std::array<int64_t, kMostLoops> turns{};
  std::array rest{number / visitsOfTask_, place - firstOfStage_[visit.stage]};
  for (size_t index = levels.size(); index-- > 0;) {
    int64_t& left = rest[index < loopNest_.loops.size() ? 0 : 1];
    turns.at(index) = left % levels[index].turns;
    left /= levels[index].turns;
  }
  visit.task = visit.tile;
  for (size_t index = 0; index < levels.size(); ++index) {
    const auto [role, step, parallelOver] = levels[index].loop;
    int64_t& begin = visit.tile.begin[static_cast<size_t>(role)];
    int64_t& end = visit.tile.end[static_cast<size_t>(role)];
    begin += turns[index] * step;
    end = std::min(end, begin + step);
    if (index < loopNest_.loops.size()) visit.task = visit.tile;
  }
  visit.owner = loopNest_.ownerOf(std::span(turns).first(levels.size()));
  return visit;
}

std::optional<TileVisit> TileTraversal::seek(int64_t number, int direction) const {
  for (; number >= 0 && number < size(); number += direction < 0 ? -1 : 1) {
    if (const TileVisit visit = at(number); !visit.tile.empty()) return visit;
  }
  return std::nullopt;
}

TileVisit TileTraversal::containing(size_t stage, const RoleSizes& point) const {
  RoleSizes offsets = point;
  std::array<int64_t, 2> numbers{};
  for (size_t index = 0; const auto& [loop, turns] : levels_[stage]) {
    int64_t& offset = offsets[static_cast<size_t>(loop.role)];
    int64_t& number = numbers[index++ < loopNest_.loops.size() ? 0 : 1];
    number = number * turns + offset / loop.step;
    offset %= loop.step;
  }
  return at(numbers[0] * visitsOfTask_ + firstOfStage_[stage] + numbers[1]);
}

std::vector<int64_t> TileTraversal::edges(size_t stage, Role role, int64_t least) const {
  const auto axis = static_cast<size_t>(role);
  std::vector<int64_t> edges{0};
  for (RoleSizes point{}; edges.back() < loopNest_.extents[axis];
       edges.push_back(containing(stage, point).tile.end[axis])) {
    point[axis] = std::min(edges.back() + least, loopNest_.extents[axis]) - 1;
  }
  return edges;
}

}  // namespace temper
