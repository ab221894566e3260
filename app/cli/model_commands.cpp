#include "app/cli/baseline_report.h"
#include "app/cli/commands.h"
#include "app/cli/findings_report.h"
#include "app/cli/npu_report.h"
#include "app/cli/terminal_text.h"
#include "app/jobs/export/trace_file.h"
#include "app/jobs/run/profile.h"
#include "app/jobs/run/run_model.h"
#include "backends/recorded/recorded_space.h"
#include "backends/targets.h"
#include "core/tuning/json.h"

namespace temper::cli {
namespace {

using nlohmann::json;

/// Of a model with entries, those of the largest, without its sizes.
json describePorts(Table& table, const std::string& kind, const Plan& plan) {
  const bool inputs = kind == "input";
  std::span<const Port> ports = inputs ? plan.inputs : plan.outputs;
  if (!plan.entries.empty()) {
    const Entry& largest = plan.entries.front();
    ports = inputs ? largest.inputs.of(ports).subspan(largest.ranges.size()) : largest.outputs.of(ports);
  }
  json list = json::array();
  for (const Port& port : ports) {
    if (inputs || !isTrainingStep(plan) || list.empty())
      table.add({kind, port.name,
                 port.sizes.empty() ? textOf(port.type) : std::string(nameOf(port.type.dtype)) + textOf(port.sizes)});
    list.push_back({{"name", port.name}, {"dtype", nameOf(port.type.dtype)}, {"shape", port.type.shape}});
  }
  return list;
}

json describeKernels(Table& table, const Plan& plan) {
  json list = json::array();
  const auto total = static_cast<double>(flopsOf(plan));
  for (const auto& [name, kernel, count] : plan.kernels) {
    const auto flops = static_cast<double>(flopsOf(kernel));
    table.add({name, std::string(nameOf(kernel.family)), fmt::to_string(count), flopsText(flops),
               bytesText(bytesOf(kernel)), percentText(flops * count, total)});
    list.push_back({{"name", name},
                    {"family", nameOf(kernel.family)},
                    {"count", count},
                    {"flops", flopsOf(kernel)},
                    {"bytes", bytesOf(kernel)}});
  }
  return list;
}

void addVerdict(Report& report, double largest, double tolerance) {
  report.failed = largest > tolerance;
  report.json["largest_difference"] = largest;
  report.text += fmt::format("\nThe largest difference from the expected outputs is {:.3g}, which is {} {}\n", largest,
                             report.failed ? "NOT within" : "within", tolerance);
}

void addTrainingMemory(Report& report, const Plan& plan) {
  std::vector<std::string> parts;
  for (size_t use = 0; const int64_t bytes : bytesByUseOf(plan)) {
    std::string name(kBufferUseNames.at(use++));
    report.json["memory"][name] = bytes;
    std::ranges::replace(name, '_', ' ');
    parts.push_back(fmt::format("{} {}", name, bytesText(bytes)));
  }
  report.text += fmt::format("Memory: {}\n", fmt::join(parts, ", "));
}

std::string trainingText(const jobs::Computed& computed, const std::filesystem::path& folder) {
  const std::vector<double>& losses = computed.losses;
  return fmt::format(
      "The loss is {:.6g}{}. {} holds it, with {} and the new weights.\n", losses.back(),
      losses.size() > 1 ? fmt::format(" in step {}, and was {:.6g} in the first", losses.size(), losses.front()) : "",
      printable(folder.string()), counted(std::ssize(computed.model->plan.outputs) / 2, "gradient"));
}

Report inspectRecorded(const std::string& source) {
  const recorded::RecordedSpace recording(source);
  const Space& space = recording.space();
  const json kernel{{"name", recording.name()}, {"family", nullptr}, {"count", 1}, {"flops", nullptr}};
  Report report{.json = {{"model", recording.name()},
                         {"kernels", json::array({kernel})},
                         {"fallback_nodes", 0},
                         {"schedules", space.listed->size()},
                         {"failed", recording.failures()},
                         {"optimum_ms", recording.optimumMs()},
                         {"knobs", json::array()}},
                .notes = recording.notes()};
  Table table({"Knob", "Values"});
  for (const Knob& knob : space.knobs) {
    std::vector<std::string> values;
    for (const KnobValue& value : knob.values) values.push_back(textOf(value));
    table.add({knob.name, fmt::format("{}", fmt::join(values, ", "))});
    report.json["knobs"].push_back({{"name", knob.name}, {"ordinal", knob.ordinal}, {"values", knob.values}});
  }
  report.text = fmt::format("{}: a recorded space of {}, {} failed, the fastest {}\n\n{}", printable(recording.name()),
                            counted(std::ssize(*space.listed), "schedule"), recording.failures(),
                            timeText(recording.optimumMs()), table.text());
  return report;
}

}  // namespace

Report perform(const InspectOptions& options, const jobs::Control& control) {
  const std::string& source = options.setup.workload.source;
  if (recorded::isRecordedSpace(source)) return inspectRecorded(source);
  // The plan is the same for every target, but a misspelt one is still a mistake.
  if (options.setup.target.backend() != Backend::Reference) makeTarget(options.setup.target);
  control.report({});
  const Model model = jobs::load(options.setup);
  const Plan& plan = model.plan;
  Table ports({"Port", "Name", "Type"});
  Table kernels({"Kernel", "Family", ">Count", ">FLOPs per call", ">Bytes per call", ">Share of FLOPs"});
  Report report{.json = {{"precision", model.precision},
                         {"inputs", describePorts(ports, "input", plan)},
                         {"outputs", describePorts(ports, "output", plan)},
                         {"kernels", describeKernels(kernels, plan)},
                         {"steps", plan.steps.size()},
                         {"flops", flopsOf(plan)},
                         {"weight_bytes", weightBytesOf(plan)},
                         {"activation_bytes", plan.arenaBytes},
                         {"fallback_nodes", plan.fallbackNodes},
                         {"remarks", json::array()}}};
  describeModel(report, model.name, model.dimensions, model.seeded);
  report.text = fmt::format(
      "{}: {}, {}, {} of weights, {} of activations\n\n{}\n{}\n{} in {}, {}\n", modelText(model.name, model.seeded),
      model.precision, flopsText(static_cast<double>(flopsOf(plan))), bytesText(weightBytesOf(plan)),
      bytesText(plan.arenaBytes), ports.text(), kernels.text(), counted(std::ssize(plan.kernels), "kernel"),
      counted(std::ssize(plan.steps), "step"), counted(plan.fallbackNodes, "fallback node"));
  if (const int64_t bytes = cacheBytesOf(plan); bytes > 0) {
    report.json["cache_bytes"] = bytes;
    report.text += fmt::format("The KV cache takes {} of the activations.\n", bytesText(bytes));
  }
  if (model.forward) addTrainingMemory(report, plan);
  for (const Entry& entry : plan.entries) {
    report.json["entries"].push_back({{"name", entry.name}, {"steps", entry.steps.count}});
    report.text +=
        fmt::format("  {}: {}\n", printable(entry.name), counted(static_cast<int64_t>(entry.steps.count), "step"));
  }
  for (const Remark& remark : plan.remarks) {
    report.json["remarks"].push_back({{"node", remark.origin}, {"text", remark.text}});
    report.text += printable(fmt::format("  {}: {}", remark.origin, remark.text)) + '\n';
  }
  return report;
}

Report perform(const RunOptions& options, const jobs::Control& control) {
  const jobs::Computed computed =
      options.setup.workload.variant.optimiser
          ? jobs::train(options.setup, options.out, options.training, control)
          : jobs::compute(options.setup, options.out, options.tolerance.has_value(), control);
  const Model& model = *computed.model;

  Report report{.json = {{"target", options.setup.target.text()},
                         {"precision", model.precision},

                         {"largest_difference", nullptr},
                         {"outputs", json::array()}}};
  describeModel(report, model.name, model.dimensions, model.seeded);
  noteFallbacks(report, model.plan.fallbackNodes, Timing::Measured);
  Table table({"Output", "Type", "File"});
  for (const auto& [name, type, file] : computed.files) {
    table.add({name, textOf(type), file.string()});
    report.json["outputs"].push_back(
        {{"name", name}, {"dtype", nameOf(type.dtype)}, {"shape", type.shape}, {"file", file.string()}});
  }
  report.text = fmt::format("{} in {}\n\n{}", modelText(model.name, model.seeded), model.precision,
                            model.forward ? trainingText(computed, options.out) : table.text());
  if (model.forward) report.json["losses"] = computed.losses;
  addPrecisionCost(report, computed.precisionCost);
  if (options.tolerance) addVerdict(report, computed.largestDifference.value(), *options.tolerance);
  const std::string schedules = describeSchedules(report, computed.chosen.tunedKernels, computed.chosen.pinnedKernels,
                                                  std::ssize(model.plan.kernels));
  if (options.setup.target.backend() != Backend::Reference) report.text += fmt::format("\nIt ran {}\n", schedules);
  return report;
}

Report perform(const ProfileOptions& options, const jobs::Control& control) {
  if (options.trace) jobs::checkTracePath(*options.trace);
  const ProfileId id = jobs::profile(options.setup, options.schedules, options.repeat, control);
  const Project project(options.setup.project);
  if (options.trace) jobs::writeTrace(project, id, *options.trace);
  const ProfileRecord record = project.profile(id);
  const ModelRecord model = project.model(record.model);
  const std::vector<KernelRecord> kernels = project.kernels(record.model);

  Report report{.json = {{"profile", id},
                         {"schedules", nameOf(record.schedules)},
                         {"latency_ms", record.latencyMs},
                         {"samples_ms", record.samplesMs},
                         {"peak_bytes", record.peakBytes},
                         {"cycles", nullptr},
                         {"kernels", json::array()}}};
  describeModel(report, model.name, model.dimensions, model.seeded);
  noteFallbacks(report, model.fallbackNodes, record.machine.device.timing);
  Table table({"Kernel", "Family", ">Count", ">Per call", ">Total", ">Share", ">Speed"});
  for (size_t index = 0; index < kernels.size(); ++index) {
    const KernelRecord& kernel = kernels[index];
    const double totalMs = record.kernelsMs.at(index);
    const double ms = totalMs / kernel.count;
    table.add({kernel.name, std::string(nameOf(kernel.family.value())), fmt::to_string(kernel.count), timeText(ms),
               timeText(totalMs), percentText(totalMs, record.latencyMs),
               ms > 0 && kernel.flops > 0 ? flopsText(static_cast<double>(kernel.flops) / ms * 1e3) + "/s" : "-"});
    report.json["kernels"].push_back({{"name", kernel.name},
                                      {"family", nameOf(kernel.family.value())},
                                      {"count", kernel.count},
                                      {"flops", kernel.flops},
                                      {"ms", ms},
                                      {"total_ms", totalMs}});
  }
  const auto [fastest, slowest] = std::ranges::minmax(record.samplesMs);
  report.text = fmt::format("{} on {}, with the {} schedules\n\n{}\n", modelText(model.name, model.seeded),
                            describeMachine(report, record.machine), nameOf(record.schedules), table.text());
  addLayerTimes(report, project, record);
  const std::optional<Simulation>& simulation = record.trace.simulation;
  if (simulation) addActivity(report, *simulation, kernels);
  report.text += fmt::format(
      "{} {} ({}), memory {}\n", record.sizes.empty() ? "Latency" : "One pass of each entry at its largest sizes takes",
      timeText(record.latencyMs),
      simulation
          ? fmt::format("{} simulated cycles", simulation->total().cycles)
          : fmt::format("median of {}, from {} to {}", record.samplesMs.size(), timeText(fastest), timeText(slowest)),
      bytesText(record.peakBytes));
  addSizeTimings(report, model, record.sizes);
  addFindings(report, project, record, options.handover);
  return report;
}

}  // namespace temper::cli
