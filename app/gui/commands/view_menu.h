#pragma once

#include "app/gui/commands/command_menu.h"
#include "app/gui/support/appearance.h"
#include "app/gui/views/pages.h"

class QDockWidget;

namespace temper::gui {

/// Chooses the view, the docks, the colours and the language.
class ViewMenu : public CommandMenu {
  Q_OBJECT

public:
  ViewMenu(QWidget* window, Pages& pages, const QList<QDockWidget*>& docks);

  QAction* startAction() const { return start_; }

signals:
  void layoutReset();

private:
  void addChoice(QMenu* menu, const QString& name, const LiveText& text, bool chosen,
                 const std::function<void()>& store);

  QAction* start_ = nullptr;
};

}  // namespace temper::gui
