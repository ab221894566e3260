#pragma once

#include "app/gui/state/job_runner.h"
#include "app/jobs/tuning/manual_tuner.h"
#include "app/jobs/tuning/tunable_kernel.h"
#include "core/tuning/tile_traversal.h"

namespace temper::gui {

/// A schedule, and all that is known of it so far.
struct Sheet {
  Schedule schedule;
  std::optional<std::string> whyIllegal;
  std::shared_ptr<const TileTraversal> traversal;
  std::shared_ptr<const Explanation> code;
  QString whyNoCode;
  std::optional<jobs::ManualTuner::Verdict> verdict;
};

/// The schedule that the user is working on. A change is drawn at once, and then compiled and measured off the GUI
/// thread, in that order, so that compiling never disturbs the timing.
class ScheduleEditor : public QObject {
  Q_OBJECT

public:
  /// Which of the focus's kernels, and where.
  struct Aim {
    int kernel = 0;
    TargetName target;
    int threads = 0;
  };
  enum class Activity : uint8_t { None, Loading, Measuring, Waiting, Sweeping, Pinning };

  ScheduleEditor(Workspace& workspace, JobRunner& jobs);
  ~ScheduleEditor() override;

  /// Begins at `schedule` if that fits, or else at the one that the model runs with. The same aim keeps the draft.
  /// A pin is never given up, so during one this does nothing.
  void aim(const Aim& aim, const std::optional<Schedule>& schedule);
  const std::optional<Aim>& currentAim() const { return aim_; }
  /// Null while it is loading, or if that failed.
  const jobs::TunableKernel* subject() const { return subject_.get(); }
  Activity activity() const { return activity_; }
  /// Why there is no subject, or why nothing can be measured.
  const QString& trouble() const { return trouble_; }

  /// Not on a mere architecture, and not while a job has the machine.
  bool canMeasure() const;

  /// The rest needs a subject.
  const Sheet& draft() const { return draft_; }
  const std::optional<Sheet>& rival() const { return rival_; }
  const std::optional<Landscape>& swept() const { return swept_; }

  /// Only draws it, as while a slider is held.
  void preview(const Schedule& schedule);
  /// Also measures it, and can be undone.
  void change(const Schedule& schedule);
  void setRival(const std::optional<Schedule>& schedule);
  bool canUndo() const { return place_ > 0; }
  bool canRedo() const { return place_ + 1 < history_.size(); }
  void undo() { goTo(place_ - 1); }
  void redo() { goTo(place_ + 1); }

  void pin();
  void unpin();
  /// Queues a search of this kernel alone, which tries the draft first.
  void search(SearchSettings settings);
  /// Through the draft. `up` may be empty.
  void sweep(const std::string& across, const std::string& up);
  void stop();

signals:
  /// Of another subject. `changed` follows.
  void aimed();
  void changed();
  void sweptChanged();

private:
  struct Tools;

  Sheet sheetOf(const Schedule& schedule) const;
  void goTo(size_t place);
  void work(bool measure);
  void compile(const Schedule& schedule);
  void withTuner(Activity activity, const std::function<Continuation(jobs::ManualTuner&, const std::stop_token&)>& use);
  void update(const Schedule& schedule, const std::function<void(Sheet&)>& change);
  void reread();

  void followQueue();

  Workspace& workspace_;
  JobRunner& jobs_;
  std::optional<Aim> aim_;
  ModelRecord model_;
  jobs::Setup setup_;
  std::shared_ptr<jobs::TunableKernel> subject_;
  std::optional<Schedule> offered_;
  Sheet draft_;
  std::optional<Sheet> rival_;
  std::vector<Schedule> history_;
  size_t place_ = 0;
  std::optional<Landscape> swept_;
  Activity activity_ = Activity::None;
  QString trouble_;
  bool queueWasBusy_ = false;
  std::stop_source end_;
  std::unique_ptr<Tools> tools_;  ///< Only the thread uses them.
  Background thread_{this};
};

}  // namespace temper::gui
