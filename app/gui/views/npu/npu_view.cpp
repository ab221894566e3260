#include "app/gui/views/npu/npu_view.h"

#include "app/gui/dialogs/file_dialogs.h"
#include "app/gui/support/application.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/widgets/banner.h"
#include "app/gui/widgets/layouts.h"
#include "app/gui/widgets/view_export.h"
#include "core/tuning/json.h"

namespace temper::gui {

NpuView::NpuView(JobRunner& jobs, NpuExperiments& experiments)
    : experiments_(experiments), sweep_(new HardwareSweepView(jobs, experiments)) {
  setBackgroundRole(QPalette::Base);
  setAutoFillBackground(true);
  for (const TargetInfo& target : knownTargets()) {
    if (target.cores > 0) bases_->addItem(toQString(target.name.variant()));
  }
  bases_->setCurrentText(toQString(TargetName(kUsualNpu).variant()));
  error_->setObjectName("npuError");
  setTextColor(error_, TextColor::Failure);

  const auto open = [this] { FileDialogs::npu(this, [this](const QString& file) { load(toPath(file)); }); };
  QBoxLayout* layout = pageLayout(this);
  layout->addLayout(
      row({dimLabel(LIVE(tr("Start from"))), bases_, pushButton("loadNpu", LIVE(tr("Open…")), open), save_, nullptr}));
  layout->addWidget(error_);
  layout->addLayout(row({sidePanel(form_, 30, 280), sweep_}), 1);

  connect(bases_, &QComboBox::textActivated, this, [this](const QString& name) { load(name.toStdString()); });
  connect(form_, &NpuForm::edited, this, &NpuView::check);
}

void NpuView::showEvent(QShowEvent* /*event*/) {
  if (experiments_.draft().is_null()) load(bases_->currentText().toStdString());
}

void NpuView::load(const std::string& name) {
  try {
    form_->setDescription(npuDescription(name));
  } catch (const InputError& error) {
    Banner::report(this, error.what());
  }
  check();
}

void NpuView::check() {
  experiments_.setDraft(form_->description());
  error_->clear();
  try {
    npuDescription(dumpJson(experiments_.draft()));
  } catch (const InputError& error) {
    error_->setText(Text::sentence(error.what()));
  }
  const bool valid = error_->text().isEmpty();
  error_->setHidden(valid);
  save_->setEnabled(valid);
  sweep_->offer(valid ? form_->numbers() : decltype(form_->numbers())());
}

void NpuView::save() {
  FileDialogs::newJson(this, tr("Save the NPU"), [this](const QString& file) {
    if (ViewExport::writeJson(this, file, experiments_.draft())) emit saved(file);
  });
}

}  // namespace temper::gui
