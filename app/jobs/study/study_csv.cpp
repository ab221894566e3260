#include <algorithm>

#include "app/jobs/study/study_files.h"
#include "backends/targets.h"
#include "core/support/csv.h"

namespace temper::jobs {

std::string titleOf(const StudyRow& row) { return row.workload.title + ", " + row.precision; }

std::string targetOf(const StudyRecord& study, size_t target) {
  const bool simulated = std::ranges::any_of(study.rows, [&](const StudyRow& row) {
    return row.cells[target].figures && row.cells[target].figures->machine.device.timing == Timing::Simulated;
  });
  return TargetName(study.plan.targets[target]).shortText() + (simulated ? " (simulated)" : "");
}

std::string csvOf(const StudyRecord& study) {
  const std::vector<std::string>& targets = study.plan.targets;
  std::string text(kCsvStart);
  text +=
      "workload,precision,target,status,device,timing,library,library_ms,default_ms,tuned_ms,roofline_ms,"
      "roofline_share,largest_error,cosine,jit_ms,aot_ms,portability";
  for (const std::string& target : targets) text += ',' + csvText("loss_with_" + TargetName(target).shortText());
  text += ",message,weights\r\n";
  for (const StudyRow& row : study.rows) {
    for (size_t target = 0; target < targets.size(); ++target) {
      const StudyCell& cell = row.cells[target];
      const CellFigures figures = cell.figures.value_or(CellFigures());
      const Device& device = figures.machine.device;
      text += fmt::format("{},{},{},{},{},{},{}", csvText(row.workload.title), csvText(row.precision),
                          csvText(TargetName(targets[target]).shortText()), nameOf(cell.status()), csvText(device.name),
                          cell.figures ? nameOf(device.timing) : "", csvText(figures.library));
      for (const std::optional<double> figure : {figures.libraryMs,
                                                 figures.defaultMs,
                                                 {figures.tunedMs},
                                                 figures.rooflineMs,
                                                 figures.rooflineShare(),
                                                 figures.error.largestError,
                                                 figures.error.cosine,
                                                 {figures.jitMs},
                                                 figures.aotMs,
                                                 row.portability()}) {
        text += ',' + (cell.figures ? csvNumber(figure) : "");
      }
      std::vector<std::optional<double>> losses(targets.size());
      for (const Transfer& transfer : cell.transfers.value_or(std::vector<Transfer>()))
        losses.at(transfer.from) = transfer.loss;
      for (const std::optional<double> loss : losses) text += ',' + csvNumber(loss);
      text += fmt::format(",{},{}\r\n", csvText(cell.message), cell.figures ? weightsName(figures.seeded) : "");
    }
  }
  return text;
}

}  // namespace temper::jobs
