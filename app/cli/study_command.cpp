#include <fmt/ranges.h>

#include "app/cli/commands.h"
#include "app/cli/terminal_text.h"
#include "app/jobs/compare/compare.h"
#include "app/jobs/input_files.h"
#include "app/jobs/study/study.h"
#include "app/jobs/study/study_files.h"
#include "backends/targets.h"
#include "core/tuning/json.h"

namespace temper::cli {
namespace {

using nlohmann::json;

StudyPlan planOf(const StudyOptions& options) {
  if (!options.setup.workload.lowest.empty()) throw InputError("a study needs fixed sizes. Give --dim NAME=N.");
  StudyPlan plan{.dims = options.setup.workload.dims,
                 .precisions = options.precisions,
                 .targets = options.targets,
                 .threads = options.setup.threads,
                 .cores = options.setup.cores,
                 .search = jobs::withStrategyRead(options.search)};
  for (const std::string& preset : options.presets)
    std::ranges::copy(jobs::presetsNamed(preset), std::back_inserter(plan.workloads));
  std::ranges::transform(options.workloads, std::back_inserter(plan.workloads), jobs::studiedWorkload);
  return plan;
}

json cellJsonOf(const StudyCell& cell, const StudyPlan& plan, size_t target) {
  const CellFigures figures = cell.figures.value_or(CellFigures());
  json described{{"device", figures.machine.device},
                 {"simulated", isSimulated(figures.machine.device)},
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
                    {"status", nameOf(cell.status())},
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
std::vector<std::filesystem::path> studiedFilesOf(const StudyOptions& options) {
  std::vector<std::filesystem::path> files{options.setup.project};
  if (std::error_code ignored; exists(options.setup.project, ignored))
    files = jobs::inputFilesOf(Project(options.setup.project));
  jobs::Setup setup = options.setup;
  for (const std::string& source : options.workloads) {
    for (const std::string& target : options.targets) {
      setup.workload.source = jobs::studiedWorkload(source).source;
      setup.target = target;
      std::ranges::copy(jobs::inputFilesOf(setup), std::back_inserter(files));
    }
  }
  return files;
}

std::string studyText(const StudyRecord& study) {
  Table cells({"Workload", "Target", ">Library", ">Default", ">Tuned", ">Share of roofline", ">Error", ">JIT", ">AOT",
               ">Portability"});
  Table transfers({"Workload", "On", "Schedules from", ">Slower by", ">Kernels adapted"});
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
        cells.add(
            {target == 0 ? title : "", name, "-", "-", std::string(nameOf(cell.status())), "-", "-", "-", "-", ""});
      }
      for (const Transfer& transfer : cell.transfers.value_or(std::vector<Transfer>())) {
        transfers.add({title, name, TargetName(study.plan.targets[transfer.from]).shortText(), shareText(transfer.loss),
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

Report perform(const StudyOptions& options, const jobs::Control& control) {
  if (options.csv && options.html &&
      weakly_canonical(absolute(*options.csv)) == weakly_canonical(absolute(*options.html)))
    throw InputError("--csv and --html name the same file.");
  const Overwrite overwrite(options.existing, studiedFilesOf(options));
  for (const auto& file : {options.csv, options.html}) {
    if (file) checkOutputFile(*file, overwrite);
  }
  const StudyId id = options.shown     ? *options.shown
                     : options.resumed ? *options.resumed
                                       : jobs::planStudy(options.setup, planOf(options), control);
  try {
    if (!options.shown) jobs::carryOutStudy(options.setup, id, control);
  } catch (const Interrupted&) {
    control.note(fmt::format(
        "study {0} is saved. The same command goes on with it, and so does `temper study --resume {0}`.", id));
    throw;
  }
  const StudyRecord record = Project(options.setup.project, Project::Missing::Refuse).study(id);
  Report report{.json = {{"study", id},
                         {"finished", record.finished()},
                         {"targets", record.plan.targets},
                         {"rows", json::array()},
                         {"files", json::array()}},
                .text = studyText(record),
                .failed = !options.shown && !record.finished()};
  for (const StudyRow& row : record.rows) {
    json cells = json::array();
    for (const StudyCell& cell : row.cells) cells.push_back(cellJsonOf(cell, record.plan, cells.size()));
    report.json["rows"].push_back({{"workload", row.workload.title},
                                   {"source", row.workload.source},
                                   {"precision", row.precision},
                                   {"portability", orNull(row.portability())},
                                   {"cells", cells}});
  }
  for (const auto& [file, contentsOf] : {std::pair(options.csv, &jobs::csvOf), {options.html, &jobs::htmlOf}}) {
    if (!file) continue;
    writeOutputFile(*file, contentsOf(record), overwrite);
    report.json["files"].push_back(file->string());
  }
  return report;
}

}  // namespace temper::cli
