#include "app/jobs/export/trace_file.h"

#include <fstream>

#include "core/support/error.h"
#include "core/support/output.h"
#include "core/tuning/json.h"

namespace temper::jobs {
namespace {

void printTrace(std::ostream& file, const Project& project, ProfileId profile) {
  const ProfileRecord record = project.profile(profile);
  const std::vector<KernelRecord> kernels = project.kernels(record.model);
  const std::vector<StepRecord> steps = project.steps(record.model);
  const std::optional<Structure> structure = project.structure(record.model);
  const auto usOf = [](int64_t ns) { return static_cast<double>(ns) / 1000; };

  // One event at a time, since a million of them would take a gigabyte as one JSON value.
  const char* before = R"({"displayTimeUnit":"ms","traceEvents":[)";
  const auto add = [&](nlohmann::json event) {
    event["pid"] = 1;
    file << std::exchange(before, ",\n") << dumpJson(event);
  };
  const auto addCounter = [&](const std::string& name, const char* unit, const auto& levels) {
    for (const auto& [ns, level] : levels)
      add({{"ph", "C"}, {"name", name}, {"ts", usOf(ns)}, {"args", {{unit, level}}}});
  };
  const ModelRecord model = project.model(record.model);
  add({{"ph", "M"},
       {"name", "process_name"},
       {"args", {{"name", model.name}, {"weights", weightsName(model.seeded)}}}});
  for (const TraceEvent& event : record.trace.events) {
    const StepRecord& step = steps.at(event.step);
    const KernelRecord& kernel = kernels.at(step.kernel);
    add({{"ph", "X"},
         {"tid", event.track},
         {"name", kernel.name},
         {"cat", nameOf(kernel.family.value())},
         {"ts", usOf(event.startNs)},
         {"dur", usOf(event.endNs - event.startNs)},
         {"args", {{"step", event.step}, {"origin", step.origin}}}});
  }
  if (structure)
    addCounter("activations", "bytes", liveBytesOverTime(liveBytesOf(*structure, steps.size()), record.trace));
  if (const std::optional<Simulation>& simulation = record.trace.simulation) {
    for (int track = 0; const std::string& name : simulation->tracks) {
      add({{"ph", "M"}, {"tid", track++}, {"name", "thread_name"}, {"args", {{"name", name + " (simulated)"}}}});
    }
    addCounter("scratchpad", "bytes", simulation->occupancy);
    for (const auto& [cause, levels] : simulation->stalls) addCounter("stall: " + cause, "thousandths", levels);
  }
  file << "]}\n";
}

}  // namespace

void checkTracePath(const std::filesystem::path& path) {
  constexpr std::string_view kOpening = R"({"displayTimeUnit")";
  std::error_code ignored;
  if (is_directory(path, ignored) || !is_directory(absolute(path).parent_path(), ignored)) {
    throw InputError("{}: a trace needs the name of a file, in a folder that exists", path.string());
  }
  checkOutputFile(path, Existing::Replace);
  if (!is_regular_file(path, ignored) || is_empty(path, ignored)) return;
  std::string opening(kOpening.size(), '\0');
  std::ifstream(path).read(opening.data(), std::ssize(opening));
  if (opening != kOpening) {
    throw InputError("{}: this file is not a trace, and it was left as it is. Choose another name.", path.string());
  }
}

void writeTrace(const Project& project, ProfileId profile, const std::filesystem::path& path) {
  checkTracePath(path);
  const auto print = [&](std::ostream& file) { printTrace(file, project, profile); };
  writeOutputFile(path, print, Existing::Replace);
}

}  // namespace temper::jobs
