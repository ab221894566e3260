#pragma once

#include "core/import/workload.h"
#include "core/tuning/precision_cost.h"
#include "core/tuning/speedup.h"
#include "core/tuning/target.h"
#include "core/tuning/target_name.h"
#include "core/tuning/trial.h"

/// What a project holds, as plain values. Names and origins are a user's text.
namespace temper {

using ModelId = int64_t;
using RunId = int64_t;
using ProfileId = int64_t;
using ComparisonId = int64_t;

constexpr std::string_view kUserKernelSource = "python";

/// A workload at fixed or ranged shapes. Other dimensions, or a changed file, make another record.
struct ModelRecord {
  ModelId id = 0;
  std::string name;
  std::string source;     ///< An absolute path, or a built-in name.
  std::string precision;  ///< Empty for a recorded space, and for designs.
  std::vector<Dimension> dimensions;
  int64_t flops = 0;
  int64_t weightBytes = 0;
  int64_t arenaBytes = 0;
  int fallbackNodes = 0;
  std::string fingerprint;

  bool seeded = false;
  std::optional<std::filesystem::path> data;  ///< The user's inputs that it was last loaded with.
  int64_t cacheBytes = 0;                     ///< Of its KV cache, which is part of the arena.
  bool decoder = false;                       ///< As in Model.
  /// It stands for all the plans of the workload. Its one kernel has a plan as its schedule.
  bool planSpace = false;
  bool planned = false;  ///< It has another plan than the default one.
  bool chosen = false;   ///< Its plan is the one that commands use, on some target.

  /// If it stands for the designs of an NPU, those and the workloads that they run, as JSON. Its one kernel has a
  /// design as its schedule.
  std::string exploration;

  Variant variant;

  /// What loads this model again.
  Workload workload() const;
  /// It is a recorded space, whose times are replayed and not measured.
  bool recorded() const { return !hasCode() && !designSpace() && !userKernel(); }
  /// It is a kernel that the user's own function builds and times.
  bool userKernel() const { return !hasCode() && !designSpace() && source == kUserKernelSource; }
  bool designSpace() const { return !exploration.empty(); }
  /// Unlike those three, it has a graph and kernels that can run.
  bool hasCode() const { return !precision.empty(); }
};

/// Equal for models whose runs can stand for each other, whatever their weights.
std::string fingerprintOf(const Model& model);
/// That of the record which stands for all its plans.
std::string planSpaceFingerprintOf(const Model& model);

struct KernelRecord {
  std::string name;
  std::optional<Family> family;  ///< Nothing for a recorded space.
  int count = 0;
  int64_t flops = 0;  ///< Of one call, as are all figures here and in KernelResult.
  int64_t bytes = 0;
  std::string text;  ///< Canonical.
};

struct StepRecord {
  int kernel = 0;  ///< An index into the model's kernels.
  std::string origin;
};

/// Where code ran.
struct Machine {
  TargetName target;
  Device device;
  int generatorVersion = 0;
};

/// A run whose process has died is Stopped.
enum class RunStatus : uint8_t { Running, Stopped, Done, Failed };

/// "running", "stopped", "done" or "failed".
std::string_view nameOf(RunStatus status);

/// The whole model's time after one more kind of change.
struct GainStep {
  enum class Kind : uint8_t { Given, Fusion, Precision, Schedules };

