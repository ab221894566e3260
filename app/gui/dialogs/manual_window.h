#pragma once

#include <QDialog>
#include <QTextBrowser>

namespace temper::gui {

/// The manual, which is built into the program. It is in English.
class ManualWindow : public QDialog {
  Q_OBJECT

public:
  /// In the window's one manual. A page is named as in docs/, such as "window.md#profile".
  static void open(QWidget* window, const QString& page);

private:
  using QDialog::open;
  explicit ManualWindow(QWidget* window);

  void follow(const QUrl& link);
  void showPage(const QUrl& page);
  void fitPictures();

  QTextBrowser* browser_ = new QTextBrowser;
  QList<QUrl> visited_;
  QPushButton* back_ = nullptr;
};

}  // namespace temper::gui
