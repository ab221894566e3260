#pragma once

#include <QComboBox>
#include <QFormLayout>
#include <QPlainTextEdit>

#include "app/gui/state/code_reader.h"
#include "app/gui/state/workspace.h"
#include "app/gui/widgets/parts.h"

namespace temper::gui {

/// The selected kernel's CUDA code and what it needs of a GPU, under any schedule and for any architecture. It compiles
/// only while it is in view, and runs nothing.
class CodeView : public QWidget {
  Q_OBJECT

public:
  explicit CodeView(Workspace& workspace, QWidget* parent = nullptr);

protected:
  void showEvent(QShowEvent* event) override;

private:
  void listTargets();
  /// The GPU that the selected run was on, or else its architecture.
  void chooseTargetOfRun();
  /// Starts again from the best schedule, if the kernel or the target is another.
  void follow();
  void changeKnobs();
  void showResult(const jobs::Explained& result);
  void showKnobs(const jobs::Explained& result);
  void showCode(const std::optional<Explanation>& code, const QString& whyNone);
  void showText();

  Workspace& workspace_;
  CodeReader reader_;
  CodeReader::Request request_;
  Explanation code_;
  QString whyNone_;

  QLabel* missing_ = paragraph();
  QLabel* origin_ = paragraph();
  QComboBox* target_ = new QComboBox;
  QComboBox* form_ = new QComboBox;
  QFormLayout* knobs_ = new QFormLayout;
  std::map<std::string, QComboBox*> knobBoxes_;
  Figure* registers_ = new Figure("registers", tr("Registers"));
  Figure* spilled_ = new Figure("spilled", tr("Spilled"));
  Figure* shared_ = new Figure("shared", tr("Shared memory"));
  Figure* blocks_ = new Figure("blocks", tr("Blocks"));
  QPlainTextEdit* text_ = new QPlainTextEdit;
};

}  // namespace temper::gui
