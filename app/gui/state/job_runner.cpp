#include "app/gui/state/job_runner.h"

#include "app/gui/state/saved_queue.h"
#include "app/gui/support/preferences.h"
#include "app/gui/support/text.h"
#include "app/jobs/compare/compare.h"
#include "app/jobs/plan/plan_choice.h"
#include "app/jobs/run/profile.h"
#include "app/jobs/study/study.h"
#include "app/jobs/tuning/manual_tuner.h"
#include "app/jobs/tuning/tune.h"
#include "backends/targets.h"
#include "core/tuning/json.h"

namespace temper::gui {
namespace {

/// The window is not told of the study's runs, or it would turn to each.
Continuation carryOut(const jobs::Setup& setup, StudyId study, const jobs::Control& outer) {
  jobs::Control control = outer;
  control.report = [&](jobs::Progress progress) {
    progress.run.reset();
    outer.report(progress);
  };
  jobs::carryOutStudy(setup, study, control);
  return [] {};
}

}  // namespace

JobRunner::JobRunner(Workspace& workspace, QObject* parent) : QObject(parent), workspace_(workspace) {
  connect(&loader_, &Background::failed, this, &JobRunner::failed);
  connect(&loader_, &Background::busyChanged, this, &JobRunner::stateChanged);
  connect(&queue_, &JobQueue::failed, this, &JobRunner::failed);
  connect(&queue_, &JobQueue::noted, this, &JobRunner::noted);
  connect(&queue_, &JobQueue::changed, this, &JobRunner::stateChanged);
  connect(&queue_, &JobQueue::reached, this, &JobRunner::followRun);
  connect(&queue_, &JobQueue::ended, &workspace_, &Workspace::refresh);
  connect(&queue_, &JobQueue::changed, this, [this] {
    if (!savedAs_.empty()) saveQueue(savedAs_, queue_.jobs());
  });
  connect(&workspace_, &Workspace::opened, this, [this] { savedAs_.clear(); });
  connect(&workspace_, &Workspace::changed, this, &JobRunner::restore, Qt::QueuedConnection);
}

void JobRunner::restore() {
  if (!savedAs_.empty() || closed_ || workspace_.path().empty() || workspace_.lagging()) return;
  const size_t before = queue_.jobs().size();
  try {
    const auto fill = [this] { restoreQueue(workspace_.path(), workspace_.snapshot().catalog, *this); };
    queue_.idle() ? queue_.addPaused(fill) : fill();
  } catch (const InputError& error) {
    emit failed(error.what());
  }
  saveQueue(savedAs_ = workspace_.path(), queue_.jobs());
  if (before == 0 && !queue_.idle())
    emit noted(tr("The queue still has the jobs from last time. Press Resume to go on with them."));
}

void JobRunner::close() {
  closed_ = true;
  savedAs_.clear();
  queue_.clear();
}

nlohmann::json JobRunner::recipeFor(const char* kind, TuningChoices choices, nlohmann::json more) const {
  if (!choices.model) choices.model = workspace_.snapshot().model;
  return recipeOf(kind, choices, choices.goal.value_or(goal_), std::move(more));
}

jobs::Setup JobRunner::setupFor(const TuningChoices& choices) const {
  jobs::Setup setup{.target = choices.target,
                    .threads = choices.threads,
                    .cores = choices.threads,
                    .project = workspace_.path(),
                    .timeoutSeconds = Preferences::timeoutSeconds()};
  for (const QString& command : Preferences::workers()) setup.workers.push_back(command.toStdString());
  if (const std::optional<ModelRecord>& model = choices.model ? choices.model : workspace_.snapshot().model) {
    setup.workload = model->workload();
    setup.precision = model->precision;
    setup.searchesFusion = model->planSpace || choices.fusion;
    if (!setup.searchesFusion && model->hasCode()) setup.planOf = model->id;
    if (setup.searchesFusion && model->precision == kMixedPrecision) setup.goal = choices.goal.value_or(goal_);
  }
  return setup;
}

bool JobRunner::isQueued(RunId run) const { return std::ranges::count(queue_.jobs(), run, &Job::run) > 0; }

bool JobRunner::worksOnFocus() const {
  const Snapshot& snapshot = workspace_.snapshot();
  return std::ranges::any_of(snapshot.catalog.runs, [&](const RunRecord& run) {
    return isQueued(run.id) &&
           (snapshot.focus == Focus::onRun(run.id) || snapshot.focus == Focus::onModel(run.model) ||
            (run.comparisonSlot && snapshot.focus == Focus::onComparison(run.comparisonSlot->comparison)));
  });
}

std::optional<RunId> JobRunner::unfinishedRun() const {
  const Snapshot& snapshot = workspace_.snapshot();
  if (const std::optional<RunRecord>& run = snapshot.run) {
    const bool unfinished = run->status == RunStatus::Stopped || run->status == RunStatus::Failed;
    return unfinished && !isQueued(run->id) ? std::optional(run->id) : std::nullopt;
  }
  if (!snapshot.focus || snapshot.focus->kind != Focus::Kind::Comparison) return std::nullopt;
  const ComparisonRecord& comparison = *withId(snapshot.catalog.comparisons, snapshot.focus->id);
  int64_t lacking = std::ssize(comparison.configs) * comparison.seeds;
  std::optional<RunId> last;
  for (const RunRecord& run : snapshot.catalog.runs) {
    if (!run.comparisonSlot || run.comparisonSlot->comparison != comparison.id) continue;
    if (run.status == RunStatus::Running || isQueued(run.id)) return std::nullopt;
    lacking -= run.status == RunStatus::Done ? 1 : 0;
    last = run.id;
  }
  return lacking > 0 ? last : std::nullopt;
}

bool JobRunner::canExtend() const {
  const std::optional<RunRecord>& run = workspace_.snapshot().run;
  return run && run->status != RunStatus::Running && !run->comparisonSlot && !isQueued(run->id) &&
         run->settings.strategy != jobs::kByHand;
}

LiveText JobRunner::subjectOf(const TuningChoices& choices) const {
  const ModelRecord& model = choices.model ? *choices.model : *workspace_.snapshot().model;
  const QString name = QString::fromStdString(model.name);
  const QString target = Text::target(choices.target);
  return model.hasCode() ? LIVE(tr("%1 on %2").arg(name, target)) : name;
}

void JobRunner::open(const Workload& workload, const std::string& precision, const TargetName& target) {
  const jobs::Setup setup{.workload = workload,
                          .precision = precision,
                          .target = isNpu(target) ? target : TargetName(),
                          .project = workspace_.path()};
  emit asked();
  loader_.replace([this, setup](const std::stop_token& stop) -> Continuation {
    QStringList notes;
    const ModelId id =
        jobs::open(setup, {.stop = stop, .note = [&](const std::string& note) { notes << toQString(note); }});
    return [this, id, notes] {
      for (const QString& note : notes) emit noted(note);
      workspace_.setFocus(Focus::onModel(id));
      emit followed(Focus::Kind::Model);
    };
  });
}

void JobRunner::choosePlan(int trial) {
  emit asked();
  loader_.replace([this, trial, setup = setupFor({}),
                   run = workspace_.snapshot().run.value().id](const std::stop_token&) -> Continuation {
    jobs::choosePlan(setup, run, trial, {});
    return [this] { workspace_.refresh(); };
  });
}

void JobRunner::tune(const TuningChoices& choices) {
  jobs::Setup setup = setupFor(choices);
  if (const Goal goal = choices.goal.value_or(goal_);
      setup.workload.variant.optimiser && goal.limits.contains(kBytesFigure) && choices.settings.kernel.empty()) {
    setup.goal = goal;
    setup.searchesFusion = true;
    setup.planOf.reset();
  }
  const auto work = [this, setup, settings = choices.settings](const jobs::Control& control) {
    return conclusionOf(jobs::tune(setup, settings, control));
  };
  const LiveText subject = subjectOf(choices);
  add({LIVE(tr("Tune %1 with %2").arg(subject(), Text::strategy(choices.settings.strategy))),
       work,
       [this](RunId run) { return resumption(run, {}); },
       {},
       recipeFor("tune", choices)});
}

void JobRunner::compare(const TuningChoices& choices, const std::vector<std::string>& configs, int seeds) {
  const auto work = [=, setup = setupFor(choices)](const jobs::Control& control) -> Continuation {
    jobs::compare(setup,
                  {.configs = jobs::strategyConfigsNamed(configs, {}),
                   .firstSeed = choices.settings.seed,
                   .seeds = seeds,
                   .budget = choices.settings.budget},
                  control);
    return [] {};
  };
  const LiveText subject = subjectOf(choices);
  add({LIVE(tr("Compare strategies: %1").arg(subject())),
       work,
       [this](RunId run) { return resumption(run, {}); },
       {},
       recipeFor("compare", choices, nlohmann::json::array({configs, seeds}))});
}

void JobRunner::explore(const jobs::Exploration& exploration, const SearchSettings& settings) {
  const auto work = [=, this, setup = setupFor({})](const jobs::Control& control) {
    return conclusionOf(jobs::explore(setup, exploration, settings, control));
  };
  const std::string strategy = settings.strategy;
  add({LIVE(tr("Explore NPUs with %1").arg(Text::strategy(strategy))),
       work,
       [this](RunId run) { return resumption(run, {}); },
       {},
       recipeFor("explore", {.settings = settings}, jobs::jsonOf(exploration))});
}

void JobRunner::study(const StudyPlan& plan) {
  const auto work = [plan, setup = setupFor({})](const jobs::Control& control) {
    return carryOut(setup, jobs::planStudy(setup, plan, control), control);
  };
  add({LIVE(tr("Portability study")), work, {}, {}, recipeFor("study", {}, plan)});
}

void JobRunner::resumeStudy(StudyId study) {
  const auto work = [study, setup = setupFor({})](const jobs::Control& control) {
    return carryOut(setup, study, control);
  };
  add({LIVE(tr("Resume study %1").arg(study)), work, {}, {}, recipeFor("resumeStudy", {}, study)});
}

void JobRunner::profile(const TuningChoices& choices, ScheduleSet schedules, int repeat) {
  const LiveText subject = subjectOf(choices);
  add({LIVE(tr("Profile %1").arg(subject())),
       [=, this, setup = setupFor(choices)](const jobs::Control& control) {
         return [this, id = jobs::profile(setup, schedules, repeat, control)] { follow(Focus::onProfile(id)); };
       },
       {},
       {},
       recipeFor("profile", choices, nlohmann::json::array({static_cast<int>(schedules), repeat}))});
}

void JobRunner::resume() {
  if (queue_.paused()) return queue_.resume();
  resume(unfinishedRun().value(), {});
}

void JobRunner::resume(RunId run, const Budget& budget) {
  add({budget.hasLimit() ? LIVE(tr("Extend run %1").arg(run)) : LIVE(tr("Resume run %1").arg(run)),
       resumption(run, budget),
       {},
       run,
       recipeOfResuming(run, budget)});
}

void JobRunner::extend(const Budget& more) {
  const Snapshot& snapshot = workspace_.snapshot();
  const RunRecord& run = *snapshot.run;
  const Budget usual = snapshot.model->planSpace ? Budget{.seconds = jobs::kDefaultPlanSeconds}
                                                 : jobs::defaultBudget(std::ssize(snapshot.kernels));
  resume(run.id, jobs::extended(run, more.hasLimit() ? more : usual));
}

void JobRunner::stop() { queue_.idle() ? loader_.cancel() : queue_.stop(); }

Job::Work JobRunner::resumption(RunId run, const Budget& budget) {
  return [=, this, setup = setupFor({})](const jobs::Control& control) {
    if (const std::optional<ComparisonSlot> comparisonSlot =
            Project(setup.project, Project::Missing::Refuse).run(run).comparisonSlot) {
      jobs::resumeComparison(setup, comparisonSlot->comparison, control);
    } else {
      jobs::resume(setup, run, budget, control);
    }
    return conclusionOf(run);
  };
}

Continuation JobRunner::conclusionOf(RunId run) {
  return [this, run] {
    if (queue_.idle() && followedFocus_ == Focus::onRun(run) &&
        (workspace_.lagging() || workspace_.snapshot().focus == followedFocus_))
      emit searchFinished();
  };
}

void JobRunner::add(Job job) {
  followedFocus_ = workspace_.snapshot().focus;
  emit asked();
  queue_.add(std::move(job));
}

void JobRunner::followRun(RunId run) {
  if (queue_.progress().runCount == 0) return follow(Focus::onRun(run));
  auto comparison = std::make_shared<ComparisonId>();
  workspace_.edit([=](const Project& project) { *comparison = project.run(run).comparisonSlot.value().comparison; },
                  [=, this] { follow(Focus::onComparison(*comparison)); });
}

void JobRunner::follow(const Focus& focus) {
  if (followedFocus_ == focus || (workspace_.snapshot().focus != followedFocus_ && !workspace_.lagging())) return;
  followedFocus_ = focus;
  workspace_.setFocus(focus);
  emit followed(focus.kind);
}

}  // namespace temper::gui
