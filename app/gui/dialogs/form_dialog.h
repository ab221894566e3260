#pragma once

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QSpinBox>

class QLineEdit;
class QPlainTextEdit;

namespace temper::gui {

/// A dialog of labelled fields. It does not block, and deletes itself when it closes.
class FormDialog : public QDialog {
  Q_OBJECT

public:
  FormDialog(QWidget* parent, const QString& title, const QString& introduction = {});

  template <typename Field>
  Field* add(const QString& label, const QString& name, Field* field) {
    addField(label, name, field);
    return field;
  }
  QSpinBox* addNumber(const QString& label, const QString& name, int low, int high, int value);
  /// With a button to browse for one.
  QLineEdit* addFolder(const QString& label, const QString& name);
  QPlainTextEdit* addLines(const QString& label, const QString& name, const QString& example);
  /// Trimmed, and without the empty ones.
  static QStringList linesOf(const QPlainTextEdit& edit);

  /// Opens it, with a button that says what it will do. If `then` throws InputError, the dialog stays, and shows that.
  void ask(const QString& verb, const std::function<void()>& then);
  /// Likewise for what cannot be undone, so Enter cancels.
  void warn(const QString& verb, const std::function<void()>& then);
  /// Opens it, with only a button to close it.
  void tell();

protected:
  QDialogButtonBox& buttons() { return *buttons_; }

private:
  void addField(const QString& label, const QString& name, QWidget* field);

  QFormLayout* form_ = new QFormLayout;
  QLabel* error_;
  QDialogButtonBox* buttons_ = new QDialogButtonBox;
};

}  // namespace temper::gui
