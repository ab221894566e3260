#pragma once

#include <QCoreApplication>
#include <QFileDialog>

namespace temper::gui {

/// Each opens a dialog that does not block, and that deletes itself when it closes. `then` gets the chosen path, unless
/// `parent` is gone.
class FileDialogs {
  Q_DECLARE_TR_FUNCTIONS(FileDialogs)

public:
  using Then = const std::function<void(const QString&)>&;

  static void model(QWidget* parent, Then then);
  static void npu(QWidget* parent, Then then);
  static void scenario(QWidget* parent, Then then);
  static void schedules(QWidget* parent, Then then);
  static void project(QWidget* parent, Then then);
  static void folder(QWidget* parent, Then then);

  /// A project is never overwritten, so this one asks nothing.
  static void newProject(QWidget* parent, const QString& title, Then then);
  static void newJson(QWidget* parent, const QString& title, Then then);
  static void picture(QWidget* parent, Then then);
  static void animation(QWidget* parent, Then then);
  static void lesson(QWidget* parent, Then then);
  static void newLesson(QWidget* parent, Then then);
  static void page(QWidget* parent, Then then);
  static void table(QWidget* parent, Then then);
  static void report(QWidget* parent, Then then);

private:
  static QFileDialog* make(QWidget* parent, const QString& title, const QStringList& filters, Then then);
  static void open(QWidget* parent, const QString& title, const QString& filter, Then then);
  static void save(QWidget* parent, const QString& title, const QStringList& filters, Then then,
                   QFileDialog::Options options = {});
};

}  // namespace temper::gui
