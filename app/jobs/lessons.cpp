#include "app/jobs/lessons.h"

#include <nlohmann/json.hpp>

#include "search/strategy.h"

namespace temper::jobs {
namespace {

Lesson lessonIn(std::string_view text) {
  const auto file = nlohmann::json::parse(text);
  Lesson lesson{.title = file.at("title"),
                .text = file.at("text"),
                .workload = file.at("workload"),
                .target = file.at("target"),
                .knobs = file.value("knobs", OptionTexts()),
                .across = file.at("across"),
                .up = file.at("up"),
                .contest = Contest{.common = file.value("options", OptionTexts()), .trials = file.at("trials")},
                .seed = file.at("seed")};
  for (const nlohmann::json& entrant : file.at("entrants")) {
    lesson.contest.entrants.push_back(
        {entrant.value("name", ""), entrant.at("strategy"), entrant.value("options", OptionTexts())});
  }
  return lesson;
}

}  // namespace

SearchSettings Contest::settingsOf(size_t entrant, uint64_t seed) const {
  SearchSettings settings{entrants.at(entrant).strategy, entrants[entrant].options, seed, {.trials = trials}};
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

double Tally::shareFound() const {
  return static_cast<double>(std::ranges::count(finals, 1.0)) / static_cast<double>(finals.size());
}

Tally tallyOf(const Landscape& landscape, const Contest& contest, size_t entrant, uint64_t firstSeed, int seeds,
              std::optional<int> start, const std::stop_token& stop) {
  const double optimumMs = landscape.cells[landscape.optimum().value()].ms;
  std::vector<std::vector<double>> bests(contest.trials);
  for (int seed = 0; seed < seeds; ++seed) {
    if (stop.stop_requested()) throw Interrupted();
    const std::vector<Trial> trials = searchOn(landscape, contest.settingsOf(entrant, firstSeed + seed), start);
    // A search that has stopped keeps its best.
    for (size_t trial = 0; trial < bests.size(); ++trial) {
      bests[trial].push_back(trials[std::min(trial, trials.size() - 1)].modelMs.value() / optimumMs);
    }
  }
  Tally tally{bests.back()};
  for (const std::vector<double>& values : bests) {
    tally.meanBest.push_back(sampleOf(values).mean);
    tally.margin.push_back(marginOf(sampleOf(values)));
  }
  return tally;
}

}  // namespace temper::jobs
