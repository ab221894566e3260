#include "app/gui/models/search_playback.h"

#include "app/jobs/tuning/manual_tuner.h"

namespace temper::gui {

void SearchPlayback::makeFrames() {
  size_t trials = 0;
  for (const Lane& lane : lanes) trials = std::max(trials, lane.trials.size());
  frames.clear();
  for (int trial = 0; std::cmp_less(trial, trials); ++trial) {
    size_t generations = 0;
    for (const Lane& lane : lanes) {
      if (const Insight* insight = lane.insightAt(trial))
        generations = std::max(generations, insight->generations.size());
    }
    for (int generation = 0; std::cmp_less(generation, generations); ++generation)
      frames.push_back({trial, generation});
    frames.push_back({trial});
  }
}

std::optional<int> SearchPlayback::bestOf(const Lane& lane, int trial) const {
  std::optional<int> best;
  for (int number = 0; number <= trial && number < std::ssize(lane.trials); ++number) {
    const std::optional<double> ms = msOf(lane.trials[number].outcome);
    if (!ms || (best && ms >= msOf(lane.trials[*best].outcome))) continue;
    if (landscape->allows(cellOf(lane.trials[number]))) best = number;
  }
  return best;
}

int SearchPlayback::placeOf(const Lane& lane) const {
  const auto resultOf = [&](const Lane& own) {
    const int best = bestOf(own, budget).value();
    return std::pair(msOf(own.trials[best].outcome), best);
  };
  return 1 + static_cast<int>(
                 std::ranges::count_if(lanes, [&](const Lane& other) { return resultOf(other) < resultOf(lane); }));
}

SearchPlayback playbackOf(SearchPlayback blank, const Landscape& landscape, const jobs::LessonSettings& settings,
                          const std::vector<int>& tried) {
  using enum Landscape::Cell::State;
  SearchPlayback playback = std::move(blank);
  Landscape shown = landscape.withLossLimit(settings.lossLimit);
  if (!shown.optimum())
    shown.lossLimit =
        std::ranges::min(shown.cells, {}, [](const auto& cell) { return cell.loss.value_or(INFINITY); }).loss;
  const int start = settings.start && shown.allows(*settings.start) ? *settings.start : startOf(shown, settings.seed);
  playback.budget = static_cast<int>(settings.searches.trials);
  if (settings.exercise) {
    std::vector<int> cells{start};
    cells.insert(cells.end(), tried.begin(), tried.end());
    std::vector<Trial>& trials = playback.lanes.emplace_back(SearchPlayback::Lane{std::string(jobs::kByHand)}).trials;
    for (const int cell : cells) {
      trials.push_back({.number = static_cast<int>(trials.size()),
                        .schedule = shown.placeOf(cell),
                        .reason = {.move = Move::Manual},
                        .outcome = outcomeOf(shown.cells[cell])});
    }
    const int64_t legal = std::ssize(shown.cells) - std::ranges::count(shown.cells, Illegal, &Landscape::Cell::state);
    const bool spent = std::ssize(cells) >= std::min(settings.searches.trials, legal);
    playback.exercise = spent ? SearchPlayback::Exercise::Revealed : SearchPlayback::Exercise::Hidden;
    for (int cell = 0; !spent && cell < std::ssize(shown.cells); ++cell) {
      if (shown.cells[cell].state != Illegal && std::ranges::count(cells, cell) == 0) shown.cells[cell] = {};
    }
  }
  for (size_t config = 0;
       playback.exercise != SearchPlayback::Exercise::Hidden && config < settings.searches.configs.size(); ++config) {
    const auto& [name, strategy, options] = settings.searches.configs[config];
    SearchPlayback::Lane& lane = playback.lanes.emplace_back(SearchPlayback::Lane{strategy, name});
    lane.trials = searchOn(shown, settings.searches.settingsOf(config, settings.seed), start, &lane.insights);
  }
  playback.landscape = std::make_shared<Landscape>(std::move(shown));
  playback.makeFrames();
  return playback;
}

std::optional<int> currentPointOf(const SearchPlayback::Lane& lane, int trial) {
  if (trial < 0 || trial >= std::ssize(lane.trials)) return std::nullopt;
  const Reason& reason = lane.trials[trial].reason;
  if (reason.state.contains("accepted") && reason.state.at("accepted") != 0) return trial;
  return reason.move == Move::Evolve ? std::nullopt : reason.parent;
}

}  // namespace temper::gui
