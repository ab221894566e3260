#pragma once

#include <filesystem>
#include <functional>
#include <stop_token>

#include "core/project/project.h"

/// The use cases that the command line and the window share. Each blocks, opens its own connection to the project, and
/// may run on any thread. Each throws InputError or RunError, or Interrupted soon after it is asked to stop.
namespace temper::jobs {

struct UserKernel;

constexpr int kMostThreads = 1024;

/// In place of a model's id, for no plan's options.
constexpr ModelId kDefaultPlan = 0;
/// Likewise, for the plan that a vendor's compiler might choose.
constexpr ModelId kVendorPlan = -1;

/// What to work on, and where.
struct Setup {
  Workload workload;
  std::string precision;  ///< Empty for the model's own.
  TargetName target;
  int threads = 0;  ///< 0 for every core.
  int cores = 0;    ///< Of an NPU. 0 for as many as its description says.
  std::filesystem::path project = defaultProjectPath();
  /// Shell commands that start a worker. If there are none, it is the `temper` beside this program, or on the PATH.
  std::vector<std::string> workers;
  /// A trial counts as hung after this long, plus an allowance for the kernel's size.
  double timeoutSeconds = 10;

  /// The stored model whose plan this is to have. Without it, that is the one that the project has chosen.
  std::optional<ModelId> planOf;
  bool searchesFusion = false;  ///< A search is then of plans and not of schedules, as it is in a mixed precision.
  Goal goal;                    ///< Of such a search.
  bool reportsPrecisionCost = true;
  std::shared_ptr<const UserKernel> userKernel;  ///< What is searched in place of the workload.

  bool searchesPlans() const { return searchesFusion || (precision == kMixedPrecision && !planOf); }
  /// What the target is asked for as a Device's threads.
  int width() const;
};

/// With the plan that goes with these schedules: only the best ones have what a search chose. A mixed precision keeps
/// its plan, since it is nothing else.
Setup withPlanFor(ScheduleSet schedules, Setup setup);

enum class Phase : uint8_t {
  Loading,
  Searching,
  Remeasuring,  ///< The finalists.
  Confirming,   ///< On the whole model.
  Running,      ///< For outputs or a profile.
  Testing,
  Exporting,
  Writing,     ///< Text, to measure a loss on.
  Analysing,   ///< The layers, before a search of plans.
  Scheduling,  ///< The kernels of the chosen plan.
};

/// Whatever it tells of is already in the project.
struct Progress {
  Phase phase = Phase::Loading;
  std::optional<double> fraction;  ///< Of this phase.
  std::optional<double> secondsLeft;
  std::optional<RunId> run;
  int64_t trials = 0;
  int64_t failed = 0;
  std::optional<double> modelMs;  ///< As in Trial.
  int runNumber = 0;              ///< In a comparison or a study, the number of this run, from 1,
  int runCount = 0;               ///< and how many it has.
};

struct Control {
  std::stop_token stop;
  /// Called on the job's thread, when trials have been stored and at every change of phase.
  std::function<void(const Progress&)> report = [](const Progress&) {};
  /// Likewise, with what the user should know of how a file was read.
  std::function<void(const std::string&)> note = [](const std::string&) {};
};

/// Loads the workload in its precision and its plan, with that sample of its data or else the first. It reads the
/// project if there is one, and makes none. Throws InputError if the sample has a token id or another index that is out
/// of range.
Model load(const Setup& setup, const std::optional<std::filesystem::path>& sample = {});
/// Likewise, but runs no pass.
Model importFor(const Setup& setup, const std::optional<std::filesystem::path>& sample = {});

/// Throws InputError unless the model has the weights of this digest, on which a plan's loss was measured.
void requireWeights(const Workload& workload, const Model& model, const std::string& digest);

/// Loads the workload and adds it to the project, so that its kernels can be shown before any run.
ModelId open(const Setup& setup, const Control& control);

}  // namespace temper::jobs
