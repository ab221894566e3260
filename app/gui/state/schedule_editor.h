#pragma once

#include <QUndoStack>
#include "app/gui/state/job_runner.h"
#include "app/jobs/tuning/manual_tuner.h"
#include "app/jobs/tuning/tunable_kernel.h"
#include "core/tuning/tile_traversal.h"

#include "app/gui/support/appearance.h"

namespace temper::gui {

/// A schedule, and all that is known of it so far.
struct EditedSchedule {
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
  struct KernelChoice {
    int kernel = 0;
    TargetName target;
    int threads = 0;
  };
  enum class Activity : uint8_t { None, Loading, Measuring, Waiting, Sweeping, Pinning };

  ScheduleEditor(Workspace& workspace, JobRunner& jobs);
  ~ScheduleEditor() override;

  /// Begins at `schedule` if that fits, or else at the one that the model runs with. The same choice keeps the draft.
  /// A pin is never given up, so during one this does nothing.
  void openKernel(const KernelChoice& choice, const std::optional<Schedule>& schedule);

  /// Null while it is loading, or if that failed.
  const jobs::TunableKernel* tunable() const { return tunable_.get(); }
  Activity activity() const { return activity_; }
  /// Why there is no kernel, or why nothing can be measured.
  QString problem() const { return problem_(); }

  /// Not on a mere architecture, and not while a job has the machine.
  bool canMeasure() const;

  /// The rest needs a kernel.
  const EditedSchedule& draft() const { return draft_; }
  const std::optional<EditedSchedule>& compared() const { return compared_; }
  const std::optional<Landscape>& swept() const { return swept_; }

  /// Only draws it, as while a slider is held.
  void preview(const Schedule& schedule);
  /// Also measures it, and can be undone.
  void change(const Schedule& schedule);
  void setCompared(const std::optional<Schedule>& schedule);
  bool canUndo() const { return history_.canUndo(); }
  bool canRedo() const { return history_.canRedo(); }
  void undo();
  void redo();

  void pin();
  void unpin();
  /// Queues a search of this kernel alone, which tries the draft first.
  void search(SearchSettings settings);
  /// Through the draft. `up` may be empty.
  void sweep(const std::string& across, const std::string& up);
  void stop();

signals:
  /// Of another kernel. `changed` follows.
  void kernelOpened();
  void changed();
  void sweptChanged();

private:
  struct Cache;

  EditedSchedule editedScheduleOf(const Schedule& schedule) const;
  void measureCommitted();
  void work(bool measure);
  void compile(const Schedule& schedule);
  void withTuner(Activity activity, const std::function<Continuation(jobs::ManualTuner&, const std::stop_token&)>& use);
  void update(const Schedule& schedule, const std::function<void(EditedSchedule&)>& change);
  void reread();

  void followQueue();

  Workspace& workspace_;
  JobRunner& jobs_;
  std::optional<KernelChoice> choice_;
  ModelRecord model_;
  jobs::Setup setup_;
  std::shared_ptr<jobs::TunableKernel> tunable_;
  std::optional<Schedule> offered_;
  EditedSchedule draft_;
  std::optional<EditedSchedule> compared_;
  Schedule committed_;  ///< What undo and redo change. The draft differs from it only during a preview.
  QUndoStack history_;
  std::optional<Landscape> swept_;
  Activity activity_ = Activity::None;
  LiveText problem_;
  bool queueWasBusy_ = false;
  std::stop_source end_;
  std::unique_ptr<Cache> cache_;  ///< Only the thread uses them.
  Background thread_{this};
};

}  // namespace temper::gui
