#pragma once

#include <QMenu>

#include "app/gui/support/appearance.h"

namespace temper::gui {

/// A menu whose actions are each enabled under a condition.
class CommandMenu : public QMenu {
  Q_OBJECT

public:
  /// Asks each action's condition again.
  void updateActions();

protected:
  CommandMenu(const LiveText& title, QWidget* parent);

  QMenu* addSubmenu(const LiveText& title);

  QAction* add(const QString& name, const LiveText& text, const QKeySequence& key, const std::function<void()>& perform,
               const std::function<bool()>& enabled = {});

private:
  std::vector<std::pair<QAction*, std::function<bool()>>> conditions_;
};

}  // namespace temper::gui
