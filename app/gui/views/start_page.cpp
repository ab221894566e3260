#include "app/gui/views/start_page.h"

#include <QBoxLayout>
#include <QPushButton>

#include "app/gui/support/theme.h"
#include "app/gui/views/parts.h"
#include "core/import/workload.h"

namespace temper::gui {
namespace {

constexpr int kButtonsInRow = 4;

}  // namespace

StartPage::StartPage(QWidget* parent) : QWidget(parent) {
  setBackgroundRole(QPalette::Base);
  setAutoFillBackground(true);

  auto* logo = new QLabel;
  logo->setPixmap(iconNamed("temper").pixmap(64));
  auto* open = new QPushButton(iconNamed("open"), tr("Open an ONNX file…"));
  open->setMinimumSize(200, 34);
  connect(open, &QPushButton::clicked, this, &StartPage::fileRequested);

  auto* builtIns = new QGridLayout;
  for (const std::string& model : builtInModels()) {
    const QString name = QString::fromStdString(model);
    auto* button = new QPushButton(name);
    button->setObjectName(name);
    connect(button, &QPushButton::clicked, this, [this, name] { emit builtInRequested(name); });
    const int position = builtIns->count();
    builtIns->addWidget(button, position / kButtonsInRow, position % kButtonsInRow);
  }

  auto* layout = new QVBoxLayout(this);
  const auto add = [layout](QWidget* widget, int spaceAfter) {
    layout->addWidget(widget, 0, Qt::AlignHCenter);
    layout->addSpacing(spaceAfter);
  };
  layout->addStretch(2);
  add(logo, 8);
  add(strongLabel(tr("Tune a Transformer"), 1.8), 0);
  add(dimLabel(tr("Temper splits a model into kernels and searches for the fastest code for each.")), 20);
  add(open, 0);
  add(dimLabel(tr("or drop one on this window")), 24);
  add(dimLabel(tr("Built-in models have random weights and need no download")), 0);
  layout->addLayout(builtIns);
  layout->setAlignment(builtIns, Qt::AlignHCenter);
  layout->addStretch(3);
}

}  // namespace temper::gui
