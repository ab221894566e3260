#pragma once

#include <nlohmann/json.hpp>

#include "app/cli/arguments.h"

/// Each command does its work through a job, and says what came of it.
namespace temper::cli {

/// A result, for scripts and for people.
struct Report {
  nlohmann::json json;
  std::string text;
  std::vector<std::string> notes;  ///< For standard error.
  bool failed = false;
};

Report inspect(const Arguments& arguments, const jobs::Control& control);
Report run(const Arguments& arguments, const jobs::Control& control);
Report profile(const Arguments& arguments, const jobs::Control& control);

Report explain(const Arguments& arguments, const jobs::Control& control);
Report pin(const Arguments& arguments, const jobs::Control& control);

Report simulate(const Arguments& arguments, const jobs::Control& control);

Report tune(const Arguments& arguments, const jobs::Control& control);
Report resume(const Arguments& arguments, const jobs::Control& control);
Report show(const Arguments& arguments, const jobs::Control& control);
Report runs(const Arguments& arguments, const jobs::Control& control);

Report compare(const Arguments& arguments, const jobs::Control& control);
Report standings(const Arguments& arguments, const jobs::Control& control);
Report reportOnComparison(const Arguments& arguments, ComparisonId id);

Report study(const Arguments& arguments, const jobs::Control& control);

Report exportCode(const Arguments& arguments, const jobs::Control& control);
Report rerun(const Arguments& arguments, const jobs::Control& control);
Report exportSchedules(const Arguments& arguments, const jobs::Control& control);
Report importSchedules(const Arguments& arguments, const jobs::Control& control);
Report exportTrials(const Arguments& arguments, const jobs::Control& control);

Report targets(const Arguments& arguments, const jobs::Control& control);
Report selfTest(const Arguments& arguments, const jobs::Control& control);

/// Adds the model's name, dimensions and kind of weights to the JSON, and a note on the dimensions that were assumed.
void describeModel(Report& report, const std::string& name, std::span<const Dimension> dimensions, bool seeded);
/// The model's name for the first line of a report, which says if its weights are seeded.
std::string modelText(const std::string& name, bool seeded);
/// Adds how many nodes fall back to the JSON, and a note if any do.
void noteFallbacks(Report& report, int nodes, bool simulated);
/// Adds how many kernels have a tuned schedule and how many a pinned one to the JSON, and gives that as text.
std::string describeSchedules(Report& report, int tuned, int pinned, int64_t kernels);
/// Null for 0, where threads are not a choice.
nlohmann::json threadsJson(int threads);
std::string threadsText(int threads);
/// Adds the target and the device to the JSON, and gives them as text.
std::string describeMachine(Report& report, const Machine& machine);

}  // namespace temper::cli
