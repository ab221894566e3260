#pragma once

#include <QCoreApplication>

#include "app/gui/state/job_runner.h"

namespace temper::gui {

/// Dialogs on what the project holds. Each works on the focus, and does what the user confirms.
class ProjectDialogs {
  Q_DECLARE_TR_FUNCTIONS(ProjectDialogs)

public:
  /// New values for the model's symbolic dimensions.
  static void dimensions(QWidget* parent, const ModelRecord& model, JobRunner& jobs);
  /// A folder of real inputs for the model, or none.
  static void data(QWidget* parent, const ModelRecord& model, JobRunner& jobs);
  /// A block or a kernel, by its text.
  static void block(QWidget* parent, JobRunner& jobs);
  /// The run's name and note.
  static void annotate(QWidget* parent, Workspace& workspace);
  static void remove(QWidget* parent, Workspace& workspace);
  /// How the run was made.
  static void details(QWidget* parent, const RunRecord& run);
};

}  // namespace temper::gui
