#pragma once

#include <QWidget>

class QBoxLayout;

namespace temper::gui {

/// The tasks to begin with, the built-in models, and the recent projects.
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
  void scheduleRequested();
  void npuRequested();
  void classroomRequested();
  void builtInRequested(const QString& name);
  void projectRequested(const QString& path);

private:
  QWidget* recent_ = new QWidget;
};

}  // namespace temper::gui
