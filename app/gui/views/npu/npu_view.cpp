#include "app/gui/views/npu/npu_view.h"

#include <QScrollArea>

#include "app/gui/dialogs/file_dialogs.h"
#include "app/gui/support/application.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/widgets/banner.h"
#include "app/gui/widgets/saving.h"
#include "core/tuning/json.h"

namespace temper::gui {

NpuView::NpuView(JobRunner& jobs, NpuLab& lab) : lab_(lab), sweep_(new SweepView(jobs, lab)) {
  setBackgroundRole(QPalette::Base);
  setAutoFillBackground(true);
  for (const TargetInfo& target : knownTargets()) {
    if (target.cores > 0) bases_->addItem(toQString(target.name.variant()));
  }
  bases_->setCurrentText(toQString(TargetName(kUsualNpu).variant()));
  error_->setObjectName("npuError");
  setTextColor(error_, failureColor());
  auto* scroll = new QScrollArea;
  scroll->setFocusPolicy(Qt::NoFocus);
  scroll->setFrameShape(QFrame::NoFrame);
  scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroll->setWidgetResizable(true);
  scroll->setWidget(form_);
  scroll->setFixedWidth(std::max(form_->minimumSizeHint().width() + 30, 280));

  const auto open = [this] { FileDialogs::npu(this, [this](const QString& file) { load(toPath(file)); }); };
  QBoxLayout* layout = pageLayout(this);
  layout->addLayout(
      row({dimLabel(tr("Start from")), bases_, pushButton("loadNpu", tr("Open…"), open), save_, nullptr}));
  layout->addWidget(error_);
  layout->addLayout(row({scroll, sweep_}), 1);

  connect(bases_, &QComboBox::textActivated, this, [this](const QString& name) { load(name.toStdString()); });
  connect(form_, &NpuForm::edited, this, &NpuView::check);
  if (lab_.draft().is_null()) return;
  form_->setDescription(lab_.draft());
  check();
}

void NpuView::showEvent(QShowEvent* /*event*/) {
  if (lab_.draft().is_null()) load(bases_->currentText().toStdString());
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
  lab_.setDraft(form_->description());
  error_->clear();
  try {
    npuDescription(dumpJson(lab_.draft()));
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
    if (Saving::writeJson(this, file, lab_.draft())) emit saved(file);
  });
}

}  // namespace temper::gui
