#pragma once

#include <QBoxLayout>

#include "app/gui/state/workspace.h"
#include "app/gui/support/appearance.h"
#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/labels.h"
#include "app/gui/widgets/layouts.h"
#include "app/gui/widgets/table.h"

namespace temper::gui {

/// Where the time and the memory of a whole forward pass go.
class ProfileView : public ViewOrHint {
  Q_OBJECT

public:
  explicit ProfileView(Workspace& workspace);

private:
  void showProfile();
  void showFigures(const ProfileRecord& profile);
  void showActivity(const Simulation& simulation);
  void showPeak();
  QString whyEmpty() const;

  Workspace& workspace_;
  QBoxLayout* figures_ = new QHBoxLayout;
  Figure* latency_ = new Figure("passLatency", LIVE(tr("Latency")));
  Figure* speedup_ = new Figure("passSpeedup", LIVE(tr("Speed-up")));
  Figure* prefill_ = new Figure("prefillRate", LIVE(tr("Prefill")));
  Figure* decode_ = new Figure("decodeRate", LIVE(tr("Decode")));
  Figure* rate_ = new Figure("passRate", LIVE(tr("Throughput")));
  Figure* energy_ = new Figure("passEnergy", LIVE(tr("Energy, est.")));

  Figure* memory_ = new Figure("passMemory", LIVE(tr("Memory")));
  LineLabel* activity_ = dimLabel();
  LineLabel* title_ = strongLabel();
  LineLabel* peak_ = strongLabel();
  GridTable* buffers_ = new GridTable("buffers", LIVE(tr("Live buffers at the peak")),
                                      LIVE(tr("This model was stored without its buffers. Open it again.")));
  QTabWidget* pages_ = tabWidget("profilePages", LIVE(tr("Parts of the profile")));
  QWidget* sizes_ = nullptr;
  QWidget* memoryByUse_ = nullptr;
  QSplitter* split_ = nullptr;
  int fittedTracks_ = -1;
};

}  // namespace temper::gui
