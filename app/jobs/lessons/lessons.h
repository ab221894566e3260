#pragma once

#include "app/jobs/job.h"
#include "app/jobs/lessons/measure_landscape.h"

namespace temper::jobs {

/// Strategies that are compared on one landscape, with equal budgets and from the same start.
struct LessonSearches {
  std::vector<StrategyConfig> configs;  ///< A name is for people. An empty one stands for the strategy's title.
  std::map<std::string, std::string>
      common;  ///< Options for each strategy config that has them and does not set them itself.
  int64_t trials = 25;

  SearchSettings settingsOf(size_t config, uint64_t seed) const;
};

constexpr int kMostLessonTrials = 200;
constexpr size_t kMostLessonSearches = 6;
/// In characters.
constexpr size_t kLongestLessonTitle = 200;
constexpr size_t kLongestLessonText = 1000;

/// What can change without measuring again.
struct LessonSettings {
  LessonSearches searches;
  uint64_t seed = 0;
  std::optional<int> start;  ///< A cell. Otherwise the seed chooses.
  std::optional<double> lossLimit;
  bool exercise = false;  ///< The landscape is hidden until the student has spent the budget by hand.
};

/// The texts of those in resources/lessons are English, and translations/engine_*.ts has the others.
struct Lesson {
  std::string title;
  std::string text;
  LessonSettings settings;
  /// Without one, it is simulated when the lesson opens,
  std::optional<MeasuredLandscape> stored;
  std::string workload;  ///< from one kernel.
  TargetName target;
  LandscapeSpec slice;
};

/// The text of each file, by name. Besides the lesson it holds the claims, which a test checks.
const std::map<std::string, std::string_view>& lessonFiles();
/// In order.
const std::vector<Lesson>& lessons();

/// How a strategy config does over many seeds. A time is over the optimum's.
struct SeedStatistics {
  std::vector<double> finals;    ///< The best of each seed.
  std::vector<double> meanBest;  ///< After each trial.
  std::vector<double> margin;    ///< Half the 95% confidence interval of that.

  /// Of the seeds.
  double shareFound() const;
};

/// Throws Interrupted.
SeedStatistics seedStatisticsOf(const Landscape& landscape, const LessonSearches& searches, size_t config,
                                uint64_t firstSeed, int seeds, std::optional<int> start,
                                const std::stop_token& stop = {});

}  // namespace temper::jobs
