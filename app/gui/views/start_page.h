#pragma once

#include <QWidget>

namespace temper::gui {

/// What an empty project shows: the ways to open a first model.
class StartPage : public QWidget {
  Q_OBJECT

public:
  explicit StartPage(QWidget* parent = nullptr);

signals:
  void fileRequested();
  void builtInRequested(const QString& name);
};

}  // namespace temper::gui
