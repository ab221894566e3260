#include "app/jobs/compare.h"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "app/jobs/ground.h"
#include "app/jobs/tune.h"
#include "backends/targets.h"
#include "search/strategy.h"

namespace temper::jobs {
namespace {

/// Takes a comparison's runs to their end, and tells `outer` which of them is under way.
class Marshal {
public:
  explicit Marshal(const Control& outer) : control_(outer) {
    control_.report = [this, &outer](Progress progress) {
      progress.heat = heat_;
      progress.heats = heats_;
      outer.report(progress);
    };
  }

  const Control& control() const { return control_; }

  void finish(Project& project, const ComparisonRecord& race, Ground& ground) {
    std::map<std::pair<int, uint64_t>, RunRecord> begun;
    for (const RunRecord& run : project.runs()) {
      if (run.heat && run.heat->comparison == race.id) begun[{run.heat->entrant, run.settings.seed}] = run;
    }
    const int entrants = static_cast<int>(race.entrants.size());
    heats_ = entrants * race.seeds;
    for (heat_ = 1; heat_ <= heats_; ++heat_) {
      const int round = (heat_ - 1) / entrants;
      const int position = (heat_ - 1 + round) % entrants;
      const uint64_t seed = race.firstSeed + round;
      const Entrant& entrant = race.entrants[position];
      const auto run = begun.find({position, seed});
      if (run == begun.end()) {
        ground.start(project, {entrant.strategy, entrant.options, seed, race.budget, false}, Heat{race.id, position});
      } else if (run->second.status != RunStatus::Done) {
        ground.resume(project, run->second, run->second.settings.budget);
      }
    }
  }

private:
  Control control_;
  int heat_ = 0;
  int heats_ = 0;
};

}  // namespace

Entrant entrantNamed(const std::string& name) {
  Entrant entrant{.name = boost::trim_copy(name)};
  std::vector<std::string> parts;
  boost::split(parts, entrant.name, boost::is_any_of(":"));
  entrant.strategy = parts.front();
  for (const std::string& part : std::span(parts).subspan(1)) {
    const size_t sign = part.find('=');
    if (sign == std::string::npos) throw InputError("{}: an option is NAME=VALUE, not \"{}\"", entrant.name, part);
    entrant.options[part.substr(0, sign)] = part.substr(sign + 1);
  }
  return entrant;
}

SearchSettings withStrategyRead(SearchSettings settings) {
  Entrant named = entrantNamed(settings.strategy);
  settings.strategy = named.strategy;
  settings.options.merge(named.options);
  return settings;
}

std::vector<Entrant> entrantsNamed(std::span<const std::string> names,
                                   const std::map<std::string, std::string>& common) {
  std::vector<Entrant> entrants;
  OptionTexts unused = common;
  for (const std::string& name : names) {
    Entrant entrant = entrantNamed(name);
    if (std::ranges::count(entrants, entrant.name, &Entrant::name) > 0) throw InputError("{} is named twice", name);
    for (const Option& option : strategyNamed(entrant.strategy).options) {
      if (common.contains(option.name)) entrant.options.try_emplace(option.name, common.at(option.name));
      unused.erase(option.name);
    }
    entrants.push_back(std::move(entrant));
  }
  if (!unused.empty()) throw InputError("none of these strategies has the option \"{}\"", unused.begin()->first);
  return entrants;
}

ComparisonId compare(const Setup& setup, ComparisonRecord race, const Control& control) {
  if (race.entrants.empty() || race.entrants.size() > kMostEntrants || race.seeds < 1 || race.seeds > kMostSeeds) {
    throw InputError("a comparison has from 1 to {} strategies and from 1 to {} seeds", kMostEntrants, kMostSeeds);
  }
  for (Entrant& entrant : race.entrants) {
    entrant.options =
        completed({.strategy = entrant.strategy, .options = entrant.options, .budget = race.budget}).options;
  }
  control.report({});
  Marshal marshal(control);
  const std::unique_ptr<Ground> ground = groundFor(setup, marshal.control());
  Project project(setup.project);
  race.model = ground->addTo(project);
  race.target = lastingName(setup.target);
  race.threads = setup.width();
  race.optimumMs = ground->optimumMs();
  race.id = project.addComparison(race);
  marshal.finish(project, race, *ground);
  return race.id;
}

void resumeComparison(const Setup& setup, ComparisonId comparison, const Control& control) {
  Project project(setup.project, Project::Missing::Refuse);
  const ComparisonRecord race = project.comparison(comparison);
  control.report({});
  Marshal marshal(control);
  marshal.finish(project, race,
                 *groundFor(setup, project.model(race.model), race.target, race.threads, marshal.control()));
}

}  // namespace temper::jobs
