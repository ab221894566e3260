#pragma once

#include <QCoreApplication>

#include "app/gui/state/job_runner.h"

namespace temper::gui {

/// Each asks what to export of the focus, and exports it.
class ExportDialogs {
  Q_DECLARE_TR_FUNCTIONS(ExportDialogs)

public:
  static void code(QWidget* parent, const Workspace& workspace, JobRunner& jobs, TuningChoices choices);
  static void trials(QWidget* parent, Workspace& workspace, JobRunner& jobs);
};

}  // namespace temper::gui
