#pragma once

#include <QListWidget>
#include <QPlainTextEdit>

#include "app/gui/dialogs/form_dialog.h"
#include "app/gui/state/job_runner.h"

namespace temper::gui {

/// Asks for a study's workloads, targets and precisions. Its search is the toolbar's.
class StudyDialog : public FormDialog {
  Q_OBJECT

public:
  StudyDialog(QWidget* parent, const std::optional<ModelRecord>& model, TuningChoices choices);

  /// Throws InputError.
  StudyPlan plan() const;

private:
  QListWidget* addChecks(const QString& label, const QString& name, int rows);

  TuningChoices choices_;
  std::optional<ModelRecord> model_;
  QListWidget* workloads_;
  QPlainTextEdit* otherWorkloads_;
  QListWidget* targets_;
  QPlainTextEdit* otherTargets_;
  QListWidget* precisions_;
};

}  // namespace temper::gui
