#include "app/gui/state/project_reader.h"

#include <algorithm>

namespace temper::gui {
namespace {

// A run whose process dies becomes stopped without any write, so the revision alone would never show it.
constexpr std::chrono::seconds kRecheckRunningAfter{1};

std::optional<Focus> newestIn(const Catalog& catalog) {
  if (!catalog.runs.empty()) return Focus::onRun(catalog.runs.back().id);
  if (!catalog.models.empty()) return Focus::onModel(std::ranges::max(catalog.models, {}, &ModelRecord::id).id);
  return std::nullopt;
}

}  // namespace

ProjectReader::ProjectReader(std::filesystem::path path, std::optional<Focus> focus)
    : path_(std::move(path)), focus_(focus) {}

std::optional<Snapshot> ProjectReader::read() {
  if (!project_) project_.emplace(path_, Project::Missing::Refuse);
  const int64_t revision = project_->revision();
  const auto now = std::chrono::steady_clock::now();
  if (revision == revision_ && !(recheckAt_ && now >= *recheckAt_)) return std::nullopt;

  // Runs come first, so that each one's model is listed even if both are added in between.
  Snapshot snapshot;
  snapshot.catalog.runs = project_->runs();
  snapshot.catalog.models = project_->models();
  if (!focus_) focus_ = newestIn(snapshot.catalog);
  if (focus_) readFocus(snapshot);

  revision_ = revision;
  recheckAt_.reset();
  if (std::ranges::count(snapshot.catalog.runs, RunStatus::Running, &RunRecord::status) > 0) {
    recheckAt_ = now + kRecheckRunningAfter;
  }
  if (!snapshot.trials.empty()) lastTrial_ = snapshot.trials.back().id;
  if (!snapshot.memory.empty()) lastSample_ = snapshot.memory.back().id;
  return snapshot;
}

void ProjectReader::readFocus(Snapshot& snapshot) {
  std::optional<RunId> run;
  if (focus_->kind == Focus::Kind::Run) {
    run = focus_->id;
    snapshot.run = project_->run(*run);
  }
  const ModelId model = run ? snapshot.run->model : focus_->id;
  snapshot.model = project_->model(model);
  if (run) {
    snapshot.trials = project_->trials(*run, lastTrial_);
    snapshot.kernels = project_->results(*run);
    snapshot.references = project_->references(*run);
    snapshot.memory = project_->memorySamples(*run, lastSample_);
  } else {
    for (KernelRecord& kernel : project_->kernels(model)) snapshot.kernels.push_back({.kernel = std::move(kernel)});
  }

  const std::optional<ProfileId> profile = project_->latestProfile(model, run);
  if (profile && (!profile_ || profile_->record.id != *profile)) {
    profile_ = std::make_shared<Profile>(Profile{project_->profile(*profile), project_->steps(model)});
  }
  snapshot.profile = profile_;
}

}  // namespace temper::gui
