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

constexpr int kButtonsInRow = 4;
constexpr int kShownProjects = 4;
constexpr int kWidestPathPx = 420;

}  // namespace

StartPage::StartPage() {
  setBackgroundRole(QPalette::Base);
  setAutoFillBackground(true);

  auto* logo = new QLabel;
  logo->setPixmap(iconNamed("temper").pixmap({56, 56}, devicePixelRatioF()));
  QPushButton* open = pushButton("startOpen", LIVE(tr("Open an ONNX or GGUF file…")), [this] { emit fileRequested(); });
  QPushButton* folder =
      pushButton("startFolder", LIVE(tr("Open a Hugging Face folder…")), [this] { emit folderRequested(); });
  folder->setIcon(iconNamed("open"));
  QPushButton* block = pushButton("startBlock", LIVE(tr("Open a block or kernel…")), [this] { emit blockRequested(); });
  for (QPushButton* button : {folder, open, block}) button->setMinimumSize(190, 34);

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
  add(logo, 4);
  add(strongLabel(LIVE(tr("Tune a Transformer")), 1.8), 0);
  add(dimLabel(LIVE(tr("Temper splits a model into kernels and searches for the fastest code for each."))), 16);
  layout->addLayout(row({nullptr, folder, open, block, nullptr}));
  add(dimLabel(LIVE(tr("or drop a file or a folder on this window"))), 18);
  add(dimLabel(LIVE(tr("Built-in models have random weights and need no download"))), 0);
  layout->addLayout(builtIns);
  layout->setAlignment(builtIns, Qt::AlignHCenter);
  layout->addSpacing(14);
  add(pushButton("startClassroom", LIVE(tr("Learn how search works, in five lessons")),
                 [this] { emit classroomRequested(); }),
      0);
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
