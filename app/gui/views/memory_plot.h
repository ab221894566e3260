#pragma once

#include "app/gui/state/workspace.h"
#include "app/gui/views/plot.h"

class QCPGraph;

namespace temper::gui {

/// The resident memory of Temper and of its worker during a run, and what the worker holds on a GPU.
class MemoryPlot : public Plot {
  Q_OBJECT

public:
  explicit MemoryPlot(Workspace& workspace, QWidget* parent = nullptr);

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
