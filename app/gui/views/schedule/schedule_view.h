#pragma once

#include <QPushButton>

#include "app/gui/state/schedule_editor.h"
#include "app/gui/support/appearance.h"
#include "app/gui/views/tuning_options_bar.h"
#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/labels.h"
#include "app/gui/widgets/layouts.h"

namespace temper::gui {

/// Turns the knobs of the selected kernel, on any target, and shows what that does.
class ScheduleView : public ViewOrHint {
  Q_OBJECT

public:
  ScheduleView(Workspace& workspace, ScheduleEditor& editor, const TuningOptionsBar& choices);

private:
  QLayout* makeButtons();
  void chooseTarget(const TargetName& name, int threads);
  void chooseTargetOfFocus();
  void openSelectedKernel();
  std::optional<Schedule> scheduleNamed(int entry) const;
  void showEditor();
  QString verdictOn(const EditedSchedule& edited) const;
  QString whySlower() const;
  QString titleOf(const Schedule& schedule) const;

  Workspace& workspace_;
  ScheduleEditor& editor_;
  const TuningOptionsBar& choices_;
  bool pinning_ = false;
  QComboBox* target_ = comboBox("scheduleTarget", LIVE(tr("Target")));
  QComboBox* load_ =
      comboBox("loadSchedule", LIVE(tr("Load a schedule")),
               {LIVE(tr("Load…")), LIVE(tr("The default")), LIVE(tr("The search's best")), LIVE(tr("The pinned one"))});
  QComboBox* compared_ =
      comboBox("compared", LIVE(tr("Show another schedule beside it")),
               {LIVE(tr("No comparison")), LIVE(tr("Beside the default")), LIVE(tr("Beside the best")),
                LIVE(tr("Beside the pinned")), LIVE(tr("Beside a copy of this"))});
  QPushButton* undo_ = pushButton("undo", LIVE(tr("Undo")), [this] { editor_.undo(); });
  QPushButton* redo_ = pushButton("redo", LIVE(tr("Redo")), [this] { editor_.redo(); });
  QPushButton* pin_ = nullptr;
  QPushButton* search_ = nullptr;
  QLabel* why_ = paragraph();
  QLabel* verdict_ = paragraph();
  QLabel* comparedVerdict_ = paragraph();
  QWidget* body_ = new QWidget;
};

}  // namespace temper::gui
