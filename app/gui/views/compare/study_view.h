#pragma once

#include <QComboBox>
#include <QPushButton>

#include "app/gui/views/choices_bar.h"
#include "app/gui/widgets/chart.h"
#include "app/gui/widgets/parts.h"
#include "app/gui/widgets/table.h"

namespace temper::gui {

/// The project's portability studies, one at a time.
class StudyView : public QWidget {
  Q_OBJECT

public:
  StudyView(Workspace& workspace, JobRunner& jobs, const ChoicesBar& choices);

  void askForStudy();

signals:
  void started();

private:
  /// Null if the project has none.
  const StudyRecord* study() const;
  void carryOut(const QString& title, const std::function<StudyId(const jobs::Setup&, const jobs::Control&)>& choose);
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
  const ChoicesBar& choices_;
  QComboBox* studies_ = comboBox("studies", tr("Study"));
  QPushButton* resume_;
  QPushButton* save_;
  QPushButton* delete_ = pushButton("deleteStudy", tr("Delete…"), [this] { askToDelete(); });
  Chart* chart_ = new Chart("studyPlot", tr("Share of the roofline"));
  GridTable* cells_ = new GridTable("studyCells", tr("Cells of the study"),
                                    tr("Start a study, to tune workloads across targets and precisions."));
  GridTable* transfers_ = new GridTable("studyTransfers", tr("Another target's schedules"),
                                        tr("No two targets of one kind have been measured."));
  QTabWidget* pages_ = tabWidget("studyPages", tr("Tables of the study"));
};

}  // namespace temper::gui
