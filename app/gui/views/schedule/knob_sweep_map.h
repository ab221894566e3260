#pragma once

#include "app/gui/state/schedule_editor.h"
#include "app/gui/widgets/canvas.h"
#include "app/gui/widgets/heat_map.h"

namespace temper::gui {

/// The editor's sweep of two knobs. A click on a cell, or an arrow key, loads its schedule.
class KnobSweepMap : public Canvas {
  Q_OBJECT

public:
  explicit KnobSweepMap(ScheduleEditor& editor);

  /// Needs a sweep.
  HeatMap map() const;
  QString describe(QPointF position) const override;

protected:
  void paintEvent(QPaintEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void clickAt(QPointF position) override;

private:
  ScheduleEditor& editor_;
};

}  // namespace temper::gui
