#pragma once

#include <QPushButton>

#include "app/gui/views/choices_bar.h"
#include "app/gui/views/classroom/stage.h"
#include "app/gui/widgets/parts.h"

namespace temper::gui {

/// Lessons, and races of the real strategies on any landscape.
class ClassroomView : public QWidget {
  Q_OBJECT

public:
  ClassroomView(Workspace& workspace, Classroom& classroom, const ChoicesBar& choices);

protected:
  void showEvent(QShowEvent* event) override;

private:
  void open(int entry);
  void turnLesson(int by);
  void chooseAxes(const QComboBox* changed);
  void present();
  void saveAnimation(const QString& path);
  void showState();

  Workspace& workspace_;
  Classroom& classroom_;
  const ChoicesBar& choices_;
  Background saving_{this};
  QComboBox* source_ = comboBox("landscape", tr("A lesson, or a landscape of your own"));
  QComboBox* across_ = comboBox("landscapeAcross", tr("The knob across"));
  QComboBox* up_ = comboBox("landscapeUp", tr("The knob upwards"));
  Player* player_ = new Player("show", {0.5, 1, 2, 5, 20});
  QPushButton* seedStatistics_ = nullptr;
  QPushButton* present_ = pushButton("present", tr("Present"), [this] { present(); });
  QPushButton* animation_ = nullptr;
};

}  // namespace temper::gui
