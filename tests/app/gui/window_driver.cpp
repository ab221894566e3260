#include "tests/app/gui/window_driver.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>
#include <QSettings>
#include <QSortFilterProxyModel>
#include <QTabBar>
#include <QTabWidget>
#include <QToolBar>

#include "app/gui/dialogs/form_dialog.h"
#include "app/gui/models/project_model.h"
#include "app/gui/support/text.h"
#include "app/gui/views/status_bar.h"
#include "app/gui/views/tuning/convergence_plot.h"
#include "app/gui/widgets/banner.h"
#include "app/gui/widgets/labels.h"
#include "tests/support/files.h"

namespace temper::test {
namespace {

/// The offscreen platform warns of each window that it cannot raise or size, and those lines would bury a failure.
void ignoreOffscreenWarnings() {
  static QtMessageHandler next = nullptr;
  constexpr QtMessageHandler kFilter = [](QtMsgType type, const QMessageLogContext& context, const QString& message) {
    if (type != QtWarningMsg || !message.startsWith("This plugin does not support ")) next(type, context, message);
  };
  if (const QtMessageHandler previous = qInstallMessageHandler(kFilter); previous != kFilter) next = previous;
}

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

WindowDriver::WindowDriver(const QString& project, bool withTesters) {
  ignoreOffscreenWarnings();
  for (QTreeView* view : withTesters ? window_.findChildren<QTreeView*>() : QList<QTreeView*>()) {
    new QAbstractItemModelTester(view->model(), view);
    if (const auto* proxy = qobject_cast<QSortFilterProxyModel*>(view->model())) {
      new QAbstractItemModelTester(proxy->sourceModel(), view);
    }
  }
  window_.start(project);
  window_.show();
  QVERIFY(QTest::qWaitForWindowExposed(&window_));
  // The last window may have left a queue.
  TEMPER_AWAIT(settled() || (window_.jobs().queue().paused() && !window_.workspace().lagging()));
}

bool WindowDriver::settled() { return window_.jobs().idle() && !window_.workspace().lagging(); }

bool WindowDriver::canPress(const QString& action) const { return find<QAction>(action).isEnabled(); }

void WindowDriver::press(const QString& action) {
  QVERIFY2(canPress(action), qPrintable(action));
  if (QWidget* button = find<QToolBar>().widgetForAction(&find<QAction>(action))) {
    QTest::mouseClick(button, Qt::LeftButton);
  } else {
    find<QAction>(action).trigger();
  }
}

bool WindowDriver::idle() {
  const auto rests = [](const QObject& owner) {
    return std::ranges::none_of(owner.findChildren<gui::Background*>(), &gui::Background::busy);
  };
  return settled() && rests(window_) && rests(window_.editor()) && rests(window_.classroom());
}

void WindowDriver::chooseFile(const QString& action, const QString& file) {
  press(action);
  answerFile(file);
}

void WindowDriver::confirm() {
  const auto* buttons = find<gui::FormDialog>().findChild<QDialogButtonBox*>();
  QTest::mouseClick(
      buttons->button(QDialogButtonBox::Ok) ? buttons->button(QDialogButtonBox::Ok) : buttons->buttons()[0],
      Qt::LeftButton);
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void WindowDriver::click(const QString& button) {
  auto& found = find<QAbstractButton>(button);
  QVERIFY2(found.isVisible(), qPrintable(button));
  QVERIFY2(found.isEnabled(), qPrintable(button));
  QTest::mouseClick(&found, Qt::LeftButton, {}, {8, found.height() / 2});
}

void WindowDriver::type(const QString& field, const QString& text) {
  auto& widget = find<QWidget>(field);
  QTest::keyClick(&widget, Qt::Key_A, Qt::ControlModifier);
  QTest::keyClick(&widget, Qt::Key_Delete);
  for (const QChar letter : text) QTest::sendKeyEvent(QTest::Click, &widget, Qt::Key_unknown, QString(letter), {});
}

void WindowDriver::turnTo(const QString& tab, const QString& inner) {
  QWidget* page = &window_;
  for (const QString& text : inner.isEmpty() ? QStringList{tab} : QStringList{tab, inner}) {
    auto* tabs = qobject_cast<QTabWidget*>(page) ? qobject_cast<QTabWidget*>(page) : page->findChild<QTabWidget*>();
    int index = 0;
    while (index < tabs->count() && tabs->tabText(index) != text) ++index;
    QVERIFY2(index < tabs->count(), qPrintable(text));
    QVERIFY2(tabs->isVisible(), qPrintable(text));
    QTest::mouseClick(tabs->tabBar(), Qt::LeftButton, {}, tabs->tabBar()->tabRect(index).center());
    QCoreApplication::processEvents();
    page = tabs->currentWidget();
  }
}

void WindowDriver::focusOn(const gui::Focus& focus) {
  auto& tree = find<QTreeView>("project");
  const auto& model = static_cast<const gui::ProjectModel&>(*tree.model());
  QTRY_VERIFY(model.indexOf(focus).isValid());
  click(tree, model.indexOf(focus));
  TEMPER_AWAIT(window_.workspace().snapshot().focus == focus && !window_.workspace().lagging());
}

void WindowDriver::drag(QWidget& widget, QPointF from, QPointF to, Qt::KeyboardModifiers modifiers) {
  QTest::mousePress(&widget, Qt::LeftButton, modifiers, from.toPoint());
  QMouseEvent move(QEvent::MouseMove, to, widget.mapToGlobal(to), Qt::NoButton, Qt::LeftButton, modifiers);
  QApplication::sendEvent(&widget, &move);
  QTest::mouseRelease(&widget, Qt::LeftButton, modifiers, to.toPoint());
}

void WindowDriver::scroll(QWidget& widget, QPointF position, int notches) {
  QWheelEvent event(position, widget.mapToGlobal(position), {}, {0, notches * QWheelEvent::DefaultDeltasPerStep}, {},
                    {}, Qt::NoScrollPhase, false);
  QApplication::sendEvent(&widget, &event);
}

void WindowDriver::answerFile(const QString& file) {
  auto* name = find<QFileDialog>().findChild<QLineEdit*>("fileNameEdit");
  name->setText(file);
  QTest::keyClick(name, Qt::Key_Return);
  QTRY_VERIFY(!window_.findChild<QFileDialog*>());
  QCoreApplication::processEvents();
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
  TEMPER_AWAIT(settled() && canPress("tune"));
}

void WindowDriver::openBlock(const QString& text) {
  press("openBlock");
  type("block", text);
  confirm();
  TEMPER_AWAIT(settled() && canPress("tune"));
}

void WindowDriver::tune(int trials) {
  setTrialBudget(trials);
  press("tune");
  TEMPER_AWAIT(settled() && (status().contains("finished") || !error().isEmpty()));
  QCOMPARE(error(), QString());
}

void WindowDriver::choose(const QString& box, const QString& text) {
  auto& combo = find<QComboBox>(box);
  QVERIFY2(combo.isEnabled(), qPrintable(text));
  QVERIFY2(combo.findText(text) >= 0, qPrintable(text));
  combo.showPopup();
  combo.view()->setCurrentIndex(combo.model()->index(combo.findText(text), 0));
  QTest::keyClick(combo.view(), Qt::Key_Return);
}

void WindowDriver::setTrialBudget(int trials) {
  choose("budget", "Trials");
  type("amount", QString::number(trials));
}

void WindowDriver::click(QTreeView& view, const QModelIndex& index) {
  view.scrollTo(index);
  QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(index).center());
}

QString WindowDriver::note() const { return find<gui::Banner>("note").message(); }

QString WindowDriver::error() const {
  const auto& banner = find<gui::Banner>("error");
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
  const auto& tabs = find<QTabWidget>("views");
  return tabs.tabText(tabs.currentIndex());
}

int WindowDriver::kernelRows() const { return rows("kernels"); }

int WindowDriver::rows(const QString& table) const { return find<QTreeView>(table).model()->rowCount(); }

QString WindowDriver::cell(const QString& table, int row, int column) const {
  return find<QTreeView>(table).model()->index(row, column).data().toString().section('\n', 0, 0);
}

int WindowDriver::plottedTrials() const {
  return static_cast<int>(find<gui::ConvergencePlot>("modelPlot").convergence().marks().size());
}

QStringList WindowDriver::everyText() const {
  QStringList texts;
  for (const QWidget* widget : window_.findChildren<QWidget*>()) {
    if (!widget->isVisible()) continue;
    if (const auto* label = qobject_cast<const QLabel*>(widget)) texts << label->text();
    if (const auto* view = qobject_cast<const QTreeView*>(widget)) appendCells(texts, *view->model(), {});
  }
  // Children change their order when they are raised.
  texts.sort();
  return texts;
}

QString sampleModel(const QString& name) {
  return gui::toQString(dataPath("models") / gui::toPath(name) / "model.onnx");
}

}  // namespace temper::test
