#include "app/gui/views/classroom/rules_panel.h"

#include <QBoxLayout>

#include "app/gui/support/text.h"
#include "search/strategy.h"

namespace temper::gui {
namespace {

constexpr int kMostRaceTrials = 200;

const Option& optionOf(const char* strategy, const char* option) {
  return *std::ranges::find(strategyNamed(strategy).options, option, &Option::name);
}

}  // namespace

RulesPanel::RulesPanel(Classroom& classroom) : classroom_(classroom), layout_(new QVBoxLayout(this)) {
  layout_->setContentsMargins(0, 0, 6, 0);
  layout_->setSpacing(1);
  addStrategies();
  trials_ = addNumber("raceTrials", tr("Trials"), 2, kMostRaceTrials);
  seed_ = addNumber("raceSeed", tr("Seed"), 0, std::numeric_limits<int>::max());
  connect(trials_, &QSpinBox::valueChanged, this,
          [this](int value) { edit([=](Classroom::Rules& rules) { rules.searches.trials = value; }); });
  connect(seed_, &QSpinBox::valueChanged, this,
          [this](int value) { edit([=](Classroom::Rules& rules) { rules.seed = value; }); });

  layout_->addSpacing(6);
  layout_->addWidget(strongLabel(Text::strategy("codsa")));
  addDial(tr("Temperature"), {"codsa", "temperature", {0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2}});
  addDial(tr("Exploration"), {"codsa", "exploration", {0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1}});
  addDial(tr("Diversity"), {"codsa", "memory", {1, 2, 3, 4, 6, 8}});
  addSwitch(tr("Annealing"), "annealing");
  addSwitch(tr("Adaptive step"), "adaptive_step");
  addSwitch(tr("Skip failed directions"), "diversity");
  addSwitch(tr("Breed new starts"), "global");
  addSwitch(tr("Model chooses"), "model");
  layout_->addSpacing(6);
  layout_->addWidget(strongLabel(Text::strategy("evolutionary")));
  addDial(tr("Population"), {"evolutionary", "population", {2, 4, 8, 16, 32, 64, 96, 128, 256}});
  addDial(tr("Mutation"), {"evolutionary", "mutation", {0, 0.1, 0.25, 0.5, 0.7, 0.85, 1}});
  layout_->addStretch();
  connect(&classroom_, &Classroom::changed, this, &RulesPanel::showRules);
  showRules();
}

void RulesPanel::addStrategies() {
  auto* grid = new QGridLayout;
  layout_->addLayout(grid);
  for (const StrategyKind& kind : strategyKinds()) {
    auto* box = strategies_[kind.name] = new QCheckBox(Text::strategy(kind.name));
    box->setObjectName(toQString("lane_" + kind.name));
    grid->addWidget(box, grid->count() / 2, grid->count() % 2);
    connect(box, &QCheckBox::clicked, this, [this, name = kind.name](bool races) {
      edit([&](Classroom::Rules& rules) {
        std::erase_if(rules.searches.configs, [&](const StrategyConfig& config) { return config.strategy == name; });
        if (races) rules.searches.configs.push_back({"", name});
      });
    });
  }
}

QSpinBox* RulesPanel::addNumber(const QString& name, const QString& label, int low, int high) {
  auto* box = new QSpinBox;
  box->setObjectName(name);
  box->setAccessibleName(label);
  box->setRange(low, high);
  box->setFixedWidth(80);
  box->setKeyboardTracking(false);
  layout_->addLayout(row({dimLabel(label), nullptr, box}));
  return box;
}

void RulesPanel::addDial(const QString& label, Dial dial) {
  dial.slider = new QSlider(Qt::Horizontal);
  dial.shown = new LineLabel;
  dial.slider->setObjectName(QString("dial_") + dial.option);
  dial.slider->setAccessibleName(label);
  dial.slider->setToolTip(plainToolTip(Text::declared(optionOf(dial.strategy, dial.option).help)));
  dial.slider->setMaximum(static_cast<int>(dial.values.size()) - 1);
  dial.slider->setPageStep(1);
  layout_->addLayout(row({dimLabel(label), nullptr, dial.shown}));
  layout_->addWidget(dial.slider);
  connect(dial.slider, &QSlider::valueChanged, this, [this, dial](int index) {
    edit(
        [&](Classroom::Rules& rules) { rules.searches.common[dial.option] = fmt::format("{:g}", dial.values[index]); });
  });
  dials_.push_back(std::move(dial));
}

void RulesPanel::addSwitch(const QString& label, const char* option) {
  auto* box = switches_[option] = new QCheckBox(label);
  box->setObjectName(QString("switch_") + option);
  box->setToolTip(plainToolTip(Text::declared(optionOf("codsa", option).help)));
  layout_->addWidget(box);
  connect(box, &QCheckBox::clicked, this, [this, option](bool on) {
    edit([&](Classroom::Rules& rules) { rules.searches.common[option] = textOf(OptionValue(on)); });
  });
}

void RulesPanel::edit(const std::function<void(Classroom::Rules&)>& change) {
  Classroom::Rules rules = classroom_.rules();
  change(rules);
  classroom_.setRules(std::move(rules));
}

bool RulesPanel::obeyed(const char* strategy, const char* option) const {
  return std::ranges::any_of(classroom_.rules().searches.configs, [&](const StrategyConfig& config) {
    return config.strategy == strategy && !config.options.contains(option);
  });
}

std::string RulesPanel::valueOf(const char* strategy, const char* option) const {
  const OptionTexts& common = classroom_.rules().searches.common;
  return common.contains(option) ? common.at(option) : textOf(optionOf(strategy, option).fallback);
}

void RulesPanel::showRules() {
  const Classroom::Rules& rules = classroom_.rules();
  setDisabled(classroom_.show() && classroom_.show()->run);
  for (const auto& [name, box] : strategies_)
    box->setChecked(std::ranges::count(rules.searches.configs, name, &StrategyConfig::strategy) > 0);
  for (const auto& [option, box] : switches_) {
    box->setChecked(valueOf("codsa", option) == textOf(OptionValue(true)));
    box->setEnabled(obeyed("codsa", option));
  }
  for (const auto& [strategy, option, values, slider, shown] : dials_) {
    const double value = toQString(valueOf(strategy, option)).toDouble();
    const QSignalBlocker blocker(slider);
    slider->setValue(static_cast<int>(std::ranges::lower_bound(values, value) - values.begin()));
    slider->setEnabled(obeyed(strategy, option));
    shown->setText(Text::number(value));
  }
  const QSignalBlocker trials(trials_);
  const QSignalBlocker seed(seed_);
  trials_->setValue(static_cast<int>(rules.searches.trials));
  seed_->setValue(static_cast<int>(rules.seed));
}

}  // namespace temper::gui
