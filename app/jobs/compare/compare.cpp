#include "app/jobs/compare/compare.h"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "app/jobs/tuning/search_problem.h"
#include "app/jobs/tuning/tune.h"
#include "backends/targets.h"
#include "search/strategy.h"

namespace temper::jobs {
namespace {

/// Takes a comparison's runs to their end, and tells `outer` which of them is under way.
class ComparisonRunner {
public:
  explicit ComparisonRunner(const Control& outer) : control_(outer) {
    control_.report = [this, &outer](Progress progress) {
      progress.runNumber = runNumber_;
      progress.runCount = runCount_;
      outer.report(progress);
    };
  }

  const Control& control() const { return control_; }

  void finish(Project& project, const ComparisonRecord& comparison, SearchProblem& problem) {
    std::map<std::pair<int, uint64_t>, RunRecord> begun;
    for (const RunRecord& run : project.runs()) {
      if (run.comparisonSlot && run.comparisonSlot->comparison == comparison.id)
        begun[{run.comparisonSlot->config, run.settings.seed}] = run;
    }
    const int configs = static_cast<int>(comparison.configs.size());
    runCount_ = configs * comparison.seeds;
    for (runNumber_ = 1; runNumber_ <= runCount_; ++runNumber_) {
      const int round = (runNumber_ - 1) / configs;
      const int position = (runNumber_ - 1 + round) % configs;
      const uint64_t seed = comparison.firstSeed + round;
      const StrategyConfig& config = comparison.configs[position];
      const auto run = begun.find({position, seed});
      if (run == begun.end()) {
        problem.start(project, {config.strategy, config.options, seed, comparison.budget, false},
                      ComparisonSlot{comparison.id, position});
      } else if (run->second.status != RunStatus::Done) {
        problem.resume(project, run->second, run->second.settings.budget);
      }
    }
  }

private:
  Control control_;
  int runNumber_ = 0;
  int runCount_ = 0;
};

}  // namespace

StrategyConfig strategyConfigNamed(const std::string& name) {
  StrategyConfig config{.name = boost::trim_copy(name)};
  std::vector<std::string> parts;
  boost::split(parts, config.name, boost::is_any_of(":"));
  config.strategy = parts.front();
  for (const std::string& part : std::span(parts).subspan(1)) {
    const size_t sign = part.find('=');
    if (sign == std::string::npos) throw InputError("{}: an option is NAME=VALUE, not \"{}\"", config.name, part);
    config.options[part.substr(0, sign)] = part.substr(sign + 1);
  }
  return config;
}

SearchSettings withStrategyRead(SearchSettings settings) {
  StrategyConfig named = strategyConfigNamed(settings.strategy);
  settings.strategy = named.strategy;
  settings.options.merge(named.options);
  return settings;
}

std::vector<StrategyConfig> strategyConfigsNamed(std::span<const std::string> names,
                                                 const std::map<std::string, std::string>& common) {
  std::vector<StrategyConfig> configs;
  OptionTexts unused = common;
  for (const std::string& name : names) {
    StrategyConfig config = strategyConfigNamed(name);
    if (std::ranges::count(configs, config.name, &StrategyConfig::name) > 0)
      throw InputError("{} is named twice", name);
    for (const Option& option : strategyNamed(config.strategy).options) {
      if (common.contains(option.name)) config.options.try_emplace(option.name, common.at(option.name));
      unused.erase(option.name);
    }
    configs.push_back(std::move(config));
  }
  if (!unused.empty()) throw InputError("none of these strategies has the option \"{}\"", unused.begin()->first);
  return configs;
}

ComparisonId compare(const Setup& setup, ComparisonRecord comparison, const Control& control) {
  if (comparison.configs.empty() || comparison.configs.size() > kMostStrategyConfigs || comparison.seeds < 1 ||
      comparison.seeds > kMostSeeds) {
    throw InputError("a comparison has from 1 to {} strategies and from 1 to {} seeds", kMostStrategyConfigs,
                     kMostSeeds);
  }
  for (StrategyConfig& config : comparison.configs) {
    config.options =
        completed({.strategy = config.strategy, .options = config.options, .budget = comparison.budget}).options;
  }
  control.report({});
  ComparisonRunner runner(control);
  const std::unique_ptr<SearchProblem> problem = problemFor(setup, runner.control());
  Project project(setup.project);
  comparison.model = problem->addTo(project);
  comparison.target = lastingName(setup.target);
  comparison.threads = setup.width();
  comparison.optimumMs = problem->optimumMs();
  comparison.id = project.addComparison(comparison);
  runner.finish(project, comparison, *problem);
  return comparison.id;
}

void resumeComparison(const Setup& setup, ComparisonId id, const Control& control) {
  Project project(setup.project, Project::Missing::Refuse);
  const ComparisonRecord comparison = project.comparison(id);
  control.report({});
  ComparisonRunner runner(control);
  runner.finish(
      project, comparison,
      *problemFor(setup, project.model(comparison.model), comparison.target, comparison.threads, runner.control()));
}

}  // namespace temper::jobs
