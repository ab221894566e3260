#include "app/gui/views/tuning_options_bar.h"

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
enum BudgetKind { Automatic, Seconds, Trials, Patience };

/// What an entry of the target list holds.
enum TargetRole { NameRole = Qt::UserRole, MostThreadsRole, CoresRole, AvailableRole };

constexpr int kTargetLetters = 8;
constexpr int kOfferedTrials = 1000;
constexpr int kOfferedPatience = 50;
constexpr int kLargestAmount = 999999;

}  // namespace

TuningOptionsBar::TuningOptionsBar(QWidget* parent) : QWidget(parent) {
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(0, 0, 3, 0);
  addField(precision_);
  addField(target_);
  target_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  target_->setMinimumContentsLength(kTargetLetters);
  threads_->setObjectName("threads");
  threadsCaption_ = addField(threads_);
  addField(strategy_);
  options_->setObjectName("strategyOptions");
  options_->setIcon(iconNamed("dimensions"));
  options_->setAutoRaise(true);
  setDescription(options_, LIVE(tr("Options of the strategy")));
  layout->addWidget(options_);
  addField(budget_);
  amount_->setObjectName("amount");
  bindText(amount_, &QWidget::setAccessibleName, LIVE(tr("Size of the budget")));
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
  connect(target_, &QComboBox::currentIndexChanged, this, &TuningOptionsBar::offerThreads);
  connect(target_, &QComboBox::currentIndexChanged, this, &TuningOptionsBar::targetChanged);
  connect(threads_, &QSpinBox::valueChanged, this, &TuningOptionsBar::targetChanged);
  connect(options_, &QToolButton::clicked, this, &TuningOptionsBar::askForOptions);
  connect(budget_, &QComboBox::currentIndexChanged, this, &TuningOptionsBar::offerAmount);
  onAppearanceChange(this, &TuningOptionsBar::labelThreads);
}

TargetName TuningOptionsBar::target() const { return toTargetName(target_->currentData(NameRole)); }

TuningChoices TuningOptionsBar::choices() const {
  TuningChoices choices{.target = target(), .threads = threads_->value()};
  if (replayed_) choices = {.target = jobs::Setup().target};
  choices.settings.strategy = strategy();
  if (chosenOptions_.contains(strategy())) choices.settings.options = chosenOptions_.at(strategy());
  choices.settings.reuse = reuse_;
  choices.settings.seed = seed_;
  if (budget_->currentIndex() == Seconds) choices.settings.budget.seconds = amount_->value();
  if (budget_->currentIndex() == Trials) choices.settings.budget.trials = amount_->value();
  if (budget_->currentIndex() == Patience) choices.settings.budget.converge = amount_->value();
  return choices;
}

void TuningOptionsBar::showModel(const std::optional<ModelRecord>& model, bool loading) {
  replayed_ = model && model->recorded();
  target_->setEnabled(!replayed_);
  threads_->setEnabled(!replayed_ && threads_->maximum() > 0);
  const std::string precision = model ? model->precision : std::string();
  precision_->setEnabled(!precision.empty() && !loading);
  if (!loading && !precision_->view()->isVisible())
    precision_->setCurrentIndex(std::max(precision_->findData(toQString(precision)), 0));
}

void TuningOptionsBar::addNpu(const QString& file) {
  const TargetInfo npu = describeNpu(TargetName(Backend::Npu, toPath(file).string()));
  if (const int listed = target_->findData(toQString(npu.name.text()), NameRole); listed >= 0)
    target_->removeItem(listed);
  Preferences::addNpu(file);
  addTarget(npu, Text::target(npu.name));
  target_->setCurrentIndex(target_->count() - 1);
}

void TuningOptionsBar::chooseMachine(const Machine& machine) {
  const int listed = target_->findData(toQString(machine.target.text()), NameRole);
  if (listed < 0 && !isNpu(machine.target)) addTarget({machine.target}, Text::target(machine.target));
  if (listed < 0 && isNpu(machine.target)) addTarget(describeNpu(machine.target), Text::target(machine.target));
  target_->setCurrentIndex(listed < 0 ? target_->count() - 1 : listed);
  threads_->setValue(machine.device.threads);
}

