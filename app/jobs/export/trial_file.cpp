#include "app/jobs/export/trial_file.h"

#include <fmt/ranges.h>

#include <set>

#include "app/jobs/input_files.h"
#include "core/import/messages.h"
#include "core/support/csv.h"
#include "core/tuning/json.h"

namespace temper::jobs {
namespace {

using nlohmann::json;

struct Log {
  RunRecord run;
  ModelRecord model;
  std::vector<KernelRecord> kernels;
  std::vector<Trial> trials;

  std::string_view timing() const { return model.recorded() ? "replayed" : nameOf(run.machine.device.timing); }
};

std::string cellOf(const KnobValue& value) {
  return std::holds_alternative<int64_t>(value) ? textOf(value) : csvText(textOf(value));
}

Figures figuresIn(const Trial& trial) {
  const auto* timed = std::get_if<Timed>(&trial.outcome);
  return timed ? timed->figures : Figures();
}

/// The knobs come before the time, and all else after it, as a recorded space has them.
std::string csvOf(const Log& log, bool oneKernel) {
  std::set<std::string> knobs;
  std::set<std::string> figures;
  for (const Trial& trial : log.trials) {
    for (const auto& [name, value] : trial.schedule) knobs.insert(name);
    for (const auto& [name, value] : figuresIn(trial)) figures.insert(name);
  }
  std::string text(kCsvStart);
  text += oneKernel ? "" : "kernel,";
  for (const std::string& knob : knobs) text += csvText(knob) + ',';
  text += "time_ms,status,timing,trial,seconds,move,message";
  for (const std::string& figure : figures) text += ',' + csvText(figure);
  text += "\r\n";
  for (const Trial& trial : log.trials) {
    text += oneKernel ? "" : csvText(log.kernels[trial.kernel].name) + ',';
    for (const std::string& knob : knobs)
      text += (trial.schedule.contains(knob) ? cellOf(trial.schedule.at(knob)) : "") + ',';
    const auto* failed = std::get_if<Failed>(&trial.outcome);
    text += fmt::format("{},{},{},{},{},{},{}", csvNumber(msOf(trial.outcome)), statusOf(trial.outcome), log.timing(),
                        trial.number, trial.seconds, nameOf(trial.reason.move), failed ? csvText(failed->reason) : "");
    const Figures own = figuresIn(trial);
    for (const std::string& figure : figures) text += ',' + (own.contains(figure) ? csvNumber(own.at(figure)) : "");
    text += "\r\n";
  }
  return text;
}

std::string t4Of(const Log& log, const KernelRecord& kernel) {
  // In the order of Failed::Kind.
  constexpr std::array kInvalidities{"compile", "correctness", "runtime", "timeout"};
  json results = json::array();
  for (const Trial& trial : log.trials) {
    const auto* timed = std::get_if<Timed>(&trial.outcome);
    json measurements = json::array();
    if (timed) measurements.push_back({{"name", "time"}, {"value", timed->ms}, {"unit", "ms"}});
    for (const auto& [name, value] : figuresIn(trial))
      measurements.push_back({{"name", name}, {"value", value}, {"unit", name == kBytesFigure ? "B" : ""}});
    results.push_back(
        {{"configuration", trial.schedule},
         {"times",
          {{"search_algorithm", trial.proposalMs}, {"runtimes", timed ? timed->samplesMs : std::vector<double>()}}},
         {"invalidity",
          timed ? "correct" : kInvalidities.at(static_cast<size_t>(std::get<Failed>(trial.outcome).kind))},
         {"correctness", timed ? 1 : 0},
         {"measurements", measurements},
         {"objectives", json::array({"time"})}});
  }
  const json metadata{
      {"timeunit", "milliseconds"}, {"autotuner", "Temper " TEMPER_VERSION}, {"device", log.run.machine.device.name},
      {"kernel", kernel.name},      {"strategy", log.run.settings.strategy}, {"timing", log.timing()}};
  return dumpJson({{"schema_version", "1.0.0"}, {"metadata", metadata}, {"results", results}}) + '\n';
}

}  // namespace

TrialFormat trialFormatOf(const std::filesystem::path& file) {
  return lowerCase(file.extension().string()) == ".json" ? TrialFormat::T4 : TrialFormat::Csv;
}

int64_t exportTrials(const Project& project, RunId run, const std::string& kernel, TrialFormat format,
                     const std::filesystem::path& file, Existing existing) {
  const RunRecord record = project.run(run);
  Log log{record, project.model(record.model), project.kernels(record.model), project.trials(run)};
  const auto named = kernel.empty() && log.kernels.size() == 1
                         ? log.kernels.begin()
                         : std::ranges::find(log.kernels, kernel, &KernelRecord::name);
  const bool oneKernel = named != log.kernels.end();
  if (!oneKernel && (!kernel.empty() || format == TrialFormat::T4)) {
    std::vector<std::string> names;
    for (const KernelRecord& each : log.kernels) names.push_back(each.name);
    throw InputError("{}--kernel must name one of the kernels of run {}: {}.",
                     kernel.empty() ? "a T4 file is about one kernel, so " : "", run, fmt::join(names, ", "));
  }
  if (oneKernel)
    std::erase_if(log.trials, [&](const Trial& trial) { return trial.kernel != named - log.kernels.begin(); });
  writeOutputFile(file, format == TrialFormat::T4 ? t4Of(log, *named) : csvOf(log, oneKernel),
                  {existing, inputFilesOf(project)});
  return std::ssize(log.trials);
}

}  // namespace temper::jobs
