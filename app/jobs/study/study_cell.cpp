#include "app/jobs/study/study_cell.h"

#include <charconv>

#include "app/jobs/evaluation/policy.h"
#include "backends/recorded/recorded_space.h"
#include "backends/worker/remote_plan.h"
#include "core/import/messages.h"
#include "core/kernel/json.h"
#include "core/project/model_time.h"
#include "core/support/stopwatch.h"
#include "core/tuning/json.h"
#include "core/tuning/statistics.h"

namespace temper::jobs {
namespace {

constexpr std::string_view kLocal = "local";

void measureStartUp(CellFigures& figures, const Model& model, TargetConnection& connection) {
  constexpr double kCompileSeconds = 5;
  const worker::Message reply =
      connection.worker().call({{{"op", "start_up"}, {"plan", model.plan}, {"schedules", figures.schedules}}},
                               kCompileSeconds * static_cast<double>(model.plan.kernels.size()));
  figures.jitMs = reply.fields.at("jit_ms").get<double>();
  figures.aotMs = maybeIn<double>(reply.fields, "aot_ms");
}

Deviation errorOf(const Model& model, TargetConnection& connection, std::span<const Schedule> schedules,
                  std::span<const Tensor> expected) {
  worker::RemotePlan plan(connection.worker(), 0, model, schedules, inputsOf(model));
  plan.run();
  PrecisionCost cost;
  for (const Tensor& output : plan.outputs())
    cost.outputs.push_back({"", deviationOf(output, expected[cost.outputs.size()])});
  return cost.overall();
}

double ratioInTurns(const Model& model, TargetConnection& connection,
                    const std::array<std::vector<Schedule>, 2>& schedules) {
  constexpr double kSeconds = 3;
  const EvaluationPolicy& policy = connection.policy();
  const int fewest = policy.usefulPasses(3);
  const int most = policy.usefulPasses(101);
  if (const auto shortage = policy.shortageToTime(connection.worker(), model.plan, 2))
    throw RunError("comparing them {}", *shortage);
  std::vector plans = policy.loadToTime(connection.worker(), model, schedules, {});
  std::array<std::vector<double>, 2> ms;
  for (const Stopwatch clock; std::ssize(ms[0]) < fewest || (std::ssize(ms[0]) < most && clock.seconds() < kSeconds);) {
    const size_t first = ms[0].size() % 2;
    for (const size_t side : {first, 1 - first}) ms[side].push_back(msOf(plans[side].run()));
  }
  return medianRatio(ms[1], ms[0]);
}

}  // namespace

std::pair<TargetName, std::string> splitTarget(const std::string& target) {
  const size_t sign = target.rfind('@');
  const std::string place = sign == target.npos ? "" : target.substr(sign + 1);
  const bool names = place == kLocal || (!place.empty() && place.find_first_not_of("0123456789") == place.npos);
  return names ? std::pair(target.substr(0, sign), place) : std::pair(target, std::string());
}

Setup setupFor(Setup common, const StudyPlan& plan, const std::string& target) {
  const auto [name, place] = splitTarget(target);
  common.target = name;
  common.threads = plan.threads;
  common.cores = plan.cores;
  if (place == kLocal) common.workers.clear();
  if (place == kLocal || place.empty()) return common;
  size_t number = 0;
  std::from_chars(place.data(), place.data() + place.size(), number);
  if (number < 1 || number > common.workers.size()) {
    throw InputError("there is no worker {}, since {} were given. They count from 1, in the order of --worker.", place,
                     common.workers.size());
  }
  common.workers = {common.workers[number - 1]};
  return common;
}

Workload workloadOf(const StudyPlan& plan, const StudiedWorkload& workload) {
  if (recorded::isRecordedSpace(workload.source))
    throw InputError("{}: a recorded space has no code to study.", workload.source);
  Workload bound{workload.source};
  for (const Dimension& dimension : importModel(bound).dimensions) {
    if (plan.dims.contains(dimension.name)) bound.dims[dimension.name] = plan.dims.at(dimension.name);
  }
  return bound;
}

std::pair<CellFigures, std::string> figuresOf(const Project& project, RunId run, const Model& model,
                                              TargetConnection& connection,
                                              const std::function<const std::vector<Tensor>&()>& expected) {
  const RunRecord record = project.run(run);
  const std::vector<KernelResult> results = project.results(run);
  CellFigures figures{.machine = record.machine, .seeded = model.seeded};
  if (speedupOf(record)) figures.tunedInterval = record.confirmation->tunedInterval;
  figures.defaultMs =
      record.confirmation ? record.confirmation->defaultMs : modelTime(results, &KernelResult::defaultMs);
  figures.tunedMs = latencyOf(record, results).value_or(0);
  for (const KernelResult& result : results) figures.schedules.push_back(result.schedule);
  if (const std::optional<References> references = project.references(run)) {
    const ReferenceTimes times = wholeModelTimes(*references, results);
    figures.library = times.libraryMs ? references->library : "";
    figures.libraryMs = times.libraryMs;
    figures.rooflineMs = times.rooflineMs;
  }
  measureStartUp(figures, model, connection);
  if (record.confirmation && record.confirmation->verified && (model.precision == "fp32" || generatedInputsTell(model)))
    figures.error = errorOf(model, connection, figures.schedules, expected());
  return {figures, record.message};
}

std::optional<std::string> whyStale(const Project& project, const StudyRecord& study, const Setup& common,
                                    const std::stop_token& stop) {
  std::map<size_t, Machine> machines;
  for (const StudyRow& row : study.rows) {
    std::optional<RunRecord> run;
    for (size_t target = 0; target < row.cells.size(); ++target) {
      const StudyCell& cell = row.cells[target];
      if (cell.run) machines.try_emplace(target, run.emplace(project.run(*cell.run)).machine);
      if (cell.figures) machines.try_emplace(target, cell.figures->machine);
    }
    if (!run) continue;
    const ModelRecord then = project.model(run->model);
    if (fingerprintOf(loadModel({.source = then.source, .dims = then.workload().dims}, {}, row.precision)) !=
        then.fingerprint)
      return fmt::format("{} has changed", row.workload.title);
  }
  for (const auto& [target, then] : machines) {
    const std::string& name = study.plan.targets[target];
    const Machine now = within([&] { return name; },
                               [&] { return TargetConnection(setupFor(common, study.plan, name), stop).machine(); });
    const auto textOf = [](const Machine& machine) {
      return fmt::format("{} ({}, threads={}, code generator {})", machine.device.name, machine.device.isa,
                         machine.device.threads, machine.generatorVersion);
    };
    if (textOf(now) != textOf(then)) return fmt::format("{} was {}, and now is {}", name, textOf(then), textOf(now));
  }
  return std::nullopt;
}

Transfer transferOf(const Model& model, TargetConnection& connection, const std::vector<Schedule>& own,
                    const std::vector<Schedule>& foreign) {
  Transfer transfer;
  std::vector<Schedule> borrowed;
  for (const Space& space : connection.spacesOf(model.plan)) {
    const Schedule& wanted = foreign.at(borrowed.size());
    const std::optional<Schedule> adopted = space.adopt(wanted);
    transfer.adapted += adopted ? 0 : 1;
    borrowed.push_back(adopted ? *adopted : space.nearest(wanted).value_or(space.defaults));
  }
  transfer.loss = borrowed == own ? 0 : ratioInTurns(model, connection, {own, borrowed}) - 1;
  return transfer;
}

}  // namespace temper::jobs
