#include "app/jobs/compare/summary.h"

#include <cmath>

#include "core/tuning/significance.h"
#include "core/tuning/statistics.h"

namespace temper::jobs {
namespace {

constexpr int64_t kMostCurvePoints = 200;
constexpr double kSignificant = 0.05;

/// A run's best time falls.
struct Fall {
  double trials = 0;
  double seconds = 0;
  double ms = 0;
};
using Descent = std::vector<Fall>;

/// The medians over runs of the defaults' times.
struct Scale {
  Scale(const Project& project, std::span<const RunRecord> runs) {
    std::map<int, std::vector<double>> kernels;
    std::vector<double> models;
    for (const RunRecord& run : runs) {
      int kernel = 0;
      for (const KernelResult& result : project.results(run.id)) {
        if (result.defaultMs) kernels[kernel].push_back(*result.defaultMs);
        ++kernel;
      }
      if (run.confirmation && run.confirmation->defaultMs) models.push_back(*run.confirmation->defaultMs);
    }
    for (const auto& [kernel, times] : kernels) kernelMs[kernel] = median(times);
    if (!runs.empty() && models.size() == runs.size()) modelMs = median(models);
  }

  std::map<int, double> kernelMs;
  std::optional<double> modelMs;  ///< If every run was confirmed.
};

Descent descentOf(std::span<const Trial> trials, const Goal& goal, std::span<const KernelResult> results,
                  const Scale& scale) {
  Descent descent;
  std::map<int, double> bestMs;
  for (size_t index = 0; index < trials.size(); ++index) {
    const Trial& trial = trials[index];
    const std::optional<double> ms = msOf(trial.outcome);
    if (!ms || goal.shareOfLimits(std::get<Timed>(trial.outcome).figures) > 1) continue;
    const KernelResult& result = results[trial.kernel];
    const double allMs =
        *ms * result.kernel.count * (result.defaultMs ? scale.kernelMs.at(trial.kernel) / *result.defaultMs : 1);
    const auto [best, added] = bestMs.try_emplace(trial.kernel, allMs);
    if (!added && allMs >= best->second) continue;
    best->second = allMs;
    if (!trial.modelMs) continue;
    Fall& fall = descent.emplace_back(Fall{static_cast<double>(index + 1), trial.seconds});
    for (const auto& [kernel, kernelMs] : bestMs) fall.ms += kernelMs;
  }
  return descent;
}

MeanInterval meanIntervalOf(std::span<const double> values) {
  const Sample sample = sampleOf(values);
  return {sample.mean, sample.count > 1 ? std::optional(marginOf(sample)) : std::nullopt};
}

/// A run that has ended keeps its last time.
std::vector<CurvePoint> curveOf(std::span<const Descent> descents, double Fall::* axis,
                                std::span<const double> places) {
  std::vector<CurvePoint> curve;
  for (const double at : places) {
    std::vector<double> times;
    for (const Descent& descent : descents) {
      const auto next = std::ranges::upper_bound(descent, at, {}, axis);
      if (next != descent.begin()) times.push_back(std::prev(next)->ms);
    }
    if (!times.empty() && times.size() == descents.size()) curve.push_back({at, meanIntervalOf(times)});
  }
  return curve;
}

/// A run without a value counts as the worst.
template <typename Value>
std::vector<double> eachOf(const StrategySummary& strategySummary, const Value& valueOf) {
  std::vector<double> values;
  for (const ComparisonRun& run : strategySummary.runs)
    values.push_back(std::optional<double>(std::invoke(valueOf, run)).value_or(INFINITY));
  return values;
}

std::optional<double> ifFinite(double value) { return std::isfinite(value) ? std::optional(value) : std::nullopt; }

void sumUp(StrategySummary& strategySummary, double bestKnownMs) {
  const auto meanOf = [&](const auto& valueOf) { return sampleOf(eachOf(strategySummary, valueOf)).mean; };
  const auto medianToBest = [&](auto field) {
    return ifFinite(median(eachOf(strategySummary, [&](const ComparisonRun& run) -> std::optional<double> {
      return run.timeToBest ? std::optional(*run.timeToBest.*field) : std::nullopt;
    })));
  };
  if (std::isfinite(meanOf(&ComparisonRun::finalMs)))
    strategySummary.finalMs = meanIntervalOf(eachOf(strategySummary, &ComparisonRun::finalMs));
  strategySummary.share = meanIntervalOf(
      eachOf(strategySummary, [&](const ComparisonRun& run) { return run.bestMs ? bestKnownMs / *run.bestMs : 0; }));
  strategySummary.reachedBest = static_cast<int>(
      std::ranges::count_if(strategySummary.runs, [](const ComparisonRun& run) { return !!run.timeToBest; }));
  strategySummary.trialsToBest = medianToBest(&TimeToBest::trials);
  strategySummary.secondsToBest = medianToBest(&TimeToBest::seconds);
  strategySummary.trials = meanOf([](const ComparisonRun& run) { return run.run.trials; });
  strategySummary.searchSeconds = meanOf(&ComparisonRun::searchSeconds);
  strategySummary.proposalMs = meanOf(&ComparisonRun::proposalMs);
  strategySummary.peakRssBytes =
      meanOf([](const ComparisonRun& run) { return run.run.search.value_or(SearchRecord()).peakRssBytes; });
  strategySummary.growthBytes =
      meanOf([](const ComparisonRun& run) { return run.run.search.value_or(SearchRecord()).growthBytes; });
}

std::vector<PairwiseTest> testsOn(std::span<const StrategySummary> configs) {
  std::vector<PairwiseTest> tests;
  std::vector<double> pValues;
  for (int first = 0; first < std::ssize(configs); ++first) {
    for (int second = first + 1; second < std::ssize(configs); ++second) {
      const std::vector<double> own = eachOf(configs[first], &ComparisonRun::finalMs);
      const std::vector<double> others = eachOf(configs[second], &ComparisonRun::finalMs);
      int64_t lead = 0;
      for (const double ms : own) {
        for (const double other : others) lead += (ms < other ? 1 : 0) - (ms > other ? 1 : 0);
      }
      tests.push_back({.first = first, .second = second, .faster = lead > 0 ? first : second});
      pValues.push_back(rankTest(own, others));
    }
  }
  pValues = holmAdjusted(std::move(pValues));
  for (size_t pair = 0; pair < tests.size(); ++pair) {
    tests[pair].p = pValues[pair];
    if (pValues[pair] > kSignificant) tests[pair].faster.reset();
  }
  return tests;
}

int fewestSeedsToTell(size_t pairs) {
  std::vector<double> faster;
  std::vector<double> slower;
  do {
    slower.push_back(static_cast<double>(slower.size() + 1));
    faster.push_back(-slower.back());
  } while (rankTest(faster, slower) * static_cast<double>(pairs) > kSignificant);
  return static_cast<int>(faster.size());
}

ComparisonRun comparisonRunOf(const RunRecord& run, std::span<const Trial> trials, const Descent& descent,
                              const Scale& scale) {
  ComparisonRun result{.run = run, .searchSeconds = trials.empty() ? 0 : trials.back().seconds};
  for (const Trial& trial : trials) result.proposalMs += trial.proposalMs / static_cast<double>(trials.size());
  if (!descent.empty()) result.bestMs = descent.back().ms;
  result.finalMs =
      scale.modelMs ? *scale.modelMs * run.confirmation->tunedMs / *run.confirmation->defaultMs : result.bestMs;
  return result;
}

}  // namespace

ComparisonSummary summaryOf(const Project& project, ComparisonId id, double within) {
  ComparisonSummary summary{.comparison = project.comparison(id)};
  const ComparisonRecord& comparison = summary.comparison;
  std::vector<RunRecord> runs = project.runs();
  std::erase_if(runs,
                [&](const RunRecord& run) { return !run.comparisonSlot || run.comparisonSlot->comparison != id; });
  if (!runs.empty()) {
    summary.latestRun = runs.back().id;
    summary.machine = runs.back().machine;
  }
  std::erase_if(runs, [](const RunRecord& run) { return run.status != RunStatus::Done; });
  summary.unfinished = static_cast<int>(std::ssize(comparison.configs) * comparison.seeds - std::ssize(runs));
  const Scale scale(project, runs);
  summary.defaultMs = scale.modelMs;

  for (const StrategyConfig& config : comparison.configs) summary.configs.push_back({.config = config});
  std::vector<std::vector<Descent>> descents(comparison.configs.size());
  double bestKnownMs = comparison.optimumMs.value_or(INFINITY);
  int64_t mostTrials = 0;
  double mostSeconds = 0;
  for (const RunRecord& run : runs) {
    const std::vector<Trial> trials = project.trials(run.id);
    const Descent& descent = descents.at(run.comparisonSlot->config)
                                 .emplace_back(descentOf(trials, run.settings.goal, project.results(run.id), scale));
    const ComparisonRun& added =
        summary.configs[run.comparisonSlot->config].runs.emplace_back(comparisonRunOf(run, trials, descent, scale));
    bestKnownMs = std::min(bestKnownMs, added.bestMs.value_or(INFINITY));
    mostTrials = std::max(mostTrials, run.trials);
    mostSeconds = std::max(mostSeconds, added.searchSeconds);
  }
  summary.bestKnownMs = ifFinite(bestKnownMs);

  std::vector<double> atTrials;
  std::vector<double> atSeconds;
  for (int64_t place = 1, places = std::min(mostTrials, kMostCurvePoints); place <= places; ++place) {
    atTrials.push_back(static_cast<double>(ceilDiv(mostTrials * place, places)));
    atSeconds.push_back(mostSeconds * (static_cast<double>(place) / static_cast<double>(places)));
  }
  for (size_t position = 0; position < descents.size(); ++position) {
    StrategySummary& strategySummary = summary.configs[position];
    for (size_t run = 0; run < strategySummary.runs.size(); ++run) {
      const Descent& descent = descents[position][run];
      const auto near =
          std::ranges::find_if(descent, [&](const Fall& fall) { return fall.ms <= bestKnownMs * (1 + within); });
      if (near != descent.end())
        strategySummary.runs[run].timeToBest = {static_cast<int64_t>(near->trials), near->seconds};
    }
    strategySummary.byTrial = curveOf(descents[position], &Fall::trials, atTrials);
    strategySummary.bySeconds = curveOf(descents[position], &Fall::seconds, atSeconds);
    if (!strategySummary.runs.empty()) sumUp(strategySummary, bestKnownMs);
  }
  summary.tests = testsOn(summary.configs);
  summary.fewestSeedsToTell = fewestSeedsToTell(summary.tests.size());
  return summary;
}

}  // namespace temper::jobs
