#include "tests/app/gui/window_driver.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QSettings>
#include <QSortFilterProxyModel>
#include <QSpinBox>
#include <QTabWidget>
#include <QToolBar>

#include "app/gui/support/text.h"
#include "app/gui/views/banner.h"
#include "app/gui/views/convergence_plot.h"
#include "app/gui/views/status_bar.h"
#include "tests/support/files.h"

namespace temper::test {
namespace {

void appendCells(QStringList& texts, const QAbstractItemModel& model, const QModelIndex& parent) {
  for (int row = 0; row < model.rowCount(parent); ++row) {
    for (int column = 0; column < model.columnCount(parent); ++column) {
      texts << model.index(row, column, parent).data().toString();
    }
    appendCells(texts, model, model.index(row, 0, parent));
  }
}

}  // namespace

FreshUser::FreshUser() {
  qputenv("XDG_DATA_HOME", QFile::encodeName(file("data")));
  qputenv("PATH", TEMPER_BIN ":" + searchPath_);
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, file("config"));
}

FreshUser::~FreshUser() { qputenv("PATH", searchPath_); }

WindowDriver::WindowDriver() {
  for (QTreeView* view : window_.findChildren<QTreeView*>()) {
    new QAbstractItemModelTester(view->model(), view);
    if (const auto* proxy = qobject_cast<QSortFilterProxyModel*>(view->model())) {
      new QAbstractItemModelTester(proxy->sourceModel(), view);
    }
  }
  window_.openLastProject();
  window_.show();
  QVERIFY(QTest::qWaitForWindowExposed(&window_));
}

bool WindowDriver::canPress(const QString& action) const { return find<QAction>(action).isEnabled(); }

void WindowDriver::press(const QString& action) {
  QVERIFY2(canPress(action), qPrintable(action));
  if (QWidget* button = find<QToolBar>().widgetForAction(&find<QAction>(action))) {
    QTest::mouseClick(button, Qt::LeftButton);
  } else {
    find<QAction>(action).trigger();
  }
}

void WindowDriver::chooseFile(const QString& action, const QString& file) {
  press(action);
  auto* name = find<QFileDialog>().findChild<QLineEdit*>("fileNameEdit");
  name->setText(file);
  QTest::keyClick(name, Qt::Key_Return);
  QTRY_VERIFY(!window_.findChild<QFileDialog*>());
}

void WindowDriver::drop(const QString& file) {
  QMimeData data;
  data.setUrls({QUrl::fromLocalFile(file)});
  QDragEnterEvent enter({}, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(&window_, &enter);
  QVERIFY(enter.isAccepted());
  QDropEvent release({}, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(&window_, &release);
}

void WindowDriver::open(const QString& file) {
  drop(file);
  TEMPER_AWAIT(canPress("tune"));
}

void WindowDriver::choose(const QString& box, const QString& text) {
  auto& combo = find<QComboBox>(box);
  QVERIFY2(combo.isEnabled() && combo.findText(text) >= 0, qPrintable(text));
  combo.showPopup();
  combo.view()->setCurrentIndex(combo.model()->index(combo.findText(text), 0));
  QTest::keyClick(combo.view(), Qt::Key_Return);
}

void WindowDriver::setTrialBudget(int trials) {
  choose("budget", "Trials");
  auto& amount = find<QSpinBox>("amount");
  amount.selectAll();
  QTest::keyClicks(&amount, QString::number(trials));
}

void WindowDriver::click(QTreeView& view, const QModelIndex& index) {
  view.scrollTo(index);
  QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(index).center());
}

QString WindowDriver::error() const {
  const auto& banner = find<gui::Banner>();
  return banner.isVisible() ? banner.message() : QString();
}

QString WindowDriver::status() const { return find<gui::StatusBar>().findChild<QLabel*>()->text(); }

QString WindowDriver::modelName() const {
  const auto& name = find<QLabel>("modelName");
  return name.isVisible() ? name.text() : QString();
}

QString WindowDriver::selectedKernel() const { return find<QLabel>("kernelName").text().remove(QChar(0x200b)); }

QString WindowDriver::figure(const QString& name) const { return find<gui::Figure>(name).value(); }

QString WindowDriver::currentTab() const {
  const auto& tabs = find<QTabWidget>();
  return tabs.tabText(tabs.currentIndex());
}

int WindowDriver::kernelRows() const { return find<QTreeView>("kernels").model()->rowCount(); }

int WindowDriver::plottedTrials() const {
  return static_cast<int>(find<gui::ConvergencePlot>("modelPlot").convergence().marks().size());
}

QStringList WindowDriver::everyText() const {
  QStringList texts;
  for (const QLabel* label : window_.findChildren<QLabel*>()) texts << label->text();
  for (const QTreeView* view : window_.findChildren<QTreeView*>()) appendCells(texts, *view->model(), {});
  // Children change their order when they are raised.
  texts.sort();
  return texts;
}

QString sampleModel(const QString& name) {
  return gui::toQString(dataPath("models") / gui::toPath(name) / "model.onnx");
}

}  // namespace temper::test