  Kind kind = Kind::Given;  ///< As given, a model is in its own precision, with the default plan and schedules.
  double ms = 0;
};

constexpr std::array<std::string_view, 4> kGainStepNames{"given", "fusion", "precision", "schedules"};

inline std::string_view nameOf(GainStep::Kind kind) { return kGainStepNames.at(static_cast<size_t>(kind)); }

/// What the whole model showed after a search.
struct Confirmation {
  std::optional<double> defaultMs;  ///< Nothing if some kernel's default schedule does not work.
  double tunedMs = 0;
  bool verified = false;                       ///< The tuned model's outputs match the default's.
  std::optional<PrecisionCost> precisionCost;  ///< Of a converted model.
  std::optional<Interval> tunedInterval;       ///< Against the default's time, with which it took turns.
  bool disturbed = false;                      ///< Other work on the machine has inflated these times, or the search's.
  std::vector<GainStep> steps;                 ///< From the model as given to `tunedMs`, where that is known.
};

/// How the search of a run went, without the finalists and the confirmation.
struct SearchRecord {
  StopReason stopReason = StopReason::Trials;
  int64_t peakRssBytes = 0;  ///< Temper's peak plus its worker's.
  int64_t growthBytes = 0;   ///< How far Temper's own memory rose: the strategies, their models and the trials.
};

/// A run's place in a comparison.
struct ComparisonSlot {
  ComparisonId comparison = 0;
  int config = 0;
};

struct RunRecord {
  RunId id = 0;
  ModelId model = 0;
  Machine machine;
  SearchSettings settings;
  RunStatus status = RunStatus::Running;
  std::string message;  ///< Why it failed, or why it is done without a confirmation.
  std::string started;  ///< ISO 8601, in UTC.
  int64_t trials = 0;
  int64_t failed = 0;
  double seconds = 0;                  ///< Of work, over all its sessions.
  int64_t peakRssBytes = 0;            ///< Temper's peak plus its worker's.
  std::optional<SearchRecord> search;  ///< Once it has ended.
  std::optional<Confirmation> confirmation;
  std::optional<ComparisonSlot> comparisonSlot;
  std::string name;  ///< The user's, as is the note. Both may be empty.
  std::string note;
  int tunedKernels = 0;                       ///< Those whose result is not their default schedule.
  std::optional<std::filesystem::path> data;  ///< The user's inputs.
  bool seeded = false;  ///< The weights that it last worked with were. Its model may have got real ones since.
  std::optional<RunId> scheduleRun;  ///< Of a search of plans, the run that then tuned the chosen plan's kernels.
};

/// The plan that a model runs with, at any size.
struct ChosenPlan {
  ModelId model = 0;         ///< One that was loaded with that plan.
  std::optional<RunId> run;  ///< The search that found it, unless that has been deleted,
  int trial = 0;             ///< and its number there.
  bool byUser = false;       ///< Then that search does not replace it.

  bool operator==(const ChosenPlan&) const = default;
};

/// A strategy with its options, in a comparison.
struct StrategyConfig {
  std::string name;  ///< Such as "evolutionary:preset=ansor".
  std::string strategy;
  std::map<std::string, std::string> options;
};

/// One run for each strategy config and seed, all on one budget.
struct ComparisonRecord {
  ComparisonId id = 0;
  ModelId model = 0;
  TargetName target;
  int threads = 0;
  std::vector<StrategyConfig> configs;
  uint64_t firstSeed = 0;
  int seeds = 1;
  Budget budget;
  std::optional<double> optimumMs;  ///< Of a recorded space.
};

/// How one kernel stands in a run: its best trial so far, and the final choice once the run is done.
struct KernelResult {
  KernelRecord kernel;
  int64_t trials = 0;
  int64_t failed = 0;
  std::optional<double> defaultMs;
  std::optional<double> bestMs;
  Schedule defaults;  ///< Empty for a Fallback.
  Schedule schedule;
  std::vector<Hint> hints;
  std::string note;  ///< Why the choice is not the fastest trial, if it is not.
  std::optional<Interval> defaultInterval;
  std::optional<Interval> bestInterval;  ///< Against the default's time, with which it took turns.

