#include "app/jobs/export.h"

#include "app/jobs/explain.h"
#include "app/jobs/input_files.h"
#include "app/jobs/schedule_file.h"
#include "app/jobs/shipment.h"
#include "app/jobs/site.h"
#include "backends/export/interface.h"
#include "backends/export/simulation.h"
#include "backends/targets.h"
#include "backends/worker/remote_plan.h"
#include "core/import/messages.h"
#include "core/kernel/text.h"
#include "core/tuning/json.h"
#include "core/tuning/statistics.h"

namespace temper::jobs {
namespace {

using nlohmann::json;

constexpr const char* kManifest = "export.json";

void refuseFallbacks(const Model& model) {
  for (const Step& step : model.plan.steps) {
    if (model.plan.kernels[step.kernel].kernel.family != Family::Fallback) continue;
    throw InputError(
        "{}: {} runs on Temper's reference interpreter, which an export does not have. `temper inspect` says why. "
        "Its other kernels can be exported with --kernel.",
        model.name, step.origin);
  }
}

/// A flag or a size is checked at run time. Any other input would be taken, and the sample's answer given.
void refuseFixedInputs(const Model& model) {
  for (const auto& [name, value] : model.graph.fixedInputs) {
    if (std::ranges::count(model.dimensions, name, &Dimension::name) > 0) continue;
    throw InputError(
        "{}: the values of the input {} decide a shape, as through a NonZero, so an export would be right only for "
        "this sample. Write the model with fixed shapes. Its kernels can be exported with --kernel.",
        model.name, inQuotes(name));
  }
}

std::string nameFor(const Model& model, const ExportChoices& choices) {
  if (!choices.name.empty()) return choices.name;
  const std::string word = exported::wordOf(choices.kernel.empty() ? model.name : choices.kernel);
  return word.empty() ? "model" : word;
}

json manifestOf(const Model& model, const Shipment& shipment, int kernels, const std::string& target) {
  json manifest{{"temper", TEMPER_VERSION},
                {"model", model.name},
                {"prefix", exported::prefixOf(shipment)},
                {"precision", shipment.precision},
                {"weights", weightsName(model.seeded)},
                {"target", isNpu(target) ? "npu" : target},
                {"device", shipment.device},
                {"dims", json::object()},
                {"inputs", json::array()},
                {"outputs", json::array()},
                {"kernels", json::array()}};
  for (const Dimension& dimension : model.dimensions) manifest["dims"][dimension.name] = dimension.value;
  for (const exported::Parameter& parameter : exported::parametersOf(shipment.plan)) {
    const Port& port = parameter.port;
    manifest[parameter.isOutput ? "outputs" : "inputs"].push_back({{"name", port.name},
                                                                   {"parameter", parameter.name},
                                                                   {"dtype", nameOf(port.type.dtype)},
                                                                   {"shape", port.type.shape},
                                                                   {"file", parameter.file()}});
  }
  for (int index = 0; index < kernels; ++index) {
    const PlannedKernel& planned = shipment.plan.kernels[index];
    manifest["kernels"].push_back({{"name", planned.name},
                                   {"count", planned.count},
                                   {"schedule", shipment.schedules[index]},
                                   {"origin", shipment.origins[index]},
                                   {"pinned", shipment.origins[index] == "pinned"}});
  }
  return manifest;
}

/// The project's records of the schedules that are shipped.
std::vector<KeptSchedule> recordsOf(const Setup& setup, const Shipment& shipment) {
  if (std::error_code ignored; !exists(setup.project, ignored)) return {};
  std::map<std::string, Schedule> shipped;
  for (size_t index = 0; const PlannedKernel& planned : shipment.plan.kernels)
    shipped[canonicalText(planned.kernel)] = shipment.schedules[index++];
  std::vector<KeptSchedule> records = Project(setup.project).keptSchedules();
  std::erase_if(records, [&](const KeptSchedule& kept) {
    return kept.device.isa != shipment.device.isa || !shipped.contains(kept.kernelText) ||
           shipped[kept.kernelText] != kept.best.schedule;
  });
  return records;
}

}  // namespace

void checkExportName(const std::string& name) {
  if (name == exported::wordOf(name)) return;
  throw InputError(
      "an export's name has at most {} ASCII letters and digits, with single underscores between them, so \"{}\" "
      "cannot be one.",
      exported::kLongestName, name);
}

Exported exportCode(const Setup& setup, const Model& model, const ExportChoices& choices, const Control& control) {
  checkExportName(choices.name);
  const bool whole = choices.kernel.empty();
  const int only = whole ? 0 : kernelNamed(model, choices.kernel);
  if (whole) refuseFixedInputs(model);
  if (whole) refuseFallbacks(model);
  const std::span all(model.plan.kernels);
  const std::shared_ptr<const Target> target = makeTarget(setup.target);
  const Exporter& exporter = exporterOf(*target);
  OutputFolder folder(choices.folder, {choices.existing, inputFilesOf(setup)}, control.stop);
  for (const char* name : {kManifest, "README.md"}) folder.check(name);

  const Subjects subjects = subjectsOf(setup, whole ? all : all.subspan(only, 1), control.stop);
  Exported result{.machine = Machine{setup.target, subjects.device, target->generatorVersion()},
                  .kernels = static_cast<int>(subjects.each.size())};
  control.report({.phase = Phase::Exporting});
  // An NPU's export runs only its stored sample.
  const bool checked = !subjects.device.simulated();
  Shipment shipment =
      whole ? shipmentOf(model, checked, control.stop) : shipmentOfKernel(model, only, checked, control.stop);
  shipment.name = nameFor(model, choices);
  shipment.device = subjects.device;
  const auto ship = [&](const Schedule& schedule, const char* origin) {
    shipment.schedules.push_back(schedule);
    shipment.origins.emplace_back(origin);
  };
  for (const Subject& subject : subjects.each) {
    const bool best = choices.schedules == Schedules::Best;
    if (choices.schedules == Schedules::VendorLike) {
      ship(target->vendorSchedule(subject.planned.kernel, subject.device), "vendor-like");
    } else if (best && subject.pinned) {
      ship(*subject.pinned, "pinned");
      result.pinnedKernels.push_back(subject.planned.name);
    } else if (best && subject.chosen() != subject.space.defaults) {
      ship(subject.chosen(), "tuned");
      ++result.tunedKernels;
    } else {
      ship(subject.space.defaults, "default");
    }
  }
  for (const PlannedKernel& check : std::span(shipment.plan.kernels).subspan(result.kernels))
    ship(target->space(check.kernel, subjects.device).defaults, "default");
  exporter.write(shipment, folder);
  requireUnchangedFiles(model);
  folder.write(kManifest, dumpJson(manifestOf(model, shipment, result.kernels, setup.target), 2) + '\n');
  folder.write("schedules.json", scheduleFileOf(recordsOf(setup, shipment)));
  result.files = folder.commit();
  result.prefix = exported::prefixOf(shipment);
  return result;
}

Rerun rerun(Setup setup, const std::filesystem::path& folder, const Control& control) {
  control.report({});
  const Shipment shipment = exported::readSimulation(folder);
  setup.target = std::string(kNpuPrefix) + absolute(folder / exported::kHardwareFile).lexically_normal().string();
  setup.cores = shipment.device.threads;
  exported::checkPrograms(*makeTarget(setup.target), shipment, folder);

  control.report({.phase = Phase::Running});
  Site site(setup, control.stop);
  const bool onNumbers = canRunOnNumbers(shipment.plan);
  worker::RemotePlan plan = onNumbers ? worker::RemotePlan(site.worker(), 0, shipment.plan, shipment.schedules,
                                                           shipment.weightOf, shipment.inputs)
                                      : worker::RemotePlan(site.worker(), 0, shipment.plan, shipment.schedules);
  const Trace trace = plan.run();
  Rerun result{shipment.name, site.machine(), trace.simulation.value().total().cycles, msOf(trace)};
  result.seeded = shipment.seeded;
  if (!onNumbers) return result;
  const std::vector<Tensor> outputs = plan.outputs();
  result.largestDifference = largestDifference(outputs, shipment.outputs);
  for (size_t output = 0; output < outputs.size(); ++output) {
    result.right &= isWithin(outputs[output], shipment.outputs[output], shipment.tolerances.at(output));
  }
  return result;
}

}  // namespace temper::jobs
