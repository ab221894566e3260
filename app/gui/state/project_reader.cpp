#include "app/gui/state/project_reader.h"

#include <algorithm>

#include "backends/targets.h"
#include "core/kernel/text.h"

namespace temper::gui {
namespace {

// A run whose process dies becomes stopped without any write, so the revision alone would never show it.
constexpr std::chrono::seconds kRecheckRunningAfter{1};
// More at once would keep a writer waiting, and then the GUI thread busy.
constexpr int64_t kTrialsAtOnce = 10'000;

/// It makes the space of only so many kernels as it takes to meet every knob.
KnobHelp knobHelpOf(const Machine& machine, std::span<const KernelResult> results) try {
  KnobHelp help;
  const std::unique_ptr<Target> target = makeTarget(machine.target);
  for (const KernelResult& result : results) {
    const std::optional<Kernel> kernel = kernelOfText(result.kernel.text);
    const auto isKnown = [&](const auto& knob) { return help.contains({kernel->family, knob.first}); };
    if (!kernel || std::ranges::all_of(result.defaults, isKnown)) continue;
    for (const Knob& knob : target->space(*kernel, machine.device).knobs)
      help.try_emplace({kernel->family, knob.name}, knob.help);
  }
  return help;
} catch (const InputError&) {
  return {};  // The NPU's file is gone, or this build lacks the target.
} catch (const std::out_of_range&) {
  return {};  // The stored device lacks a limit.
}

}  // namespace

ProjectReader::ProjectReader(std::filesystem::path path, std::optional<Focus> focus)
    : path_(std::move(path)), focus_(focus) {}

std::optional<Snapshot> ProjectReader::read(const std::optional<BaselineChoice>& baseline) {
  if (!project_) project_.emplace(path_, Project::Missing::Refuse);
  const int64_t revision = project_->revision();
  const auto now = std::chrono::steady_clock::now();
  if (revision == revision_ && baseline == baseline_ && !(recheckAt_ && now >= *recheckAt_)) return std::nullopt;
  baseline_ = baseline;

  // Each comes before what it refers to, so that this is listed even if both are added in between.
  Snapshot snapshot;
  Catalog& catalog = snapshot.catalog;
  catalog.studies = project_->studies();
  catalog.profiles = project_->profiles();
  catalog.runs = project_->runs();
  catalog.comparisons = project_->comparisons();
  catalog.models = project_->models();
  settle(catalog);
  if ((snapshot.focus = focus_)) {
    const ModelId model = catalog.modelOf(*focus_).value();
    snapshot.model = project_->model(model);
    if (!delivered_.topology || (delivered_.topology->structure.fused.empty() && snapshot.model->hasCode())) {
      ModelTopology topology{project_->structure(model).value_or(Structure()), project_->steps(model)};
      topology.liveBytes = liveBytesOf(topology.structure, topology.steps.size());
      delivered_.topology = std::make_shared<ModelTopology>(std::move(topology));
    }
    snapshot.topology = delivered_.topology;
    if (focus_->kind == Focus::Kind::Run) {
      readRun(snapshot);
    } else {
      for (KernelRecord& kernel : project_->kernels(model)) snapshot.kernels.push_back({.kernel = std::move(kernel)});
    }
    readProfile(snapshot);
    readPins(snapshot);
    readFindings(snapshot);
    model_ = model;
  }
  if (const RunRecord* run = baseline ? withId(catalog.runs, baseline->run) : nullptr) {
    snapshot.baseline = readBaseline(*run);
  }

  revision_ = revision;
  recheckAt_.reset();
  if (std::ranges::count(catalog.runs, RunStatus::Running, &RunRecord::status) > 0) {
    recheckAt_ = now + kRecheckRunningAfter;
  }
  if (snapshot.partial) recheckAt_ = now;
  if (!snapshot.trials.empty()) delivered_.lastTrial = snapshot.trials.back().id;
  if (!snapshot.memory.empty()) delivered_.lastSample = snapshot.memory.back().id;
  return snapshot;
}

void ProjectReader::settle(const Catalog& catalog) {
  // Another program stores a model a moment before its run, so a model that nobody chose is only a stop on the way.
  if (focus_ && catalog.modelOf(*focus_) && (chosen_ || focus_->kind != Focus::Kind::Model)) return;
  // What is deleted leaves the focus within its model.
  chosen_ = focus_ && !catalog.modelOf(*focus_) && withId(catalog.models, model_);
  std::optional<Focus> newest;
  if (!catalog.models.empty()) newest = Focus::onModel(chosen_ ? model_ : catalog.models.back().id);
  for (const RunRecord& run : catalog.runs) {
    if (!chosen_ || run.model == model_) newest = Focus::onRun(run.id);
  }
  if (std::exchange(focus_, newest) != newest) delivered_ = {};
}

void ProjectReader::readRun(Snapshot& snapshot) {
  const RunId run = focus_->id;
  snapshot.run = *withId(snapshot.catalog.runs, run);
  snapshot.trials = project_->trials(run, delivered_.lastTrial, kTrialsAtOnce);
  snapshot.partial = std::ssize(snapshot.trials) == kTrialsAtOnce;
  snapshot.kernels = project_->results(run);
  snapshot.references = project_->references(run);
  snapshot.memory = project_->memorySamples(run, delivered_.lastSample);
  if (snapshot.run->confirmation) snapshot.roomToRoofline = project_->roomToRoofline(*snapshot.run);
  if (!delivered_.knobHelp && snapshot.model->hasCode() && !snapshot.model->planSpace)
    delivered_.knobHelp = std::make_shared<KnobHelp>(knobHelpOf(snapshot.run->machine, snapshot.kernels));
  snapshot.knobHelp = delivered_.knobHelp;
  if (!snapshot.model->planSpace) return;
  if (const auto analysis = delivered_.analysis ? std::nullopt : project_->analysis(run)) {
    delivered_.analysis = std::make_shared<PlanAnalysis>(*analysis);
    snapshot.run = project_->run(run);  // Its goal was settled just before.
  }
  snapshot.analysis = delivered_.analysis;
  snapshot.chosenTrial = project_->chosenTrial(run);
}

void ProjectReader::readProfile(Snapshot& snapshot) {
  const ProfileRecord* wanted =
      focus_->kind == Focus::Kind::Profile
          ? withId(snapshot.catalog.profiles, focus_->id)
          : snapshot.catalog.profileOf(snapshot.model->id, snapshot.run ? std::optional(focus_->id) : std::nullopt);
  if (!wanted) return;
  if (!delivered_.profile || delivered_.profile->record.id != wanted->id) {
    Profile profile{project_->profile(wanted->id)};
    Trace& trace = profile.record.trace;
    const auto stray = [&](const TraceEvent& event) {
      return event.track < 0 || event.step < 0 || event.step >= std::ssize(snapshot.topology->steps);
    };
    if (std::ranges::any_of(trace.events, stray)) throw RunError("{}: a stored trace is damaged", path_.string());
    profile.tracks = TimelineTracks(trace);
    if (!snapshot.topology->structure.buffers.empty())
      profile.liveBytes = liveBytesOverTime(snapshot.topology->liveBytes, trace);
    profile.layers = jobs::layerTimesOf(profile.record, snapshot.topology->steps, false);
    profile.foldedLayers = jobs::layerTimesOf(profile.record, snapshot.topology->steps, true);
    delivered_.evidence = jobs::evidenceOf(*project_, profile.record);
    delivered_.findings.reset();
    trace.events = std::vector<TraceEvent>();
    if (const auto references = wanted->run ? project_->references(*wanted->run) : std::nullopt) {
      profile.record.roofline = references->roofline;
    }
    delivered_.profile = std::make_shared<Profile>(std::move(profile));
  }
  snapshot.profile = delivered_.profile;
}

void ProjectReader::readPins(Snapshot& snapshot) const {
  if (!snapshot.run && !snapshot.profile) return;
  const Device& device = (snapshot.run ? snapshot.run->machine : snapshot.profile->record.machine).device;
  for (const KernelResult& result : snapshot.kernels) {
    if (project_->pinnedSchedule(result.kernel.text, device)) snapshot.pinned.insert(result.kernel.name);
  }
}

void ProjectReader::readFindings(Snapshot& snapshot) {
  if (!snapshot.profile) return;
  for (jobs::KernelEvidence& kernel : delivered_.evidence) {
    if (!kernel.pinnedCallMs || snapshot.pinned.contains(kernel.kernel.name)) continue;
    kernel.pinnedCallMs.reset();
    delivered_.findings.reset();
  }
  if (!delivered_.findings) {
    delivered_.findings = std::make_shared<std::vector<jobs::Finding>>(
        jobs::findingsOf(delivered_.evidence, snapshot.profile->record.latencyMs));
  }
  snapshot.findings = delivered_.findings;
}

Baseline ProjectReader::readBaseline(const RunRecord& run) const {
  Baseline baseline{run, project_->results(run.id)};
  if (!baseline_->trial) return baseline;
  for (const Trial& trial : project_->trials(run.id, *baseline_->trial - 1, 1)) {
    baseline.trial = trial;
    KernelResult& result = baseline.kernels.at(trial.kernel);
    const auto* timed = std::get_if<Timed>(&trial.outcome);
    result.bestMs = msOf(trial.outcome);
    result.bestInterval = timed ? intervalOf(*timed) : std::nullopt;
    result.schedule = trial.schedule;
  }
  return baseline;
}

}  // namespace temper::gui
