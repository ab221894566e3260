#include "app/gui/views/classroom/search_settings_panel.h"

#include <QBoxLayout>

#include "app/gui/support/text.h"
#include "app/gui/widgets/layouts.h"
#include "search/strategy.h"

namespace temper::gui {
namespace {

const Option& optionOf(const char* strategy, const char* option) {
  return *std::ranges::find(strategyNamed(strategy).options, option, &Option::name);
}

LiveText helpOn(const char* strategy, const char* option) {
  return LIVE(plainToolTip(Text::declared(optionOf(strategy, option).help)));
}

}  // namespace

SearchSettingsPanel::SearchSettingsPanel(Classroom& classroom) : classroom_(classroom), layout_(new QVBoxLayout(this)) {
  layout_->setContentsMargins(0, 0, 6, 0);
  layout_->setSpacing(1);
  addStrategies();
  trials_ = addNumber("lessonTrials", LIVE(tr("Trials")), 2, jobs::kMostLessonTrials);
  seed_ = addNumber("lessonSeed", LIVE(tr("Seed")), 0, std::numeric_limits<int>::max());
  connect(trials_, &QSpinBox::valueChanged, this,
          [this](int value) { edit([=](Classroom::Settings& settings) { settings.searches.trials = value; }); });
  connect(seed_, &QSpinBox::valueChanged, this,
          [this](int value) { edit([=](Classroom::Settings& settings) { settings.seed = value; }); });

  addLimit();
  layout_->addSpacing(6);
  layout_->addWidget(strongLabel(LIVE(Text::strategy("codsa"))));
  addSlider(LIVE(tr("Temperature")), {"codsa", "temperature", {0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2}});
  addSlider(LIVE(tr("Exploration")), {"codsa", "exploration", {0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1}});
  addSlider(LIVE(tr("Diversity")), {"codsa", "memory", {1, 2, 3, 4, 6, 8}});
  addSwitch(LIVE(tr("Annealing")), "annealing");
  addSwitch(LIVE(tr("Adaptive step")), "adaptive_step");
  addSwitch(LIVE(tr("Skip failed directions")), "diversity");
  addSwitch(LIVE(tr("Evolve starting points")), "global");
  addSwitch(LIVE(tr("Surrogate model")), "model");
  layout_->addSpacing(6);
  layout_->addWidget(strongLabel(LIVE(Text::strategy("evolutionary"))));
  addSlider(LIVE(tr("Population")), {"evolutionary", "population", {2, 4, 8, 16, 32, 64, 96, 128, 256}});
  addSlider(LIVE(tr("Mutation")), {"evolutionary", "mutation", {0, 0.1, 0.25, 0.5, 0.7, 0.85, 1}});
  addSlider(LIVE(tr("Crossover")), {"evolutionary", "crossover", {0, 0.1, 0.2, 0.3, 0.5, 0.7, 1}});
  addSlider(LIVE(tr("Selection pressure")), {"evolutionary", "pressure", {0, 1, 2, 4, 8, 16}});
  layout_->addStretch();
  connect(&classroom_, &Classroom::changed, this, &SearchSettingsPanel::showSettings);
  showSettings();
}

void SearchSettingsPanel::addStrategies() {
  auto* grid = new QGridLayout;
  layout_->addLayout(grid);
  for (const StrategyKind& kind : strategyKinds()) {
    auto* box = strategies_[kind.name] = new QCheckBox;
    bindText(box, &QCheckBox::setText, LiveText([&kind] { return Text::strategy(kind.name); }));
    box->setObjectName(toQString("lane_" + kind.name));
    grid->addWidget(box, grid->count() / 2, grid->count() % 2);
    connect(box, &QCheckBox::clicked, this, [this, name = kind.name](bool included) {
      edit([&](Classroom::Settings& settings) {
        std::erase_if(settings.searches.configs, [&](const StrategyConfig& config) { return config.strategy == name; });
        if (included && settings.searches.configs.size() < jobs::kMostLessonSearches)
          settings.searches.configs.push_back({"", name});
      });
    });
  }
}

void SearchSettingsPanel::addLimit() {
  const LiveText label = LIVE(tr("Most KL"));
  limit_->setObjectName("lessonLimit");
  bindText(limit_, &QWidget::setAccessibleName, label);
  limit_->setDecimals(4);
  limit_->setRange(0.0001, 100);
  limit_->setSingleStep(0.005);
  limit_->setFixedWidth(80);
  limit_->setKeyboardTracking(false);
  limitRow_->setLayout(row({dimLabel(label), nullptr, limit_}));
  limitRow_->layout()->setContentsMargins({});
  layout_->addWidget(limitRow_);
  connect(limit_, &QDoubleSpinBox::valueChanged, this,
          [this](double value) { edit([=](Classroom::Settings& settings) { settings.lossLimit = value; }); });
}

QSpinBox* SearchSettingsPanel::addNumber(const QString& name, const LiveText& label, int low, int high) {
  auto* box = new QSpinBox;
  box->setObjectName(name);
  bindText(box, &QWidget::setAccessibleName, label);
  box->setRange(low, high);
  box->setFixedWidth(80);
  box->setKeyboardTracking(false);
  layout_->addLayout(row({dimLabel(label), nullptr, box}));
  return box;
}

void SearchSettingsPanel::addSlider(const LiveText& label, OptionSlider control) {
  control.slider = new QSlider(Qt::Horizontal);
  control.shown = new LineLabel;
  control.slider->setObjectName(QString("slider_") + control.option);
  bindText(control.slider, &QWidget::setAccessibleName, label);
  bindText(control.slider, &QWidget::setToolTip, helpOn(control.strategy, control.option));
  control.slider->setMaximum(static_cast<int>(control.values.size()) - 1);
  control.slider->setPageStep(1);
  layout_->addLayout(row({dimLabel(label), nullptr, control.shown}));
  layout_->addWidget(control.slider);
  connect(control.slider, &QSlider::valueChanged, this, [this, control](int index) {
    edit([&](Classroom::Settings& settings) {
      settings.searches.common[control.option] = fmt::format("{:g}", control.values[index]);
    });
  });
  sliders_.push_back(std::move(control));
}

void SearchSettingsPanel::addSwitch(const LiveText& label, const char* option) {
  auto* box = switches_[option] = new QCheckBox;
  bindText(box, &QCheckBox::setText, label);
  box->setObjectName(QString("switch_") + option);
  bindText(box, &QWidget::setToolTip, helpOn("codsa", option));
  layout_->addWidget(box);
  connect(box, &QCheckBox::clicked, this, [this, option](bool on) {
    edit([&](Classroom::Settings& settings) { settings.searches.common[option] = textOf(OptionValue(on)); });
  });
}

void SearchSettingsPanel::edit(const std::function<void(Classroom::Settings&)>& change) {
  Classroom::Settings settings = classroom_.settings();
  change(settings);
  classroom_.setSettings(std::move(settings));
}

bool SearchSettingsPanel::obeyed(const char* strategy, const char* option) const {
  return std::ranges::any_of(classroom_.settings().searches.configs, [&](const StrategyConfig& config) {
    return config.strategy == strategy && !config.options.contains(option);
  });
}

std::string SearchSettingsPanel::valueOf(const char* strategy, const char* option) const {
  const OptionTexts& common = classroom_.settings().searches.common;
  return common.contains(option) ? common.at(option) : textOf(optionOf(strategy, option).fallback);
}

void SearchSettingsPanel::showSettings() {
  const Classroom::Settings& settings = classroom_.settings();
  setDisabled(classroom_.playback() && classroom_.playback()->run);
  for (const auto& [name, box] : strategies_)
    box->setChecked(std::ranges::count(settings.searches.configs, name, &StrategyConfig::strategy) > 0);
  for (const auto& [option, box] : switches_) {
    box->setChecked(valueOf("codsa", option) == textOf(OptionValue(true)));
    box->setEnabled(obeyed("codsa", option));
  }
  for (const auto& [strategy, option, values, slider, shown] : sliders_) {
    const double value = toQString(valueOf(strategy, option)).toDouble();
    const QSignalBlocker blocker(slider);
    slider->setValue(static_cast<int>(std::ranges::lower_bound(values, value) - values.begin()));
    slider->setEnabled(obeyed(strategy, option));
    shown->setText(Text::number(value));
  }
  const QSignalBlocker trials(trials_);
  const QSignalBlocker seed(seed_);
  const QSignalBlocker limit(limit_);
  limitRow_->setVisible(settings.lossLimit.has_value());
  limit_->setValue(settings.lossLimit.value_or(0));
  trials_->setValue(static_cast<int>(settings.searches.trials));
  seed_->setValue(static_cast<int>(settings.seed));
}

}  // namespace temper::gui
