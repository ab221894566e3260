#include "app/gui/views/tuning/importance_table.h"

#include "app/gui/support/appearance.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "search/importance.h"

namespace temper::gui {
namespace {

constexpr int64_t kMostFittedTrials = 2000;
/// Training takes a core from the kernels that are being timed, so a live run must first grow by this factor.
constexpr double kGrowth = 1.25;

}  // namespace

ImportanceTable::ImportanceTable(Workspace& workspace)
    : GridTable("importance", LIVE(tr("Importance of the knobs")),
                LIVE(tr("Importance needs %1 with different times.").arg(Text::trials(kFewestTrialsForImportance)))),
      workspace_(workspace) {
  sortByColumn(1, Qt::DescendingOrder);
  connect(&workspace_, &Workspace::refocused, this, &ImportanceTable::restart);
  connect(&workspace_, &Workspace::kernelSelected, this, &ImportanceTable::restart);
  connect(&fitting_, &Background::failed, &workspace_, &Workspace::failed);
  workspace_.follow(this, [this] { fitAgain(); });
  onAppearanceChange(this, &ImportanceTable::showShares);
}

void ImportanceTable::restart() {
  fitting_.cancel();
  fittedTrials_ = 0;
  shares_.clear();
  showShares();
}

void ImportanceTable::fitAgain() {
  const Snapshot& snapshot = workspace_.snapshot();
  const std::optional<int> kernel = workspace_.selectedKernel();
  if (!snapshot.run || !kernel || snapshot.partial) return;
  const int64_t trials = snapshot.kernels[*kernel].trials;
  if (trials <= fittedTrials_ * (snapshot.run->status == RunStatus::Running ? kGrowth : 1)) return;
  fittedTrials_ = trials;

  std::vector<Trial> sample;
  for (const Trial& trial : snapshot.trials) {
    if (trial.kernel != kernel || trial.number % ceilDiv(trials, kMostFittedTrials) != 0) continue;
    sample.push_back({.schedule = trial.schedule, .outcome = trial.outcome});
  }
  fitting_.replace([this, sample = std::move(sample)](const std::stop_token&) -> Continuation {
    return [this, shares = knobImportance(sample)] {
      shares_.clear();
      for (const auto& [knob, share] : shares) shares_.emplace_back(knob, share);
      showShares();
    };
  });
}

void ImportanceTable::showShares() {
  if (shares_.empty()) return setGrid({});
  Grid grid{{{tr("Knob")}, {tr("Share"), "%", tr("Its share of the differences in time between these trials")}}};
  for (const auto& [knob, share] : shares_)
    grid.rows.push_back(
        {{.text = toQString(knob), .help = workspace_.helpOn(knob)}, GridCell::share(share, accentColor())});
  setGrid(std::move(grid));
}

}  // namespace temper::gui
