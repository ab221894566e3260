#pragma once

#include <QFrame>
#include <QLabel>

namespace temper::gui {

/// Errors or notes above the views. It blocks nothing, its text can be copied, and it stays until it is dismissed.
class Banner : public QFrame {
  Q_OBJECT

public:
  enum class Kind : uint8_t { Error, Note };

  /// Its object name is "error" or "note".
  explicit Banner(Kind kind);

  /// Shows an error in the window that the widget is part of, or is a dialog of.
  static void report(const QWidget* widget, const QString& message);

  /// An empty message hides it.
  void setMessage(const QString& message);
  /// Beneath the last few.
  void addMessage(const QString& more);
  QString message() const { return label_->text(); }
  void clear() { setMessage({}); }

private:
  QLabel* label_;
};

}  // namespace temper::gui
