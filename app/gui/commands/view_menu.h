#pragma once

#include "app/gui/commands/commands.h"
#include "app/gui/views/pages.h"

class QDockWidget;

namespace temper::gui {

/// Chooses the view, the docks, the colours and the language.
class ViewMenu : public CommandMenu {
  Q_OBJECT

public:
  ViewMenu(QWidget* window, Pages& pages, const QList<QDockWidget*>& docks);

signals:
  void preferencesChanged();
  void layoutReset();

private:
  void addChoice(QMenu* menu, const QString& name, const QString& text, bool chosen,
                 const std::function<void()>& store);
};

}  // namespace temper::gui
