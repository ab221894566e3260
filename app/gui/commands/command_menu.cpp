#include "app/gui/commands/command_menu.h"

#include <QRegularExpression>

namespace temper::gui {

CommandMenu::CommandMenu(const LiveText& title, QWidget* parent) : QMenu(parent) {
  bindText(this, &QMenu::setTitle, title);
}

QMenu* CommandMenu::addSubmenu(const LiveText& title) {
  QMenu* menu = addMenu(QString());
  bindText(menu, &QMenu::setTitle, title);
  return menu;
}

void CommandMenu::updateActions() {
  for (const auto& [action, enabled] : conditions_) action->setEnabled(enabled());
}

QAction* CommandMenu::add(const QString& name, const LiveText& text, const QKeySequence& key,
                          const std::function<void()>& perform, const std::function<bool()>& enabled) {
  QAction* action = addAction(QString(), key, this, perform);
  action->setObjectName(name);
  keepCurrent(action, [action, text] {
    action->setText(text());
    // Qt would leave the key in Chinese, which has it in brackets.
    action->setIconText(text().remove(QRegularExpression(R"(\(&.\)|&|…)")));
  });
  if (enabled) conditions_.emplace_back(action, enabled);
  return action;
}

}  // namespace temper::gui
