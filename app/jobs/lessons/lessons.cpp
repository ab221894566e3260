#include "app/jobs/lessons/lessons.h"

#include "app/jobs/lessons/lesson_file.h"

#include "search/strategy.h"

namespace temper::jobs {

SearchSettings LessonSearches::settingsOf(size_t config, uint64_t seed) const {
  SearchSettings settings{configs.at(config).strategy, configs[config].options, seed, {.trials = trials}};
  for (const Option& option : strategyNamed(settings.strategy).options) {
    if (common.contains(option.name)) settings.options.try_emplace(option.name, common.at(option.name));
  }
  return settings;
}

const std::vector<Lesson>& lessons() {
  static const std::vector<Lesson> all = [] {
    std::vector<Lesson> read;
    for (const auto& [name, text] : lessonFiles()) read.push_back(lessonIn(text));
    return read;
  }();
  return all;
}

double SeedStatistics::shareFound() const {
  return static_cast<double>(std::ranges::count(finals, 1.0)) / static_cast<double>(finals.size());
}

SeedStatistics seedStatisticsOf(const Landscape& landscape, const LessonSearches& searches, size_t config,
                                uint64_t firstSeed, int seeds, std::optional<int> start, const std::stop_token& stop) {
  const double optimumMs = landscape.cells[landscape.optimum().value()].ms;
  std::vector<std::vector<double>> bests(searches.trials);
  for (int seed = 0; seed < seeds; ++seed) {
    if (stop.stop_requested()) throw Interrupted();
    const std::vector<Trial> trials = searchOn(landscape, searches.settingsOf(config, firstSeed + seed), start);
    // A search that has stopped keeps its best.
    double bestMs = INFINITY;
    for (size_t trial = 0; trial < bests.size(); ++trial) {
      const int cell = landscape.cellOf(trials[std::min(trial, trials.size() - 1)].schedule).value();
      if (landscape.allows(cell)) bestMs = std::min(bestMs, landscape.cells[cell].ms);
      bests[trial].push_back(bestMs / optimumMs);
    }
  }
  SeedStatistics seedStatistics{bests.back()};
  for (const std::vector<double>& values : bests) {
    seedStatistics.meanBest.push_back(sampleOf(values).mean);
    seedStatistics.margin.push_back(marginOf(sampleOf(values)));
  }
  return seedStatistics;
}

}  // namespace temper::jobs