  bool isDefault() const { return schedule == defaults; }
};

struct ReferenceTimes {
  std::optional<double> libraryMs;  ///< On the scale of the trials' times.
  std::optional<double> rooflineMs;
  std::optional<Interval> libraryInterval;  ///< Like the best's.
};

/// What a run's times are compared with.
struct References {
  std::string library;  ///< Such as "oneDNN 2.6.3". Empty if the target has none.
  std::optional<Roofline> roofline;
  std::vector<ReferenceTimes> kernels;  ///< For one call of each.
};

/// The sums over all calls. A kernel that the library lacks counts there with its best time, and a Fallback not at all.
ReferenceTimes wholeModelTimes(const References& references, std::span<const KernelResult> results);

struct MemorySample {
  int64_t id = 0;      ///< Given by the project. It rises with time.
  double seconds = 0;  ///< On the run's clock.
  int64_t temperBytes = 0;
  int64_t workerBytes = 0;
  int64_t deviceBytes = 0;  ///< On a device with memory of its own.
};

/// Which schedules a whole model runs with.
enum class ScheduleSet : uint8_t {
  Best,  ///< The project's pinned or best one for the device, and the default for a kernel that has none.
  Default,
  VendorLike,  ///< For NPUs.
};

constexpr std::array<std::string_view, 3> kScheduleSetNames{"best", "default", "vendor-like"};

inline std::string_view nameOf(ScheduleSet set) { return kScheduleSetNames.at(static_cast<size_t>(set)); }

/// The latency of a ranged model at some sizes, as a point of a curve.
struct SizeTiming {
  std::string curve;           ///< The dimension that changes along it, or for a generator "prefill" or "decode".
  int64_t size = 0;            ///< That dimension's value, or the tokens in the cache.
  std::vector<int64_t> sizes;  ///< Of every ranged dimension.
  int64_t tokens = 0;          ///< That a generator takes in this time.
  double ms = 0;

  std::optional<double> tokensPerSecond() const {
    return tokens > 0 && ms > 0 ? std::optional(1e3 * static_cast<double>(tokens) / ms) : std::nullopt;
  }
};

/// Of a generator's "prefill" or "decode", over all the lengths of its cache that were timed.
std::optional<double> tokensPerSecondOf(std::span<const SizeTiming> timings, std::string_view phase);

/// Measured forward passes of a whole model. One of a ranged model goes through each entry at its largest sizes.
struct ProfileRecord {
  ProfileId id = 0;
  ModelId model = 0;
  std::optional<RunId> run;  ///< The run that it concluded, if any.
  Machine machine;
  ScheduleSet schedules = ScheduleSet::Default;
  std::string created;   ///< ISO 8601, in UTC.
  double latencyMs = 0;  ///< The median of the samples.
  std::vector<double> samplesMs;
  int64_t peakBytes = 0;             ///< Weights, activations and workspace.
  std::vector<double> kernelsMs;     ///< For each kernel, the median time of all its calls in one pass.
  Trace trace;                       ///< Of the median pass. Its steps index Project::steps.
  std::optional<Roofline> roofline;  ///< Of one that is no run's. A run has its own.
  std::vector<SizeTiming> sizes;
  std::vector<Schedule> kernelSchedules;  ///< They come with the trace. A run's profile has those of its results.
  bool disturbed = false;  ///< Likewise: other work kept the cores busy. A run's confirmation says so for its profile.
};

/// A schedule that a run confirmed on a whole model.
struct BestSchedule {
  Schedule schedule;
  double ms = 0;
  int generatorVersion = 0;
};

/// A best or a pinned schedule, as it goes from one project to another.
struct StoredSchedule {
  std::string kernelName;  ///< Empty if no model of the project has the kernel.
  std::string kernelText;
  Family family = Family::Map;
  Device device;
  BestSchedule best;
  bool pinned = false;
};

/// What a project made of another's schedules.
struct ImportCounts {
  int64_t taken = 0;
  int64_t same = 0;      ///< It had them already.
  int64_t declined = 0;  ///< It had others of its own.
  int64_t illegal = 0;   ///< Their kernels cannot run with them.
};

/// A best schedule, with what it is best for.
struct KnownSchedule {
  std::string kernelName;
  std::string kernelText;
  Device device;  ///< Without its limits.
  Schedule schedule;
};

}  // namespace temper
