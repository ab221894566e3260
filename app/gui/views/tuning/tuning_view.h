#pragma once

#include "app/gui/state/workspace.h"
#include "app/gui/widgets/parts.h"

namespace temper::gui {

/// How a run's search is going, or went: its headline figures, its convergence and its memory.
class TuningView : public ViewOrHint {
  Q_OBJECT

public:
  explicit TuningView(Workspace& workspace);

private:
  void showRun();
  void showLatency(const RunRecord& run);

  Workspace& workspace_;
  Figure* latency_ = new Figure("latency", tr("Latency"));
  Figure* speedup_ = new Figure("speedup", tr("Speed-up"));
  Figure* trials_ = new Figure("trials", tr("Trials"));
  Figure* time_ = new Figure("time", tr("Time spent"));
  Figure* memory_ = new Figure("memory", tr("Peak memory"));
};

}  // namespace temper::gui
