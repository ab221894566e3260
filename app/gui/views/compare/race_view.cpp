#include "app/gui/views/compare/race_view.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QSplitter>

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"

namespace temper::gui {
namespace {

constexpr double kUsualWithinPercent = 5;

QString entrantName(const Entrant& entrant) {
  return Text::strategy(entrant.strategy) + toQString(entrant.name.substr(entrant.strategy.size())).replace(':', ", ");
}

}  // namespace

RaceView::RaceView(Workspace& workspace) : workspace_(workspace) {
  within_->setObjectName("within");
  within_->setAccessibleName(tr("How near to the best known a run must come"));
  within_->setToolTip(within_->accessibleName());
  within_->setRange(0, 1000);
  within_->setDecimals(1);
  within_->setValue(kUsualWithinPercent);
  within_->setSuffix("%");
  verdicts_->setObjectName("verdicts");
  chart_->addControl(axis_);

  QBoxLayout* layout = pageLayout(this);
  layout->addLayout(row({title_, nullptr, dimLabel(tr("Near means within")), within_,
                         pushButton("newRace", tr("New Race…"), [this] { emit raceRequested(); })}));
  layout->addWidget(splitter({{chart_, 2}, {table_, 1}}), 1);
  layout->addWidget(verdicts_);

  workspace_.follow(this, [this] { read(); });
  connect(&reading_, &Background::failed, &workspace_, &Workspace::failed);
  connect(within_, &QDoubleSpinBox::valueChanged, this, &RaceView::read);
  connect(axis_, &QComboBox::currentIndexChanged, this, &RaceView::showStandings);
  showStandings();
}

std::optional<ComparisonId> RaceView::wanted() const {
  const Snapshot& snapshot = workspace_.snapshot();
  if (!snapshot.focus) return std::nullopt;
  if (snapshot.focus->kind == Focus::Kind::Comparison) return snapshot.focus->id;
  if (snapshot.run && snapshot.run->heat) return snapshot.run->heat->comparison;
  std::optional<ComparisonId> latest;
  for (const ComparisonRecord& race : snapshot.catalog.comparisons) {
    if (race.model == snapshot.model->id) latest = race.id;
  }
  return latest;
}

void RaceView::read() {
  const std::optional<ComparisonId> race = wanted();
  const int64_t done = std::ranges::count_if(workspace_.snapshot().catalog.runs, [&](const RunRecord& run) {
    return run.heat && run.heat->comparison == race && run.status == RunStatus::Done;
  });
  const decltype(asked_) asked{workspace_.path(), race, done, within_->value() / 100};
  if (std::exchange(asked_, asked) == asked) return;
  reading_.replace([this, asked](const std::stop_token&) -> Sequel {
    const auto& [path, id, runs, within] = asked;
    return
        [this, standings = id ? std::optional(jobs::standingsOf(Project(path, Project::Missing::Refuse), *id, within))
                              : std::nullopt] {
          standings_ = standings;
          showStandings();
        };
  });
}

QColor RaceView::colorOf(size_t entrant) const {
  const std::vector<Entrant>& all = standings_->comparison.entrants;
  const std::string& strategy = all[entrant].strategy;
  // A strategy's first entrant has its colour, and later variants take the spare ones.
  const bool first =
      std::ranges::find(all, strategy, &Entrant::strategy) == all.begin() + static_cast<ptrdiff_t>(entrant);
  return first ? colorOfStrategy(strategy) : colorOfSeries(4 + entrant % 4);
}

void RaceView::showStandings() {
  chart_->setVisible(standings_.has_value());
  verdicts_->setText(standings_ ? verdicts() : QString());
  if (!standings_) {
    title_->clear();
    return table_->setGrid({});
  }
  const std::optional<Machine>& machine = standings_->machine;
  const QString source = !machine                           ? QString()
                         : standings_->comparison.optimumMs ? tr("replayed")
                         : machine->device.simulated()      ? tr("simulated")
                                                            : Text::of(*machine);
  title_->setText(Text::joined({tr("Race %1").arg(standings_->comparison.id),
                                tr("%Ln seed(s)", nullptr, standings_->comparison.seeds), source}));
  showCurves();
  showTable();
}

void RaceView::showCurves() {
  const bool byTime = axis_->currentIndex() == 1;
  std::vector<Series> series;
  double end = 0;
  for (const jobs::Standing& standing : standings_->entrants) {
    Series line{entrantName(standing.entrant), colorOf(series.size())};
    for (const auto& [at, ms] : byTime ? standing.bySeconds : standing.byTrial) {
      line.add(at, ms.mean);
      line.low << ms.mean - ms.margin.value_or(0);
      line.high << ms.mean + ms.margin.value_or(0);
      end = std::max(end, at);
    }
    series.push_back(std::move(line));
  }
  if (const std::optional<double> ms = standings_->bestKnownMs) {
    series.push_back({standings_->comparison.optimumMs ? tr("Optimum") : tr("Best known"),
                      dimColor(),
                      Series::Style::Dashed,
                      {0, end},
                      {*ms, *ms}});
  }
  chart_->setAxes({byTime ? tr("Seconds") : tr("Trial"), byTime ? Plot::TickText() : Plot::wholeTick, false, true},
                  {{}, Text::milliseconds});
  chart_->setSeries(std::move(series));
}

void RaceView::showTable() {
  Grid grid{{{tr("Strategy")},
             {standings_->defaultMs ? tr("Model") : tr("Best"), "ms", tr("The mean over the seeds")},
             {"±", "%", tr("The 95% confidence interval of that mean")},
             {tr("Of best"), "%", tr("The best time known, over its own")},
             {tr("Came near"), "", tr("The runs that came near the best known")},
             {tr("By trial"), "", tr("The median number of trials until then")},
             {tr("Search"), "ms", tr("The time of one run's search")},
             {tr("Choosing"), "ms", tr("The time to choose one trial")},
             {tr("Memory"), "B", tr("The peak of the search and its worker")},
             {tr("Its own"), "B", tr("How far the search's own memory rose")}}};
  for (const jobs::Standing& standing : standings_->entrants) {
    const QColor color = colorOf(grid.rows.size());
    GridRow& row = grid.rows.emplace_back(GridRow{{.text = entrantName(standing.entrant), .color = color}});
    if (standing.laps.empty()) continue;
    const std::optional<jobs::Band>& ms = standing.finalMs;
    const auto margin = ms && ms->margin ? std::optional(*ms->margin / ms->mean) : std::nullopt;
    row.insert(row.end(),
               {GridCell::time(ms ? std::optional(ms->mean) : std::nullopt),
                GridCell::figure(Text::percent(margin), margin ? std::optional(100 * *margin) : std::nullopt),
                GridCell::share(standing.share.value().mean, color),
                GridCell::figure(tr("%1 of %2").arg(standing.arrived).arg(standing.laps.size()), standing.arrived),
                GridCell::figure(standing.trialsToArrive ? Text::number(*standing.trialsToArrive) : Text::bytes({}),
                                 standing.trialsToArrive),
                GridCell::time(1e3 * standing.searchSeconds), GridCell::time(standing.choosingMs),
                GridCell::bytes(standing.peakRssBytes), GridCell::bytes(standing.growthBytes)});
  }
  table_->setGrid(std::move(grid));
}

QString RaceView::verdicts() const {
  QStringList sentences;
  if (standings_->unfinished > 0) sentences << tr("Runs still to finish: %1.").arg(standings_->unfinished);
  bool any = false;
  for (const auto& [first, second, p, faster] : standings_->verdicts) {
    if (!faster) continue;
    any = true;
    sentences << tr("%1 beats %2 (p = %3).")
                     .arg(entrantName(standings_->entrants[*faster].entrant),
                          entrantName(standings_->entrants[first + second - *faster].entrant),
                          locale().toString(p, 'g', 2));
  }
  if (standings_->verdicts.empty()) return sentences.join(' ');
  sentences
      << (any ? tr("No other difference is significant.")
          : standings_->comparison.seeds < standings_->fewestSeedsToTell
              ? tr("No difference can be significant with fewer than %1 seeds.").arg(standings_->fewestSeedsToTell)
              : tr("No difference is significant."));
  return sentences.join(' ');
}

}  // namespace temper::gui
