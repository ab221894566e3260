#include "app/gui/views/classroom/classroom_view.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QScreen>
#include <QShortcut>

#include "app/gui/dialogs/file_dialogs.h"
#include "app/gui/dialogs/form_dialog.h"
#include "app/gui/support/text.h"
#include "app/gui/views/classroom/lesson_export.h"
#include "app/gui/views/classroom/search_settings_panel.h"
#include "app/gui/widgets/labels.h"
#include "app/gui/widgets/layouts.h"
#include "app/gui/widgets/view_export.h"
#include "app/jobs/lessons/lesson_file.h"

namespace temper::gui {
namespace {

/// The entries after the lessons.
enum Own { OnNpu, OnTarget, OfRun, FromFile };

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
  exercise_ = pushButton("exercise", LIVE(tr("Exercise")), [this] {
    Classroom::Settings settings = classroom_.settings();
    settings.exercise = !settings.exercise;
    classroom_.setSettings(settings);
  });
  exercise_->setCheckable(true);
  bindText(exercise_, &QWidget::setToolTip, LIVE(tr("Hides the landscape, so that you can spend the trials by hand")));
  addFileMenu();
  present_->setShortcut(Qt::Key_F11);
  bindText(present_, &QWidget::setToolTip,
           LIVE(tr("Full screen (F11). Space plays, the arrows step, Page Up and Down change the lesson, N uses the "
                   "next seed, T runs many seeds, O hides the options, and Esc ends.")));

  auto* canvas = new PlaybackCanvas(classroom_, *player_, PlaybackCanvas::Use::Work);
  setFocusProxy(canvas);
  QBoxLayout* middle = row({canvas, sidePanel(new SearchSettingsPanel(classroom_), 16)});
  middle->setStretch(0, 1);
  QBoxLayout* layout = pageLayout(this);
  layout->addLayout(
      row({source_, across_, dimLabel("×"), up_, nullptr, exercise_, present_, files_, saveButton(canvas)}));
  layout->addLayout(middle, 1);
  layout->addLayout(row({player_, seedStatistics_}));

