#pragma once

#include <QFrame>
#include <QLabel>

namespace temper::gui {

/// An error above the views. It blocks nothing, its text can be copied, and it stays until it is dismissed.
class Banner : public QFrame {
  Q_OBJECT

public:
  explicit Banner(QWidget* parent = nullptr);

  /// An empty message hides it.
  void setMessage(const QString& message);
  QString message() const { return label_->text(); }
  void clear() { setMessage({}); }

private:
  QLabel* label_;
};

}  // namespace temper::gui
