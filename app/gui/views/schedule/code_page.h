#pragma once

#include <QComboBox>

#include "app/gui/state/schedule_editor.h"
#include "app/gui/support/appearance.h"
#include "app/gui/widgets/code_text.h"
#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/labels.h"

namespace temper::gui {

/// The draft's generated code, beside the compared schedule's.
class CodePage : public QWidget {
  Q_OBJECT

public:
  explicit CodePage(ScheduleEditor& editor);

protected:
  void showEvent(QShowEvent* event) override;

private:
  void listForms(const Explanation& code);
  void showSchedules();
  QString textOf(const EditedSchedule& edited) const;

  ScheduleEditor& editor_;
  std::optional<Explanation::Language> language_;
  QComboBox* form_ = comboBox("codeForm", LIVE(tr("Form of the code")));
  LineLabel* facts_ = dimLabel();
  CodeText* code_ = new CodeText("code", LIVE(tr("Generated code")));
  CodeText* comparedCode_ = new CodeText("comparedCode", LIVE(tr("Generated code of the other schedule")));
};

}  // namespace temper::gui
