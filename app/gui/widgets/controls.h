#pragma once

#include <QKeySequence>
#include <QVariant>
#include <QWidget>
#include <functional>

#include "app/gui/support/appearance.h"

class QComboBox;
class QPushButton;
class QTabWidget;

namespace temper::gui {

/// Controls whose texts follow the language.

/// Its tooltip and its accessible name.
void setDescription(QWidget* widget, const LiveText& text);
QAction* addActionTo(QWidget* widget, const LiveText& text, const QKeySequence& key,
                     const std::function<void()>& perform);

QComboBox* comboBox(const QString& name, const LiveText& description, std::initializer_list<LiveText> items = {});
/// To a box from `comboBox`. `help` is the item's tooltip, as plain text.
void addItem(QComboBox* box, const LiveText& text, const QVariant& data = {}, const LiveText& help = {});

QPushButton* pushButton(const QString& name, const LiveText& text, const std::function<void()>& pressed);
/// A small button for the widget's action of saving it.
QWidget* saveButton(QWidget* widget);

/// Flat tabs, with the current one underlined.
QTabWidget* tabWidget(const QString& name, const LiveText& accessibleName);
void addTab(QTabWidget* tabs, QWidget* page, const LiveText& title);

}  // namespace temper::gui
