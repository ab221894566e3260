#include "app/gui/views/schedule/code_page.h"

#include <QBoxLayout>
#include <QScrollBar>

#include "app/gui/support/text.h"

namespace temper::gui {
namespace {

enum Form { Source, Assembly, WithHeaders };

}  // namespace

CodePage::CodePage(ScheduleEditor& editor) : editor_(editor) {
  facts_->setObjectName("codeFacts");
  form_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 6, 0, 0);
  layout->addLayout(row({form_, facts_, nullptr}));
  layout->addLayout(row({code_, rivalCode_}), 1);
  connect(&editor_, &ScheduleEditor::changed, this, &CodePage::showSheets);
  connect(form_, &QComboBox::activated, this, &CodePage::showSheets);
  connect(code_->verticalScrollBar(), &QScrollBar::valueChanged, rivalCode_->verticalScrollBar(),
          &QScrollBar::setValue);
}

void CodePage::showEvent(QShowEvent* /*event*/) { showSheets(); }

void CodePage::listForms(const Explanation& code) {
  if (std::exchange(language_, code.language) == code.language) return;
  form_->clear();
  form_->addItems(code.language == Explanation::Language::Cuda   ? QStringList{"CUDA", "PTX", tr("With headers")}
                  : code.language == Explanation::Language::Llvm ? QStringList{"LLVM IR", tr("Assembly")}
                                                                 : QStringList{tr("Tile program")});
}

QString CodePage::textOf(const Sheet& sheet) const {
  if (!sheet.code) return {};
  const int form = form_->currentIndex();
  return toQString(form == Assembly      ? sheet.code->assembly
                   : form == WithHeaders ? sheet.code->wholeSource
                                         : sheet.code->source);
}

void CodePage::showSheets() {
  if (!isVisible() || !editor_.subject()) return;
  const Sheet& draft = editor_.draft();
  if (draft.code) listForms(*draft.code);
  const auto show = [this](CodeText& view, const Sheet& sheet, const Sheet* other) {
    const bool coming = !sheet.code && !sheet.whyIllegal && sheet.whyNoCode.isEmpty();
    // Until then the old code stays, greyed, so that the reader keeps their place.
    view.setEnabled(!coming);
    if (sheet.code) return view.setCode(textOf(sheet), other ? textOf(*other) : QString());
    if (!coming) view.setRemark(sheet.whyIllegal ? tr("An illegal schedule has no code.") : sheet.whyNoCode);
  };
  show(*code_, draft, editor_.rival() ? &*editor_.rival() : nullptr);
  rivalCode_->setVisible(editor_.rival().has_value());
  if (editor_.rival()) show(*rivalCode_, *editor_.rival(), &draft);

  facts_->setText(code_->isEnabled() ? QString() : tr("Compiling…"));
  if (const auto& code = draft.code; code && code->language == Explanation::Language::Cuda) {
    facts_->setText(tr("%1 blocks of %2 threads  ·  %3 registers  ·  %4 spilled  ·  %5 shared")
                        .arg(Text::count(code->blocks), Text::count(code->threads), Text::count(code->registers),
                             Text::bytes(code->spilledBytes), Text::bytes(code->sharedBytes)));
  }
}

}  // namespace temper::gui
