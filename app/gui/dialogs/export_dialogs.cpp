#include "app/gui/dialogs/export_dialogs.h"

#include <QCheckBox>
#include <QDir>
#include <QLineEdit>

#include "app/gui/dialogs/file_dialogs.h"
#include "app/gui/dialogs/form_dialog.h"
#include "app/gui/dialogs/job_dialogs.h"
#include "app/gui/support/appearance.h"
#include "app/gui/support/application.h"
#include "app/gui/support/text.h"
#include "app/jobs/export/export.h"
#include "app/jobs/export/trial_file.h"

namespace temper::gui {
namespace {

/// The first entry stands for all.
QComboBox* kernelBox(const Snapshot& snapshot, const QString& all) {
  auto* box = new QComboBox;
  box->addItem(all, QString());
  for (const KernelResult& result : snapshot.kernels) {
    if (result.kernel.family != Family::Fallback && !snapshot.model->planSpace)
      box->addItem(toQString(result.kernel.name), toQString(result.kernel.name));
  }
  return box;
}

/// With those that need not be here.
QComboBox* targetBox(const TargetName& chosen) {
  std::vector<TargetName> names{chosen};
  for (const TargetInfo& target : knownTargets()) {
    if (target.tunable && (target.available || target.described)) names.push_back(target.name);
  }
  std::ranges::copy(architectureTargets(), std::back_inserter(names));
  auto* box = new QComboBox;
  for (const TargetName& name : names) {
    if (box->findData(toQString(name.text())) < 0) box->addItem(Text::target(name), toQString(name.text()));
  }
  return box;
}

std::string dataOf(const QComboBox& box) { return box.currentData().toString().toStdString(); }

}  // namespace

void ExportDialogs::code(QWidget* parent, const Workspace& workspace, JobRunner& jobs, TuningChoices choices) {
  using enum ScheduleSet;
  const Snapshot& snapshot = workspace.snapshot();
  choices.model = snapshot.model;
  if (snapshot.run) {
    choices.target = snapshot.run->machine.target;
    choices.threads = snapshot.run->machine.device.threads;
  }
  auto* dialog = new FormDialog(
      parent, tr("Export Code"),
      tr("Writes %1 as code that runs without Temper, with its weights and an example that checks itself.")
          .arg(toQString(snapshot.model->name)));
  auto* kernel = dialog->add(tr("What"), "exportedKernel", kernelBox(snapshot, tr("The whole model")));
  auto* target = dialog->add(tr("Target"), "exportedTarget", targetBox(choices.target));
  auto* threads = dialog->addNumber(tr("Threads or cores"), "exportedThreads", 0, jobs::kMostThreads, choices.threads);
  threads->setSpecialValueText(tr("Target's default"));
  QObject::connect(target, &QComboBox::currentIndexChanged, threads, [=] {
    const bool sameKind = isNpu(toTargetName(target->currentData())) == isNpu(choices.target);
    threads->setValue(sameKind ? choices.threads : 0);
  });
  auto* schedules = dialog->add(tr("Schedules"), "schedules", JobDialogs::schedulesBox({Best, Default}));
  auto* name = dialog->add(tr("Name in the code"), "exportedName", new QLineEdit);
  name->setPlaceholderText(tr("That of the model or kernel"));
  auto* data = dialog->addFolder(tr("Folder of inputs"), "data");
  data->setPlaceholderText(tr("Generated inputs"));
  if (snapshot.model->data) data->setText(toQString(*snapshot.model->data));
  auto* out = dialog->addFolder(tr("Folder for the export"), "out");
  auto* replace = dialog->add({}, "replace", new QCheckBox(tr("Overwrite existing files")));

  dialog->ask(tr("Export"), [=, &jobs] {
    const QString folder = out->text();
    if (folder.isEmpty()) throw InputError("{}", tr("Choose a folder for the export.").toStdString());
    if (!replace->isChecked() && QDir(folder).exists("README.md")) {
      throw InputError("{}",
                       tr("That folder already holds an export. Choose another, or allow its files to be overwritten.")
                           .toStdString());
    }
    const jobs::ExportChoices chosen{toPath(folder), replace->isChecked() ? Existing::Replace : Existing::Refuse,
                                     dataOf(*kernel), name->text().trimmed().toStdString(),
                                     JobDialogs::schedulesIn(*schedules)};
    jobs::checkExportName(chosen.name);
    const TuningChoices subject{
        .target = toTargetName(target->currentData()), .threads = threads->value(), .model = choices.model};
    // The user's workers need not have another target's hardware, and exporting needs none.
    jobs.exportCode(subject, chosen, toPath(data->text()), subject.target == choices.target);
  });
}

void ExportDialogs::trials(QWidget* parent, Workspace& workspace, JobRunner& jobs) {
  const Snapshot& snapshot = workspace.snapshot();
  const QString title = tr("Export Trials");
  auto* dialog = new FormDialog(
      parent, title, Text::runName(*snapshot.run) + '\n' + tr("One kernel's file opens again as a recorded space."));
  auto* kernel = dialog->add(tr("What"), "exportedKernel", kernelBox(snapshot, tr("Every kernel")));
  auto* format = dialog->add(tr("Format"), "trialFormat", new QComboBox);
  format->addItems({"CSV", "T4"});
  dialog->ask(tr("Save…"), [=, &workspace, &jobs, run = snapshot.run->id, several = snapshot.kernels.size() > 1] {
    const auto chosen = static_cast<jobs::TrialFormat>(format->currentIndex());
    const std::string only = dataOf(*kernel);
    if (chosen == jobs::TrialFormat::T4 && only.empty() && several)
      throw InputError("{}", tr("A T4 file is about one kernel. Choose one.").toStdString());
    const auto write = [=, &workspace, &jobs](const QString& file) {
      auto count = std::make_shared<int64_t>();
      workspace.edit(
          [=](const Project& project) {
            *count = jobs::exportTrials(project, run, only, chosen, toPath(file), Existing::Replace);
          },
          [=, &jobs] { emit jobs.reported(title, tr("Trials in %1: %2").arg(file, Text::count(*count))); });
    };
    chosen == jobs::TrialFormat::T4 ? FileDialogs::newJson(parent, title, write) : FileDialogs::table(parent, write);
  });
}

}  // namespace temper::gui
