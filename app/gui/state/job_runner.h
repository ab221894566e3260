#pragma once

#include "app/gui/state/job_queue.h"
#include "app/gui/state/workspace.h"
#include "app/gui/support/appearance.h"
#include "app/jobs/export/export.h"
#include "app/jobs/npu/explore.h"
#include "app/jobs/npu/simulate.h"
#include "app/jobs/run/generate.h"
#include "app/jobs/run/run_model.h"
#include "app/jobs/run/selftest.h"
#include "app/jobs/run/train.h"

namespace temper::gui {

/// What a user chooses before pressing Tune.
struct TuningChoices {
  TargetName target;
  int threads = 0;
  SearchSettings settings;
  std::optional<ModelRecord> model;  ///< The focus's, if there is none.
  bool fusion = false;               ///< The search is of which kernels to fuse.
  std::optional<Goal> goal;          ///< The window's, if there is none.
};

/// Where `temper run` finds its inputs and puts its outputs.
struct DataChoices {
  std::filesystem::path data;
  std::filesystem::path out;
  std::optional<double> tolerance;
};

/// Turns what the user asks of the focus into jobs, and moves the focus to what they make.
class JobRunner : public QObject {
  Q_OBJECT

public:
  explicit JobRunner(Workspace& workspace, QObject* parent = nullptr);

  JobQueue& queue() { return queue_; }
  bool loading() const { return loader_.busy(); }
  bool idle() const { return queue_.idle() && !loading(); }
  /// With the user's workers.
  jobs::Setup setupFor(const TuningChoices& choices) const;

  /// "vit-base on cpu"
  LiveText subjectOf(const TuningChoices& choices) const;
  /// Whether a job in the queue has begun a run that belongs to the focus.
  bool worksOnFocus() const;

  bool canOpen() const { return !workspace_.path().empty(); }
  bool canTune() const {
    const std::optional<ModelRecord>& model = workspace_.snapshot().model;
    return !loading() && model && (model->hasCode() || model->recorded());
  }
  /// The focus is a model with code, and not a recorded space.
  bool canExecute() const { return canTune() && workspace_.snapshot().model->hasCode(); }
  bool canResume() const { return queue_.paused() || unfinishedRun(); }
  bool canExtend() const;

  /// Loads a model at once, even during a job. An empty precision is the model's own. An NPU gives pruning its blocks.
  void open(const Workload& workload, const std::string& precision, const TargetName& target = {});
  /// Of the searches of plans that are asked for from now on.
  void setGoal(const Goal& goal) { goal_ = goal; }
  /// Makes a trial of the focus's run the plan of its model, at once too.
  void choosePlan(int trial);
  /// Each of these joins the queue. Their `can` function must allow them.
  void tune(const TuningChoices& choices);
  void compare(const TuningChoices& choices, const std::vector<std::string>& configs, int seeds);
  void explore(const jobs::Exploration& exploration, const SearchSettings& settings);
  void profile(const TuningChoices& choices, ScheduleSet schedules, int repeat);
  void compute(const TuningChoices& choices, const DataChoices& folders);
  void train(const TuningChoices& choices, const DataChoices& folders, const jobs::TrainingSettings& settings);
  void generate(const TuningChoices& choices, const jobs::Prompt& prompt);
  void selfTest(const TuningChoices& choices, const jobs::SelfTestSettings& settings);
  void study(const StudyPlan& plan);
  void resumeStudy(StudyId study);
  /// With no `data`, its example runs on generated inputs. On workers, the code is for their device.
  void exportCode(const TuningChoices& choices, const jobs::ExportChoices& chosen, const std::filesystem::path& data,
                  bool onWorkers);
  /// Simulates an NPU's export.
  void rerun(const std::filesystem::path& folder);
  void serve(const std::filesystem::path& scenario, ScheduleSet schedules);
  /// Goes on with a paused queue, or else with the focus's run and any comparison that it is part of.
  void resume();
  void resume(RunId run, const Budget& budget);
  /// Stops all jobs, and keeps them for the next window on this project.
  void close();
  /// Gives the run this much more, or the default budget again if it has no limit.
  void extend(const Budget& more);
  /// Ends the current job, or else the loading of a model.
  void stop();

signals:
  void stateChanged();
  /// The user has asked for something new.
  void asked();
  /// The focus is about to be on what a job has begun or made.
  void followed(temper::gui::Focus::Kind kind);
  /// The run in focus has finished, and nothing else is waiting.
  void searchFinished();
  void failed(const QString& message);
  void noted(const QString& message);
  /// Of a job that stores nothing.
  void reported(const QString& title, const QString& text);
  void served(const QString& scenarioFile, const temper::jobs::Simulated& result);

private:
  void add(Job job);
  std::optional<RunId> unfinishedRun() const;
  nlohmann::json recipeFor(const char* kind, TuningChoices choices, nlohmann::json more = {}) const;
  void restore();
  bool isQueued(RunId run) const;
  Job::Work resumption(RunId run, const Budget& budget);
  Continuation conclusionOf(RunId run);
  void followRun(RunId run);
  void follow(const Focus& focus);

  Workspace& workspace_;
  /// The focus when the user last gave a job, or where a job last put it. If the user has since turned to something
  /// else, jobs leave the focus alone.
  std::optional<Focus> followedFocus_;
  Goal goal_;
  std::filesystem::path savedAs_;  ///< The project whose queue this is. Empty until that has been restored.
  bool closed_ = false;
  Background loader_;
  JobQueue queue_;
};

}  // namespace temper::gui
