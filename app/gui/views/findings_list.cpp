#include "app/gui/views/findings_list.h"

#include <QBoxLayout>
#include <QPushButton>

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/labels.h"
#include "app/gui/widgets/layouts.h"

namespace temper::gui {

FindingsList::FindingsList(Workspace& workspace, Scope scope)
    : workspace_(workspace), scope_(scope), layout_(new QVBoxLayout(this)) {
  setObjectName(scope == Scope::Model ? "findings" : "kernelFindings");
  layout_->setContentsMargins(scope == Scope::Model ? QMargins(4, 8, 8, 4) : QMargins());
  layout_->setSpacing(10);
  layout_->addStretch(1);
  workspace_.follow(this, [this] { showFindings(); });
}

QString FindingsList::textOf(const jobs::Sentence& sentence) {
  const auto write = [](const jobs::Quantity& quantity) {
    using enum jobs::Quantity::Unit;
    switch (quantity.unit) {
      case Milliseconds: return Text::milliseconds(quantity.value).toStdString();
      case Bytes: return Text::bytes(quantity.value).toStdString();
      case Share: return Text::percent(quantity.value).toStdString();
      case Count: return Text::count(std::llround(quantity.value)).toStdString();
      case Number: return Text::number(quantity.value).toStdString();
      case Phrase: return Text::declared(quantity.text).toStdString();
      default: return quantity.text;
    }
  };
  return toQString(
      jobs::textOf(sentence, write, [](const char* pattern) { return Text::declared(pattern).toStdString(); }));
}

QString FindingsList::labelOf(jobs::NextStep step) {
  using enum jobs::NextStep;
  switch (step) {
    case TuneKernel: return tr("Tune This Kernel");
    case EditSchedule: return tr("Show Tiles");
    case LowerPrecision: return tr("Try Mixed Precision");
    case SearchFusion: return tr("Tune with Fusion");
    case ShowGraph: return tr("Show in the Graph");
    case EditNpu: return tr("Change the NPU");
    default: return tr("Unpin");
  }
}

void FindingsList::showFindings() {
  constexpr int kMostOfKernel = 2;
  const std::shared_ptr<const std::vector<jobs::Finding>>& findings = workspace_.snapshot().findings;
  const std::optional<int> only = scope_ == Scope::SelectedKernel ? workspace_.selectedKernel() : std::nullopt;
  const decltype(shown_) wanted{findings, only};
  if (std::exchange(shown_, wanted) == wanted) return;
  // One of them may have asked for this change.
  for (QWidget* card : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
    card->setParent(nullptr);
    card->deleteLater();
  }
  if (!findings) return;
  const auto add = [this](QWidget* card) {
    layout_->insertWidget(layout_->count() - 1, card);
    card->show();  // The layout would show it a turn of the event loop later, with a flicker.
  };
  for (int shown = 0; const jobs::Finding& finding : *findings) {
    if (!only || (finding.kernel == only && shown++ < kMostOfKernel)) add(cardOf(finding));
  }
  if (scope_ == Scope::Model && findings->empty())
    add(paragraph(LIVE(tr("No rule finds a cause that is worth 1% of the pass."))));
}

QWidget* FindingsList::cardOf(const jobs::Finding& finding) {
  const Snapshot& snapshot = workspace_.snapshot();
  const ProfileRecord& profile = snapshot.profile->record;
  QLabel* evidence = paragraph(
      LIVE(textOf(finding.evidence) + ' ' + tr("Up to %1 at stake.").arg(Text::milliseconds(finding.stakeMs))));
  setTextColor(evidence, TextColor::Normal);
  QPushButton* next =
      pushButton(toQString("next_" + std::string(jobs::kNextStepNames.at(static_cast<size_t>(finding.next)))),
                 LIVE(labelOf(finding.next)), [&workspace = workspace_, kernel = finding.kernel, step = finding.next] {
                   workspace.select(kernel);
                   emit workspace.stepRequested(step);
                 });
  auto* card = new QWidget;
  auto* texts = new QVBoxLayout;
  texts->setSpacing(2);
  auto* layout = new QBoxLayout(scope_ == Scope::Model ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom, card);
  layout->setContentsMargins({});
  layout->addLayout(texts, 1);
  layout->addWidget(next, 0, Qt::AlignTop | Qt::AlignLeft);
  if (scope_ == Scope::Model) {
    const KernelRecord& kernel = snapshot.kernels.at(finding.kernel).kernel;
    auto* mark = new QLabel;
    keepCurrent(mark, [mark, family = kernel.family] {
      mark->setPixmap(swatch(colorOf(family)).pixmap(mark->fontMetrics().height()));
    });
    const double share = profile.kernelsMs.at(finding.kernel) / profile.latencyMs;
    QBoxLayout* heading = row(
        {mark, strongLabel(toQString(kernel.name)),
         dimLabel(LIVE(Text::joined({tr("%1 of the pass").arg(Text::percent(share)), toQString(finding.layers)})))});
    heading->setStretch(2, 1);
    texts->addLayout(heading);
  }
  texts->addWidget(evidence);
  return card;
}

}  // namespace temper::gui
