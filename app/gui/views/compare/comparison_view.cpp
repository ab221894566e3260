#include "app/gui/views/compare/comparison_view.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QSplitter>

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/widgets/layouts.h"

namespace temper::gui {
namespace {

constexpr double kUsualWithinPercent = 5;

QString configName(const StrategyConfig& config) {
  return Text::strategy(config.strategy) + toQString(config.name.substr(config.strategy.size())).replace(':', ", ");
}

}  // namespace

ComparisonView::ComparisonView(Workspace& workspace) : workspace_(workspace) {
  within_->setObjectName("within");
  setDescription(within_, LIVE(tr("How close to the best known time a run must come")));
  within_->setRange(0, 1000);
  within_->setDecimals(1);
  within_->setValue(kUsualWithinPercent);
  within_->setSuffix("%");
  verdicts_->setObjectName("verdicts");
  chart_->addControl(axis_);

  QBoxLayout* layout = pageLayout(this);
  layout->addLayout(
      row({title_, nullptr, dimLabel(LIVE(tr("Threshold"))), within_,
           pushButton("newComparison", LIVE(tr("New Comparison…")), [this] { emit comparisonRequested(); })}));
  layout->addWidget(splitter({{chart_, 2}, {table_, 1}}), 1);
  layout->addWidget(verdicts_);

  workspace_.follow(this, [this] { read(); });
  connect(&reading_, &Background::failed, &workspace_, &Workspace::failed);
  connect(within_, &QDoubleSpinBox::valueChanged, this, &ComparisonView::read);
  connect(axis_, &QComboBox::currentIndexChanged, this, &ComparisonView::showSummary);
  keepCurrent(this, [this] { showSummary(); });
}

std::optional<ComparisonId> ComparisonView::wanted() const {
  const Snapshot& snapshot = workspace_.snapshot();
  if (!snapshot.focus) return std::nullopt;
  if (snapshot.focus->kind == Focus::Kind::Comparison) return snapshot.focus->id;
  if (snapshot.run && snapshot.run->comparisonSlot) return snapshot.run->comparisonSlot->comparison;
  std::optional<ComparisonId> latest;
  for (const ComparisonRecord& comparison : snapshot.catalog.comparisons) {
    if (comparison.model == snapshot.model->id) latest = comparison.id;
  }
  return latest;
}

void ComparisonView::read() {
  const std::optional<ComparisonId> comparison = wanted();
  const int64_t done = std::ranges::count_if(workspace_.snapshot().catalog.runs, [&](const RunRecord& run) {
    return run.comparisonSlot && run.comparisonSlot->comparison == comparison && run.status == RunStatus::Done;
  });
  const decltype(asked_) asked{workspace_.path(), comparison, done, within_->value() / 100};
  if (std::exchange(asked_, asked) == asked) return;
  reading_.replace([this, asked](const std::stop_token&) -> Continuation {
    const auto& [path, id, runs, within] = asked;
    return [this, summary = id ? std::optional(jobs::summaryOf(Project(path, Project::Missing::Refuse), *id, within))
                               : std::nullopt] {
      summary_ = summary;
      showSummary();
    };
  });
}

QColor ComparisonView::colorOf(size_t config) const {
  const std::vector<StrategyConfig>& all = summary_->comparison.configs;
  const std::string& strategy = all[config].strategy;
  // A strategy's first configuration has its colour, and later variants take the spare ones.
  const bool first =
      std::ranges::find(all, strategy, &StrategyConfig::strategy) == all.begin() + static_cast<ptrdiff_t>(config);
  return first ? colorOfStrategy(strategy) : colorOfSeries(4 + config % 4);
}

void ComparisonView::showSummary() {
  chart_->setVisible(summary_.has_value());
  verdicts_->setText(summary_ ? verdicts() : QString());
  if (!summary_) {
    title_->clear();
    return table_->setGrid({});
  }
  const std::optional<Machine>& machine = summary_->machine;
  const QString source = !machine                         ? QString()
                         : summary_->comparison.optimumMs ? tr("replayed")
                                                          : Text::timeSource(*machine);
  title_->setText(Text::joined({tr("Comparison %1").arg(summary_->comparison.id),
                                tr("%Ln seed(s)", nullptr, summary_->comparison.seeds), source}));
  showCurves();
  showTable();
}

void ComparisonView::showCurves() {
  const bool byTime = axis_->currentIndex() == 1;
  std::vector<Series> series;
  double end = 0;
  for (const jobs::StrategySummary& result : summary_->configs) {
    Series line{configName(result.config), colorOf(series.size())};
    for (const auto& [at, ms] : byTime ? result.bySeconds : result.byTrial) {
      line.add(at, ms.mean);
      line.low << ms.mean - ms.margin.value_or(0);
      line.high << ms.mean + ms.margin.value_or(0);
      end = std::max(end, at);
    }
    series.push_back(std::move(line));
  }
  if (const std::optional<double> ms = summary_->bestKnownMs) {
    series.push_back({summary_->comparison.optimumMs ? tr("Optimum") : tr("Best known"),
                      dimColor(),
                      Series::Style::Dashed,
                      {0, end},
                      {*ms, *ms}});
  }
  chart_->setAxes(
      {LIVE(byTime ? tr("Seconds") : tr("Trial")), byTime ? Plot::TickText() : Plot::wholeTick, false, true},
      {{}, Text::milliseconds});
  chart_->setSeries(std::move(series));
}

void ComparisonView::showTable() {
  const QString threshold = Text::number(within_->value()) + '%';
  Grid grid{{{tr("Strategy")},
             {summary_->defaultMs ? tr("Model") : tr("Best"), "ms", tr("The mean over the seeds")},
             {"±", "%", tr("The 95% confidence interval of that mean")},
             {tr("Share of best"), "%", tr("The best known time divided by the strategy's time")},
             {tr("Within %1").arg(threshold), "", tr("The runs that came within the threshold of the best known time")},
             {tr("Trials to %1").arg(threshold), "", tr("The median number of trials until then")},
             {tr("Search"), "ms", tr("The time of one run's search")},
             {tr("Time per proposal"), "ms", tr("The time that the strategy takes to propose one schedule")},
             {tr("Memory"), "B", tr("The peak of the search and its worker")},
             {tr("Search memory"), "B", tr("How far the search's own memory rose")}}};
  for (const jobs::StrategySummary& result : summary_->configs) {
    const QColor color = colorOf(grid.rows.size());
    GridRow& row = grid.rows.emplace_back(GridRow{{.text = configName(result.config), .color = color}});
    if (result.runs.empty()) continue;
    const std::optional<jobs::MeanInterval>& ms = result.finalMs;
    const auto margin = ms && ms->margin ? std::optional(*ms->margin / ms->mean) : std::nullopt;
    row.insert(row.end(),
               {GridCell::time(ms ? std::optional(ms->mean) : std::nullopt),
                GridCell::figure(Text::percent(margin), margin ? std::optional(100 * *margin) : std::nullopt),
                GridCell::share(result.share.value().mean, color),
                GridCell::figure(tr("%1 of %2").arg(result.reachedBest).arg(result.runs.size()), result.reachedBest),
                GridCell::figure(result.trialsToBest ? Text::number(*result.trialsToBest) : Text::bytes({}),
                                 result.trialsToBest),
                GridCell::time(1e3 * result.searchSeconds), GridCell::time(result.proposalMs),
                GridCell::bytes(result.peakRssBytes), GridCell::bytes(result.growthBytes)});
  }
  table_->setGrid(std::move(grid));
}

QString ComparisonView::verdicts() const {
  QStringList sentences;
  double seconds = 0;
  int64_t finished = 0;
  for (const RunRecord& run : workspace_.snapshot().catalog.runs) {
    if (!run.comparisonSlot || run.comparisonSlot->comparison != summary_->comparison.id ||
        run.status != RunStatus::Done)
      continue;
    seconds += run.seconds;
    ++finished;
  }
  if (const int64_t left = std::ssize(summary_->comparison.configs) * summary_->comparison.seeds - finished; left > 0) {
    sentences << tr("Runs still to finish: %1.").arg(left);
    const std::optional<double> each =
        finished > 0 ? seconds / static_cast<double>(finished) : summary_->comparison.budget.seconds;
    if (each) sentences << tr("They will take about %1.").arg(Text::elapsed(*each * static_cast<double>(left)));
    // Looking again after each run would make a chance difference likely to show.
    return (sentences << tr("The verdict comes at the end.")).join(' ');
  }
  bool any = false;
  for (const auto& [first, second, p, faster] : summary_->tests) {
    if (!faster) continue;
    any = true;
    sentences << tr("%1 beats %2 (p = %3).")
                     .arg(configName(summary_->configs[*faster].config),
                          configName(summary_->configs[first + second - *faster].config), locale().toString(p, 'g', 2));
  }
  if (summary_->tests.empty()) return sentences.join(' ');
  sentences << (any ? tr("No other difference is significant.")
                : summary_->comparison.seeds < summary_->fewestSeedsToTell
                    ? tr("No difference can be significant with fewer than %1 seeds.").arg(summary_->fewestSeedsToTell)
                    : tr("No difference is significant."));
  return sentences.join(' ');
}

}  // namespace temper::gui
