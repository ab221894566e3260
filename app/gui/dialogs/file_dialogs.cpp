#include "app/gui/dialogs/file_dialogs.h"

#include <QRegularExpression>

namespace temper::gui {

void FileDialogs::model(QWidget* parent, Then then) {
  open(parent, tr("Open Model"),
       tr("Models, configurations and recorded spaces (*.onnx *.gguf *.safetensors *.json *.csv *.tsv *.gz)"), then);
}

void FileDialogs::npu(QWidget* parent, Then then) {
  open(parent, tr("Open NPU"), tr("NPU descriptions (*.json)"), then);
}

void FileDialogs::scenario(QWidget* parent, Then then) {
  open(parent, tr("Open Scenario"), tr("Scenarios (*.json)"), then);
}

void FileDialogs::schedules(QWidget* parent, Then then) { open(parent, tr("Import Schedules"), "JSON (*.json)", then); }

void FileDialogs::project(QWidget* parent, Then then) {
  open(parent, tr("Open Project"), tr("Temper projects (*.temper)"), then);
}

void FileDialogs::folder(QWidget* parent, Then then) {
  QFileDialog* dialog = make(parent, tr("Choose a Folder"), {}, then);
  dialog->setFileMode(QFileDialog::Directory);
  dialog->open();
}

void FileDialogs::newProject(QWidget* parent, const QString& title, Then then) {
  save(parent, title, {tr("Temper projects (*.temper)")}, then, QFileDialog::DontConfirmOverwrite);
}

void FileDialogs::newJson(QWidget* parent, const QString& title, Then then) {
  save(parent, title, {"JSON (*.json)"}, then);
}

void FileDialogs::picture(QWidget* parent, Then then) {
  save(parent, tr("Save as Picture"), {"PNG (*.png)", "SVG (*.svg)", "PDF (*.pdf)"}, then);
}

void FileDialogs::lesson(QWidget* parent, Then then) {
  open(parent, tr("Open a Lesson"), tr("Lessons (*.lesson *.json)"), then);
}

void FileDialogs::newLesson(QWidget* parent, Then then) {
  save(parent, tr("Save the Lesson"), {tr("Lessons (*.lesson *.json)")}, then);
}

void FileDialogs::page(QWidget* parent, Then then) { save(parent, tr("Save as a Web Page"), {"HTML (*.html)"}, then); }

void FileDialogs::animation(QWidget* parent, Then then) {
  save(parent, tr("Save as an Animation"), {"GIF (*.gif)"}, then);
}

void FileDialogs::table(QWidget* parent, Then then) { save(parent, tr("Save as CSV"), {"CSV (*.csv)"}, then); }

void FileDialogs::report(QWidget* parent, Then then) {
  save(parent, tr("Save the Study"), {"HTML (*.html)", "CSV (*.csv)"}, then);
}

QFileDialog* FileDialogs::make(QWidget* parent, const QString& title, const QStringList& filters, Then then) {
  auto* dialog = new QFileDialog(parent->window(), title);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setNameFilters(filters);
  // Queued, so that the dialog has closed before any other opens.
  QObject::connect(dialog, &QFileDialog::fileSelected, parent, then, Qt::QueuedConnection);
  return dialog;
}

void FileDialogs::open(QWidget* parent, const QString& title, const QString& filter, Then then) {
  QFileDialog* dialog = make(parent, title, {filter, tr("All files (*)")}, then);
  dialog->setFileMode(QFileDialog::ExistingFile);
  dialog->open();
}

void FileDialogs::save(QWidget* parent, const QString& title, const QStringList& filters, Then then,
                       QFileDialog::Options options) {
  QFileDialog* dialog = make(parent, title, filters, then);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setOptions(options);
  const auto adopt = [dialog](const QString& filter) {
    dialog->setDefaultSuffix(QRegularExpression(R"(\*\.(\w+))").match(filter).captured(1));
  };
  adopt(filters.front());
  QObject::connect(dialog, &QFileDialog::filterSelected, dialog, adopt);
  dialog->open();
}

}  // namespace temper::gui
