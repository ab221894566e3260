#pragma once

#include "app/gui/commands/command_menu.h"
#include "app/gui/views/tuning_options_bar.h"

namespace temper::gui {

/// Starts, pauses and stops jobs, with the toolbar's choices.
class RunMenu : public CommandMenu {
  Q_OBJECT

public:
  /// Those that the toolbar and the views also offer.
  struct SharedActions {
    QAction* tune = nullptr;
    QAction* pause = nullptr;
    QAction* resume = nullptr;
    QAction* stop = nullptr;
    QAction* compare = nullptr;
  };

  RunMenu(QWidget* window, Workspace& workspace, JobRunner& jobs, TuningOptionsBar& bar);

  const SharedActions& shared() const { return shared_; }

signals:
  void studyRequested();

private:
  SharedActions shared_;
};

}  // namespace temper::gui
