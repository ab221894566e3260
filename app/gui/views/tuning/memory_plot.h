#pragma once

#include "app/gui/state/workspace.h"
#include "app/gui/widgets/plot.h"

namespace temper::gui {

/// The resident memory of the process that searches and of its worker during a run, and what the worker holds on a GPU.
class MemoryPlot : public Plot {
  Q_OBJECT

public:
  explicit MemoryPlot(Workspace& workspace);

  int sampleCount() const;

protected:
  void fit() override;

private:
  void restart();
  void showSamples();

  Workspace& workspace_;
  QCPGraph* worker_;
  QCPGraph* temper_;
  QCPGraph* device_;
};

}  // namespace temper::gui
