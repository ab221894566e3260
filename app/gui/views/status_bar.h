#pragma once

#include <QProgressBar>
#include <QStatusBar>

#include "app/gui/state/job_runner.h"
#include "app/gui/widgets/labels.h"

namespace temper::gui {

/// What is happening, and how far it has come.
class StatusBar : public QStatusBar {
  Q_OBJECT

public:
  StatusBar(Workspace& workspace, JobRunner& jobs, QWidget* parent = nullptr);

private:
  void showState();
  QString jobText() const;
  QString idleText() const;

  Workspace& workspace_;
  JobRunner& jobs_;
  LineLabel* text_ = new LineLabel;
  QProgressBar* bar_ = new QProgressBar;
};

}  // namespace temper::gui
