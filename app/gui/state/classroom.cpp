#include "app/gui/state/classroom.h"

#include "app/gui/support/text.h"
#include "app/jobs/lessons/lesson_file.h"
#include "backends/targets.h"
#include "search/strategy.h"

namespace temper::gui {

Classroom::Classroom(Workspace& workspace, JobRunner& jobs, ScheduleEditor& editor)
    : workspace_(workspace), jobs_(jobs), editor_(editor) {
  connect(&jobs_.queue(), &JobQueue::changed, this, &Classroom::yieldToMeasurements);
  connect(&editor_, &ScheduleEditor::changed, this, &Classroom::yieldToMeasurements);
  connect(&thread_, &Background::failed, this, [this](const QString& message) { status_ = Text::sentence(message); });
  connect(&thread_, &Background::busyChanged, this, &Classroom::changed);
}

void Classroom::openLesson(const jobs::Lesson& lesson) {
  plan_ = lesson.slice;
  settings_ = lesson.settings;
  begin([this, kept = std::make_shared<const jobs::Lesson>(lesson)] {
    if (kept->stored) {
      settings_.start = kept->settings.start;
      return show(*kept->stored, kept);
    }
    // The lesson's text is about its own two knobs.
    const bool own = plan_.across == kept->slice.across && plan_.up == kept->slice.up;
    measure({.workload = Workload{kept->workload}, .target = kept->target, .project = workspace_.path()},
            own ? kept : nullptr);
  });
}

void Classroom::openKernel(const TuningChoices& where) {
  const std::optional<int> kernel = workspace_.selectedKernel();
  if (!kernel || workspace_.snapshot().model->planSpace || !jobs_.canTune())
    return refuse(LIVE(tr("Open a model or a recorded space, and select a kernel.")));
  const bool timed = workspace_.snapshot().model->hasCode() && !isNpu(where.target);

  plan_ = {workspace_.snapshot().kernels[*kernel].kernel.name, "tile_n", "tile_m"};
  if (!playback_ || playback_->lesson || playback_->run) {
    settings_ = {};
    settings_.searches.configs = {{"", "codsa"}, {"", "evolutionary"}};
    // Evolution's defaults suit thousands of schedules, and would spend half of this budget at random.
    settings_.searches.common = {{"warm_up", "4"}, {"population", "16"}, {"random_share", "0.05"}};
  }
  begin([this, timed, setup = jobs_.setupFor(where)] {
    measure(setup, nullptr);
    timing_ = timed;
    yieldToMeasurements();
  });
}

void Classroom::openRun() {
  const Snapshot& snapshot = workspace_.snapshot();
  const std::optional<int> kernel = workspace_.selectedKernel();
  if (!snapshot.run || snapshot.kernels[*kernel].trials == 0)
    return refuse(LIVE(tr("Choose a run, and a kernel that has trials in it.")));
  const SearchPlayback empty{.subject = snapshot.kernels[*kernel].kernel.name,
                             .machine = snapshot.run->machine,
                             .run = snapshot.run->id,
                             .lanes = {{snapshot.run->settings.strategy}}};
  plan_ = {};
  begin([=, this, path = workspace_.path()] {
    thread_.replace([=, this, plan = plan_](const std::stop_token&) -> Continuation {
      auto playback = std::make_shared<SearchPlayback>(empty);
      std::vector<Trial>& trials = playback->lanes[0].trials =
          Project(path, Project::Missing::Refuse).trials(*empty.run);
      std::erase_if(trials, [&](const Trial& trial) { return trial.kernel != kernel; });
      playback->budget = static_cast<int>(trials.size());
      playback->makeFrames();
      const std::vector<Knob> knobs = knobsOf(trials);
      const auto [across, up] = jobs::axesAmong(knobs, plan);
      playback->landscape = std::make_shared<Landscape>(projectionOf(trials, across, up));
      if (!playback->landscape->optimum()) throw RunError("{}", tr("Every trial of this kernel failed.").toStdString());
      return [=, this] {
        knobs_ = knobs;
        playback_ = playback;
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
  playback_.reset();
  whole_.reset();
  timing_ = false;
  settings_.start.reset();
  status_ = LIVE(tr("Measuring the landscape…"));
  reopen_();
  emit changed();
}

void Classroom::refuse(const LiveText& why) {
  thread_.cancel();
  playback_.reset();
  whole_.reset();
  knobs_.clear();
  status_ = why;
  emit changed();
}

void Classroom::yieldToMeasurements() {
  using enum ScheduleEditor::Activity;
  const bool editorTimes =
      editor_.activity() == Measuring || editor_.activity() == Sweeping || editor_.activity() == Pinning;
  if (!timing_ || whole_ || !busy() || !(jobs_.queue().busy() || editorTimes)) return;
  timing_ = false;
  refuse(LIVE(tr("A job is measuring on this machine. Try again when it has ended.")));
}

void Classroom::cancel() { playback_ ? thread_.cancel() : refuse(LIVE(tr("Stopped. Choose a landscape above."))); }

void Classroom::measure(const jobs::Setup& setup, const std::shared_ptr<const jobs::Lesson>& lesson) {
  thread_.replace([=, this, plan = plan_](const std::stop_token& stop) -> Continuation {
    const auto report = [&](const jobs::Progress& progress) {
      thread_.post([this, stop, share = progress.fraction] {
        if (stop.stop_requested()) return;
        status_ = LIVE(tr("Measuring the landscape: %1").arg(Text::percent(share)));
        emit changed();
      });
    };
    jobs::MeasuredLandscape found = jobs::measureLandscape(setup, plan, {stop, report});
    if (lesson) jobs::requireAxes(*lesson, found);
    return [this, lesson, found = std::move(found)] { show(found, lesson); };
  });
}

void Classroom::show(const jobs::MeasuredLandscape& found, const std::shared_ptr<const jobs::Lesson>& lesson) {
  knobs_ = found.knobs;
  whole_ = std::make_shared<Landscape>(found.landscape);
  blank_ = {lesson, found.subject, found.machine};
  setSettings(settings_);
}

void Classroom::setSettings(Settings settings) {
  settings_ = std::move(settings);
  tried_.clear();
  if (whole_) runSearches();
  emit changed();
}

void Classroom::tryCell(int cell) {
  if (!playback_ || playback_->exercise != SearchPlayback::Exercise::Hidden || std::ranges::count(tried_, cell) > 0 ||
      playback_->landscape->cells.at(cell).state != Landscape::Cell::State::Unknown ||
      1 + std::ssize(tried_) >= settings_.searches.trials)
    return;
  tried_.push_back(cell);
  runSearches();
}

jobs::Lesson Classroom::asLesson() const {
  const std::shared_ptr<const jobs::Lesson>& own = blank_.lesson;
  return {own ? Text::declared(own->title).toStdString() : blank_.subject,
          own ? Text::declared(own->text).toStdString() : "", settings_,
          jobs::MeasuredLandscape{*whole_, {whole_->across, whole_->up}, blank_.subject, blank_.machine}};
}

void Classroom::runSearches() {
  thread_.replace([this, blank = blank_, whole = whole_, settings = settings_,
                   tried = tried_](const std::stop_token&) -> Continuation {
    return [this, playback = std::make_shared<SearchPlayback>(playbackOf(blank, *whole, settings, tried))] {
      playback_ = playback;
      emit restarted();
    };
  });
}

void Classroom::seedStatistics() {
  thread_.replace([this, playback = std::make_shared<SearchPlayback>(*playback_),
                   settings = settings_](const std::stop_token& stop) -> Continuation {
    // A new limit may have ruled the start out.
    const auto start = settings.start && playback->landscape->allows(*settings.start) ? settings.start : std::nullopt;
    const std::span lanes = std::span(playback->lanes).last(settings.searches.configs.size());
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
      lanes[lane].seedStatistics = jobs::seedStatisticsOf(*playback->landscape, settings.searches, lane, settings.seed,
                                                          kStatisticsSeeds, start, stop);
    }
    return [this, playback] { playback_ = playback; };
  });
}

}  // namespace temper::gui
