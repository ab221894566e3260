#include <fmt/ranges.h>

#include <set>

#include "app/jobs/study/study.h"
#include "app/jobs/study/study_cell.h"
#include "app/jobs/tuning/tune.h"
#include "backends/targets.h"
#include "core/import/messages.h"
#include "core/passes/precision.h"

namespace temper::jobs {
namespace {

void refuseRepeats(std::span<const std::string> names, std::string_view kind) {
  if (names.empty()) throw InputError("a study needs at least one {}.", kind);
  std::set<std::string> seen;
  for (const std::string& name : names) {
    if (!seen.insert(name).second) throw InputError("the {} {} is named twice.", kind, inQuotes(name));
  }
}

}  // namespace

const std::vector<Preset>& studyPresets() {
  static const std::vector<Preset> presets = [] {
    constexpr int kTokens = 384;
    constexpr int kHeadSize = 64;
    std::vector<Preset> all;
    const auto add = [&](const std::string& name, const char* group, const std::string& block, int hidden) {
      all.push_back({name, group, fmt::format("{},hidden={},heads={}", block, hidden, hidden / kHeadSize)});
    };
    for (const auto& [size, hidden] : {std::pair("small", 512), {"base", 768}, {"large", 1024}}) {
      add(fmt::format("bert-{}", size), "bert", fmt::format("encoder:seq={}", kTokens), hidden);
    }
    for (const bool step : {false, true}) {
      for (const auto& [size, hidden] : {std::pair("small", 768), {"medium", 1024}, {"large", 1280}, {"xl", 1600}}) {
        add(fmt::format("gpt2-{}{}", size, step ? "-step" : ""), step ? "gpt2-step" : "gpt2",
            step ? fmt::format("decoder:seq=1,past={}", kTokens - 1) : fmt::format("decoder:seq={}", kTokens), hidden);
      }
    }
    return all;
  }();
  return presets;
}

std::vector<StudiedWorkload> presetsNamed(const std::string& name) {
  const std::string wanted = lowerCase(name);
  std::vector<StudiedWorkload> workloads;
  std::vector<std::string> names;
  for (const Preset& preset : studyPresets()) {
    names.push_back(preset.name);
    if (wanted == preset.name || wanted == preset.group || wanted == "paper")
      workloads.push_back({preset.name + " block", preset.source});
  }
  if (workloads.empty())
    throw InputError("there is no preset {}. Use {}, or bert, gpt2, gpt2-step or paper for several.", inQuotes(name),
                     fmt::join(names, ", "));
  return workloads;
}

StudiedWorkload studiedWorkload(const std::string& source) { return {source, lastingSource(typedSource(source))}; }

StudyPlan completed(StudyPlan plan) {
  std::vector<std::string> sources;
  for (const StudiedWorkload& workload : plan.workloads) sources.push_back(workload.source);
  for (std::string& precision : plan.precisions) precisionNamed(precision = lowerCase(precision));
  for (std::string& target : plan.targets) {
    const auto [name, place] = splitTarget(target);
    makeTarget(name);
    target = lastingName(name).text() + (place.empty() ? "" : '@' + place);
  }
  refuseRepeats(sources, "workload");
  refuseRepeats(plan.precisions, "precision");
  refuseRepeats(plan.targets, "target");
  if (sources.size() * plan.precisions.size() * plan.targets.size() > kMostStudyCells) {
    throw InputError("a study has at most {} cells. Split it.", kMostStudyCells);
  }
  plan.search = completed(plan.search);
  return plan;
}

StudyId planStudy(const Setup& setup, const StudyPlan& plan, const Control& control) {
  const StudyPlan whole = completed(plan);
  control.report({});
  std::map<std::string, int64_t> unused = whole.dims;
  for (const StudiedWorkload& workload : whole.workloads) {
    for (const auto& [name, value] : workloadOf(whole, workload).dims) unused.erase(name);
    if (control.stop.stop_requested()) throw Interrupted();
  }
  if (!unused.empty())
    throw InputError("none of these workloads has the dimension {}. Check --dim.", inQuotes(unused.begin()->first));
  for (const std::string& target : whole.targets) {
    within([&] { return target; },
           [&] { TargetConnection(setupFor(setup, whole, target), control.stop).startOtherWorkers({control.stop}); });
  }
  Project project(setup.project);
  for (const StudyRecord& study : project.studies()) {
    if (study.finished() || !isSamePlan(study.plan, whole) || whyStale(project, study, setup, control.stop)) continue;
    control.note(fmt::format("this goes on with study {}, which is the same and is not finished.", study.id));
    return study.id;
  }
  return project.addStudy(whole);
}

}  // namespace temper::jobs
