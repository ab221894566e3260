#include "app/jobs/execute.h"

#include <fmt/ranges.h>

#include <cmath>

#include "app/jobs/memory.h"
#include "app/jobs/passes.h"
#include "app/jobs/precision_cost.h"
#include "app/jobs/site.h"
#include "backends/targets.h"
#include "backends/worker/remote_plan.h"
#include "core/graph/interpreter.h"
#include "core/kernel/text.h"
#include "core/support/stopwatch.h"

namespace temper::jobs {
namespace {

/// Puts the project's best schedules in place of the defaults, and says how many. One that another version of the code
/// generator found is checked first.
int applyBest(const Project& project, const Plan& plan, std::span<const Space> spaces, Site& site,
              std::vector<Schedule>& schedules) {
  worker::KernelMeasurer measurer(site.worker(), plan.kernels, defaultsOf(spaces));
  int applied = 0;
  for (int kernel = 0; kernel < std::ssize(spaces); ++kernel) {
    const std::optional<BestSchedule> best =
        project.chosenSchedule(canonicalText(plan.kernels[kernel].kernel), site.machine().device);
    const std::optional<Schedule> schedule = best ? spaces[kernel].adopt(best->schedule) : std::nullopt;
    if (!schedule) continue;
    const bool trusted = best->generatorVersion == site.machine().generatorVersion && *schedule == best->schedule;
    if (!trusted && measurer.check(kernel, *schedule)) continue;
    schedules[kernel] = *schedule;
    ++applied;
  }
  return applied;
}

/// Generated code clamps an index, such as a token id, that the reference would refuse. So the lookups that come before
/// any product are made here first, which costs little.
void checkIndexes(const Model& model, const std::stop_token& stop) {
  const std::vector<Node>& nodes = model.graph.nodes;
  std::vector<bool> costly(nodes.size());
  for (size_t id = 0; id < nodes.size(); ++id) {
    const Node& node = nodes[id];
    costly[id] = std::holds_alternative<op::MatMul>(node.op) ||
                 std::ranges::any_of(node.operands, [&](NodeId operand) { return costly[operand]; });
    const auto* gather = std::get_if<op::Gather>(&node.op);
    if (!gather || nodes[node.operands[1]].constant || costly[node.operands[1]]) continue;
    const Tensor indexes = evaluate(model.graph, {&node.operands[1], 1}, model.inputs, stop).front();
    for (const int64_t index : indexes.integers()) {
      if (index >= -gather->limit && index < gather->limit) continue;
      throw InputError("{}: {}: the data gives the index {}, but there are only {} entries. Check --data.", model.name,
                       textOf(model.graph.origins[node.origin]), index, gather->limit);
    }
  }
}

}  // namespace

Chosen chooseSchedules(Schedules wanted, const Project* project, const Plan& plan, Site& site) {
  if (wanted == Schedules::VendorLike) return {site.vendorSchedules(plan), "vendor-like"};
  const std::vector<Space> spaces = site.spacesOf(plan.kernels);
  std::vector<Schedule> schedules = defaultsOf(spaces);
  const int tuned = wanted == Schedules::Best && project ? applyBest(*project, plan, spaces, site, schedules) : 0;
  return {std::move(schedules), tuned > 0 ? "best" : "default", tuned};
}

void notePins(const Project& project, const Plan& plan, const Device& device, const Control& control) {
  std::vector<std::string> names;
  for (const PlannedKernel& planned : plan.kernels) {
    if (project.pinnedSchedule(canonicalText(planned.kernel), device)) names.push_back(planned.name);
  }
  if (names.empty()) return;
  control.note(
      fmt::format("the model runs with a pinned schedule for {}, whatever a search finds.", fmt::join(names, ", ")));
}

Computed compute(const Setup& setup, const Model& model, const Control& control) {
  // Running a model stores nothing, so it does not make a project.
  std::optional<Project> project;
  if (std::error_code ignored; exists(setup.project, ignored)) project.emplace(setup.project);
  control.report({.phase = Phase::Running});
  if (setup.target == kReferenceTarget) {
    Computed computed{.outputs = interpret(model.reference(), model.inputs, control.stop)};
    if (hasPrecisionCost(model))
      computed.precisionCost = interpretedPrecisionCost(model, computed.outputs, control.stop);
    return computed;
  }

  checkIndexes(model, control.stop);
  Site site(setup, control.stop);
  requireMemory(site.worker(), model);
  const Chosen chosen = chooseSchedules(Schedules::Best, project ? &*project : nullptr, model.plan, site);
  if (project) notePins(*project, model.plan, site.machine().device, control);
  worker::RemotePlan plan(site.worker(), 0, model, chosen.schedules, model.inputs);
  plan.run();
  Computed computed{.outputs = plan.outputs(), .tunedKernels = chosen.tunedKernels};
  if (hasPrecisionCost(model)) computed.precisionCost = precisionCostOn(site, model, model.inputs, computed.outputs);
  return computed;
}

double largestDifference(std::span<const Tensor> outputs, std::span<const Tensor> expected) {
  double largest = 0;
  for (size_t output = 0; output < outputs.size(); ++output) {
    largest = std::max(largest, deviationOf(outputs[output], expected[output]).largestError.value_or(INFINITY));
  }
  return largest;
}

ProfileId profile(const Setup& setup, Schedules schedules, int repeat, const Control& control) {
  if (repeat < 1) throw InputError("a profile needs at least 1 pass, not {}", repeat);
  control.report({});
  const Model model = load(setup);
  Site site(setup, control.stop);
  if (!site.simulated()) requireMemory(site.worker(), model);
  std::optional<Project> project;
  if (schedules == Schedules::Best) project.emplace(setup.project);
  const Chosen chosen = chooseSchedules(schedules, project ? &*project : nullptr, model.plan, site);
  if (project) notePins(*project, model.plan, site.machine().device, control);
  if (!project) project.emplace(setup.project);
  worker::RemotePlan plan = site.simulated() ? worker::RemotePlan(site.worker(), 0, model.plan, chosen.schedules)
                                             : worker::RemotePlan(site.worker(), 0, model, chosen.schedules,
                                                                  sampleInputs(model, kSampleSeed));
  control.report({.phase = Phase::Running, .fraction = 0});
  if (site.simulated()) {
    repeat = 1;
  } else {
    plan.run();
  }

  Passes passes(model.plan);
  const Stopwatch clock;
  for (int done = 1; done <= repeat; ++done) {
    passes.add(plan.run());
    control.report({.phase = Phase::Running,
                    .fraction = static_cast<double>(done) / repeat,
                    .secondsLeft = clock.seconds() / done * (repeat - done)});
  }
  ProfileRecord record = passes.summary(plan.bytes());
  record.model = project->addModel(setup.workload, model);
  record.machine = site.machine();
  record.schedules = chosen.kind;
  record.roofline = site.referencesFor(model.plan).roofline;
  return project->addProfile(record);
}

}  // namespace temper::jobs