  connect(source_, &QComboBox::activated, this, &ClassroomView::open);
  connect(canvas, &PlaybackCanvas::lessonTurned, this, &ClassroomView::turnLesson);
  connect(&classroom_, &Classroom::changed, this, &ClassroomView::showState);
  connect(&saving_, &Background::busyChanged, this, &ClassroomView::showState);
  for (const Background* thread : {&saving_, &reading_})
    connect(thread, &Background::failed, &workspace_, &Workspace::failed);
  connect(&classroom_, &Classroom::restarted, this, [this] {
    showState();
    const bool exercise = classroom_.playback()->exercise != SearchPlayback::Exercise::None;
    player_->setPosition(exercise ? classroom_.playback()->steps() - 1 : 0);
    player_->setPlaying(isVisible() && !exercise);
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
  if (entry < lessonCount()) return classroom_.openLesson(jobs::lessons()[entry]);
  if (entry == lessonCount() + FromFile) return classroom_.openLesson(own_.value());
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
  auto* window = new QWidget(this, Qt::Window);
  window->setObjectName("presentationWindow");
  window->setAttribute(Qt::WA_DeleteOnClose);
  window->setBackgroundRole(QPalette::Base);
  auto* canvas = new PlaybackCanvas(classroom_, *player_, PlaybackCanvas::Use::Present);
  auto* settings = new SearchSettingsPanel(classroom_);
  // The keys stay with the landscape, whatever is dragged or clicked.
  for (QWidget* control : settings->findChildren<QWidget*>()) {
    if (qobject_cast<QSlider*>(control) || qobject_cast<QCheckBox*>(control)) control->setFocusPolicy(Qt::NoFocus);
  }
  QWidget* side = sidePanel(settings, 16);
  QBoxLayout* layout = row({canvas, side});
  layout->setStretch(0, 1);
  window->setLayout(layout);
  connect(new QShortcut(Qt::Key_Escape, window), &QShortcut::activated, window, &QWidget::close);
  connect(new QShortcut(Qt::Key_O, window), &QShortcut::activated, side,
          [side] { side->setVisible(side->isHidden()); });
  connect(canvas, &PlaybackCanvas::lessonTurned, this, &ClassroomView::turnLesson);
  window->setGeometry(screen()->geometry());
  window->showFullScreen();
  window->activateWindow();
  canvas->setFocus();
}

void ClassroomView::addFileMenu() {
  auto* menu = new QMenu(files_);
  files_->setMenu(menu);
  const auto add = [&](const char* name, const LiveText& text, const std::function<void()>& perform) {
    (actions_[name] = addActionTo(menu, text, {}, perform))->setObjectName(name);
  };
  add("openLesson", LIVE(tr("Open…")),
      [this] { FileDialogs::lesson(this, [this](const QString& path) { openFile(path); }); });
  add("saveLesson", LIVE(tr("Save…")), [this] { askToSave(); });
  menu->addSeparator();
  add("savePage", LIVE(tr("Export as a Web Page…")),
      [this] { FileDialogs::page(this, [this](const QString& path) { saveAs(LessonExport::page, path); }); });
  add("saveAnimation", LIVE(tr("Export as an Animation…")),
      [this] { FileDialogs::animation(this, [this](const QString& path) { saveAs(LessonExport::animation, path); }); });
  add("cancelSaving", LIVE(tr("Cancel Saving")), [this] { saving_.cancel(); });
}

void ClassroomView::openFile(const QString& path) {
  reading_.replace([this, path](const std::stop_token&) -> Continuation {
    return [this, lesson = jobs::readLesson(toPath(path))] { showOwn(lesson); };
  });
}

void ClassroomView::showOwn(jobs::Lesson lesson) {
  const int entry = lessonCount() + FromFile;
  source_->removeItem(entry);
  source_->addItem(toQString(lesson.title).simplified());
  source_->setCurrentIndex(entry);
  own_ = std::move(lesson);
  open(entry);
}

void ClassroomView::askToSave() {
  const jobs::Lesson shown = classroom_.asLesson();
  auto* dialog = new FormDialog(
      this, tr("Save as a Lesson"),
      tr("The file holds this landscape and these settings, so it needs neither the model nor the device."));
  auto* title = dialog->add(tr("Title"), "lessonTitle", new QLineEdit(toQString(shown.title)));
  auto* text = dialog->add(tr("Text"), "lessonText", new QPlainTextEdit(toQString(shown.text)));
  text->setTabChangesFocus(true);
  auto* exercise = dialog->add(QString(), "lessonIsExercise", new QCheckBox(tr("It opens as an exercise")));
  exercise->setChecked(shown.settings.exercise);
  dialog->ask(tr("Save…"), [=, this] {
    jobs::Lesson lesson = shown;
    lesson.title = title->text().trimmed().toStdString();
    lesson.text = text->toPlainText().trimmed().toStdString();
    lesson.settings.exercise = exercise->isChecked();
    const std::string file = jobs::fileTextOf(lesson);
    // What is saved must open again.
    lesson = jobs::lessonIn(file);
    FileDialogs::newLesson(this, [=, this](const QString& path) {
      if (ViewExport::write(
              this, path, [&](QIODevice& out) { return out.write(file.data(), std::ssize(file)) == std::ssize(file); }))
        showOwn(lesson);
    });
  });
}

void ClassroomView::saveAs(Export make, const QString& path) {
  if (!classroom_.playback()) return;
  saving_.replace(
      [=, this, playback = classroom_.playback(), type = font()](const std::stop_token& stop) -> Continuation {
        return [this, path, bytes = make(*playback, type, stop)] {
          ViewExport::write(this, path, [&](QIODevice& file) { return file.write(bytes) == bytes.size(); });
        };
      });
}

void ClassroomView::showState() {
  const std::shared_ptr<const SearchPlayback>& playback = classroom_.playback();
  seedStatistics_->setText(classroom_.busy() ? tr("Cancel") : tr("Run %1 Seeds").arg(kStatisticsSeeds));
  const bool searches = playback && !playback->run;
  const bool hidden = playback && playback->exercise == SearchPlayback::Exercise::Hidden;
  seedStatistics_->setEnabled(classroom_.busy() ||
                              (searches && !hidden && !classroom_.settings().searches.configs.empty()));
  files_->setText(saving_.busy() ? tr("Saving…") : tr("Lesson"));
  actions_.at("cancelSaving")->setVisible(saving_.busy());
  actions_.at("saveLesson")->setEnabled(searches);
  for (const char* name : {"savePage", "saveAnimation"}) actions_.at(name)->setEnabled(playback && !hidden);
  exercise_->setEnabled(searches);
  exercise_->setChecked(searches && classroom_.settings().exercise);
  present_->setEnabled(playback != nullptr);
  player_->setEnabled(playback && !hidden);
  for (QComboBox* box : {across_, up_}) box->setEnabled(playback && !(playback->lesson && playback->lesson->stored));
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
