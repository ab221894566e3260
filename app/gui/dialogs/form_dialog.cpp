#include "app/gui/dialogs/form_dialog.h"

#include <QAction>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

#include "app/gui/dialogs/file_dialogs.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/widgets/labels.h"

namespace temper::gui {

FormDialog::FormDialog(QWidget* parent, const QString& title, const QString& introduction)
    : QDialog(parent->window()), error_(paragraph()) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(title);
  setTextColor(error_, TextColor::Failure);
  error_->setObjectName("formError");
  error_->hide();
  auto* layout = new QVBoxLayout(this);
  layout->setSpacing(10);
  layout->addStrut(440);
  if (!introduction.isEmpty()) layout->addWidget(paragraph(introduction));
  layout->addLayout(form_);
  layout->addWidget(error_);
  layout->addWidget(buttons_);
  connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void FormDialog::addField(const QString& label, const QString& name, QWidget* field) {
  field->setObjectName(name);
  if (label.isEmpty()) return form_->addRow(field);
  field->setAccessibleName(label);
  form_->addRow(new LineLabel(label), field);
}

QSpinBox* FormDialog::addNumber(const QString& label, const QString& name, int low, int high, int value) {
  auto* box = add(label, name, new QSpinBox);
  box->setRange(low, high);
  box->setValue(value);
  return box;
}

QLineEdit* FormDialog::addFolder(const QString& label, const QString& name) {
  auto* edit = add(label, name, new QLineEdit);
  QAction* browse = edit->addAction(iconNamed("open"), QLineEdit::TrailingPosition);
  browse->setText(tr("Browse"));
  connect(browse, &QAction::triggered, edit,
          [edit] { FileDialogs::folder(edit, [edit](const QString& path) { edit->setText(path); }); });
  return edit;
}

QPlainTextEdit* FormDialog::addLines(const QString& label, const QString& name, const QString& example) {
  auto* edit = add(label, name, new QPlainTextEdit);
  edit->setPlaceholderText(example);
  edit->setTabChangesFocus(true);
  edit->setMaximumHeight(4 * edit->fontMetrics().height());
  return edit;
}

QStringList FormDialog::linesOf(const QPlainTextEdit& edit) {
  QStringList lines = edit.toPlainText().split('\n');
  for (QString& line : lines) line = line.trimmed();
  lines.removeAll(QString());
  return lines;
}

void FormDialog::ask(const QString& verb, const std::function<void()>& then) {
  buttons_->addButton(QDialogButtonBox::Ok)->setText(verb);
  buttons_->addButton(QDialogButtonBox::Cancel);
  connect(buttons_, &QDialogButtonBox::accepted, this, [this, then] {
    try {
      then();
      accept();
    } catch (const InputError& error) {
      error_->setText(Text::sentence(error.what()));
      error_->show();
    }
  });
  open();
}

void FormDialog::warn(const QString& verb, const std::function<void()>& then) {
  ask(verb, then);
  buttons_->button(QDialogButtonBox::Ok)->setAutoDefault(false);
  buttons_->button(QDialogButtonBox::Cancel)->setDefault(true);
  buttons_->button(QDialogButtonBox::Cancel)->setFocus();
}

void FormDialog::tell() {
  buttons_->addButton(QDialogButtonBox::Close);
  open();
}

}  // namespace temper::gui
