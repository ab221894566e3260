#include "app/gui/views/choices_bar.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QStandardItemModel>

#include "app/gui/dialogs/strategy_dialog.h"
#include "app/gui/support/application.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/jobs/tuning/tune.h"
#include "core/passes/precision.h"
#include "search/strategy.h"

namespace temper::gui {
namespace {

/// In the order of the budget's list.
enum BudgetKind : uint8_t { Automatic, Seconds, Trials, Stall };

/// What an entry of the target list holds.
enum TargetRole : uint16_t { NameRole = Qt::UserRole, MostThreadsRole, CoresRole, AvailableRole };

constexpr int kTargetLetters = 8;
constexpr int kOfferedTrials = 1000;
constexpr int kOfferedStall = 50;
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
  target_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  target_->setMinimumContentsLength(kTargetLetters);
  threadsCaption_ = addField(tr("Threads"), "threads", threads_);
  addField(tr("Strategy"), "strategy", strategy_);
  options_->setObjectName("strategyOptions");
  options_->setIcon(iconNamed("dimensions"));
  options_->setAutoRaise(true);
  options_->setToolTip(tr("Options of the strategy"));
  options_->setAccessibleName(options_->toolTip());
  layout->addWidget(options_);
  addField(tr("Budget"), "budget", budget_);
  amount_->setObjectName("amount");
  amount_->setAccessibleName(tr("Size of the budget"));
  amount_->setRange(1, kLargestAmount);
  layout->addWidget(amount_);
  setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);

  listPrecisions();
  listChoices();
  offerThreads();
  followWorkers();
  offerAmount();
  connect(precision_, &QComboBox::activated, this,
          [this] { emit precisionChosen(precision_->currentData().toString().toStdString()); });
  connect(target_, &QComboBox::currentIndexChanged, this, &ChoicesBar::offerThreads);
  connect(target_, &QComboBox::currentIndexChanged, this, &ChoicesBar::targetChanged);
  connect(threads_, &QSpinBox::valueChanged, this, &ChoicesBar::targetChanged);
  connect(options_, &QToolButton::clicked, this, &ChoicesBar::askForOptions);
  connect(budget_, &QComboBox::currentIndexChanged, this, &ChoicesBar::offerAmount);
}

TuningChoices ChoicesBar::choices() const {
  TuningChoices choices{.target = toPath(target_->currentData(NameRole).toString()).string(),
                        .threads = threads_->value()};
  if (replayed_) choices = {.target = jobs::Setup().target};
  choices.settings.strategy = strategy();
  if (chosenOptions_.contains(strategy())) choices.settings.options = chosenOptions_.at(strategy());
  choices.settings.reuse = reuse_;
  choices.settings.seed = seed_;
  if (budget_->currentIndex() == Seconds) choices.settings.budget.seconds = amount_->value();
  if (budget_->currentIndex() == Trials) choices.settings.budget.trials = amount_->value();
  if (budget_->currentIndex() == Stall) choices.settings.budget.converge = amount_->value();
  return choices;
}

void ChoicesBar::showModel(const std::optional<ModelRecord>& model, bool loading) {
  replayed_ = model && model->recorded();
  target_->setEnabled(!replayed_);
  threads_->setEnabled(!replayed_ && threads_->maximum() > 0);
  const std::string precision = model ? model->precision : std::string();
  precision_->setEnabled(!precision.empty() && !loading);
  if (!loading && !precision_->view()->isVisible())
    precision_->setCurrentIndex(precision_->findData(toQString(precision)));
}

void ChoicesBar::adopt(const ChoicesBar& other) {
  target_->setCurrentIndex(target_->findData(other.target_->currentData(NameRole), NameRole));
  threads_->setValue(other.threads_->value());
  strategy_->setCurrentIndex(other.strategy_->currentIndex());
  budget_->setCurrentIndex(other.budget_->currentIndex());
  amount_->setValue(other.amount_->value());
  chosenOptions_ = other.chosenOptions_;
  reuse_ = other.reuse_;
  seed_ = other.seed_;
}

void ChoicesBar::addNpu(const QString& file) {
  const TargetInfo npu = describeNpu(TargetName(Backend::Npu, toPath(file).string()));
  if (const int listed = target_->findData(toQString(npu.name.text()), NameRole); listed >= 0)
    target_->removeItem(listed);
  Preferences::addNpu(file);
  addTarget(npu, Text::target(npu.name));
  target_->setCurrentIndex(target_->count() - 1);
}

