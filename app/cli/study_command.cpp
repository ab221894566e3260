#include <fmt/ranges.h>

#include "app/cli/commands.h"
#include "app/cli/text.h"
#include "app/jobs/compare.h"
#include "app/jobs/input_files.h"
#include "app/jobs/study.h"
#include "app/jobs/study_files.h"
#include "backends/targets.h"
#include "core/tuning/json.h"

namespace temper::cli {
namespace {

using nlohmann::json;

StudyPlan planOf(const Arguments& arguments) {
  const StudyArguments& given = arguments.study;
  StudyPlan plan{.dims = arguments.setup.workload.dims,
                 .precisions = given.precisions,
                 .targets = given.targets,
                 .threads = arguments.setup.threads,
                 .cores = arguments.setup.cores,
                 .search = jobs::withStrategyRead(arguments.search)};
  for (const std::string& preset : given.presets)
    std::ranges::copy(jobs::presetsNamed(preset), std::back_inserter(plan.workloads));
  std::ranges::transform(given.workloads, std::back_inserter(plan.workloads), jobs::studiedWorkload);
  return plan;
}

json jsonOf(const StudyCell& cell, const StudyPlan& plan, size_t target) {
  const CellFigures figures = cell.figures.value_or(CellFigures());
  json described{{"device", figures.machine.device},
                 {"simulated", figures.machine.device.simulated()},
                 {"library", figures.library.empty() ? json() : json(figures.library)},
                 {"library_ms", orNull(figures.libraryMs)},
                 {"default_ms", orNull(figures.defaultMs)},
                 {"tuned_ms", figures.tunedMs},
                 {"speedup", orNull(figures.speedup())},
                 {"weights", weightsName(figures.seeded)},
                 {"roofline_ms", orNull(figures.rooflineMs)},
                 {"roofline_share", orNull(figures.rooflineShare())},
                 {"largest_error", orNull(figures.error.largestError)},
                 {"cosine", orNull(figures.error.cosine)},
                 {"jit_ms", figures.jitMs},
                 {"aot_ms", orNull(figures.aotMs)}};
  for (json& figure : described) {
    if (!cell.figures) figure = nullptr;
  }
  described.update({{"target", plan.targets[target]},
                    {"status", cell.status()},
                    {"run", orNull(cell.run)},
                    {"message", cell.message.empty() ? json() : json(cell.message)},
                    {"transfers", json::array()}});
  for (const Transfer& transfer : cell.transfers.value_or(std::vector<Transfer>())) {
    described["transfers"].push_back({{"from", plan.targets[transfer.from]},
                                      {"loss", orNull(transfer.loss)},
                                      {"adapted_kernels", transfer.adapted},
                                      {"message", transfer.message.empty() ? json() : json(transfer.message)}});
  }
  return described;
}

/// The files that the study reads, whether it is new or stored.
std::vector<std::filesystem::path> studiedFilesOf(const Arguments& arguments) {
  std::vector<std::filesystem::path> files{arguments.setup.project};
  if (std::error_code ignored; exists(arguments.setup.project, ignored))
    files = jobs::inputFilesOf(Project(arguments.setup.project));
  jobs::Setup setup = arguments.setup;
  for (const std::string& source : arguments.study.workloads) {
    for (const std::string& target : arguments.study.targets) {
      setup.workload.source = jobs::studiedWorkload(source).source;
      setup.target = target;
      std::ranges::copy(jobs::inputFilesOf(setup), std::back_inserter(files));
    }
  }
  return files;
}

std::string studyText(const StudyRecord& study) {
  Table cells({"Workload", "Target", ">Library", ">Default", ">Tuned", ">Of roofline", ">Error", ">JIT", ">AOT",
               ">Portability"});
  Table transfers({"Workload", "On", "With the best of", ">Slower by", ">Kernels adapted"});
  bool anyTransfer = false;
  std::string messages;
  for (const StudyRow& row : study.rows) {
    const std::string title = jobs::titleOf(row);
    for (size_t target = 0; target < row.cells.size(); ++target) {
      const StudyCell& cell = row.cells[target];
      const std::string name = jobs::targetOf(study, target);
      const auto tell = [&](const std::string& message) {
        messages += message.empty() ? "" : printable(fmt::format("{}, {}: {}", title, name, message)) + '\n';
      };
      tell(cell.message);
      if (const std::optional<CellFigures>& figures = cell.figures) {
        const std::optional<double> error = figures->error.largestError;
        cells.add({target == 0 ? title : "", name, timeText(figures->libraryMs), timeText(figures->defaultMs),
                   jobs::keptDefaults(*figures) ? "default kept" : timeText(figures->tunedMs),
                   shareText(figures->rooflineShare()), error ? fmt::format("{:.2g}", *error) : "-",
                   timeText(figures->jitMs), timeText(figures->aotMs),
                   target == 0 ? shareText(row.portability()) : ""});
      } else {
        cells.add({target == 0 ? title : "", name, "-", "-", std::string(cell.status()), "-", "-", "-", "-", ""});
      }
      for (const Transfer& transfer : cell.transfers.value_or(std::vector<Transfer>())) {
        transfers.add({title, name, shortTarget(study.plan.targets[transfer.from]), shareText(transfer.loss),
                       fmt::to_string(transfer.adapted)});
        tell(transfer.message);
        anyTransfer = true;
      }
    }
  }
  return fmt::format("Study {}{}{}\n\n{}{}{}", study.id,
                     std::ranges::any_of(study.rows, &StudyRow::seeded) ? " (with seeded weights)" : "",
                     study.finished() ? "" : ", not finished", cells.text(), anyTransfer ? '\n' + transfers.text() : "",
                     messages.empty() ? "" : '\n' + messages);
}

}  // namespace

Report study(const Arguments& arguments, const jobs::Control& control) {
  const StudyArguments& given = arguments.study;
  if (given.csv && given.html && weakly_canonical(absolute(*given.csv)) == weakly_canonical(absolute(*given.html)))
    throw InputError("--csv and --html name the same file.");
  const Overwrite overwrite(arguments.existing, studiedFilesOf(arguments));
  for (const auto& file : {given.csv, given.html}) {
    if (file) checkOutputFile(*file, overwrite);
  }
  const StudyId id = given.shown     ? *given.shown
                     : given.resumed ? *given.resumed
                                     : jobs::planStudy(arguments.setup, planOf(arguments), control);
  try {
    if (!given.shown) jobs::carryOutStudy(arguments.setup, id, control);
  } catch (const Interrupted&) {
    control.note(fmt::format(
        "study {0} is saved. The same command goes on with it, and so does `temper study --resume {0}`.", id));
    throw;
  }
  const StudyRecord record = Project(arguments.setup.project, Project::Missing::Refuse).study(id);
  Report report{.json = {{"study", id},
                         {"finished", record.finished()},
                         {"targets", record.plan.targets},
                         {"rows", json::array()},
                         {"files", json::array()}},
                .text = studyText(record),
                .failed = !given.shown && !record.finished()};
  for (const StudyRow& row : record.rows) {
    json cells = json::array();
    for (const StudyCell& cell : row.cells) cells.push_back(jsonOf(cell, record.plan, cells.size()));
    report.json["rows"].push_back({{"workload", row.workload.title},
                                   {"source", row.workload.source},
                                   {"precision", row.precision},
                                   {"portability", orNull(row.portability())},
                                   {"cells", cells}});
  }
  for (const auto& [file, contentsOf] : {std::pair(given.csv, &jobs::csvOf), {given.html, &jobs::htmlOf}}) {
    if (!file) continue;
    writeOutputFile(*file, contentsOf(record), overwrite);
    report.json["files"].push_back(file->string());
  }
  return report;
}

}  // namespace temper::cli
