#include "app/gui/views/classroom/classroom_view.h"

#include <QApplication>
#include <QBoxLayout>
#include <QScreen>

#include "app/gui/dialogs/file_dialogs.h"
#include "app/gui/support/text.h"
#include "app/gui/views/classroom/search_settings_panel.h"
#include "app/gui/widgets/animated_gif.h"
#include "app/gui/widgets/labels.h"
#include "app/gui/widgets/layouts.h"
#include "app/gui/widgets/view_export.h"

namespace temper::gui {
namespace {

/// The entries after the lessons.
enum Own { OnNpu, OnTarget, OfRun };

constexpr QSize kAnimationSize(960, 600);
constexpr double kAnimationPoints = 11;
constexpr int kAnimationFrameMs = 700;
constexpr int kMostFrames = 200;

int lessonCount() { return static_cast<int>(jobs::lessons().size()); }

}  // namespace

ClassroomView::ClassroomView(Workspace& workspace, Classroom& classroom, const TuningOptionsBar& choices)
    : workspace_(workspace), classroom_(classroom), choices_(choices) {
  setBackgroundRole(QPalette::Base);
  setAutoFillBackground(true);
  for (int index = 0; index < lessonCount(); ++index)
    addItem(source_, LIVE(QString("%1. %2").arg(index + 1).arg(Text::declared(jobs::lessons()[index].title))));
  addItem(source_, LIVE(tr("Selected kernel, simulated or recorded")));
  addItem(source_, LIVE(tr("Selected kernel, on the toolbar's target")));
  addItem(source_, LIVE(tr("Replay of the selected run")));
  for (QComboBox* box : {source_, across_, up_})
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  source_->setMinimumContentsLength(28);
  for (QComboBox* box : {across_, up_}) {
    box->setMinimumContentsLength(7);
    connect(box, &QComboBox::activated, this, [this, box] { chooseAxes(box); });
  }
  seedStatistics_ =
      pushButton("manySeeds", {}, [this] { classroom_.busy() ? classroom_.cancel() : classroom_.seedStatistics(); });
  animation_ = pushButton("saveAnimation", {}, [this] {
    saving_.busy() ? saving_.cancel()
                   : FileDialogs::animation(this, [this](const QString& path) { saveAnimation(path); });
  });
  present_->setShortcut(Qt::Key_F11);
  bindText(present_, &QWidget::setToolTip,
           LIVE(tr("Full screen (F11). Space plays, the arrows step, Page Up and Down change the lesson, N uses the "
                   "next seed, T runs many seeds, and Esc ends.")));

  auto* canvas = new PlaybackCanvas(classroom_, *player_, PlaybackCanvas::Use::Work);
  setFocusProxy(canvas);
  QBoxLayout* middle = row({canvas, sidePanel(new SearchSettingsPanel(classroom_), 16)});
  middle->setStretch(0, 1);
  QBoxLayout* layout = pageLayout(this);
  layout->addLayout(row({source_, across_, dimLabel("×"), up_, nullptr, present_, animation_, saveButton(canvas)}));
  layout->addLayout(middle, 1);
  layout->addLayout(row({player_, seedStatistics_}));

  connect(source_, &QComboBox::activated, this, &ClassroomView::open);
  connect(canvas, &PlaybackCanvas::lessonTurned, this, &ClassroomView::turnLesson);
  connect(&classroom_, &Classroom::changed, this, &ClassroomView::showState);
  connect(&saving_, &Background::busyChanged, this, &ClassroomView::showState);
  connect(&saving_, &Background::failed, &workspace_, &Workspace::failed);
  connect(&classroom_, &Classroom::restarted, this, [this] {
    showState();
    player_->setPosition(0);
    player_->setPlaying(isVisible());
  });
  const auto followSelection = [this] {
    // A landscape on real hardware takes long, so it is measured only when it is asked for.
    const int own = source_->currentIndex() - lessonCount();
    if (isVisible() && (own == OnNpu || own == OfRun)) open(source_->currentIndex());
  };
  connect(&workspace_, &Workspace::refocused, this, followSelection);
  connect(&workspace_, &Workspace::kernelSelected, this, followSelection);
  keepCurrent(this, [this] { showState(); });
}

void ClassroomView::showEvent(QShowEvent* /*event*/) {
  if (!classroom_.opened()) open(source_->currentIndex());
}

void ClassroomView::open(int entry) {
  const TuningChoices chosen = choices_.choices();
  if (entry < lessonCount()) return classroom_.openLesson(entry);
  if (entry == lessonCount() + OfRun) return classroom_.openRun();
  classroom_.openKernel(entry == lessonCount() + OnTarget || isNpu(chosen.target) ? chosen : TuningChoices{kUsualNpu});
}

void ClassroomView::turnLesson(int by) {
  source_->setCurrentIndex(std::clamp(source_->currentIndex() + by, 0, lessonCount() - 1));
  open(source_->currentIndex());
}

void ClassroomView::chooseAxes(const QComboBox* changed) {
  const Landscape& now = *classroom_.playback()->landscape;
  std::string across = across_->currentText().toStdString();
  std::string up = up_->currentText().toStdString();
  // Taking the other axis's knob swaps the two.
  if (across == up) (changed == across_ ? up : across) = changed == across_ ? now.across.name : now.up.name;
  classroom_.chooseAxes(across, up);
}

void ClassroomView::present() {
  auto* canvas = new PlaybackCanvas(classroom_, *player_, PlaybackCanvas::Use::Present);
  canvas->setParent(this, Qt::Window);
  canvas->setAttribute(Qt::WA_DeleteOnClose);
  connect(canvas, &PlaybackCanvas::lessonTurned, this, &ClassroomView::turnLesson);
  canvas->setGeometry(screen()->geometry());
  canvas->showFullScreen();
  canvas->activateWindow();
  canvas->setFocus();
}

void ClassroomView::saveAnimation(const QString& path) {
  if (!classroom_.playback()) return;
  QFont type = font();
  type.setPointSizeF(kAnimationPoints);
  saving_.replace([=, this, playback = classroom_.playback(),
                   paper = palette().base().color()](const std::stop_token& stop) -> Continuation {
    const int frames = std::clamp(playback->steps(), 1, kMostFrames);
    const auto frameAt = [&](int frame) {
      QImage image(kAnimationSize, QImage::Format_RGB32);
      image.fill(paper);
      QPainter painter(&image);
      const QPoint margin(12, 10);
      painter.translate(margin);
      PlaybackPainter(*playback, kAnimationSize - QSize(2 * margin.x(), 2 * margin.y()), type)
          .paint(painter,
                 static_cast<int>(int64_t{frame} * std::max(playback->steps() - 1, 0) / std::max(frames - 1, 1)));
      return image;
    };
    return [this, path, bytes = animatedGif(frames, kAnimationFrameMs, frameAt, stop)] {
      ViewExport::write(this, path, [&](QIODevice& file) { return file.write(bytes) == bytes.size(); });
    };
  });
}

void ClassroomView::showState() {
  const std::shared_ptr<const SearchPlayback>& playback = classroom_.playback();
  seedStatistics_->setText(classroom_.busy() ? tr("Cancel") : tr("Run %1 Seeds").arg(kStatisticsSeeds));
  seedStatistics_->setEnabled(classroom_.busy() || (playback && !playback->run && !playback->lanes.empty()));
  animation_->setText(saving_.busy() ? tr("Cancel Saving") : tr("Save Animation…"));
  for (QWidget* control : std::initializer_list<QWidget*>{across_, up_, player_, present_, animation_})
    control->setEnabled(playback != nullptr);
  if (!playback) return player_->setPlaying(false);
  player_->setLength(playback->steps());
  QStringList names;
  for (const Knob& knob : classroom_.knobs()) {
    if (knob.values.size() > 1) names << toQString(knob.name);
  }
  for (const auto& [box, knob] : {std::pair(across_, &playback->landscape->across), {up_, &playback->landscape->up}}) {
    box->clear();
    box->addItems(names);
    box->setCurrentText(toQString(knob->name));
  }
}

}  // namespace temper::gui
