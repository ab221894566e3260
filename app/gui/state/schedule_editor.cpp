#include "app/gui/state/schedule_editor.h"

#include "app/gui/support/text.h"
#include "backends/targets.h"
#include "core/kernel/text.h"

namespace temper::gui {
namespace {

auto placeOf(const jobs::Setup& setup) { return std::tie(setup.project, setup.target, setup.threads, setup.workers); }

}  // namespace

/// What is slow to make, and so is kept from one piece of work to the next.
struct ScheduleEditor::Tools {
  void prepare(const jobs::Setup& wanted, const ModelRecord& record) {
    if (const std::string key = record.source + record.fingerprint; key != modelKey) {
      tuner.reset();
      model = std::make_shared<Model>(jobs::load(wanted));
      if (fingerprintOf(*model) != record.fingerprint) {
        throw InputError(
            "{}", tr("%1 has changed since it was opened. Open it again.").arg(toQString(record.source)).toStdString());
      }
      modelKey = key;
    }
    if (placeOf(wanted) != placeOf(setup) || record.id != stored) tuner.reset();
    setup = wanted;
    stored = record.id;
  }

  std::string modelKey;
  ModelId stored = 0;
  std::shared_ptr<const Model> model;
  jobs::Setup setup;
  std::optional<jobs::ManualTuner> tuner;
};

ScheduleEditor::ScheduleEditor(Workspace& workspace, JobRunner& jobs)
    : workspace_(workspace), jobs_(jobs), tools_(std::make_unique<Tools>()) {
  connect(&workspace_, &Workspace::opened, this, [this] { aim_.reset(); });
  connect(&jobs_.queue(), &JobQueue::changed, this, &ScheduleEditor::followQueue);
  connect(&thread_, &Background::failed, this, [this](const QString& message) {
    activity_ == Activity::Pinning ? emit workspace_.failed(message) : void(trouble_ = Text::sentence(message));
  });
  connect(&thread_, &Background::busyChanged, this, [this] {
    if (!thread_.busy() && activity_ != Activity::Waiting) activity_ = Activity::None;
    if (!thread_.busy()) emit changed();
  });
}

ScheduleEditor::~ScheduleEditor() { end_.request_stop(); }

void ScheduleEditor::aim(const Aim& aim, const std::optional<Schedule>& schedule) {
  if (activity_ == Activity::Pinning) return;
  const ModelRecord& model = workspace_.snapshot().model.value();
  const jobs::Setup setup = jobs_.setupFor({aim.target, aim.threads});
  const bool offered = std::exchange(offered_, schedule) != schedule && schedule;
  if (aim_ && aim.kernel == aim_->kernel && model.id == model_.id && placeOf(setup) == placeOf(setup_)) {
    if (!offered || !subject_ || !subject_->space.pointOf(*schedule)) return;
    history_.resize(++place_);
    draft_ = sheetOf(history_.emplace_back(*schedule));
    return work(false);
  }
  aim_ = aim;
  model_ = model;
  setup_ = setup;
  subject_.reset();
  rival_.reset();
  swept_.reset();
  trouble_.clear();
  activity_ = Activity::Loading;
  thread_.replace([=, this](const std::stop_token& stop) -> Continuation {
    tools_->prepare(setup, model);
    auto subject = std::make_shared<jobs::TunableKernel>(
        jobs::tunableKernelOf(setup, tools_->model->plan.kernels.at(aim.kernel), stop));
    return [this, subject] {
      subject_ = subject;
      history_ = {offered_ && subject->space.pointOf(*offered_) ? *offered_ : subject->chosen()};
      place_ = 0;
      draft_ = sheetOf(history_.front());
      emit aimed();
      work(false);
    };
  });
  emit aimed();
  emit changed();
}

Sheet ScheduleEditor::sheetOf(const Schedule& schedule) const {
  return {schedule, subject_->space.whyIllegal(schedule),
          std::make_shared<TileTraversal>(
              subject_->target->loopNest(subject_->planned.kernel, schedule, subject_->device))};
}

void ScheduleEditor::preview(const Schedule& schedule) {
  draft_ = sheetOf(schedule);
  work(false);
}

void ScheduleEditor::change(const Schedule& schedule) {
  if (activity_ == Activity::Pinning) return;
  if (schedule != history_[place_]) {
    history_.resize(place_ + 1);
    history_.push_back(schedule);
  }
  goTo(schedule == history_[place_] ? place_ : place_ + 1);
}

void ScheduleEditor::goTo(size_t place) {
  place_ = place;
  if (draft_.schedule != history_.at(place)) draft_ = sheetOf(history_[place]);
  work(true);
}

void ScheduleEditor::setRival(const std::optional<Schedule>& schedule) {
  rival_ = schedule ? std::optional(sheetOf(*schedule)) : std::nullopt;
  work(schedule.has_value());
}

void ScheduleEditor::work(bool measure) {
  thread_.cancel();
  activity_ = Activity::None;
  std::vector<Schedule> unmeasured;
  for (const Sheet* sheet : {&draft_, rival_ ? &*rival_ : nullptr}) {
    if (!sheet || sheet->whyIllegal) continue;
    if (!sheet->code) compile(sheet->schedule);
    if (!sheet->verdict && measure) unmeasured.push_back(sheet->schedule);
  }
  if (queueWasBusy_) {
    if (!unmeasured.empty()) activity_ = Activity::Waiting;
    return emit changed();
  }
  const int kernel = aim_->kernel;
  for (const Schedule& schedule : unmeasured) {
    withTuner(Activity::Measuring, [=, this](jobs::ManualTuner& tuner, const std::stop_token&) -> Continuation {
      return [this, schedule, verdict = tuner.measure(kernel, schedule)] {
        update(schedule, [&](Sheet& sheet) { sheet.verdict = verdict; });
        workspace_.refresh();
      };
    });
  }
  if (history_.size() == 1 && !measure && !swept_) {
    withTuner(Activity::None, [kernel](jobs::ManualTuner& tuner, const std::stop_token&) -> Continuation {
      tuner.warmUp(kernel);
      return [] {};
    });
  }
  emit changed();
}

void ScheduleEditor::compile(const Schedule& schedule) {
  thread_.append([=, this, target = setup_.target, kernel = subject_->planned.kernel,
                  device = subject_->device](const std::stop_token&) {
    return attempt(
        [&]() -> Continuation {
          return
              [=, this, code = std::make_shared<Explanation>(makeTarget(target)->explain(kernel, schedule, device))] {
                update(schedule, [&](Sheet& sheet) { sheet.code = code; });
              };
        },
        [=, this](const QString& message) { update(schedule, [&](Sheet& sheet) { sheet.whyNoCode = message; }); });
  });
}

void ScheduleEditor::withTuner(Activity activity,
                               const std::function<Continuation(jobs::ManualTuner&, const std::stop_token&)>& use) {
  if (std::ranges::count(architectureTargets(), setup_.target) > 0) {
    trouble_ = tr("This is an architecture and not a GPU, so nothing is measured.");
    return;
  }
  activity_ = activity;
  trouble_.clear();
  thread_.append([this, use](const std::stop_token& stop) {
    if (!tools_->tuner) tools_->tuner.emplace(tools_->setup, tools_->model, end_.get_token(), tools_->stored);
    return use(*tools_->tuner, stop);
  });
}

void ScheduleEditor::update(const Schedule& schedule, const std::function<void(Sheet&)>& change) {
  if (draft_.schedule == schedule) change(draft_);
  if (rival_ && rival_->schedule == schedule) change(*rival_);
  emit changed();
}

void ScheduleEditor::reread() {
  thread_.append([this, kernel = aim_->kernel](const std::stop_token& stop) -> Continuation {
    return [this, fresh = jobs::tunableKernelOf(tools_->setup, tools_->model->plan.kernels.at(kernel), stop)] {
      subject_->best = fresh.best;
      subject_->pinned = fresh.pinned;
    };
  });
}

void ScheduleEditor::pin() {
  stop();
  withTuner(Activity::Pinning,
            [this, kernel = aim_->kernel, schedule = draft_.schedule](jobs::ManualTuner& tuner,
                                                                      const std::stop_token&) -> Continuation {
              return [this, schedule, verdict = tuner.pin(kernel, schedule)] {
                subject_->pinned = schedule;
                update(schedule, [&](Sheet& sheet) { sheet.verdict = verdict; });
              };
            });
  emit changed();
}

void ScheduleEditor::unpin() {
  subject_->pinned.reset();
  workspace_.edit([text = canonicalText(subject_->planned.kernel), device = subject_->device](Project& project) {
    project.setPin(text, device, std::nullopt);
  });
  emit changed();
}

void ScheduleEditor::search(SearchSettings settings) {
  settings.kernel = subject_->planned.name;
  settings.start = draft_.schedule;
  jobs_.tune({aim_->target, aim_->threads, settings, model_});
}

void ScheduleEditor::sweep(const std::string& across, const std::string& up) {
  swept_ = sliceOf(subject_->space, draft_.schedule, across, up);
  emit sweptChanged();
  withTuner(Activity::Sweeping,
            [this, kernel = aim_->kernel, landscape = *swept_](jobs::ManualTuner& tuner,
                                                               const std::stop_token& stop) mutable -> Continuation {
              tuner.sweep(kernel, landscape, true, [&] {
                if (stop.stop_requested()) throw Interrupted();
                thread_.post([this, landscape, stop] {
                  if (stop.stop_requested()) return;
                  swept_ = landscape;
                  emit sweptChanged();
                });
              });
              return [this] { workspace_.refresh(); };
            });
  emit changed();
}

void ScheduleEditor::stop() {
  if (subject_ && aim_ && activity_ != Activity::Pinning) work(false);
}

bool ScheduleEditor::canMeasure() const {
  return subject_ && activity_ != Activity::Pinning && !queueWasBusy_ &&
         std::ranges::count(architectureTargets(), setup_.target) == 0;
}

void ScheduleEditor::followQueue() {
  if (std::exchange(queueWasBusy_, jobs_.queue().busy()) == queueWasBusy_ || !subject_ || !aim_) return;
  if (activity_ == Activity::Pinning) return;
  work(activity_ == Activity::Waiting || activity_ == Activity::Measuring);
  if (!queueWasBusy_) reread();
}

}  // namespace temper::gui