void TuningOptionsBar::followWorkers() {
  const bool remote = !Preferences::workers().isEmpty();
  auto* targets = static_cast<QStandardItemModel*>(target_->model());
  for (int row = 0; row < targets->rowCount(); ++row) {
    QStandardItem* item = targets->item(row);
    const bool simulated = isNpu(toTargetName(item->data(NameRole)));
    item->setEnabled(item->data(AvailableRole).toBool() || (remote && !simulated));
  }
  if (target_->currentData(CoresRole).toInt() == 0) offerThreads();
}

void TuningOptionsBar::addTarget(const TargetInfo& target, const QString& text) {
  addItem(target_, text, toQString(target.name.text()), toQString(target.description));
  QStandardItem* item = static_cast<QStandardItemModel*>(target_->model())->item(target_->count() - 1);
  item->setData(target.available, AvailableRole);
  item->setData(target.cores > 0 ? kMostNpuCores : target.threads, MostThreadsRole);
  item->setData(target.cores, CoresRole);
}

/// Its caption is the field's accessible name.
QLabel* TuningOptionsBar::addField(QWidget* field) {
  auto* label = new QLabel;
  bindText(label, &QLabel::setText, LIVE(field->accessibleName()));
  label->setIndent(3);
  label->setBuddy(field);
  setTextColor(label, TextColor::Dim);
  layout()->addWidget(label);
  layout()->addWidget(field);
  return label;
}

void TuningOptionsBar::listPrecisions() {
  addItem(precision_, LIVE(tr("Model's own")), QString(),
          LIVE(tr("Load the model in the precision that it is written in")));
  for (const std::string_view name : kPrecisionNames) {
    addItem(precision_, Text::precision(name), QString::fromUtf8(QByteArrayView(name)),
            LIVE(tr("Load the model with its matmuls in %1").arg(Text::precision(name))));
  }
  addItem(precision_, LIVE(Text::precision(kMixedPrecision)), kMixedPrecision,
          LIVE(tr("Let Tune choose a precision for each layer, within a budget of accuracy")));
}

void TuningOptionsBar::listChoices() {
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
    addItem(strategy_, LIVE(Text::declared(kind.title)), toQString(kind.name), LIVE(Text::declared(kind.help)));
  }
  addItem(budget_, LIVE(tr("Automatic")), {},
          LIVE(tr("%1, or %2 for each kernel, or less where little is left to gain. %3 for a mixed precision.")
                   .arg(Text::elapsed(jobs::kDefaultSeconds), Text::trials(jobs::kDefaultTrialsPerKernel),
                        Text::elapsed(jobs::kDefaultPlanSeconds))));
  addItem(budget_, LIVE(tr("Seconds")), {}, LIVE(tr("For the whole run, with the confirmation at its end")));
  addItem(budget_, LIVE(tr("Trials")), {}, LIVE(tr("For the whole model, failed ones included")));
  addItem(budget_, LIVE(tr("Patience")), {},
          LIVE(tr("Early stopping: until every kernel has had this many trials in a row without a gain of 1%")));
}

void TuningOptionsBar::offerThreads() {
  const bool usedAll = countsCores_ || threads_->value() == 0 || threads_->value() == threads_->maximum();
  const bool remote = !Preferences::workers().isEmpty() && target().backend() == Backend::Cpu;
  const int offered = remote ? jobs::kMostThreads : target_->currentData(MostThreadsRole).toInt();
  const int cores = target_->currentData(CoresRole).toInt();
  countsCores_ = cores > 0;
  remoteThreads_ = remote;
  threads_->setEnabled(offered > 0);
  threads_->setRange(remote ? 0 : std::min(offered, 1), offered);
  if (cores > 0 || usedAll) threads_->setValue(cores > 0 ? cores : remote ? 0 : offered);
  labelThreads();
}

void TuningOptionsBar::labelThreads() {
  threadsCaption_->setText(countsCores_ ? tr("Cores") : tr("Threads"));
  threads_->setAccessibleName(threadsCaption_->text());
  threads_->setSpecialValueText(remoteThreads_ ? tr("All") : threads_->maximum() > 0 ? QString() : Text::bytes({}));
}

void TuningOptionsBar::offerAmount() {
  amount_->setHidden(budget_->currentIndex() == Automatic);
  const int kind = budget_->currentIndex();
  amount_->setValue(kind == Trials     ? kOfferedTrials
                    : kind == Patience ? kOfferedPatience
                                       : static_cast<int>(jobs::kDefaultSeconds));
}

void TuningOptionsBar::askForOptions() {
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
