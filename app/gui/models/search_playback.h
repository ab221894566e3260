#pragma once

#include "app/jobs/lessons/lessons.h"

namespace temper::gui {

/// Searches that are shown step by step, on one landscape.
struct SearchPlayback {
  struct Lane {
    std::string strategy;
    std::string name;  ///< As in LessonSearches.
    std::vector<Trial> trials;
    std::vector<Insight> insights;  ///< One for each trial, unless they are a stored run's or a student's.
    std::optional<jobs::SeedStatistics> seedStatistics;

    /// Null if it has none.
    const Insight* insightAt(int trial) const { return trial < std::ssize(insights) ? &insights[trial] : nullptr; }
  };

  /// A trial of every lane, or one of the generations that are bred before it.
  struct Frame {
    int trial = 0;
    std::optional<int> generation;

    int lastMeasured() const { return generation ? trial - 1 : trial; }
  };

  /// In an exercise, the first lane is the student's. While it is hidden, the landscape has only the cells of that.
  enum class Exercise : uint8_t { None, Hidden, Revealed };

  std::shared_ptr<const jobs::Lesson> lesson;
  std::string subject;
  Machine machine;
  std::optional<RunId> run;  ///< That it replays. Then the landscape has only what that tried.
  std::shared_ptr<const Landscape> landscape;
  std::vector<Lane> lanes;
  std::vector<Frame> frames;
  int budget = 0;  ///< In trials.
  Exercise exercise = Exercise::None;

  /// From the lanes.
  void makeFrames();
  int steps() const { return static_cast<int>(frames.size()); }
  /// The last, if there are fewer.
  Frame frameAt(int step) const { return frames.empty() ? Frame() : frames[std::min(step, steps() - 1)]; }

  int cellOf(const Trial& trial) const { return landscape->cellOf(trial.schedule).value_or(0); }
  double optimumMs() const { return landscape->cells[landscape->optimum().value()].ms; }
  /// The fastest trial up to this one, of those within the landscape's limit.
  std::optional<int> bestOf(const Lane& lane, int trial) const;
  /// From 1, by its best time, and then by the trials that it took to find it.
  int placeOf(const Lane& lane) const;
};

/// Runs the searches. In an exercise, `tried` has the student's cells after the start. `blank` names the landscape.
SearchPlayback playbackOf(SearchPlayback blank, const Landscape& landscape, const jobs::LessonSettings& settings,
                          const std::vector<int>& tried);

/// The current point of a descent after a trial, if the strategy has such a thing.
std::optional<int> currentPointOf(const SearchPlayback::Lane& lane, int trial);

}  // namespace temper::gui
