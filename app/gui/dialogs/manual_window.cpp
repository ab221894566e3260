#include "app/gui/dialogs/manual_window.h"

#include <QAbstractTextDocumentLayout>
#include <QBoxLayout>
#include <QDesktopServices>
#include <QFile>
#include <QImageReader>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>

#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/layouts.h"
#include "core/support/error.h"

namespace temper::gui {
namespace {

constexpr QSize kManualSize(920, 680);
constexpr int kPictureWidthPx = 840;

QUrl pageNamed(const QString& name) { return {"qrc:/manual/docs/" + name}; }

/// As a link names a heading.
QString anchorOf(const QString& heading) {
  return heading.toLower().remove(QRegularExpression(R"([^\w\- ])")).replace(' ', '-');
}

}  // namespace

ManualWindow::ManualWindow(QWidget* window) : QDialog(window) {
  setAttribute(Qt::WA_DeleteOnClose);
  bindText(this, &QWidget::setWindowTitle, LIVE(tr("Manual")));
  resize(kManualSize);
  browser_->setObjectName("manual");
  browser_->setOpenLinks(false);
  connect(browser_, &QTextBrowser::anchorClicked, this, &ManualWindow::follow);
  back_ = pushButton("manualBack", LIVE(tr("Back")), [this] {
    visited_.removeLast();
    showPage(visited_.takeLast());
  });
  QPushButton* contents =
      pushButton("manualContents", LIVE(tr("Contents")), [this] { follow(pageNamed("../README.md#documentation")); });
  for (QPushButton* button : {back_, contents}) button->setAutoDefault(false);
  auto* layout = new QVBoxLayout(this);
  layout->addLayout(row({back_, contents, nullptr}));
  layout->addWidget(browser_);
  browser_->setFocus();
}

void ManualWindow::open(QWidget* window, const QString& page) {
  auto* manual = window->findChild<ManualWindow*>();
  if (!manual) manual = new ManualWindow(window);
  manual->show();
  manual->raise();
  manual->activateWindow();
  manual->showPage(pageNamed(page));
}

void ManualWindow::follow(const QUrl& link) {
  const QUrl page = visited_.last().resolved(link);
  if (page.scheme() != "qrc") {
    QDesktopServices::openUrl(page);
  } else if (QFile::exists(':' + page.path())) {
    showPage(page);
  }
}

void ManualWindow::showPage(const QUrl& page) {
  QFile file(':' + page.path());
  ensure(file.open(QIODevice::ReadOnly), "a page of the manual is built in");
  visited_ << page;
  back_->setEnabled(visited_.size() > 1);
  QTextDocument* document = browser_->document();
  document->setBaseUrl(page);
  browser_->setMarkdown(QString::fromUtf8(file.readAll()));
  document->setDocumentMargin(16);
  fitPictures();
  for (QTextBlock block = document->begin(); block.isValid(); block = block.next()) {
    if (block.blockFormat().headingLevel() == 0 || anchorOf(block.text()) != page.fragment()) continue;
    browser_->setTextCursor(QTextCursor(block));
    return browser_->verticalScrollBar()->setValue(
        static_cast<int>(document->documentLayout()->blockBoundingRect(block).top()));
  }
}

/// Qt would show them at their own size, and scales roughly.
void ManualWindow::fitPictures() {
  QTextDocument* document = browser_->document();
  for (const QTextFormat& format : document->allFormats()) {
    if (!format.isImageFormat()) continue;
    const QUrl picture = document->baseUrl().resolved(format.toImageFormat().name());
    QImage image = QImageReader(':' + picture.path()).read();
    image = image.scaledToWidth(std::min(qRound(kPictureWidthPx * devicePixelRatioF()), image.width()),
                                Qt::SmoothTransformation);
    image.setDevicePixelRatio(std::max(static_cast<double>(image.width()) / kPictureWidthPx, 1.0));
    document->addResource(QTextDocument::ImageResource, picture, image);
  }
  document->markContentsDirty(0, document->characterCount());
}

}  // namespace temper::gui
