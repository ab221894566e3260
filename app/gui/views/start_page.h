#pragma once

#include <QWidget>

class QBoxLayout;

namespace temper::gui {

/// The ways to open a model, and the recent projects.
class StartPage : public QWidget {
  Q_OBJECT

public:
  StartPage();

  /// Lists those besides the one that is open.
  void showRecent(const QString& current);

signals:
  void fileRequested();
  void folderRequested();
  void blockRequested();
  void classroomRequested();
  void builtInRequested(const QString& name);
  void projectRequested(const QString& path);

private:
  QWidget* recent_ = new QWidget;
};

}  // namespace temper::gui
