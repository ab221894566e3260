#include "app/gui/dialogs/job_dialogs.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QPlainTextEdit>

#include "app/gui/dialogs/form_dialog.h"
#include "app/gui/support/appearance.h"
#include "app/gui/support/application.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/table.h"
#include "app/jobs/compare/compare.h"
#include "app/jobs/tuning/tune.h"
#include "core/passes/precision.h"
#include "search/strategy.h"

namespace temper::gui {
namespace {

constexpr int kMostRepeats = 1'000'000;
constexpr int kOfferedRepeats = 20;
constexpr int kOfferedSeeds = 5;

}  // namespace

QComboBox* JobDialogs::schedulesBox(std::initializer_list<ScheduleSet> kinds) {
  QComboBox* box = comboBox({}, LIVE(tr("Schedules")));
  for (const ScheduleSet kind : kinds) {
    const int index = static_cast<int>(kind);
    addItem(box, LIVE(QStringList{tr("Best known"), tr("Default"), tr("Vendor-like")}.at(index)), index);
  }
  return box;
}

ScheduleSet JobDialogs::schedulesIn(const QComboBox& box) {
  return static_cast<ScheduleSet>(box.currentData().toInt());
}

void JobDialogs::compare(QWidget* parent, JobRunner& jobs, const TuningChoices& choices) {
  auto* dialog =
      new FormDialog(parent, tr("Compare Strategies"),
                     jobs.subjectOf(choices)() + '\n' +
                         tr("Each strategy gets one run for each seed, with the toolbar's target and budget."));
  std::vector<std::pair<std::string, QCheckBox*>> boxes;
  for (const StrategyKind& kind : strategyKinds()) {
    std::string options;
    for (const std::string& option : changedOptions(choices.settings))
      options += kind.name == choices.settings.strategy ? ':' + option : "";
    auto* box = dialog->add({}, toQString(kind.name),
                            new QCheckBox(Text::strategy(kind.name) + toQString(options).replace(':', ", ")));
    box->setIcon(swatch(colorOfStrategy(kind.name)));
    box->setChecked(true);
    boxes.emplace_back(kind.name + options, box);
  }
  auto* variants = dialog->addLines(tr("Variants, one on each line"), "variants", "codsa:annealing=off");
  auto* seeds = dialog->addNumber(tr("Seeds"), "seeds", 1, jobs::kMostSeeds, kOfferedSeeds);
  const auto chosen = [=] {
    std::vector<std::string> names;
    for (const auto& [name, box] : boxes) {
      if (box->isChecked()) names.push_back(name);
    }
    for (const QString& line : FormDialog::linesOf(*variants)) names.push_back(line.toStdString());
    return names;
  };
  auto* length = dialog->add({}, "raceLength", new QLabel);
  length->setWordWrap(true);
  const Budget usual{.seconds =
                         choices.model && choices.model->planSpace ? jobs::kDefaultPlanSeconds : jobs::kDefaultSeconds};
  const auto showLength = [=, budget = choices.settings.budget.hasLimit() ? choices.settings.budget : usual] {
    const int64_t runs = std::ssize(chosen()) * seeds->value();
    length->setText(budget.seconds ? tr("Runs: %1. They take up to %2.")
                                         .arg(runs)
                                         .arg(Text::elapsed(*budget.seconds * static_cast<double>(runs)))
                    : budget.trials ? tr("Runs: %1, with %2 in all. The time left shows once the first has ended.")
                                          .arg(runs)
                                          .arg(Text::trials(*budget.trials * runs))
                                    : tr("Runs: %1. The time left shows once the first has ended.").arg(runs));
  };
  for (const auto& [name, box] : boxes) QObject::connect(box, &QCheckBox::toggled, dialog, showLength);
  QObject::connect(variants, &QPlainTextEdit::textChanged, dialog, showLength);
  QObject::connect(seeds, &QSpinBox::valueChanged, dialog, showLength);
  showLength();
  dialog->ask(tr("Compare"), [=, &jobs] {
    const std::vector<std::string> names = chosen();
    if (names.empty()) throw InputError("{}", tr("Choose at least one strategy.").toStdString());
    for (const StrategyConfig& config : jobs::strategyConfigsNamed(names, {}))
      jobs::completed({config.strategy, config.options});
    jobs.compare(choices, names, seeds->value());
  });
}

void JobDialogs::profile(QWidget* parent, JobRunner& jobs, const TuningChoices& choices) {
  using enum ScheduleSet;
  const bool simulated = isNpu(choices.target);
  auto* dialog =
      new FormDialog(parent, tr("Profile"), tr("Times %1, kernel by kernel.").arg(jobs.subjectOf(choices)()));
  auto* schedules = dialog->add(tr("Schedules"), "schedules",
                                simulated ? schedulesBox({Best, Default, VendorLike}) : schedulesBox({Best, Default}));
  auto* passes = dialog->addNumber(tr("Forward passes"), "passes", 1, kMostRepeats, simulated ? 1 : kOfferedRepeats);
  passes->setDisabled(simulated);
  dialog->ask(tr("Profile"), [=, &jobs] { jobs.profile(choices, schedulesIn(*schedules), passes->value()); });
}

void JobDialogs::variant(QWidget* parent, JobRunner& jobs, const TuningChoices& choices) {
  const ModelRecord& model = choices.model.value();
  auto* dialog = new FormDialog(parent, tr("Training and Sparsity"),
                                tr("Opens the model as a training step, with its smallest weights zeroed, or both. "
                                   "That adds another entry to the project."));
  auto* optimiser = dialog->add(tr("Training"), "optimiser", new QComboBox);
  optimiser->addItems({tr("None: a forward pass"), "SGD", "Adam"});
  if (model.variant.optimiser) optimiser->setCurrentIndex(static_cast<int>(*model.variant.optimiser) + 1);
  auto* sparsity = dialog->add(tr("Sparsity"), "sparsity", new QLineEdit);
  sparsity->setPlaceholderText(tr("A share such as 80%, or a pattern such as 2:4"));
  auto* block = dialog->add(tr("Block of zeros"), "sparsityBlock", new QLineEdit);
  block->setPlaceholderText(isNpu(choices.target) ? tr("The size of the NPU's array") : "1x1");
  if (const std::optional<Pruning>& pruning = model.variant.pruning) {
    sparsity->setText(toQString(sparsityText(*pruning)));
    block->setText(toQString(blockText(*pruning)));
  }
  dialog->ask(tr("Open"), [=, &jobs] {
    Workload workload = model.workload();
    workload.variant = {};
    if (optimiser->currentIndex() > 0)
      workload.variant.optimiser = static_cast<Optimiser>(optimiser->currentIndex() - 1);
    if (const QString share = sparsity->text().trimmed(); !share.isEmpty()) {
      const std::optional<double> number = numberIn(share);
      workload.variant.pruning =
          pruningOf(number ? fmt::to_string(*number) : share.toStdString(), block->text().trimmed().toStdString());
    }
    jobs.open(workload, model.precision == kMixedPrecision ? "" : model.precision, choices.target);
  });
}

void JobDialogs::train(QWidget* parent, JobRunner& jobs, const TuningChoices& choices) {
  auto* dialog = new FormDialog(parent, tr("Train on Data"),
                                jobs.subjectOf(choices)() + '\n' +
                                    tr("Takes steps on the samples in turn, and writes the loss, the gradients and the "
                                       "new weights. A sample is a folder of inputs with labels.npy."));
  auto* data = dialog->addFolder(tr("Folder of inputs"), "data");
  auto* out = dialog->addFolder(tr("Folder for outputs"), "out");
  auto* steps = dialog->addNumber(tr("Steps"), "steps", 0, jobs::TrainingSettings::kMostSteps, 0);
  steps->setSpecialValueText(tr("One for each sample"));
  auto* rate = dialog->add(tr("Learning rate"), "learningRate",
                           new QLineEdit(QLocale().toString(jobs::TrainingSettings::kUsualLearningRate)));
  dialog->ask(tr("Train"), [=, &jobs] {
    const jobs::TrainingSettings settings{steps->value() > 0 ? std::optional<int64_t>(steps->value()) : std::nullopt,
                                          numberIn(rate->text())};
    if (!(settings.learningRate >= 0))
      throw InputError("{}", tr("The learning rate must be a number of 0 or more.").toStdString());
    jobs.train(choices, foldersIn(*data, *out), settings);
  });
}

DataChoices JobDialogs::foldersIn(const QLineEdit& data, const QLineEdit& out) {
  if (data.text().isEmpty() || out.text().isEmpty()) throw InputError("{}", tr("Choose both folders.").toStdString());
  return {toPath(data.text()), toPath(out.text())};
}

void JobDialogs::compute(QWidget* parent, JobRunner& jobs, const TuningChoices& choices) {
  if (choices.model && choices.model->variant.optimiser) return train(parent, jobs, choices);
  auto* dialog = new FormDialog(parent, tr("Run on Data"),
                                jobs.subjectOf(choices)() + '\n' +
                                    tr("Computes the model's outputs with the best schedules known. The inputs are "
                                       "input_N.pb or NAME.npy files, and the outputs are of the same kind."));
  auto* data = dialog->addFolder(tr("Folder of inputs"), "data");
  auto* out = dialog->addFolder(tr("Folder for outputs"), "out");
  auto* tolerance = dialog->add(tr("Tolerance"), "tolerance", new QLineEdit);
  tolerance->setPlaceholderText(tr("To compare with outputs beside the inputs"));
  auto* reference = dialog->add({}, "reference", new QCheckBox(tr("Use the float64 reference interpreter instead")));
  dialog->ask(tr("Run"), [=, &jobs] {
    DataChoices folders = foldersIn(*data, *out);
    folders.tolerance = numberIn(tolerance->text());
    if (!tolerance->text().trimmed().isEmpty() && !(folders.tolerance >= 0)) {
      throw InputError("{}", tr("The tolerance must be a number of 0 or more.").toStdString());
    }
    jobs.compute(reference->isChecked()
                     ? TuningChoices{.target = TargetName(Backend::Reference), .model = choices.model}
                     : choices,
                 folders);
  });
}

void JobDialogs::generate(QWidget* parent, JobRunner& jobs, const TuningChoices& choices) {
  constexpr int kUsualTokens = 32;
  constexpr int kMostTokens = 1 << 20;
  auto* dialog = new FormDialog(parent, tr("Generate"),
                                jobs.subjectOf(choices)() + '\n' +
                                    tr("Continues a prompt with the likeliest token at each step. The prompt and the "
                                       "answer are ids from the model's tokenizer."));
  auto* ids = dialog->addLines(tr("Prompt"), "prompt", "1, 2, 3");
  auto* tokens = dialog->addNumber(tr("New tokens"), "tokens", 1, kMostTokens, kUsualTokens);
  dialog->ask(tr("Generate"), [=, &jobs] {
    jobs.generate(choices, {.ids = jobs::parseTokenIds(ids->toPlainText().toStdString()), .tokens = tokens->value()});
  });
}

void JobDialogs::selfTest(QWidget* parent, JobRunner& jobs, const TuningChoices& choices) {
  const jobs::SelfTestSettings usual;
  auto* dialog = new FormDialog(parent, tr("Self-Test"),
                                tr("Checks random kernels on %1, under random schedules, against the reference.")
                                    .arg(Text::target(choices.target)));
  auto* kernels = dialog->addNumber(tr("Kernels"), "testKernels", 1, kMostRepeats, usual.kernels);
  auto* schedules = dialog->addNumber(tr("Schedules of each"), "testSchedules", 1, kMostRepeats, usual.schedules);
  auto* seed = dialog->addNumber(tr("Seed"), "testSeed", 0, std::numeric_limits<int>::max(), 0);
  dialog->ask(tr("Test"), [=, &jobs] {
    jobs.selfTest(choices, {kernels->value(), schedules->value(), static_cast<uint64_t>(seed->value())});
  });
}

void JobDialogs::workers(QWidget* parent, const std::function<void()>& saved) {
  auto* dialog = new FormDialog(parent, tr("Workers"),
                                tr("A worker compiles, checks and times kernels. With none listed, Temper starts its "
                                   "own on this machine. Several with the same device share a run's trials."));
  auto* commands = dialog->addLines(tr("Commands, one on each line"), "workerCommands", "ssh gpu-box temper worker");
  commands->setPlainText(Preferences::workers().join('\n'));
  auto* timeout = dialog->add(tr("Timeout per kernel, in seconds"), "timeout", new QDoubleSpinBox);
  timeout->setRange(0.01, 1e6);
  timeout->setValue(Preferences::timeoutSeconds());
  dialog->ask(tr("Save"), [=] {
    Preferences::setWorkers(FormDialog::linesOf(*commands), timeout->value());
    saved();
  });
}

void JobDialogs::targets(QWidget* parent) {
  Grid grid{{{tr("Target")}, {tr("Available")}, {tr("Hardware, or why there is none")}}};
  for (const TargetInfo& target : knownTargets()) {
    grid.rows.push_back(
        {{toQString(target.name.text())}, {target.available ? tr("yes") : tr("no")}, {toQString(target.description)}});
  }
  auto* dialog = new FormDialog(parent, tr("Targets"));
  auto* table = dialog->add({}, "targets", new GridTable({}, tr("Targets")));
  table->stretchLastColumn();
  table->setTextElideMode(Qt::ElideRight);
  table->setMinimumSize(760, 320);
  table->setGrid(std::move(grid));
  dialog->tell();
}

void JobDialogs::report(QWidget* parent, const QString& title, const QString& text) {
  auto* dialog = new FormDialog(parent, title);
  auto* view = dialog->add({}, "report", new QPlainTextEdit(text));
  view->setAccessibleName(title);
  view->setReadOnly(true);
  view->setMinimumWidth(560);
  dialog->tell();
}

}  // namespace temper::gui
