#pragma once

#include <QTemporaryDir>
#include <QTest>
#include <QTreeView>

#include "app/gui/main_window.h"

namespace temper::test {

/// How long a test waits for a job. It only bounds a test that is failing.
constexpr int kPatienceMs = 180'000;

#define TEMPER_AWAIT(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, temper::test::kPatienceMs)

/// A user with no settings and no projects, whose PATH leads to the built programs. It lasts as long as this object.
class FreshUser {
public:
  FreshUser();
  ~FreshUser();

  QString file(const QString& name) const { return home_.filePath(name); }

private:
  QTemporaryDir home_;
  QByteArray searchPath_ = qgetenv("PATH");
};

/// Starts the real window as the program does, and works it through its widgets. A QAbstractItemModelTester watches
/// each of its models.
class WindowDriver {
public:
  /// The testers take too long for a benchmark's tables.
  explicit WindowDriver(const QString& project = {}, bool withTesters = true);

  gui::MainWindow& window() { return window_; }

  /// The first widget of this type, or the one with this name.
  template <typename T>
  T& find(const QString& name = {}) const {
    T* found = window_.findChild<T*>(name);
    if (!found) qFatal("The window has no %s named '%s'", T::staticMetaObject.className(), qPrintable(name));
    return *found;
  }

  /// No job is under way or waiting, and the views show all that the project holds.
  bool settled();
  /// Also, no view has work in the background.
  bool idle();
  bool canPress(const QString& action) const;
  /// Clicks the action's button, or triggers it if it is only in a menu.
  void press(const QString& action);
  /// Presses an action that asks for a file, and types this one into the dialog.
  void chooseFile(const QString& action, const QString& file);
  /// Types it into the file dialog that is open.
  void answerFile(const QString& file);
  /// Presses the main button of the dialog that is open.
  void confirm();
  void click(const QString& button);
  void type(const QString& field, const QString& text);
  /// Clicks a tab by its text, and then one within it.
  void turnTo(const QString& tab, const QString& inner = {});
  /// Clicks the row of the project's tree.
  void focusOn(const gui::Focus& focus);
  void drop(const QString& file);
  /// Drops a model on a window that has none, and waits until it can be tuned.
  void open(const QString& file);
  void openBlock(const QString& text);
  /// Presses Tune with this budget, and waits until the run has ended.
  void tune(int trials);
  /// Picks an entry from the open list of a combo box.
  void choose(const QString& box, const QString& text);
  void setTrialBudget(int trials);
  static void click(QTreeView& view, const QModelIndex& index);
  static void drag(QWidget& widget, QPointF from, QPointF to, Qt::KeyboardModifiers modifiers = {});
  static void scroll(QWidget& widget, QPointF position, int notches);

  QString error() const;
  /// A busy machine adds some, so do not expect there to be none.
  QString note() const;
  QString status() const;
  QString modelName() const;
  QString selectedKernel() const;
  QString figure(const QString& name) const;
  QString currentTab() const;
  int kernelRows() const;
  /// On the whole model's plot.
  int plottedTrials() const;
  int rows(const QString& table) const;
  QString cell(const QString& table, int row, int column) const;
  /// The text of every label and table that is in view.
  QStringList everyText() const;

private:
  gui::MainWindow window_;
};

/// The ONNX file of one of the models in tests/data.
QString sampleModel(const QString& name);

}  // namespace temper::test
