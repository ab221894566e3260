#include "app/cli/commands.h"
#include "app/cli/terminal_text.h"
#include "backends/targets.h"
#include "core/tuning/json.h"

namespace temper::cli {

using nlohmann::json;

Report perform(const TargetsOptions& /*options*/, const jobs::Control& /*control*/) {
  Report report;
  Table table({"Target", "Available", ">Threads", "Description"});
  for (const TargetInfo& target : listTargets()) {
    table.add({target.name.text(), target.available ? "yes" : "no", threadsText(target.threads), target.description});
    report.json["targets"].push_back({{"name", target.name.text()},
                                      {"available", target.available},
                                      {"tunable", target.tunable},
                                      {"simulated", target.cores > 0},
                                      {"threads", threadsJson(target.threads)},
                                      {"description", target.available ? json(target.description) : json()},
                                      {"reason", target.available ? json() : json(target.description)}});
  }
  report.text = table.text();
  return report;
}

Report perform(const SelfTestOptions& options, const jobs::Control& control) {
  const jobs::SelfTestReport result = jobs::selfTest(options.setup, options.settings, control);
  Report report{.json = {{"passed", result.passed}, {"failed", result.failures.size()}, {"failures", json::array()}},
                .failed = !result.failures.empty()};
  for (const auto& [seed, kernel, schedule, failed] : result.failures) {
    json entry = Outcome(failed);
    entry.update({{"seed", seed}, {"kernel", kernel}, {"schedule", schedule}});
    report.json["failures"].push_back(std::move(entry));
    report.text += fmt::format("{} (--seed {} --kernels 1)\n  {}\n  {}: {}\n", kernel, seed, textOf(schedule),
                               statusOf(failed), printable(failed.reason));
  }
  report.json["instruction_sets"] = result.instructionSets;
  report.json["precisions"] = result.checksByPrecision;
  std::vector<std::string> precisions;
  for (const auto& [precision, checks] : result.checksByPrecision) {
    precisions.push_back(fmt::format("{} ({})", precision, checks > 0 ? counted(checks, "check") : "not covered"));
  }
  report.text +=
      fmt::format("Instruction sets: {}. `temper targets` lists the others, for --target.\nProducts: {}\n",
                  printable(fmt::to_string(fmt::join(result.instructionSets, ", "))), fmt::join(precisions, ", "));
  report.text += fmt::format("{} passed and {} failed on {}\n", result.passed, result.failures.size(),
                             describeMachine(report, result.machine));
  return report;
}

}  // namespace temper::cli
