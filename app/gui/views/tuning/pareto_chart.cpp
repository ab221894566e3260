#include "app/gui/views/tuning/pareto_chart.h"

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"

namespace temper::gui {

ParetoChart::ParetoChart(Workspace& workspace)
    : Chart("pareto", LIVE(tr("Plans. Click one to run the model with it."))), workspace_(workspace) {
  workspace_.follow(this, [this] { showTrials(); });
  connect(&workspace_, &Workspace::refocused, this, [this] { follow(); });
  connect(this, &Chart::clicked, this, [this](size_t series, int point) {
    const Trial trial = workspace_.snapshot().trials.at(trials_.at(series).at(point));
    workspace_.select(trial.kernel, trial);
    emit chosen(trial);
  });
}

bool ParetoChart::suits(const Snapshot& snapshot) {
  return snapshot.run && snapshot.model->planSpace && snapshot.model->precision == kMixedPrecision;
}

void ParetoChart::showTrials() {
  // An exact plan has no place on a logarithmic axis, so it stands at this share of the limit.
  constexpr double kLeastShown = 0.01;
  const Snapshot& snapshot = workspace_.snapshot();
  trials_.clear();
  if (!suits(snapshot) || !snapshot.analysis) return setSeries({});
  const Goal& goal = snapshot.run->settings.goal;
  const std::string figure = snapshot.analysis->loss;
  const double limit = goal.limits.at(figure);
  const std::string objective = goal.objective;
  const Device device = snapshot.run->machine.device;
  const auto textOf = [objective](double value) { return Text::figure(objective, value); };
  setAxes({LIVE(tr("%1, upper estimate").arg(Text::figureName(figure))), {}, true},
          {LIVE(Text::withTiming(Text::figureName(objective), device)), textOf});

  const auto timedAt = [&](size_t index) -> const Timed& { return std::get<Timed>(snapshot.trials[index].outcome); };
  std::vector<Series> all;
  const auto add = [&](Series series, std::vector<size_t> indexes) {
    std::ranges::stable_sort(indexes, {}, [&](size_t index) { return timedAt(index).figures.at(figure); });
    for (const size_t index : indexes) {
      const Timed& timed = timedAt(index);
      series.add(std::max(timed.figures.at(figure), kLeastShown * limit), goal.objectiveOf(timed.ms, timed.figures));
      QStringList parts{tr("Trial %1").arg(snapshot.trials[index].number + 1), Text::milliseconds(timed.ms)};
      for (const auto& [name, value] : timed.figures) parts << Text::figureName(name) + ' ' + Text::figure(name, value);
      series.tips << Text::joined(parts) + '\n' +
                         toQString(fmt::format("{}\ntemper choose {} {}",
                                               summaryOfPlan(snapshot.trials[index].schedule), snapshot.run->id,
                                               snapshot.trials[index].number));
    }
    all.push_back(std::move(series));
    trials_.push_back(std::move(indexes));
  };
  std::vector<size_t> within;
  std::vector<size_t> over;
  std::vector<size_t> held;
  for (size_t index = 0; index < snapshot.trials.size(); ++index) {
    if (!msOf(snapshot.trials[index].outcome)) continue;
    (goal.shareOfLimits(timedAt(index).figures) <= 1 ? within : over).push_back(index);
    if (snapshot.trials[index].number == snapshot.chosenTrial) held.push_back(index);
  }
  add({tr("Pareto front"), gainColor(), Series::Style::Steps}, paretoFront(snapshot.trials, goal, figure));
  add({tr("Over the budget"), dimColor(), Series::Style::BigDots}, over);
  add({tr("Within it"), accentColor(), Series::Style::BigDots}, within);
  if (!held.empty()) add({tr("Chosen"), gainColor(), Series::Style::Ringed}, held);
  if (const QList<double> heights = all[1].y + all[2].y; !heights.isEmpty())
    all.push_back({tr("Budget"),
                   failureColor(),
                   Series::Style::Dashed,
                   {limit, limit},
                   {std::ranges::min(heights), std::ranges::max(heights)}});
  setSeries(std::move(all));
}

}  // namespace temper::gui
