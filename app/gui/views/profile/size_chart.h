#pragma once

#include "app/gui/state/workspace.h"
#include "app/gui/widgets/chart.h"

namespace temper::gui {

/// A ranged model's latency against each size, or a generator's prefill and decode against the tokens in its cache.
class SizeChart : public Chart {
  Q_OBJECT

public:
  explicit SizeChart(Workspace& workspace);

private:
  void showProfile();

  Workspace& workspace_;
};

}  // namespace temper::gui
