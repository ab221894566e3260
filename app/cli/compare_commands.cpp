#include <set>

#include "app/cli/commands.h"
#include "app/cli/text.h"
#include "app/jobs/compare.h"
#include "app/jobs/standings.h"
#include "core/tuning/json.h"

namespace temper::cli {
namespace {

using jobs::Band;
using jobs::Standing;
using jobs::Standings;
using nlohmann::json;

json jsonOf(const std::optional<Band>& band) {
  if (!band) return {};
  const auto bound = [&](double sign) { return band->margin ? json(band->mean + sign * *band->margin) : json(); };
  return {{"mean", band->mean}, {"low", bound(-1)}, {"high", bound(1)}};
}

json jsonOf(std::span<const jobs::CurvePoint> curve, const char* axis, bool whole) {
  json points = json::array();
  for (const auto& [at, ms] : curve) points.emplace_back(jsonOf(ms))[axis] = whole ? json(std::llround(at)) : json(at);
  return points;
}

json jsonOf(const jobs::Lap& lap) {
  const SearchRecord search = lap.run.search.value_or(SearchRecord());
  return {{"run", lap.run.id},
          {"seed", lap.run.settings.seed},
          {"trials", lap.run.trials},
          {"seconds", lap.searchSeconds},
          {"choosing_ms", lap.choosingMs},
          {"best_ms", orNull(lap.bestMs)},
          {"final_ms", orNull(lap.finalMs)},
          {"trials_to_within", lap.arrival ? json(lap.arrival->trials) : json()},
          {"seconds_to_within", lap.arrival ? json(lap.arrival->seconds) : json()},
          {"peak_rss_bytes", search.peakRssBytes},
          {"search_bytes", search.growthBytes}};
}

json jsonOf(const Standing& standing) {
  const auto ifRun = [&](double mean) { return standing.laps.empty() ? json() : json(mean); };
  json runs = json::array();
  for (const jobs::Lap& lap : standing.laps) runs.push_back(jsonOf(lap));
  return {{"name", standing.entrant.name},
          {"strategy", standing.entrant.strategy},
          {"options", standing.entrant.options},
          {"final_ms", jsonOf(standing.finalMs)},
          {"share_of_best", jsonOf(standing.share)},
          {"best_ms_by_trial", jsonOf(standing.byTrial, "trials", true)},
          {"best_ms_by_time", jsonOf(standing.bySeconds, "seconds", false)},
          {"came_within", standing.arrived},
          {"trials_to_within", orNull(standing.trialsToArrive)},
          {"seconds_to_within", orNull(standing.secondsToArrive)},
          {"trials", ifRun(standing.trials)},
          {"seconds", ifRun(standing.searchSeconds)},
          {"choosing_ms", ifRun(standing.choosingMs)},
          {"peak_rss_bytes", ifRun(standing.peakRssBytes)},
          {"search_bytes", ifRun(standing.growthBytes)},
          {"runs", std::move(runs)}};
}

std::string bandText(const std::optional<Band>& ms) {
  if (!ms) return "-";
  return timeText(ms->mean) + (ms->margin ? " ± " + percentText(*ms->margin, ms->mean) : "");
}

std::string secondsText(std::optional<double> seconds) { return seconds ? timeText(*seconds * 1e3) : "-"; }

/// The best time so far at a few shares of the longest run.
std::string curvesText(const Standings& standings, std::vector<jobs::CurvePoint> Standing::* curve, bool byTrial) {
  double end = 0;
  for (const Standing& standing : standings.entrants) {
    if (!(standing.*curve).empty()) end = std::max(end, (standing.*curve).back().at);
  }
  if (end == 0) return "";
  std::set<double> places;
  for (const double share : {0.125, 0.25, 0.5, 1.0}) places.insert(byTrial ? std::ceil(end * share) : end * share);
  std::vector<std::string> headings{"Best so far, after"};
  for (const double at : places)
    headings.push_back(">" + (byTrial ? counted(std::llround(at), "trial") : secondsText(at)));
  Table table(headings);
  for (const Standing& standing : standings.entrants) {
    std::vector<std::string> cells{standing.entrant.name};
    for (const double at : places) {
      const auto next = std::ranges::upper_bound(standing.*curve, at, {}, &jobs::CurvePoint::at);
      cells.push_back(next == (standing.*curve).begin() ? "-" : bandText(std::prev(next)->ms));
    }
    table.add(cells);
  }
  return table.text() + '\n';
}

std::string totalsText(const Standings& standings, double withinPercent) {
  Table results({"Strategy", standings.defaultMs ? ">Whole model" : ">Best", ">Share of best",
                 fmt::format(">Within {}%", withinPercent), ">After trials", ">After"});
  Table costs({"Strategy", ">Trials", ">Search", ">Choosing one", ">Peak memory", ">Search's own"});
  for (const Standing& standing : standings.entrants) {
    if (standing.laps.empty()) continue;
    results.add({standing.entrant.name, bandText(standing.finalMs), fmt::format("{:.3f}", standing.share.value().mean),
                 fmt::format("{} of {}", standing.arrived, standing.laps.size()),
                 standing.trialsToArrive ? fmt::format("{:.0f}", *standing.trialsToArrive) : "-",
                 secondsText(standing.secondsToArrive)});
    costs.add({standing.entrant.name, fmt::format("{:.0f}", standing.trials), secondsText(standing.searchSeconds),
               timeText(standing.choosingMs), bytesText(std::llround(standing.peakRssBytes)),
               bytesText(std::llround(standing.growthBytes))});
  }
  return fmt::format("{}\n{}\n", results.text(), costs.text());
}

void addVerdicts(Report& report, const Standings& standings) {
  const auto nameAt = [&](int position) { return standings.entrants[position].entrant.name; };
  report.json["differences"] = json::array();
  Table table({"Strategy", "Against", ">p", "Faster"});
  for (const auto& [first, second, p, faster] : standings.verdicts) {
    table.add({nameAt(first), nameAt(second), fmt::format("{:.2g}", p), faster ? nameAt(*faster) : "not significant"});
    report.json["differences"].push_back({{"first", nameAt(first)},
                                          {"second", nameAt(second)},
                                          {"p", p},
                                          {"significant", faster.has_value()},
                                          {"faster", faster ? json(nameAt(*faster)) : json()}});
  }
  if (!standings.verdicts.empty()) report.text += table.text() + '\n';
  if (standings.comparison.seeds < standings.fewestSeedsToTell) {
    report.text +=
        fmt::format("No difference can be significant with fewer than {} seeds.\n", standings.fewestSeedsToTell);
  }
}

}  // namespace

Report reportOnComparison(const Arguments& arguments, ComparisonId id) {
  const Project project(arguments.setup.project, Project::Missing::Refuse);
  const Standings standings = jobs::standingsOf(project, id, arguments.withinPercent / 100);
  const ComparisonRecord& race = standings.comparison;
  const ModelRecord model = project.model(race.model);
  Report report{.json = {{"comparison", id},
                         {"seeds", race.seeds},
                         {"budget", race.budget},
                         {"replayed", model.recorded()},
                         {"default_ms", orNull(standings.defaultMs)},
                         {"unfinished", standings.unfinished},
                         {"best_known_ms", orNull(standings.bestKnownMs)},
                         {"within_percent", arguments.withinPercent},
                         {"strategies", json::array()}}};
  describeModel(report, model.name, model.dimensions, model.seeded);
  if (model.recorded()) report.json["weights"] = nullptr;
  for (const Standing& standing : standings.entrants) report.json["strategies"].push_back(jsonOf(standing));
  report.text =
      fmt::format("Comparison {}: {}{}, {}\n\n{}{}{}", id, modelText(model.name, model.seeded),
                  standings.machine ? " on " + describeMachine(report, *standings.machine) : "",
                  counted(race.seeds, "seed"), curvesText(standings, &Standing::byTrial, true),
                  curvesText(standings, &Standing::bySeconds, false), totalsText(standings, arguments.withinPercent));
  addVerdicts(report, standings);
  report.text += fmt::format("The {} is {}.{}\n", model.recorded() ? "optimum" : "best time known",
                             timeText(standings.bestKnownMs),
                             race.seeds > 1 ? " ± is the 95% confidence interval of a mean." : "");
  if (standings.defaultMs)
    report.text += fmt::format("The whole model takes {} under the defaults.\n", timeText(standings.defaultMs));
  if (model.recorded()) report.text += "Trials were replayed, so the seconds are the strategies' own.\n";
  if (standings.unfinished > 0 && standings.latestRun) {
    report.text += fmt::format("It lacks {}. `temper resume {}` continues it.\n", counted(standings.unfinished, "run"),
                               *standings.latestRun);
  }
  return report;
}

Report compare(const Arguments& arguments, const jobs::Control& control) {
  const SearchSettings& search = arguments.search;
  const ComparisonRecord race{.entrants = jobs::entrantsNamed(arguments.strategies, search.options),
                              .firstSeed = search.seed,
                              .seeds = arguments.seeds,
                              .budget = search.budget};
  return reportOnComparison(arguments, jobs::compare(arguments.setup, race, control));
}

Report standings(const Arguments& arguments, const jobs::Control& /*control*/) {
  Report report = reportOnComparison(arguments, arguments.comparison);
  report.notes.clear();
  return report;
}

}  // namespace temper::cli
