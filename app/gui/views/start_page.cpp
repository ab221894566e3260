#include "app/gui/views/start_page.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QPushButton>

#include "app/gui/support/appearance.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/labels.h"
#include "app/gui/widgets/layouts.h"

namespace temper::gui {
namespace {

constexpr int kTaskWidthPx = 270;
constexpr int kButtonsInRow = 4;
constexpr int kShownProjects = 3;
constexpr int kWidestPathPx = 420;

}  // namespace

StartPage::StartPage() {
  setBackgroundRole(QPalette::Base);
  setAutoFillBackground(true);

  auto* logo = new QLabel;
  logo->setPixmap(iconNamed("temper").pixmap({36, 36}, devicePixelRatioF()));
  const auto button = [this](const char* name, const LiveText& text, void (StartPage::*signal)()) {
    return pushButton(name, text, [this, signal] { emit(this->*signal)(); });
  };
  auto* tasks = new QGridLayout;
  tasks->setSpacing(10);
  const auto addTask = [tasks](const LiveText& title, const LiveText& text,
                               std::initializer_list<QPushButton*> buttons) {
    auto* card = new QFrame;
    card->setFixedWidth(kTaskWidthPx);
    card->setFrameShape(QFrame::StyledPanel);
    auto* lines = new QVBoxLayout(card);
    lines->setSpacing(4);
    lines->addWidget(strongLabel(title, 1.1));
    lines->addWidget(paragraph(text));
    lines->addStretch();
    for (QPushButton* each : buttons) lines->addWidget(each);
    tasks->addWidget(card, tasks->count() / 2, tasks->count() % 2);
  };
  addTask(LIVE(tr("Make a model fast")), LIVE(tr("Tune it, see where its time goes, and export its code.")),
          {button("startFolder", LIVE(tr("Open a Hugging Face folder…")), &StartPage::folderRequested),
           button("startOpen", LIVE(tr("Open an ONNX or GGUF file…")), &StartPage::fileRequested)});
  addTask(LIVE(tr("Explore schedules")), LIVE(tr("Change a kernel's tiles by hand, and see its code and its time.")),
          {button("startSchedule", LIVE(tr("Try it on a matmul")), &StartPage::scheduleRequested),
           button("startBlock", LIVE(tr("Open a block or kernel…")), &StartPage::blockRequested)});
  addTask(LIVE(tr("Design an NPU")), LIVE(tr("Describe a chip, simulate models on it, and search for a better one.")),
          {button("startNpu", LIVE(tr("Describe an NPU")), &StartPage::npuRequested)});
  addTask(LIVE(tr("Learn or teach search")),
          LIVE(tr("Watch strategies at work, race them, and make lessons of your own.")),
          {button("startClassroom", LIVE(tr("Start the lessons")), &StartPage::classroomRequested)});

  auto* builtIns = new QGridLayout;
  for (const std::string& model : builtInModels()) {
    const QString name = toQString(model);
    const int position = builtIns->count();
    builtIns->addWidget(pushButton(name, name, [this, name] { emit builtInRequested(name); }), position / kButtonsInRow,
                        position % kButtonsInRow);
  }
  (new QVBoxLayout(recent_))->setSpacing(2);

  auto* layout = new QVBoxLayout(this);
  const auto add = [layout](QWidget* widget, int spaceAfter) {
    layout->addWidget(widget, 0, Qt::AlignHCenter);
    layout->addSpacing(spaceAfter);
  };
  layout->addStretch(2);
  layout->addLayout(row({nullptr, logo, strongLabel(LIVE(tr("Tune a Transformer")), 1.8), nullptr}));
  add(dimLabel(LIVE(tr("Choose a task, or drop a file or a folder on this window."))), 6);
  layout->addLayout(tasks);
  layout->setAlignment(tasks, Qt::AlignHCenter);
  layout->addSpacing(8);
  add(dimLabel(LIVE(tr("Built-in models have random weights and need no download"))), 0);
  layout->addLayout(builtIns);
  layout->setAlignment(builtIns, Qt::AlignHCenter);
  add(recent_, 0);
  layout->addStretch(3);
}

void StartPage::showRecent(const QString& current) {
  qDeleteAll(recent_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
  QLayout* layout = recent_->layout();
  for (const QString& path : Preferences::recentProjects()) {
    if (path == current || !QFileInfo::exists(path) || layout->count() > kShownProjects) continue;
    if (layout->isEmpty()) {
      layout->addWidget(dimLabel(LIVE(tr("Recent projects"))));
      layout->setAlignment(layout->itemAt(0)->widget(), Qt::AlignHCenter);
    }
    QPushButton* button =
        pushButton("recentProject", menuText(fontMetrics().elidedText(path, Qt::ElideLeft, kWidestPathPx)),
                   [this, path] { emit projectRequested(path); });
    button->setFlat(true);
    layout->addWidget(button);
  }
}

}  // namespace temper::gui
