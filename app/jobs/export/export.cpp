#include "app/jobs/export/export.h"

#include "app/jobs/export/export_bundle.h"
#include "app/jobs/export/schedule_file.h"
#include "app/jobs/input_files.h"
#include "app/jobs/run/run_model.h"
#include "app/jobs/target_connection.h"
#include "app/jobs/tuning/tunable_kernel.h"
#include "backends/export/interface.h"
#include "backends/export/simulation.h"
#include "backends/targets.h"
#include "backends/worker/remote_plan.h"
#include "core/import/messages.h"
#include "core/kernel/text.h"
#include "core/tuning/functional_time.h"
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

/// The model at sizes that the reference interpreter computes quickly.
Model sampleModelOf(Setup setup, const Model& model) {
  constexpr int64_t kSampleTokens = 4;
  constexpr int64_t kSampleSize = 7;
  if (model.generates()) {
    setup.workload.dims[kChunkDimension] = kSampleTokens;
    return load(setup);
  }
  setup.workload = withFixedShapes(setup.workload);
  for (const Dimension& dimension : model.dimensions) {
    if (!setup.workload.data)
      setup.workload.dims[dimension.name] =
          std::clamp(kSampleSize, dimension.lowest.value_or(dimension.value), dimension.value);
  }
  return load(setup);
}

std::string nameFor(const Model& model, const ExportChoices& choices) {
  if (!choices.name.empty()) return choices.name;
  const std::string word = exported::wordOf(choices.kernel.empty() ? model.name : choices.kernel);
  return word.empty() ? "model" : word;
}

json manifestOf(const Model& model, const ExportBundle& bundle, int kernels, const TargetName& target) {
  json manifest{{"temper", TEMPER_VERSION},
                {"model", model.name},
                {"prefix", exported::prefixOf(bundle)},
                {"precision", bundle.precision},
                {"weights", weightsName(model.seeded)},
                {"target", isNpu(target) ? "npu" : target.text()},
                {"device", bundle.device},
                {"dims", json::object()},
                {"inputs", json::array()},
                {"outputs", json::array()},
                {"kernels", json::array()}};
  for (const Dimension& dimension : model.dimensions) {
    manifest["dims"][dimension.name] = dimension.value;
    if (dimension.lowest) manifest["ranges"][dimension.name] = {*dimension.lowest, dimension.value};
  }
  for (const exported::Parameter& parameter : exported::parametersOf(bundle.ports())) {
    const Port& port = parameter.port;
    manifest[parameter.isOutput ? "outputs" : "inputs"].push_back({{"name", port.name},
                                                                   {"parameter", parameter.name},
                                                                   {"dtype", nameOf(port.type.dtype)},
                                                                   {"shape", port.type.shape},
                                                                   {"file", parameter.file()}});
  }
  for (int index = 0; index < kernels; ++index) {
    const PlannedKernel& planned = bundle.plan.kernels[index];
    manifest["kernels"].push_back({{"name", planned.name},
                                   {"count", planned.count},
                                   {"schedule", bundle.schedules[index]},
                                   {"origin", nameOf(bundle.origins[index])},
                                   {"pinned", bundle.origins[index] == ScheduleOrigin::Pinned}});
  }
  if (!bundle.options.isDefault()) manifest["plan"] = bundle.options;
  return manifest;
}

