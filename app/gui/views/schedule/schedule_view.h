#pragma once

#include <QPushButton>

#include "app/gui/state/schedule_editor.h"
#include "app/gui/views/choices_bar.h"
#include "app/gui/widgets/parts.h"

namespace temper::gui {

/// Turns the knobs of the selected kernel, on any target, and shows what that does.
class ScheduleView : public ViewOrHint {
  Q_OBJECT

public:
  ScheduleView(Workspace& workspace, ScheduleEditor& editor, const ChoicesBar& choices);

  /// Takes over the editor's target, from a view that was here before.
  void keepTarget();

private:
  QLayout* makeButtons();
  void chooseTarget(const TargetName& name, int threads);
  void chooseTargetOfFocus();
  void aim();
  std::optional<Schedule> scheduleNamed(int entry) const;
  void showEditor();
  QString verdictOn(const Sheet& sheet) const;
  QString titleOf(const Schedule& schedule) const;

  Workspace& workspace_;
  ScheduleEditor& editor_;
  const ChoicesBar& choices_;
  bool pinning_ = false;
  QComboBox* target_ = comboBox("scheduleTarget", tr("Target"));
  QComboBox* load_ = comboBox("loadSchedule", tr("Load a schedule"),
                              {tr("Load…"), tr("The default"), tr("The search's best"), tr("The pinned one")});
  QComboBox* rival_ = comboBox("rival", tr("Show another schedule beside it"),
                               {tr("Alone"), tr("Beside the default"), tr("Beside the best"), tr("Beside the pinned"),
                                tr("Beside a copy of this")});
  QPushButton* undo_ = pushButton("undo", tr("Undo"), [this] { editor_.undo(); });
  QPushButton* redo_ = pushButton("redo", tr("Redo"), [this] { editor_.redo(); });
  QPushButton* pin_ = nullptr;
  QPushButton* search_ = nullptr;
  QLabel* verdict_ = paragraph();
  QLabel* rivalVerdict_ = paragraph();
  QWidget* body_ = new QWidget;
};

}  // namespace temper::gui
