#include "app/gui/dialogs/project_dialogs.h"

#include <QLineEdit>
#include <QPlainTextEdit>

#include "app/gui/dialogs/form_dialog.h"
#include "app/gui/support/text.h"
#include "app/gui/widgets/table.h"

namespace temper::gui {
namespace {

constexpr int kLongestName = 200;

}  // namespace

void ProjectDialogs::dimensions(QWidget* parent, const ModelRecord& model, JobRunner& jobs) {
  auto* dialog = new FormDialog(parent, tr("Dimensions"),
                                tr("Give each a size, or a range such as 1..512 that one tuning and one export cover. "
                                   "Other values add another entry to the project."));
  std::map<std::string, QLineEdit*> fields;
  for (const Dimension& dimension : model.dimensions) {
    QLineEdit* field = dialog->add(toQString(dimension.name), {}, new QLineEdit(toQString(dimension.text())));
    field->setPlaceholderText(tr("Automatic"));
    fields[dimension.name] = field;
  }
  QLineEdit* context = nullptr;
  if (!fields.contains(kContextDimension) && model.decoder) {
    context = dialog->add(tr("Or a context"), "context", new QLineEdit);
    context->setPlaceholderText(tr("Tokens to prefill and decode"));
  }
  dialog->ask(tr("Open"), [=, &jobs] {
    Workload workload{.source = model.source, .variant = model.variant};
    const bool generates = context && !context->text().trimmed().isEmpty();
    for (const auto& [name, field] : generates ? decltype(fields){{kContextDimension, context}} : fields) {
      const std::string text = field->text().trimmed().toStdString();
      if (!text.empty()) parseDimension(name, text, workload.dims, workload.lowest);
    }
    jobs.open(workload, model.precision);
  });
}

void ProjectDialogs::data(QWidget* parent, const ModelRecord& model, JobRunner& jobs) {
  auto* dialog = new FormDialog(parent, tr("Sample Data"),
                                tr("Real inputs give the model its dimensions, and show what a precision costs. The "
                                   "folder holds input_N.pb or NAME.npy files, or one such folder for each sample."));
  auto* folder = dialog->addFolder(tr("Folder of inputs"), "data");
  folder->setPlaceholderText(tr("Generated inputs"));
  if (model.data) folder->setText(toQString(*model.data));
  dialog->ask(tr("Open"), [=, &jobs] {
    Workload workload = model.workload();
    workload.data.reset();
    if (!folder->text().isEmpty()) workload = withData(workload, toPath(folder->text()));
    jobs.open(workload, model.precision);
  });
}

void ProjectDialogs::block(QWidget* parent, JobRunner& jobs) {
  auto* dialog = new FormDialog(parent, tr("Open a Block or Kernel"),
                                tr("Choose one, and change its sizes. It gets random weights."));
  auto* text = dialog->add(tr("Workload"), "block", new QComboBox);
  text->setEditable(true);
  text->addItems({"matmul:m=128,n=3072,k=768", "attention:heads=12,seq=512,dim=64", "softmax:rows=512,cols=512",
                  "layernorm:rows=512,cols=768", "encoder:seq=512,hidden=768,heads=12",
                  "decoder:seq=1,past=383,hidden=1280,heads=20"});
  dialog->ask(tr("Open"), [=, &jobs] { jobs.open({text->currentText().trimmed().toStdString()}, {}); });
}

void ProjectDialogs::annotate(QWidget* parent, Workspace& workspace) {
  RunRecord run = workspace.snapshot().run.value();
  auto* dialog = new FormDialog(parent, tr("Rename or Annotate"));
  auto* name = dialog->add(tr("Name"), "runName", new QLineEdit(toQString(std::exchange(run.name, {}))));
  name->setMaxLength(kLongestName);
  name->setPlaceholderText(Text::runName(run));
  auto* note = dialog->add(tr("Note"), "runNote", new QPlainTextEdit(toQString(run.note)));
  note->setTabChangesFocus(true);
  dialog->ask(tr("Save"), [=, &workspace] {
    workspace.edit([id = run.id, name = name->text().simplified().toStdString(),
                    note = note->toPlainText().trimmed().toStdString()](Project& project) {
      project.annotateRun(id, name, note);
    });
  });
}

void ProjectDialogs::remove(QWidget* parent, Workspace& workspace) {
  const Snapshot& snapshot = workspace.snapshot();
  const Focus focus = snapshot.focus.value();
  QString question;
  void (Project::*removal)(int64_t) = nullptr;
  switch (focus.kind) {
    case Focus::Kind::Model:
      question = tr("Delete “%1” from the project, with all its runs and profiles? The model's own file stays.")
                     .arg(toQString(snapshot.model->name));
      if (snapshot.model->chosen) question += ' ' + tr("This is its chosen plan, so you will have to choose another.");
      removal = &Project::removeModel;
      break;
    case Focus::Kind::Run:
      question = tr("Delete “%1”, with its %2?").arg(Text::runName(*snapshot.run), Text::trials(snapshot.run->trials));
      removal = &Project::removeRun;
      break;
    case Focus::Kind::Profile:
      question = tr("Delete this profile?");
      removal = &Project::removeProfile;
      break;
    case Focus::Kind::Comparison:
      question = tr("Delete comparison %1, with all its runs?").arg(focus.id);
      removal = &Project::removeComparison;
  }
  (new FormDialog(parent, tr("Delete"), question + "\n\n" + tr("This cannot be undone. The best schedules are kept.")))
      ->warn(tr("Delete"),
             [=, &workspace] { workspace.edit([=](Project& project) { (project.*removal)(focus.id); }); });
}

void ProjectDialogs::details(QWidget* parent, const RunRecord& run) {
  const SearchSettings& settings = run.settings;
  const Budget& budget = settings.budget;
  Grid grid{{{tr("Setting")}, {tr("Value")}}};
  const auto add = [&](const QString& name, const QString& value) {
    if (!value.isEmpty()) grid.rows.push_back({{name}, {value}});
  };
  add(tr("Number"), Text::count(run.id));
  add(tr("Started"), Text::moment(run.started));
  add(tr("Target"), toQString(run.machine.target.text()));
  add(tr("Device"), Text::joined({toQString(run.machine.device.name), Text::of(run.machine)}));
  add(tr("Budget"),
      Text::joined({budget.trials ? Text::trials(*budget.trials) : QString(),
                    budget.seconds ? Text::elapsed(*budget.seconds) : QString(),
                    budget.converge ? tr("patience of %1").arg(Text::trials(*budget.converge)) : QString()}));
  add(tr("Seed"), QString::number(settings.seed));
  add(tr("Starts from earlier work"), settings.reuse ? tr("yes") : tr("no"));
  add(tr("Strategy"), Text::strategy(settings.strategy));
  for (const auto& [name, value] : settings.options) add(toQString(name), toQString(value));

  auto* dialog =
      new FormDialog(parent, Text::runName(run), (toQString(run.note) + '\n' + toQString(run.message)).trimmed());
  auto* table = dialog->add({}, "runDetails", new GridTable({}, tr("Settings of the run")));
  table->stretchLastColumn();
  table->setMinimumSize(520, 380);
  table->setGrid(std::move(grid));
  dialog->tell();
}

}  // namespace temper::gui
