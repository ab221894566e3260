#include "app/gui/views/code_view.h"

#include <QFontDatabase>

#include "app/gui/support/application.h"
#include "app/gui/support/text.h"
#include "backends/targets.h"

namespace temper::gui {
namespace {

/// In the order of the list.
enum Form { Generated, WithHeaders, Assembly };

constexpr auto kFirstArchitecture = "cuda:sm_90";

}  // namespace

CodeView::CodeView(Workspace& workspace, QWidget* parent) : QWidget(parent), workspace_(workspace) {
  missing_->setObjectName("missingGpu");
  target_->setObjectName("architecture");
  target_->setAccessibleName(tr("Target"));
  form_->setAccessibleName(tr("Show"));
  form_->setObjectName("codeForm");
  form_->addItems({tr("CUDA"), tr("With headers"), tr("PTX")});
  text_->setObjectName("code");
  text_->setAccessibleName(tr("Generated code"));
  text_->setReadOnly(true);
  text_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  listTargets();

  auto* figures = new QHBoxLayout;
  for (Figure* figure : {registers_, spilled_, shared_, blocks_}) figures->addWidget(figure, 1);
  knobs_->setVerticalSpacing(4);
  knobs_->addRow(tr("Target"), target_);
  knobs_->addRow(tr("Show"), form_);
  knobs_->addRow(tr("Starts from"), origin_);
  auto* body = new QHBoxLayout;
  body->addLayout(knobs_);
  body->addWidget(text_, 1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(14, 12, 14, 12);
  layout->setSpacing(10);
  layout->addLayout(figures);
  layout->addLayout(body, 1);
  layout->addWidget(missing_);

  connect(&workspace_, &Workspace::refocused, this, &CodeView::chooseTargetOfRun);
  connect(&workspace_, &Workspace::changed, this, &CodeView::follow);
  connect(&workspace_, &Workspace::kernelSelected, this, &CodeView::follow);
  connect(target_, &QComboBox::currentIndexChanged, this, &CodeView::follow);
  connect(form_, &QComboBox::currentIndexChanged, this, &CodeView::showText);
  connect(&reader_, &CodeReader::explained, this, &CodeView::showResult);
  connect(&reader_, &CodeReader::failed, this, [this](const QString& message) { showCode({}, message); });
}

void CodeView::listTargets() {
  missing_->hide();
  for (const TargetInfo& target : knownTargets()) {
    if (!target.name.starts_with("cuda")) continue;
    if (target.available) target_->addItem(toQString(target.name), toQString(target.description));
    if (target.available || target.name != "cuda") continue;
    missing_->setText(Text::sentence(toQString(target.description)));
    missing_->show();
  }
  const bool hasGpu = target_->count() > 0;
  for (const std::string& name : architectureTargets()) target_->addItem(toQString(name));
  if (!hasGpu) target_->setCurrentText(kFirstArchitecture);
}

void CodeView::showEvent(QShowEvent* /*event*/) { follow(); }

void CodeView::chooseTargetOfRun() {
  const std::optional<RunRecord>& run = workspace_.snapshot().run;
  if (!run) return;
  const Device& device = run->machine.device;
  const int sameGpu = target_->findData(toQString(descriptionOf(device)));
  const int found = sameGpu >= 0 ? sameGpu : target_->findText(toQString("cuda:" + device.isa));
  const QSignalBlocker untilChanged(target_);
  if (found >= 0) target_->setCurrentIndex(found);
}

void CodeView::follow() {
  const std::optional<int> selected = workspace_.selectedKernel();
  if (!isVisible() || !selected || target_->count() == 0) return;
  const Snapshot& snapshot = workspace_.snapshot();
  const CodeReader::Request wanted{workspace_.path(), *snapshot.model, snapshot.kernels[*selected].kernel.name,
                                   target_->currentText().toStdString()};
  const auto subject = [](const CodeReader::Request& r) { return std::tie(r.project, r.model.id, r.kernel, r.target); };
  if (subject(wanted) == subject(request_)) return;
  request_ = wanted;
  for (const auto& [name, box] : std::exchange(knobBoxes_, {})) knobs_->removeRow(box);
  changeKnobs();
}

void CodeView::changeKnobs() {
  for (const auto& [name, box] : knobBoxes_) request_.knobs[name] = box->currentText().toStdString();
  showCode({}, tr("Compiling…"));
  reader_.ask(request_);
}

void CodeView::showResult(const jobs::Explained& result) {
  if (knobBoxes_.empty()) showKnobs(result);
  if (!result.whyIllegal) return showCode(result.code, {});
  showCode({}, tr("This schedule is illegal: %1.").arg(toQString(*result.whyIllegal)));
}

void CodeView::showKnobs(const jobs::Explained& result) {
  origin_->setText(result.tunedOn ? tr("the best on %1").arg(toQString(*result.tunedOn)) : tr("the default"));
  for (const Knob& knob : result.knobs) {
    auto* box = knobBoxes_[knob.name] = new QComboBox;
    box->setObjectName(toQString("knob_" + knob.name));
    box->setToolTip(plainToolTip(Text::declared(knob.help)));
    for (const KnobValue& value : knob.values) box->addItem(toQString(textOf(value)));
    box->setCurrentText(toQString(textOf(result.schedule.at(knob.name))));
    knobs_->addRow(toQString(knob.name), box);
    connect(box, &QComboBox::currentIndexChanged, this, &CodeView::changeKnobs);
  }
}

void CodeView::showCode(const std::optional<Explanation>& code, const QString& whyNone) {
  code_ = code.value_or(Explanation{});
  if (code) {
    registers_->setValue(Text::count(code->registers), tr("of each thread"));
    spilled_->setValue(Text::bytes(code->spilledBytes), tr("by each thread"));
    shared_->setValue(Text::bytes(code->sharedBytes), tr("of each block"));
    blocks_->setValue(Text::count(code->blocks), tr("of %1").arg(Text::threads(static_cast<int>(code->threads))));
  } else {
    for (Figure* figure : {registers_, spilled_, shared_, blocks_}) figure->setValue(Text::bytes({}));
  }
  whyNone_ = whyNone;
  text_->setLineWrapMode(code ? QPlainTextEdit::NoWrap : QPlainTextEdit::WidgetWidth);
  showText();
}

void CodeView::showText() {
  // A placeholder would be cut off after one line.
  if (!whyNone_.isEmpty()) return text_->setPlainText(whyNone_);
  const int form = form_->currentIndex();
  text_->setPlainText(toQString(form == Generated     ? code_.source
                                : form == WithHeaders ? code_.wholeSource
                                                      : code_.assembly));
}

}  // namespace temper::gui