/// The project's records of the schedules that are shipped.
std::vector<StoredSchedule> recordsOf(const Setup& setup, const ExportBundle& bundle) {
  if (std::error_code ignored; !exists(setup.project, ignored)) return {};
  std::map<std::string, Schedule> bundled;
  for (size_t index = 0; const PlannedKernel& planned : bundle.plan.kernels)
    bundled[canonicalText(planned.kernel)] = bundle.schedules[index++];
  std::vector<StoredSchedule> records = Project(setup.project).storedSchedules();
  std::erase_if(records, [&](const StoredSchedule& kept) {
    return kept.device.isa != bundle.device.isa || !bundled.contains(kept.kernelText) ||
           bundled[kept.kernelText] != kept.best.schedule;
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
  if (whole && model.forward)
    throw InputError(
        "{}: an export's weights do not change, so it cannot train. Export one of its kernels, with --kernel.",
        model.name);
  if (whole) refuseFixedInputs(model);
  if (whole) refuseFallbacks(model);
  if (whole && !model.generates() && cacheBytesOf(model.plan) > 0)
    throw InputError("{}: with a fixed \"past\", nothing could fill its cache. Export it with --context N.",
                     model.name);
  const std::span all(model.plan.kernels);
  const std::shared_ptr<const Target> target = makeTarget(setup.target);
  const Exporter& exporter = exporterOf(*target);
  OutputFolder folder(choices.folder, {choices.existing, inputFilesOf(setup)}, control.stop);
  for (const char* name : {kManifest, "README.md"}) folder.check(name);

  const TunableKernels tunables = tunableKernelsOf(
      setup, model.plan, whole ? Stretch{0, all.size()} : Stretch{static_cast<size_t>(only), 1}, control.stop);
  Exported result{.machine = Machine{setup.target, tunables.device, target->generatorVersion()},
                  .kernels = static_cast<int>(tunables.each.size())};
  control.report({.phase = Phase::Exporting});
  const bool checked = exporter.takesInputs();
  ExportBundle bundle = !whole ? bundleOfKernel(model, only, checked, control.stop)
                        : checked && !model.plan.entries.empty()
                            ? bundleOfEntries(model, sampleModelOf(setup, model), control.stop)
                            : bundleOf(model, checked, control.stop);
  bundle.name = nameFor(model, choices);
  bundle.device = tunables.device;
  const auto exportBundle = [&](const Schedule& schedule, ScheduleOrigin origin) {
    bundle.schedules.push_back(schedule);
    bundle.origins.emplace_back(origin);
  };
  for (const TunableKernel& tunable : tunables.each) {
    const bool best = choices.schedules == ScheduleSet::Best;
    if (choices.schedules == ScheduleSet::VendorLike) {
      exportBundle(vendorScheduleOf(*target, tunable.planned.kernel, tunable.device), ScheduleOrigin::VendorLike);
    } else if (best && tunable.pinned) {
      exportBundle(*tunable.pinned, ScheduleOrigin::Pinned);
      result.pinnedKernels.push_back(tunable.planned.name);
    } else if (best && tunable.chosen() != tunable.space.defaults) {
      exportBundle(tunable.chosen(), ScheduleOrigin::Tuned);
      ++result.tunedKernels;
    } else {
      exportBundle(tunable.space.defaults, ScheduleOrigin::Default);
    }
  }
  for (const PlannedKernel& check : std::span(bundle.plan.kernels).subspan(result.kernels))
    exportBundle(target->space(check.kernel, tunables.device).defaults, ScheduleOrigin::Default);
  exporter.write(bundle, folder);
  requireUnchangedFiles(model);
  folder.write(kManifest, dumpJson(manifestOf(model, bundle, result.kernels, setup.target), 2) + '\n');
  folder.write("schedules.json", scheduleFileOf(recordsOf(setup, bundle)));
  result.files = folder.commit();
  result.prefix = exported::prefixOf(bundle);
  return result;
}

Rerun rerun(Setup setup, const std::filesystem::path& folder, const Control& control) {
  control.report({});
  const ExportBundle bundle = exported::readSimulation(folder);
  setup.target = TargetName(Backend::Npu, absolute(folder / exported::kHardwareFile).lexically_normal().string());
  setup.cores = bundle.device.threads;
  exported::checkPrograms(*makeTarget(setup.target), bundle, folder);

  control.report({.phase = Phase::Running});
  TargetConnection connection(setup, control.stop);
  const bool functional = canSimulateFunctionally(bundle.plan);
  worker::RemotePlan plan = functional ? worker::RemotePlan(connection.worker(), 0, bundle.plan, bundle.schedules,
                                                            bundle.weightOf, bundle.inputs)
                                       : worker::RemotePlan(connection.worker(), 0, bundle.plan, bundle.schedules);
  const Trace trace = plan.run();
  Rerun result{bundle.name, connection.machine(), trace.simulation.value().total().cycles, msOf(trace)};
  result.seeded = bundle.seeded;
  if (!functional) return result;
  const std::vector<Tensor> outputs = plan.outputs();
  result.largestDifference = largestDifference(outputs, bundle.outputs);
  for (size_t output = 0; output < outputs.size(); ++output) {
    result.right &= isWithin(outputs[output], bundle.outputs[output], bundle.tolerances.at(output));
  }
  return result;
}

}  // namespace temper::jobs
