#pragma once

#include <QStackedWidget>
#include <QTabWidget>

#include "app/gui/state/npu_lab.h"

namespace temper::gui {

class NpuView;
class StartPage;

/// The middle of the window: the start page, or the focus's header over a tab for each view.
class Pages : public QStackedWidget {
  Q_OBJECT

public:
  Pages(Workspace& workspace, JobRunner& jobs, NpuLab& lab);

  StartPage& start() const { return *start_; }
  NpuView& npu() const { return *npu_; }
  QTabWidget& tabs() const { return *tabs_; }

  void showStart();
  void showTab(int index);
  /// Turns to the view that tells most of a focus of this kind.
  void showViewOf(Focus::Kind kind);
  /// The same, unless the user can expect the view in front to follow.
  void keepOrShowViewOf(Focus::Kind kind);

signals:
  void raceRequested();

private:
  void showPage();
  void showView(QWidget* view) { showTab(tabs_->indexOf(view)); }

  Workspace& workspace_;
  bool startWanted_ = false;
  StartPage* start_;
  QTabWidget* tabs_;
  QTabWidget* comparisons_;
  QWidget* graph_;
  QWidget* tuning_;
  QWidget* profile_;
  QWidget* race_;
  NpuView* npu_;
};

}  // namespace temper::gui
