#pragma once

#include <QComboBox>
#include <QPushButton>

#include "app/gui/support/appearance.h"
#include "app/gui/views/tuning_options_bar.h"
#include "app/gui/widgets/chart.h"
#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/table.h"

namespace temper::gui {

/// The project's portability studies, one at a time.
class StudyView : public QWidget {
  Q_OBJECT

public:
  StudyView(Workspace& workspace, JobRunner& jobs, const TuningOptionsBar& choices);

  void askForStudy();

signals:
  void started();

private:
  /// Null if the project has none.
  const StudyRecord* study() const;
  void save(const QString& file);
  void askToDelete();

  void listStudies();
  void showStudy();
  void showCells(const StudyRecord& study);
  void showTransfers(const StudyRecord& study);
  void showShares(const StudyRecord& study);
  void offerButtons();

  Workspace& workspace_;
  JobRunner& jobs_;
  const TuningOptionsBar& choices_;
  QComboBox* studies_ = comboBox("studies", LIVE(tr("Study")));
  QPushButton* resume_;
  QPushButton* save_;
  QPushButton* delete_ = pushButton("deleteStudy", LIVE(tr("Delete…")), [this] { askToDelete(); });
  Chart* chart_ = new Chart("studyPlot", LIVE(tr("Share of the roofline")));
  GridTable* cells_ = new GridTable("studyCells", LIVE(tr("Cells of the study")),
                                    LIVE(tr("Start a study, to tune workloads across targets and precisions.")));
  GridTable* transfers_ = new GridTable("studyTransfers", LIVE(tr("Schedule transfer")),
                                        LIVE(tr("No two targets of one kind have been measured.")));
  QTabWidget* pages_ = tabWidget("studyPages", LIVE(tr("Tables of the study")));
};

}  // namespace temper::gui