void ChoicesBar::followWorkers() {
  const bool remote = !Preferences::workers().isEmpty();
  auto* targets = static_cast<QStandardItemModel*>(target_->model());
  for (int row = 0; row < targets->rowCount(); ++row) {
    QStandardItem* item = targets->item(row);
    const bool simulated = isNpu(item->data(NameRole).toString().toStdString());
    item->setEnabled(item->data(AvailableRole).toBool() || (remote && !simulated));
  }
  if (target_->currentData(CoresRole).toInt() == 0) offerThreads();
}

void ChoicesBar::addTarget(const TargetInfo& target, const QString& text) {
  addChoice(target_, text, toQString(target.name.text()), toQString(target.description));
  QStandardItem* item = static_cast<QStandardItemModel*>(target_->model())->item(target_->count() - 1);
  item->setData(target.available, AvailableRole);
  item->setData(target.cores > 0 ? kMostNpuCores : target.threads, MostThreadsRole);
  item->setData(target.cores, CoresRole);
}

QLabel* ChoicesBar::addField(const QString& caption, const QString& name, QWidget* field) {
  auto* label = new QLabel(caption);
  label->setIndent(3);
  label->setBuddy(field);
  setTextColor(label, dimColor());
  field->setObjectName(name);
  field->setAccessibleName(caption);
  layout()->addWidget(label);
  layout()->addWidget(field);
  return label;
}

void ChoicesBar::listPrecisions() {
  addChoice(precision_, tr("Model's own"), QString(), tr("Load the model in the precision that it is written in"));
  for (const std::string_view name : kPrecisionNames) {
    addChoice(precision_, Text::precision(name), QString::fromUtf8(QByteArrayView(name)),
              tr("Load the model with its products in %1").arg(Text::precision(name)));
  }
}

void ChoicesBar::listChoices() {
  for (const TargetInfo& target : knownTargets()) {
    if (target.tunable) addTarget(target, toQString(target.name.text()));
  }
  for (const QString& file : Preferences::npus()) {
    const TargetName name(Backend::Npu, toPath(file).string());
    try {
      addTarget(describeNpu(name), Text::target(name));
    } catch (const InputError& error) {
      addTarget({name, error.what()}, Text::target(name));
    }
  }
  for (const StrategyKind& kind : strategyKinds()) {
    addChoice(strategy_, Text::declared(kind.title), toQString(kind.name), Text::declared(kind.help));
  }
  addChoice(budget_, tr("Automatic"), {},
            tr("%1, or %2 for each kernel, whichever ends first")
                .arg(Text::elapsed(jobs::kDefaultSeconds), Text::trials(jobs::kDefaultTrialsPerKernel)));
  addChoice(budget_, tr("Seconds"), {}, tr("For the whole run, with the confirmation at its end"));
  addChoice(budget_, tr("Trials"), {}, tr("For the whole model, failed ones included"));
  addChoice(budget_, tr("Stall"), {}, tr("Until every kernel has had this many trials in a row without a gain of 1%"));
}

void ChoicesBar::offerThreads() {
  const bool wereCores = threadsCaption_->text() == tr("Cores");
  const bool usedAll = wereCores || threads_->value() == 0 || threads_->value() == threads_->maximum();
  const bool remote = !Preferences::workers().isEmpty() &&
                      TargetName(target_->currentData(NameRole).toString().toStdString()).backend() == Backend::Cpu;
  const int offered = remote ? jobs::kMostThreads : target_->currentData(MostThreadsRole).toInt();
  const int cores = target_->currentData(CoresRole).toInt();
  threadsCaption_->setText(cores > 0 ? tr("Cores") : tr("Threads"));
  threads_->setAccessibleName(threadsCaption_->text());
  threads_->setEnabled(offered > 0);
  threads_->setSpecialValueText(remote ? tr("All") : offered > 0 ? QString() : Text::bytes({}));
  threads_->setRange(remote ? 0 : std::min(offered, 1), offered);
  if (cores > 0 || usedAll) threads_->setValue(cores > 0 ? cores : remote ? 0 : offered);
}

void ChoicesBar::offerAmount() {
  amount_->setHidden(budget_->currentIndex() == Automatic);
  const int kind = budget_->currentIndex();
  amount_->setValue(kind == Trials  ? kOfferedTrials
                    : kind == Stall ? kOfferedStall
                                    : static_cast<int>(jobs::kDefaultSeconds));
}

void ChoicesBar::askForOptions() {
  auto* dialog = new StrategyDialog(strategyNamed(strategy()), chosenOptions_[strategy()], reuse_, seed_, window());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  connect(dialog, &QDialog::accepted, this, [this, dialog, name = strategy()] {
    chosenOptions_[name] = dialog->options();
    reuse_ = dialog->reuse();
    seed_ = dialog->seed();
  });
  dialog->open();
}

}  // namespace temper::gui
