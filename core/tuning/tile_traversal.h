#pragma once

#include "core/tuning/loop_nest.h"

namespace temper {

/// A part of a kernel's axes.
struct TileBox {
  RoleSizes begin{};
  RoleSizes end{};

  bool empty() const;
};

/// One turn of the innermost loop.
struct TileVisit {
  int64_t number = 0;
  size_t stage = 0;
  TileBox task;  ///< What the LoopNest's own loops have left.
  TileBox tile;
  int owner = 0;
};

/// A LoopNest's visits in loop order. Any of them is found at once, since each loop is numbered as if no step were cut
/// short. So some numbers have an empty tile.
class TileTraversal {
public:
  explicit TileTraversal(LoopNest loopNest);

  const LoopNest& loopNest() const { return loopNest_; }
  int64_t size() const { return tasks_ * visitsOfTask_; }
  TileVisit at(int64_t number) const;
  /// The first visit with a tile from `number` on, or with a negative `direction` back from it. Nothing past the ends.
  std::optional<TileVisit> seek(int64_t number, int direction = 1) const;
  /// The stage's visit to this point.
  TileVisit containing(size_t stage, const RoleSizes& point) const;
  /// Where the stage's tiles begin along a role, with the extent last. One that is within `least` of the one before is
  /// left out.
  std::vector<int64_t> edges(size_t stage, Role role, int64_t least) const;

private:
  struct Level {
    TileLoop loop;
    int64_t turns = 1;
  };

  LoopNest loopNest_;
  std::vector<std::vector<Level>> levels_;  ///< For each stage, with the LoopNest's own first.
  std::vector<int64_t> firstOfStage_;       ///< Within a task.
  int64_t tasks_ = 1;
  int64_t visitsOfTask_ = 0;
};

}  // namespace temper
