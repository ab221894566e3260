#include "app/gui/views/tuning/strategy_plot.h"

#include "app/gui/support/appearance.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"

namespace temper::gui {

StrategyPlot::StrategyPlot(Workspace& workspace) : Chart("strategyPlot", LIVE(tr("Strategy"))), workspace_(workspace) {
  connect(&workspace_, &Workspace::refocused, this, &StrategyPlot::restart);
  connect(&workspace_, &Workspace::kernelSelected, this, &StrategyPlot::restart);
  workspace_.follow(this, [this] { showTrials(); });
}

void StrategyPlot::setByTime(bool byTime) {
  byTime_ = byTime;
  restart();
  showTrials();
}

void StrategyPlot::restart() {
  seen_ = 0;
  variables_.clear();
  follow();
}

void StrategyPlot::showTrials() {
  const Snapshot& snapshot = workspace_.snapshot();
  if (!snapshot.run) return;
  for (; seen_ < snapshot.trials.size(); ++seen_) {
    const Trial& trial = snapshot.trials[seen_];
    if (trial.kernel != workspace_.selectedKernel()) continue;
    for (const auto& [name, value] : trial.reason.state)
      variables_[name].add(byTime_ ? trial.seconds : trial.number + 1, value);
  }

  const std::string& strategy = snapshot.run->settings.strategy;
  std::vector<Series> series;
  const auto add = [&](const char* variable, const QString& name, const QColor& color, Series::Style style) {
    if (!variables_.contains(variable)) return false;
    const Series& values = variables_.at(variable);
    series.push_back({name, color, style, values.x, values.y});
    return true;
  };
  using enum Series::Style;
  ChartAxis left{.fromZero = true};
  ChartAxis right{.text = wholeTick, .fromZero = true};
  const bool anneals = add("temperature", tr("Temperature"), colorOfStrategy(strategy), Line);
  if (add("step", tr("Step"), dimColor(), Dots) && anneals) {
    series.back().right = true;
    right.label = LIVE(tr("Step"));
  }
  const bool evolves = add("population_median", tr("Population"), colorOfStrategy(strategy), Line);
  if (evolves) {
    series.back().low = variables_["population_low"].y;
    series.back().high = variables_["population_high"].y;
  }
  if (add("predicted", tr("Chosen"), textColor(), Dots)) left.label = LIVE(tr("Predicted speed"));
  setTitle(anneals          ? tr("Temperature and step")
           : evolves        ? tr("Population")
           : series.empty() ? tr("No state to show")
                            : Text::strategy(strategy));
  setAxes({byTime_ ? LIVE(tr("Seconds")) : LIVE(tr("Trial")), byTime_ ? TickText() : wholeTick, false, true}, left,
          right);
  setSeries(std::move(series));
}

}  // namespace temper::gui
