#pragma once

#include "app/jobs/lessons/lessons.h"

namespace temper::gui {

/// Searches that are shown step by step, on one landscape.
struct SearchPlayback {
  struct Lane {
    std::string strategy;
    std::string name;  ///< As in LessonSearches.
    std::vector<Trial> trials;
    std::optional<jobs::SeedStatistics> seedStatistics;
  };

  const jobs::Lesson* lesson = nullptr;
  std::string subject;
  Machine machine;
  std::optional<RunId> run;  ///< That it replays. Then the landscape has only what that tried.
  std::shared_ptr<const Landscape> landscape;
  std::vector<Lane> lanes;

  int steps() const;
};

/// The current point of a descent after a step, if the strategy has such a thing.
std::optional<int> currentPointOf(const SearchPlayback::Lane& lane, int step);
/// The fastest trial up to a step.
std::optional<int> bestOf(const SearchPlayback::Lane& lane, int step);

}  // namespace temper::gui
