#include "app/gui/commands/commands.h"

#include <QRegularExpression>

namespace temper::gui {

void CommandMenu::updateActions() {
  for (const auto& [action, enabled] : conditions_) action->setEnabled(enabled());
}

QAction* CommandMenu::add(const QString& name, const QString& text, const QKeySequence& key,
                          const std::function<void()>& perform, const std::function<bool()>& enabled) {
  QAction* action = addAction(text, key, this, perform);
  action->setObjectName(name);
  // Qt would leave the key in Chinese, which has it in brackets.
  action->setIconText(QString(text).remove(QRegularExpression(R"(\(&.\)|&|…)")));
  if (enabled) conditions_.emplace_back(action, enabled);
  return action;
}

}  // namespace temper::gui
