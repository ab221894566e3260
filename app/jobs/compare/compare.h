#pragma once

#include "app/jobs/job.h"

namespace temper::jobs {

constexpr int kMostSeeds = 1000;
constexpr size_t kMostStrategyConfigs = 32;

/// Reads a name such as "codsa" or "evolutionary:preset=ansor:batch=16". Throws InputError.
StrategyConfig strategyConfigNamed(const std::string& name);
/// With the options in such a name moved among the settings' own, which win.
SearchSettings withStrategyRead(SearchSettings settings);

/// Each of the `common` options goes to the strategy configs whose strategy has it and that do not set it themselves.
std::vector<StrategyConfig> strategyConfigsNamed(std::span<const std::string> names,
                                                 const std::map<std::string, std::string>& common);

/// Makes one run for each strategy config and seed, none of which reuses earlier work. The strategy configs take turns,
/// and each seed starts with another, so that a slow spell of the machine does not fall on one. It takes the strategy
/// configs, the seeds and the budget from `comparison`.
ComparisonId compare(const Setup& setup, ComparisonRecord comparison, const Control& control);

/// Finishes the runs of a comparison that stopped, and makes those that it lacks.
void resumeComparison(const Setup& setup, ComparisonId id, const Control& control);

}  // namespace temper::jobs
