#pragma once

#include <QStackedWidget>
#include <QTabWidget>

#include "app/gui/state/npu_lab.h"

namespace temper::gui {

class ChoicesBar;
class Classroom;
class NpuView;
class ScheduleEditor;
class StartPage;
class StudyView;

/// The middle of the window: the start page, or the focus's header over a tab for each view.
class Pages : public QStackedWidget {
  Q_OBJECT

public:
  /// All that outlives the views.
  struct State {
    Workspace& workspace;
    JobRunner& jobs;
    NpuLab& lab;
    ScheduleEditor& editor;
    Classroom& classroom;
  };

  Pages(const State& state, const ChoicesBar& choices);

  StartPage& start() const { return *start_; }
  NpuView& npu() const { return *npu_; }
  StudyView& study() const { return *study_; }
  QTabWidget& tabs() const { return *tabs_; }

  void showStart();
  void showTab(int index);
  /// Turns to the view that tells most of a focus of this kind.
  void showViewOf(Focus::Kind kind);
  /// The same, unless the user can expect the view in front to follow.
  void keepOrShowViewOf(Focus::Kind kind);

signals:
  void raceRequested();
  /// Whether the view in front has no use for the Inspector.
  void roomWanted(bool wanted);

private:
  void showPage();
  void showView(QWidget* view) { showTab(tabs_->indexOf(view)); }

  Workspace& workspace_;
  std::optional<bool> startWanted_;  ///< Otherwise it is shown while there is no model.
  StartPage* start_;
  QTabWidget* tabs_;
  QTabWidget* comparisons_;
  QWidget* graph_;
  QWidget* tuning_;
  QWidget* profile_;
  QWidget* race_;
  NpuView* npu_;
  QWidget* schedule_;
  QWidget* classroom_;
  StudyView* study_;
};

}  // namespace temper::gui
