#pragma once

#include <QComboBox>

#include "app/gui/state/schedule_editor.h"
#include "app/gui/widgets/code_text.h"
#include "app/gui/widgets/parts.h"

namespace temper::gui {

/// The draft's generated code, beside the rival's.
class CodePage : public QWidget {
  Q_OBJECT

public:
  explicit CodePage(ScheduleEditor& editor);

protected:
  void showEvent(QShowEvent* event) override;

private:
  void listForms(const Explanation& code);
  void showSheets();
  QString textOf(const Sheet& sheet) const;

  ScheduleEditor& editor_;
  std::optional<Explanation::Language> language_;
  QComboBox* form_ = comboBox("codeForm", tr("Form of the code"));
  LineLabel* facts_ = dimLabel();
  CodeText* code_ = new CodeText("code", tr("Generated code"));
  CodeText* rivalCode_ = new CodeText("rivalCode", tr("Generated code of the other schedule"));
};

}  // namespace temper::gui
