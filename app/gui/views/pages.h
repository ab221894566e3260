#pragma once

#include <QStackedWidget>
#include <QTabWidget>

#include "app/gui/state/npu_experiments.h"

namespace temper::gui {

class TuningOptionsBar;
class Classroom;
class ClassroomView;
class NpuView;
class ScheduleEditor;
class StartPage;
class StudyView;

/// The middle of the window: the start page, or the focus's header over a tab for each view.
class Pages : public QStackedWidget {
  Q_OBJECT

public:
  /// What the views show. It must outlive them.
  struct State {
    Workspace& workspace;
    JobRunner& jobs;
    NpuExperiments& experiments;
    ScheduleEditor& editor;
    Classroom& classroom;
  };

  Pages(const State& state, const TuningOptionsBar& choices);

  StartPage& start() const { return *start_; }
  NpuView& npu() const { return *npu_; }
  StudyView& study() const { return *study_; }
  QTabWidget& tabs() const { return *tabs_; }

  /// Whether the view in front has no use for the Inspector.
  bool wantsRoom() const;

  /// Of the view in front, as ManualWindow takes it.
  QString manualPage() const;

  void showStart();
  void showSchedule();
  void showNpu();
  void openLesson(const QString& path);
  void showTab(int index);
  /// Turns to the view that tells most of a focus of this kind.
  void showViewOf(Focus::Kind kind);
  /// The same, unless the user can expect the view in front to follow.
  void keepOrShowViewOf(Focus::Kind kind);

signals:
  void comparisonRequested();
  void roomWanted(bool wanted);

private:
  void showPage();
  void showView(QWidget* view) { showTab(tabs_->indexOf(view)); }

  Workspace& workspace_;
  std::optional<bool> startWanted_;  ///< Otherwise it is shown while there is no model.
  bool opensForSchedule_ = false;
  StartPage* start_;
  QTabWidget* tabs_;
  QTabWidget* comparisons_;
  QWidget* graph_;
  QWidget* tuning_;
  QWidget* profile_;
  QWidget* comparison_;
  NpuView* npu_;
  QWidget* schedule_;
  ClassroomView* classroom_;
  StudyView* study_;
};

}  // namespace temper::gui
