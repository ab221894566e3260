#pragma once

#include <QPushButton>

#include "app/gui/support/appearance.h"
#include "app/gui/views/classroom/playback_canvas.h"
#include "app/gui/views/tuning_options_bar.h"
#include "app/gui/widgets/controls.h"

namespace temper::gui {

/// Lessons, and the real strategies side by side on any landscape.
class ClassroomView : public QWidget {
  Q_OBJECT

public:
  ClassroomView(Workspace& workspace, Classroom& classroom, const TuningOptionsBar& choices);

  /// A failure goes to the window's banner.
  void openFile(const QString& path);

protected:
  void showEvent(QShowEvent* event) override;

private:
  void open(int entry);
  void turnLesson(int by);
  void chooseAxes(const QComboBox* changed);
  void present();
  void addFileMenu();
  void showOwn(jobs::Lesson lesson);
  void askToSave();
  using Export = QByteArray (*)(const SearchPlayback&, const QFont&, const std::stop_token&);
  void saveAs(Export make, const QString& path);
  void showState();

  Workspace& workspace_;
  Classroom& classroom_;
  const TuningOptionsBar& choices_;
  Background saving_{this};
  Background reading_{this};
  QComboBox* source_ = comboBox("landscape", LIVE(tr("A lesson, or a landscape of your own")));
  QComboBox* across_ = comboBox("landscapeAcross", LIVE(tr("Horizontal axis")));
  QComboBox* up_ = comboBox("landscapeUp", LIVE(tr("Vertical axis")));
  Player* player_ = new Player("show", {0.5, 1, 2, 5, 20});
  QPushButton* seedStatistics_ = nullptr;
  QPushButton* present_ = pushButton("present", LIVE(tr("Present")), [this] { present(); });
  QPushButton* exercise_ = nullptr;
  QPushButton* files_ = pushButton("lessonFiles", {}, [] {});
  std::map<std::string, QAction*> actions_;
  std::optional<jobs::Lesson> own_;  ///< From the user's file. It is the last entry.
};

}  // namespace temper::gui
