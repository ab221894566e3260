#pragma once

#include "core/project/project.h"

namespace temper::jobs {

/// A mean over seeds.
struct MeanInterval {
  double mean = 0;
  std::optional<double> margin;  ///< Half its 95% confidence interval. One seed gives none.
};

/// The best time so far, at a number of trials or seconds by which every seed had one.
struct CurvePoint {
  double at = 0;
  MeanInterval ms;
};

/// When a search first came near the best time known.
struct TimeToBest {
  int64_t trials = 0;
  double seconds = 0;
};

/// One finished run.
struct ComparisonRun {
  RunRecord run;
  double searchSeconds = 0;
  double proposalMs = 0;         ///< For each trial, on average.
  std::optional<double> bestMs;  ///< Of its trials. Nothing if none worked.
  /// What it is judged by: the whole model's confirmed time if every run has one, and otherwise `bestMs`.
  std::optional<double> finalMs;
  std::optional<TimeToBest> timeToBest;
};

struct StrategySummary {
  StrategyConfig config;
  std::vector<ComparisonRun> runs;
  std::vector<CurvePoint> byTrial;
  std::vector<CurvePoint> bySeconds;
  std::optional<MeanInterval> finalMs;  ///< Nothing unless every run has one.
  std::optional<MeanInterval> share;    ///< Of the best known: that time over `bestMs`, and 0 where there is none.
  int reachedBest = 0;
  std::optional<double> trialsToBest;  ///< Medians. Nothing unless more than half the runs arrived.
  std::optional<double> secondsToBest;
  double trials = 0;  ///< Means, as are the rest.
  double searchSeconds = 0;
  double proposalMs = 0;
  double peakRssBytes = 0;
  double growthBytes = 0;
};

/// Whether two strategy configs' final times differ.
struct PairwiseTest {
  int first = 0;
  int second = 0;
  double p = 1;               ///< Of a rank test, corrected for the number of pairs.
  std::optional<int> faster;  ///< Only if p is at most 0.05.
};

/// A comparison's finished runs, summed up. Each run times its trials against its own first timing of the defaults, so
/// all are first brought to one scale, the median of those timings.
struct ComparisonSummary {
  ComparisonRecord comparison;
  std::optional<RunId> latestRun;
  std::optional<Machine> machine;
  std::optional<double> bestKnownMs;  ///< A recorded space's optimum, or else the best that any run saw.
  std::optional<double> defaultMs;    ///< Of the whole model, where the final times are the whole model's.
  int unfinished = 0;                 ///< Runs.
  std::vector<StrategySummary> configs;
  std::vector<PairwiseTest> tests;
  int fewestSeedsToTell = 0;  ///< With fewer, not even a clear lead is significant.
};

/// `within` is how near to the best known a search must come to arrive, such as 0.05.
ComparisonSummary summaryOf(const Project& project, ComparisonId id, double within);

}  // namespace temper::jobs
