#pragma once

#include <set>
#include "app/gui/models/timeline_tracks.h"
#include "app/jobs/findings/findings.h"
#include "app/jobs/findings/layer_times.h"
#include "core/project/project.h"

namespace temper::gui {

/// What the window shows of a project: a model, or something that was done with one.
struct Focus {
  enum class Kind : uint8_t { Model, Run, Profile, Comparison };

  Kind kind = Kind::Model;
  int64_t id = 0;

  static Focus onModel(ModelId model) { return {Kind::Model, model}; }
  static Focus onRun(RunId run) { return {Kind::Run, run}; }
  static Focus onProfile(ProfileId profile) { return {Kind::Profile, profile}; }
  static Focus onComparison(ComparisonId comparison) { return {Kind::Comparison, comparison}; }
  bool operator==(const Focus&) const = default;
};

/// Each list is oldest first.
struct Catalog {
  std::vector<ModelRecord> models;
  std::vector<RunRecord> runs;
  std::vector<ProfileRecord> profiles;  ///< Without their traces.
  std::vector<ComparisonRecord> comparisons;
  std::vector<StudyRecord> studies;

  /// Nothing if the project does not have the focus.
  std::optional<ModelId> modelOf(const Focus& focus) const;
  /// The newest of a model, or of one of its runs. Null if there is none.
  const ProfileRecord* profileOf(ModelId model, std::optional<RunId> run) const;
};

/// Null if no record has this id.
template <typename Record>
const Record* withId(const std::vector<Record>& records, int64_t id) {
  const auto found = std::ranges::find(records, id, &Record::id);
  return found == records.end() ? nullptr : &*found;
}

/// A model's graph, its steps and their live memory.
struct ModelTopology {
  Structure structure;
  std::vector<StepRecord> steps;
  std::vector<int64_t> liveBytes;  ///< In each step.
};

/// A stored profile, ready to draw. Its events are in `tracks`, and not in the record.
struct Profile {
  ProfileRecord record;
  TimelineTracks tracks;
  Levels liveBytes;
  jobs::LayerTime layers;
  jobs::LayerTime foldedLayers;
};

/// What each knob does, by its kernel's family and its name.
using KnobHelp = std::map<std::pair<Family, std::string>, std::string>;

/// A run to measure the others against, or one of its trials.
struct BaselineChoice {
  RunId run = 0;
  std::optional<int64_t> trial;

  bool operator==(const BaselineChoice&) const = default;
};

struct Baseline {
  RunRecord run;
  std::vector<KernelResult> kernels;  ///< With the trial in place of its kernel's best.
  std::optional<Trial> trial;
};

/// What a kernel's figures are set against.
struct ReferenceFigures {
  std::optional<double> ms;
  Schedule schedule;
  std::optional<double> passMs;  ///< Of all its calls inside the model. Only a baseline has this.
};

/// Among another run's kernels, the same one, or else one of its name, as in another precision.
std::optional<size_t> counterpartOf(const KernelRecord& kernel, std::span<const KernelResult> others);

/// A project's list of contents, and all that it holds about the focus.
struct Snapshot {
  Catalog catalog;
  std::optional<Focus> focus;
  std::optional<ModelRecord> model;
  std::shared_ptr<const ModelTopology> topology;  ///< There is one with every model.
  std::optional<RunRecord> run;
  std::vector<KernelResult> kernels;  ///< Without a run, they have no times or schedules.
  std::optional<References> references;
  std::vector<Trial> trials;
  std::vector<MemorySample> memory;
  std::shared_ptr<const Profile> profile;
  std::shared_ptr<const std::vector<jobs::Finding>> findings;  ///< With every profile.
  std::shared_ptr<const KnobHelp> knobHelp;                    ///< Of a run on a target.
  std::optional<Baseline> baseline;
  std::shared_ptr<const PlanAnalysis> analysis;  ///< Of a search of plans, once it has one.
  std::optional<int> chosenTrial;                ///< The one that the model runs with.
  std::optional<double> roomToRoofline;
  std::set<std::string> pinned;  ///< The names of the kernels that have a pin on the device of the run or the profile.
  bool partial = false;          ///< The project has more trials than these.

  /// In the user's language. Empty if the knob has none.
  QString helpOn(const KernelRecord& kernel, const std::string& knob) const;
  /// The baseline's best, or the kernel's default if there is no baseline.
  ReferenceFigures referenceOf(int kernel) const;
  /// Whether the baseline is of the same workload, if in another precision or on another target.
  bool baselineFits() const;
  /// The same for the whole model: as it was confirmed, or with `summed` as the sum of its kernels.
  std::optional<double> referenceMs(bool summed) const;
  /// Over that reference. Nothing where the default is set against itself.
  std::optional<Speedup> kernelSpeedup(int kernel) const;
  std::optional<Speedup> modelSpeedup(bool summed) const;
  /// The baseline's profile. Null if it has none, or does not fit.
  const ProfileRecord* baselinePass() const;
  /// The layer that a box of the graph stands for, if the run has measured its sensitivity.
  const PlanKnob* layerOf(const Box& box) const;
  /// Each kernel's share of the time: as profiled, or else as searched, or else of the arithmetic.
  std::vector<double> shares() const;
};

}  // namespace temper::gui
