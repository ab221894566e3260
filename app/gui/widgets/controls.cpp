#include "app/gui/widgets/controls.h"

#include <QAction>
#include <QComboBox>
#include <QCoreApplication>
#include <QPushButton>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"

namespace temper::gui {

namespace {

/// What an item's texts are made from. They lie beyond the roles that the views use.
enum LiveItemRole : uint16_t { LiveTextRole = Qt::UserRole + 100, LiveHelpRole };

void showItem(QComboBox& box, int index) {
  const QVariant text = box.itemData(index, LiveTextRole);
  if (!text.isValid()) return;
  box.setItemText(index, text.value<LiveText>()());
  if (const QString help = box.itemData(index, LiveHelpRole).value<LiveText>()(); !help.isEmpty())
    box.setItemData(index, plainToolTip(help), Qt::ToolTipRole);
}

}  // namespace

void setDescription(QWidget* widget, const LiveText& text) {
  bindText(widget, &QWidget::setToolTip, text);
  bindText(widget, &QWidget::setAccessibleName, text);
}

QAction* addActionTo(QWidget* widget, const LiveText& text, const QKeySequence& key,
                     const std::function<void()>& perform) {
  QAction* action = widget->addAction(QString(), key, widget, perform);
  bindText(action, &QAction::setText, text);
  return action;
}

QComboBox* comboBox(const QString& name, const LiveText& description, std::initializer_list<LiveText> items) {
  auto* box = new QComboBox;
  box->setObjectName(name);
  setDescription(box, description);
  for (const LiveText& item : items) addItem(box, item);
  onAppearanceChange(box, [box] {
    for (int index = 0; index < box->count(); ++index) showItem(*box, index);
    // Only this event makes a box that has been shown measure its items again.
    QEvent restyled(QEvent::StyleChange);
    QCoreApplication::sendEvent(box, &restyled);
  });
  return box;
}

void addItem(QComboBox* box, const LiveText& text, const QVariant& data, const LiveText& help) {
  const int index = box->count();
  box->addItem(text(), data);
  box->setItemData(index, QVariant::fromValue(text), LiveTextRole);
  box->setItemData(index, QVariant::fromValue(help), LiveHelpRole);
  showItem(*box, index);
}

QPushButton* pushButton(const QString& name, const LiveText& text, const std::function<void()>& pressed) {
  auto* button = new QPushButton;
  bindText(button, &QPushButton::setText, text);
  button->setObjectName(name);
  QObject::connect(button, &QPushButton::clicked, button, pressed);
  return button;
}

QWidget* saveButton(QWidget* widget) {
  auto* button = new QToolButton;
  button->setAutoRaise(true);
  button->setFocusPolicy(Qt::NoFocus);  // The keyboard has Ctrl+S.
  for (QAction* action : widget->actions()) {
    if (action->shortcut() == QKeySequence::Save) button->setDefaultAction(action);
  }
  return button;
}

QTabWidget* tabWidget(const QString& name, const LiveText& accessibleName) {
  auto* tabs = new QTabWidget;
  tabs->setObjectName(name);
  bindText(tabs, &QWidget::setAccessibleName, accessibleName);
  tabs->setDocumentMode(true);
  bindText(tabs->tabBar(), &QWidget::setAccessibleName, accessibleName);
  tabs->tabBar()->setDrawBase(false);
  setThemedStyleSheet(tabs->tabBar(), R"(
    QTabBar::tab { color: @dim; padding: 5px 11px; border-bottom: 2px solid transparent; }
    QTabBar::tab:selected { color: palette(text); border-color: palette(highlight); }
    QTabBar::tab:selected:focus { background: @selection; }
  )");
  // The bar's style sheet also cuts the tab widget, and so its pages, off from the window's palette.
  onAppearanceChange(tabs, [tabs] { tabs->setPalette({}); });
  return tabs;
}

void addTab(QTabWidget* tabs, QWidget* page, const LiveText& title) {
  const int index = tabs->addTab(page, QString());
  keepCurrent(tabs, [tabs, index, title] { tabs->setTabText(index, title()); });
}

}  // namespace temper::gui
