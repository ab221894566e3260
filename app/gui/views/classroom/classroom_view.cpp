#include "app/gui/views/classroom/classroom_view.h"

#include <QApplication>
#include <QBoxLayout>
#include <QScreen>
#include <QScrollArea>

#include "app/gui/dialogs/file_dialogs.h"
#include "app/gui/support/text.h"
#include "app/gui/views/classroom/rules_panel.h"
#include "app/gui/widgets/animation.h"
#include "app/gui/widgets/saving.h"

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

ClassroomView::ClassroomView(Workspace& workspace, Classroom& classroom, const ChoicesBar& choices)
    : workspace_(workspace), classroom_(classroom), choices_(choices) {
  setBackgroundRole(QPalette::Base);
  setAutoFillBackground(true);
  for (const jobs::Lesson& lesson : jobs::lessons())
    source_->addItem(QString("%1. %2").arg(source_->count() + 1).arg(Text::declared(lesson.title)));
  source_->addItems({tr("Selected kernel, simulated or recorded"), tr("Selected kernel, on the toolbar's target"),
                     tr("Replay of the selected run")});
  if (const auto& show = classroom_.show()) {
    source_->setCurrentIndex(show->lesson ? static_cast<int>(show->lesson - jobs::lessons().data())
                                          : lessonCount() + (show->run ? OfRun : OnNpu));
  }
  for (QComboBox* box : {source_, across_, up_})
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  source_->setMinimumContentsLength(28);
  for (QComboBox* box : {across_, up_}) {
    box->setMinimumContentsLength(7);
    connect(box, &QComboBox::activated, this, [this, box] { chooseAxes(box); });
  }
  seedStatistics_ =
      pushButton("tally", {}, [this] { classroom_.busy() ? classroom_.cancel() : classroom_.seedStatistics(); });
  animation_ = pushButton("saveAnimation", tr("Save Animation…"), [this] {
    saving_.busy() ? saving_.cancel()
                   : FileDialogs::animation(this, [this](const QString& path) { saveAnimation(path); });
  });
  present_->setShortcut(Qt::Key_F11);
  present_->setToolTip(
      tr("Full screen (F11). Space plays, the arrows step, Page Up and Down turn the lesson, N takes the next seed, "
         "T races many, and Esc ends."));

  auto* stage = new Stage(classroom_, *player_, Stage::Use::Work);
  setFocusProxy(stage);
  auto* rules = new QScrollArea;
  rules->setFocusPolicy(Qt::NoFocus);
  rules->setFrameShape(QFrame::NoFrame);
  rules->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  rules->setWidgetResizable(true);
  rules->setWidget(new RulesPanel(classroom_));
  rules->setFixedWidth(rules->widget()->minimumSizeHint().width() + 16);
  QBoxLayout* middle = row({stage, rules});
  middle->setStretch(0, 1);
  QBoxLayout* layout = pageLayout(this);
  layout->addLayout(row({source_, across_, dimLabel("×"), up_, nullptr, present_, animation_, saveButton(stage)}));
  layout->addLayout(middle, 1);
  layout->addLayout(row({player_, seedStatistics_}));

  connect(source_, &QComboBox::activated, this, &ClassroomView::open);
  connect(stage, &Stage::lessonTurned, this, &ClassroomView::turnLesson);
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
  showState();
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
  const Landscape& now = *classroom_.show()->landscape;
  std::string across = across_->currentText().toStdString();
  std::string up = up_->currentText().toStdString();
  // Taking the other axis's knob swaps the two.
  if (across == up) (changed == across_ ? up : across) = changed == across_ ? now.across.name : now.up.name;
  classroom_.chooseAxes(across, up);
}

void ClassroomView::present() {
  auto* stage = new Stage(classroom_, *player_, Stage::Use::Present);
  stage->setParent(this, Qt::Window);
  stage->setAttribute(Qt::WA_DeleteOnClose);
  connect(stage, &Stage::lessonTurned, this, &ClassroomView::turnLesson);
  stage->setGeometry(screen()->geometry());
  stage->showFullScreen();
  stage->activateWindow();
  stage->setFocus();
}

void ClassroomView::saveAnimation(const QString& path) {
  if (!classroom_.show()) return;
  QFont type = font();
  type.setPointSizeF(kAnimationPoints);
  saving_.replace([=, this, show = classroom_.show(),
                   paper = palette().base().color()](const std::stop_token& stop) -> Continuation {
    const int frames = std::clamp(show->steps(), 1, kMostFrames);
    const auto frameAt = [&](int frame) {
      QImage image(kAnimationSize, QImage::Format_RGB32);
      image.fill(paper);
      QPainter painter(&image);
      const QPoint margin(12, 10);
      painter.translate(margin);
      StagePainter(*show, kAnimationSize - QSize(2 * margin.x(), 2 * margin.y()), type)
          .paint(painter, static_cast<int>(int64_t{frame} * std::max(show->steps() - 1, 0) / std::max(frames - 1, 1)));
      return image;
    };
    return [this, path, bytes = animatedGif(frames, kAnimationFrameMs, frameAt, stop)] {
      Saving::write(this, path, [&](QIODevice& file) { return file.write(bytes) == bytes.size(); });
    };
  });
}

void ClassroomView::showState() {
  const std::shared_ptr<const RaceShow>& show = classroom_.show();
  seedStatistics_->setText(classroom_.busy() ? tr("Cancel") : tr("Race %1 Seeds").arg(kStatisticsSeeds));
  seedStatistics_->setEnabled(classroom_.busy() || (show && !show->run && !show->lanes.empty()));
  animation_->setText(saving_.busy() ? tr("Cancel Saving") : tr("Save Animation…"));
  for (QWidget* control : std::initializer_list<QWidget*>{across_, up_, player_, present_, animation_})
    control->setEnabled(show != nullptr);
  if (!show) return player_->setPlaying(false);
  player_->setLength(show->steps());
  QStringList names;
  for (const Knob& knob : classroom_.knobs()) {
    if (knob.values.size() > 1) names << toQString(knob.name);
  }
  for (const auto& [box, knob] : {std::pair(across_, &show->landscape->across), {up_, &show->landscape->up}}) {
    box->clear();
    box->addItems(names);
    box->setCurrentText(toQString(knob->name));
  }
}

}  // namespace temper::gui
