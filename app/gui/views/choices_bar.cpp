#include "app/gui/views/choices_bar.h"

#include <QBoxLayout>
#include <QLabel>
#include <QStandardItemModel>

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/jobs/tune.h"
#include "backends/targets.h"
#include "core/passes/precision.h"
#include "search/strategy.h"

namespace temper::gui {
namespace {

/// In the order of the budget's list.
enum BudgetKind : uint8_t { Automatic, Seconds, Trials };

constexpr int kOfferedTrials = 1000;
constexpr int kLargestAmount = 999'999;

void addChoice(QComboBox* box, const QString& text, const QVariant& value, const QString& help) {
  box->addItem(text, value);
  box->setItemData(box->count() - 1, plainToolTip(help), Qt::ToolTipRole);
}

}  // namespace

ChoicesBar::ChoicesBar(QWidget* parent) : QWidget(parent) {
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(0, 0, 3, 0);
  addField(tr("Precision"), "precision", precision_);
  addField(tr("Target"), "target", target_);
  addField(tr("Threads"), "threads", threads_);
  addField(tr("Strategy"), "strategy", strategy_);
  addField(tr("Budget"), "budget", budget_);
  amount_->setObjectName("amount");
  amount_->setAccessibleName(tr("Size of the budget"));
  amount_->setRange(1, kLargestAmount);
  layout->addWidget(amount_);
  setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);

  listPrecisions();
  listChoices();
  offerThreads();
  offerAmount();
  connect(precision_, &QComboBox::activated, this,
          [this] { emit precisionChosen(precision_->currentData().toString().toStdString()); });
  connect(target_, &QComboBox::currentIndexChanged, this, &ChoicesBar::offerThreads);
  connect(budget_, &QComboBox::currentIndexChanged, this, &ChoicesBar::offerAmount);
}

TuningChoices ChoicesBar::choices() const {
  TuningChoices choices{.target = target_->currentText().toStdString(), .threads = threads_->value()};
  choices.settings.strategy = strategy_->currentData().toString().toStdString();
  if (budget_->currentIndex() == Seconds) choices.settings.budget.seconds = amount_->value();
  if (budget_->currentIndex() == Trials) choices.settings.budget.trials = amount_->value();
  return choices;
}

void ChoicesBar::showPrecision(const std::string& precision) {
  precision_->setEnabled(!precision.empty());
  precision_->setCurrentIndex(precision_->findData(QString::fromStdString(precision)));
}

void ChoicesBar::addField(const QString& caption, const QString& name, QWidget* field) {
  auto* label = new QLabel(caption);
  label->setIndent(3);
  label->setBuddy(field);
  setTextColor(label, dimColor());
  field->setObjectName(name);
  layout()->addWidget(label);
  layout()->addWidget(field);
}

void ChoicesBar::listPrecisions() {
  addChoice(precision_, tr("Model's own"), QString(), tr("Load the model in the precision that it is written in"));
  for (const std::string_view name : kPrecisionNames) {
    addChoice(precision_, Text::precision(name), QString::fromUtf8(QByteArrayView(name)),
              tr("Load the model with its products in %1").arg(Text::precision(name)));
  }
}

void ChoicesBar::listChoices() {
  auto* targets = static_cast<QStandardItemModel*>(target_->model());
  for (const TargetInfo& target : listTargets()) {
    if (target.available && !target.tunable) continue;
    addChoice(target_, QString::fromStdString(target.name), target.threads, QString::fromStdString(target.description));
    targets->item(target_->count() - 1)->setEnabled(target.available);
  }
  for (const StrategyKind& kind : strategyKinds()) {
    addChoice(strategy_, QString::fromStdString(kind.title), QString::fromStdString(kind.name),
              QString::fromStdString(kind.help));
  }
  addChoice(budget_, tr("Automatic"), {},
            tr("%1, or %2 for each kernel, whichever ends first")
                .arg(Text::elapsed(jobs::kDefaultSeconds), Text::trials(jobs::kDefaultTrialsPerKernel)));
  addChoice(budget_, tr("Seconds"), {}, tr("For the whole run, with the confirmation at its end"));
  addChoice(budget_, tr("Trials"), {}, tr("For the whole model, failed ones included"));
}

void ChoicesBar::offerThreads() {
  const bool usedAll = threads_->value() == 0 || threads_->value() == threads_->maximum();
  const int offered = target_->currentData().toInt();
  threads_->setEnabled(offered > 0);
  threads_->setSpecialValueText(offered > 0 ? QString() : Text::bytes({}));
  threads_->setRange(std::min(offered, 1), offered);
  if (usedAll) threads_->setValue(threads_->maximum());
}

void ChoicesBar::offerAmount() {
  amount_->setHidden(budget_->currentIndex() == Automatic);
  amount_->setValue(budget_->currentIndex() == Trials ? kOfferedTrials : static_cast<int>(jobs::kDefaultSeconds));
}

}  // namespace temper::gui
