#pragma once

#include <QScrollArea>

#include "app/gui/state/schedule_editor.h"
#include "app/gui/widgets/labels.h"

namespace temper::gui {

/// A control for each knob of the draft, with a sentence on what it does, and the compared schedule's value where that
/// differs.
class KnobPanel : public QScrollArea {
  Q_OBJECT

public:
  explicit KnobPanel(ScheduleEditor& editor);

private:
  struct Row {
    Knob knob;
    QWidget* control;
    LineLabel* value;
  };

  void build();
  QWidget* controlFor(const Knob& knob);
  Schedule draftWith(const Knob& knob, int index) const;
  void showValues();

  ScheduleEditor& editor_;
  std::vector<Row> rows_;
};

}  // namespace temper::gui
