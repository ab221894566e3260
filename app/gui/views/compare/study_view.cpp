#include "app/gui/views/compare/study_view.h"

#include <QBoxLayout>
#include <QSplitter>
#include <QTabWidget>

#include "app/gui/dialogs/file_dialogs.h"
#include "app/gui/dialogs/study_dialog.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/widgets/layouts.h"
#include "app/gui/widgets/view_export.h"
#include "app/jobs/study/study_files.h"

namespace temper::gui {
namespace {

QString titleOf(const StudyRow& row) {
  return Text::joined({toQString(row.workload.title), Text::precision(row.precision)});
}

GridCell targetCell(const StudyRecord& study, size_t target) {
  return {.text = Text::target(study.plan.targets[target]), .color = colorOfSeries(target)};
}

GridCell percentCell(std::optional<double> share) {
  return GridCell::figure(Text::percent(share), share ? std::optional(100 * *share) : std::nullopt);
}

}  // namespace

StudyView::StudyView(Workspace& workspace, JobRunner& jobs, const TuningOptionsBar& choices)
    : workspace_(workspace), jobs_(jobs), choices_(choices) {
  resume_ = pushButton("resumeStudy", LIVE(tr("Resume")), [this] {
    jobs_.resumeStudy(study()->id);
    emit started();
  });
  save_ = pushButton("saveStudy", LIVE(tr("Save…")),
                     [this] { FileDialogs::report(this, [this](const QString& file) { save(file); }); });
  studies_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  addTab(pages_, cells_, LIVE(tr("Cells")));
  addTab(pages_, transfers_, LIVE(tr("Schedule transfer")));
  for (GridTable* table : {cells_, transfers_}) table->stretchLastColumn();

  QBoxLayout* layout = pageLayout(this);
  layout->addLayout(row({pushButton("newStudy", LIVE(tr("New Study…")), [this] { askForStudy(); }), studies_, nullptr,
                         resume_, save_, delete_}));
  layout->addWidget(splitter({{chart_, 1}, {pages_, 1}}), 1);
  connect(studies_, &QComboBox::activated, this, &StudyView::showStudy);
  connect(&jobs_, &JobRunner::stateChanged, this, &StudyView::offerButtons);
  workspace_.follow(this, [this] { listStudies(); });
}

const StudyRecord* StudyView::study() const {
  return withId(workspace_.snapshot().catalog.studies, studies_->currentData().toLongLong());
}

void StudyView::askForStudy() {
  auto* dialog = new StudyDialog(this, workspace_.snapshot().model, choices_.choices());
  dialog->ask(tr("Start"), [this, dialog] {
    jobs_.study(dialog->plan());
    emit started();
  });
}

void StudyView::save(const QString& file) {
  if (!study()) return;
  const std::string text = file.endsWith(".csv", Qt::CaseInsensitive) ? jobs::csvOf(*study()) : jobs::htmlOf(*study());
  ViewExport::write(this, file, [&](QIODevice& device) { return device.write(text.data(), std::ssize(text)) > 0; });
}

void StudyView::askToDelete() {
  const StudyId id = study()->id;
  (new FormDialog(this, tr("Delete"), tr("Delete study %1? Its runs are kept.").arg(id)))
      ->ask(tr("Delete"), [this, id] { workspace_.edit([id](Project& project) { project.removeStudy(id); }); });
}

void StudyView::listStudies() {
  const std::vector<StudyRecord>& studies = workspace_.snapshot().catalog.studies;
  if (studies_->count() != std::ssize(studies)) studies_->clear();
  for (int index = 0; const StudyRecord& each : studies) {
    const QString text = Text::joined(
        {tr("Study %1").arg(each.id), Text::moment(each.created), each.finished() ? QString() : tr("not finished")});
    if (index == studies_->count()) {
      studies_->addItem(text);
      studies_->setCurrentIndex(index);
    }
    studies_->setItemText(index, text);
    studies_->setItemData(index++, static_cast<qlonglong>(each.id));
  }
  showStudy();
}

void StudyView::offerButtons() {
  const StudyRecord* shown = study();
  resume_->setEnabled(shown && !shown->finished() && jobs_.queue().idle());
  delete_->setEnabled(shown && jobs_.queue().idle());
  save_->setEnabled(shown);
}

void StudyView::showStudy() {
  const StudyRecord* shown = study();
  offerButtons();
  studies_->setVisible(shown);
  chart_->setVisible(shown);
  if (!shown) {
    cells_->setGrid({});
    return transfers_->setGrid({});
  }
  showCells(*shown);
  showTransfers(*shown);
  showShares(*shown);
}

void StudyView::showCells(const StudyRecord& study) {
  Grid grid{{{tr("Workload")},
             {tr("Target")},
             {tr("Library"), "ms", tr("The vendor library's matmuls, with Temper's other kernels")},
             {tr("Default"), "ms"},
             {tr("Tuned"), "ms"},
             {tr("Roofline"), "%", tr("The roofline's time over the tuned time")},
             {tr("Portability"), "%", tr("The harmonic mean of the shares of the roofline, over the targets")},
             {tr("Error"), "", tr("The largest difference from the float64 reference")},
             {"JIT", "ms", tr("To generate, compile and load the kernels")},
             {"AOT", "ms", tr("To load the kernels once they are compiled")},
             {tr("Note")}}};
  for (const StudyRow& row : study.rows) {
    for (size_t target = 0; target < row.cells.size(); ++target) {
      const StudyCell& cell = row.cells[target];
      GridRow& line = grid.rows.emplace_back(GridRow{{titleOf(row)}, targetCell(study, target)});
      const std::optional<CellFigures>& figures = cell.figures;
      if (figures) {
        const std::optional<double> error = figures->error.largestError;
        line.insert(line.end(), {GridCell::time(figures->libraryMs), GridCell::time(figures->defaultMs),
                                 jobs::keptDefaults(*figures) ? GridCell::figure(tr("default kept"), figures->tunedMs)
                                                              : GridCell::time(figures->tunedMs),
                                 percentCell(figures->rooflineShare()), percentCell(row.portability()),
                                 GridCell::figure(error ? QLocale().toString(*error, 'g', 2) : Text::bytes({}), error),
                                 GridCell::time(figures->jitMs), GridCell::time(figures->aotMs)});
      }
      line.resize(grid.columns.size());
      line.back() = {.text = Text::joined(
                         {figures ? Text::timing(figures->machine.device) : QString(),
                          figures && figures->seeded ? tr("seeded weights") : QString(),
                          cell.status() == CellStatus::Pending ? tr("not measured yet") : toQString(cell.message)}),
                     .textColor = cell.status() == CellStatus::Failed ? failureColor() : dimColor()};
    }
  }
  cells_->setGrid(std::move(grid));
}

void StudyView::showTransfers(const StudyRecord& study) {
  Grid grid{
      {{tr("Workload")},
       {tr("Target")},
       {tr("Schedules from")},
       {tr("Slowdown"), "%"},
       {tr("Adapted"), "", tr("Kernels whose schedule is illegal here, and was replaced by the nearest legal one")},
       {tr("Note")}}};
  for (const StudyRow& row : study.rows) {
    for (size_t target = 0; target < row.cells.size(); ++target) {
      for (const Transfer& transfer : row.cells[target].transfers.value_or(std::vector<Transfer>())) {
        grid.rows.push_back({{titleOf(row)},
                             targetCell(study, target),
                             targetCell(study, transfer.from),
                             percentCell(transfer.loss),
                             GridCell::count(transfer.adapted),
                             {.text = Text::joined({Text::timing(row.cells[target].figures->machine.device),
                                                    toQString(transfer.message)}),
                              .textColor = dimColor()}});
      }
    }
  }
  transfers_->setGrid(std::move(grid));
}

void StudyView::showShares(const StudyRecord& study) {
  // The first row is at the top.
  QStringList titles{QString()};
  for (const StudyRow& row : study.rows) titles.insert(1, fontMetrics().elidedText(titleOf(row), Qt::ElideMiddle, 220));
  const auto titleAt = [titles](double y) {
    return std::abs(y - std::round(y)) < 1e-6 ? titles.value(qRound(y)) : QString();
  };
  chart_->setAxes({.text = [](double share) { return Text::number(100 * share) + '%'; }, .fromZero = true},
                  {.text = titleAt, .whole = true});

  std::vector<Series> all;
  const auto add = [&](Series series, const std::function<std::optional<double>(const StudyRow&)>& shareOf) {
    std::multimap<double, int> points;
    for (int y = static_cast<int>(study.rows.size()); const StudyRow& row : study.rows) {
      if (const std::optional<double> share = shareOf(row)) points.emplace(*share, y);
      --y;
    }
    for (const auto& [share, y] : points) {
      series.add(share, y);
      series.tips << Text::joined({titles[y], series.name, Text::percent(share)});
    }
    all.push_back(std::move(series));
  };
  // Unseen, so that the scale holds every row and the whole roofline.
  all.push_back({.color = Qt::transparent,
                 .style = Series::Style::Dots,
                 .x = {0, 1},
                 .y = {0.5, static_cast<double>(titles.size()) - 0.5}});
  if (study.plan.targets.size() > 1)
    add({tr("Portability"), Qt::transparent, Series::Style::Ringed}, &StudyRow::portability);
  for (size_t target = 0; target < study.plan.targets.size(); ++target) {
    add({Text::target(study.plan.targets[target]), colorOfSeries(target), Series::Style::BigDots},
        [target](const StudyRow& row) {
          return row.cells[target].figures ? row.cells[target].figures->rooflineShare() : std::nullopt;
        });
  }
  chart_->setSeries(std::move(all));
}

}  // namespace temper::gui
