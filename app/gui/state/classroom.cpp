#include "app/gui/state/classroom.h"

#include "app/gui/support/text.h"
#include "backends/targets.h"
#include "search/strategy.h"

namespace temper::gui {

Classroom::Classroom(Workspace& workspace, JobRunner& jobs, ScheduleEditor& editor)
    : workspace_(workspace), jobs_(jobs), editor_(editor) {
  connect(&jobs_.queue(), &JobQueue::changed, this, &Classroom::giveWay);
  connect(&editor_, &ScheduleEditor::changed, this, &Classroom::giveWay);
  connect(&thread_, &Background::failed, this, [this](const QString& message) { status_ = Text::sentence(message); });
  connect(&thread_, &Background::busyChanged, this, &Classroom::changed);
}

void Classroom::openLesson(size_t index) {
  const jobs::Lesson& lesson = jobs::lessons().at(index);
  plan_ = {"", lesson.across, lesson.up, lesson.knobs};
  rules_ = {lesson.searches, lesson.seed};
  begin([this, &lesson] {
    // The lesson's words are about its own two knobs.
    const bool own = plan_.across == lesson.across && plan_.up == lesson.up;
    measure({.workload = Workload{lesson.workload}, .target = lesson.target, .project = workspace_.path()},
            own ? &lesson : nullptr);
  });
}

void Classroom::openKernel(const TuningChoices& where) {
  const std::optional<int> kernel = workspace_.selectedKernel();
  if (!kernel) return refuse(tr("Open a model or a recorded space, and select a kernel."));
  const bool timed = !workspace_.snapshot().model->recorded() && !isNpu(where.target);

  plan_ = {workspace_.snapshot().kernels[*kernel].kernel.name, "tile_n", "tile_m"};
  if (!show_ || show_->lesson || show_->run) {
    rules_ = {};
    rules_.searches.configs = {{"", "codsa"}, {"", "evolutionary"}};
  }
  begin([this, timed, setup = jobs_.setupFor(where)] {
    measure(setup, nullptr);
    timing_ = timed;
    giveWay();
  });
}

void Classroom::openRun() {
  const Snapshot& snapshot = workspace_.snapshot();
  const std::optional<int> kernel = workspace_.selectedKernel();
  if (!snapshot.run || snapshot.kernels[*kernel].trials == 0)
    return refuse(tr("Choose a run, and a kernel that has trials in it."));
  const RaceShow empty{.subject = snapshot.kernels[*kernel].kernel.name,
                       .machine = snapshot.run->machine,
                       .run = snapshot.run->id,
                       .lanes = {{snapshot.run->settings.strategy}}};
  plan_ = {};
  begin([=, this, path = workspace_.path()] {
    thread_.replace([=, this, plan = plan_](const std::stop_token&) -> Continuation {
      auto show = std::make_shared<RaceShow>(empty);
      std::vector<Trial>& trials = show->lanes[0].trials = Project(path, Project::Missing::Refuse).trials(*empty.run);
      std::erase_if(trials, [&](const Trial& trial) { return trial.kernel != kernel; });
      const std::vector<Knob> knobs = knobsOf(trials);
      const auto [across, up] = jobs::axesAmong(knobs, plan);
      show->landscape = std::make_shared<Landscape>(projectionOf(trials, across, up));
      if (!show->landscape->optimum()) throw RunError("{}", tr("Every trial of this kernel failed.").toStdString());
      return [=, this] {
        knobs_ = knobs;
        show_ = show;
        emit restarted();
      };
    });
  });
}

void Classroom::chooseAxes(const std::string& across, const std::string& up) {
  plan_.across = across;
  plan_.up = up;
  begin(reopen_);
}

void Classroom::begin(std::function<void()> open) {
  reopen_ = std::move(open);
  show_.reset();
  timing_ = false;
  rules_.start.reset();
  status_ = tr("Measuring the landscape…");
  reopen_();
  emit changed();
}

void Classroom::refuse(const QString& why) {
  thread_.cancel();
  show_.reset();
  knobs_.clear();
  status_ = why;
  emit changed();
}

void Classroom::giveWay() {
  using enum ScheduleEditor::Activity;
  const bool editorTimes =
      editor_.activity() == Measuring || editor_.activity() == Sweeping || editor_.activity() == Pinning;
  if (!timing_ || show_ || !busy() || !(jobs_.queue().busy() || editorTimes)) return;
  timing_ = false;
  refuse(tr("A job is measuring on this machine. Try again when it has ended."));
}

void Classroom::cancel() { show_ ? thread_.cancel() : refuse(tr("Stopped. Choose a landscape above.")); }

void Classroom::measure(const jobs::Setup& setup, const jobs::Lesson* lesson) {
  thread_.replace([=, this, plan = plan_](const std::stop_token& stop) -> Continuation {
    const auto report = [&](const jobs::Progress& progress) {
      thread_.post([this, stop, share = progress.fraction] {
        if (stop.stop_requested()) return;
        status_ = tr("Measuring the landscape: %1").arg(Text::percent(share));
        emit changed();
      });
    };
    return [this, lesson, found = jobs::measureLandscape(setup, plan, {stop, report})] {
      knobs_ = found.knobs;
      show_ = std::make_shared<RaceShow>(
          RaceShow{lesson, found.subject, found.machine, {}, std::make_shared<Landscape>(found.landscape)});
      race();
    };
  });
}

void Classroom::setRules(Rules rules) {
  rules_ = std::move(rules);
  if (show_ && !show_->run) race();
  emit changed();
}

void Classroom::race() {
  thread_.replace(
      [this, show = std::make_shared<RaceShow>(*show_), rules = rules_](const std::stop_token&) -> Continuation {
        show->lanes.clear();
        for (const StrategyConfig& config : rules.searches.configs) {
          show->lanes.push_back(
              {config.strategy, config.name,
               searchOn(*show->landscape, rules.searches.settingsOf(show->lanes.size(), rules.seed), rules.start)});
        }
        return [this, show] {
          show_ = show;
          emit restarted();
        };
      });
}

void Classroom::seedStatistics() {
  thread_.replace(
      [this, show = std::make_shared<RaceShow>(*show_), rules = rules_](const std::stop_token& stop) -> Continuation {
        for (size_t lane = 0; lane < show->lanes.size(); ++lane) {
          show->lanes[lane].seedStatistics = jobs::seedStatisticsOf(*show->landscape, rules.searches, lane, rules.seed,
                                                                    kStatisticsSeeds, rules.start, stop);
        }
        return [this, show] { show_ = show; };
      });
}

}  // namespace temper::gui
