#include <fmt/ranges.h>
#include "app/cli/commands.h"
#include "app/cli/text.h"
#include "app/jobs/export.h"
#include "app/jobs/schedule_file.h"
#include "core/tuning/json.h"

namespace temper::cli {

using nlohmann::json;

Report exportCode(const Arguments& arguments, const jobs::Control& control) {
  jobs::checkExportName(arguments.name);
  control.report({});
  const Model model = jobs::load(arguments.setup);
  const jobs::Exported exported = jobs::exportCode(
      arguments.setup, model,
      {arguments.out, arguments.existing, arguments.kernel, arguments.name, arguments.schedules}, control);

  Report report{.json = {{"files", json::array()}, {"prefix", exported.prefix}, {"precision", model.precision}}};
  for (const std::filesystem::path& file : exported.files) report.json["files"].push_back(file.string());
  describeModel(report, model.name, model.dimensions, model.seeded);
  const std::string schedules = describeSchedules(report, exported.tunedKernels,
                                                  static_cast<int>(exported.pinnedKernels.size()), exported.kernels);
  if (!exported.pinnedKernels.empty())
    report.notes.push_back(fmt::format("pinned, and not tuned: {}", fmt::join(exported.pinnedKernels, ", ")));
  report.text = fmt::format("{} for {}: {} in {}\n{}. {}\n",
                            modelText(arguments.kernel.empty() ? model.name : arguments.kernel, model.seeded),
                            describeMachine(report, exported.machine), counted(std::ssize(exported.files), "file"),
                            printable(arguments.out.string()), schedules,
                            exported.machine.device.simulated()
                                ? "`temper rerun` simulates that folder."
                                : "To check it, run this in that folder, on such hardware (README.md has "
                                  "more):\n\n  cmake -S . -B build && cmake --build build && build/example");
  return report;
}

Report rerun(const Arguments& arguments, const jobs::Control& control) {
  const jobs::Rerun result = jobs::rerun(arguments.setup, arguments.file, control);
  Report report{.json = {{"name", result.name},
                         {"weights", weightsName(result.seeded)},
                         {"cycles", result.cycles},
                         {"latency_ms", result.latencyMs},
                         {"largest_difference", orNull(result.largestDifference)},
                         {"verified", result.largestDifference ? json(result.right) : json()}},
                .failed = !result.right};
  report.text =
      fmt::format("{} on {}\nLatency {} ({} simulated cycles)\n{}\n", modelText(result.name, result.seeded),
                  describeMachine(report, result.machine), timeText(result.latencyMs), result.cycles,
                  result.largestDifference ? fmt::format("The outputs are {}: they differ from the reference by {:.3g}",
                                                         result.right ? "right" : "WRONG", *result.largestDifference)
                                           : "It was not run on numbers, since that would take the simulator too long");
  return report;
}

Report exportSchedules(const Arguments& arguments, const jobs::Control& /*control*/) {
  const int64_t count = jobs::exportSchedules(Project(arguments.setup.project, Project::Missing::Refuse), arguments.out,
                                              arguments.existing);
  return {.json = {{"files", json::array({arguments.out.string()})}, {"schedules", count}},
          .text = fmt::format("{} in {}\n", counted(count, "schedule"), printable(arguments.out.string()))};
}

Report importSchedules(const Arguments& arguments, const jobs::Control& /*control*/) {
  const std::vector<KeptSchedule> schedules = jobs::readScheduleFile(arguments.file);
  Project project(arguments.setup.project);
  const Intake intake = jobs::importSchedules(project, schedules, arguments.existing == Existing::Replace);
  Report report{
      .json = {{"imported", intake.taken},
               {"unchanged", intake.same},
               {"kept_own", intake.declined},
               {"illegal", intake.illegal}},
      .text = fmt::format("{} imported, and {} already there\n", counted(intake.taken, "schedule"), intake.same)};
  if (intake.illegal > 0)
    report.notes.push_back(
        fmt::format("left out {} that no kernel can run with.", counted(intake.illegal, "schedule")));
  if (intake.declined > 0) {
    report.notes.push_back(
        fmt::format("the project keeps its own for {}. --force replaces them.", counted(intake.declined, "kernel")));
  }
  return report;
}

Report exportTrials(const Arguments& arguments, const jobs::Control& /*control*/) {
  const int64_t count = jobs::exportTrials(
      Project(arguments.setup.project, Project::Missing::Refuse), arguments.run, arguments.kernel,
      arguments.trialFormat.value_or(jobs::trialFormatOf(arguments.out)), arguments.out, arguments.existing);
  return {.json = {{"files", json::array({arguments.out.string()})}, {"trials", count}},
          .text = fmt::format("{} in {}\n", counted(count, "trial"), printable(arguments.out.string()))};
}

}  // namespace temper::cli
