#include "app/jobs/npu/explore.h"

#include <fmt/ranges.h>

#include "app/jobs/npu/design_measurer.h"
#include "app/jobs/tuning/search_loop.h"
#include "app/jobs/tuning/tune.h"
#include "backends/npu_descriptions.h"
#include "backends/targets.h"
#include "core/import/messages.h"
#include "core/support/digest.h"
#include "core/tuning/capabilities.h"
#include "core/tuning/json.h"

namespace temper::jobs {
namespace {

/// So that a pass is the last token of the context.
Workload decodingOf(Workload workload, const Control& control) {
  for (const char* name : {kSequenceDimension, kPastDimension}) workload.dims.erase(name);
  workload.lowest.clear();
  workload.dims[kChunkDimension] = 1;
  if (workload.dims.try_emplace(kContextDimension, kUsualExploredContext).second)
    control.note(fmt::format("assumed a context of {} tokens. --context N chooses another.", kUsualExploredContext));
  return workload;
}

/// One whose time depends on zeros, if any design's does, so that the models are loaded with theirs.
TargetName mostDemandingOf(const DesignSpace& designs) {
  const Space& space = designs.space();
  const auto targetOf = [&](const Schedule& design) {
    return TargetName(Backend::Npu, dumpJson(designs.descriptionOf(design)));
  };
  for (const Knob& knob : space.knobs) {
    for (Schedule design = space.defaults; const KnobValue& value : knob.values) {
      design[knob.name] = value;
      if (!designs.whyInvalid(design) && capabilityOf<Simulator>(*makeTarget(targetOf(design)))->usesZeros())
        return targetOf(design);
    }
  }
  return targetOf(space.defaults);
}

std::vector<Model> modelsOf(const Setup& setup, const TargetName& target, Exploration& exploration,
                            const Control& control) {
  std::vector<Model> models;
  for (auto& [workload, precision] : exploration.models) {
    if (exploration.tokensPerSecond) workload = decodingOf(workload, control);
    Setup own{.workload = workload, .precision = precision, .target = target, .project = setup.project};
    const Model& model = models.emplace_back(load(withPlanFor(ScheduleSet::Default, std::move(own))));
    if (exploration.tokensPerSecond && !model.generates())
      throw InputError("{}: it is no decoder, so it has no rate of tokens. Limit its latency instead.", model.name);
    for (const Dimension& dimension : model.dimensions) {
      if (dimension.assumed)
        control.note(fmt::format("{}: assumed {}={}. --dim NAME=N chooses another value.", model.name, dimension.name,
                                 dimension.value));
    }
  }
  return models;
}

class DesignProblem final : public SearchProblem {
public:
  DesignProblem(const Setup& setup, Exploration exploration, const Control& control)
      : control_(control),
        exploration_(std::move(exploration)),
        designs_(exploration_.designs),
        models_(modelsOf(setup, mostDemandingOf(designs_), exploration_, control)),
        measurer_(designs_, models_, exploration_.tokensPerSecond, setup.timeoutSeconds, control.stop) {}

  ModelId addTo(Project& project) const override {
    std::vector<std::string> names;
    for (const Model& model : models_) names.push_back(model.name);
    return project.addDesignSpace({.name = fmt::format("NPUs for {}", fmt::join(names, ", ")),
                                   .source = lastingSource(exploration_.models.front().workload.source),
                                   .fingerprint = fingerprint(),
                                   .exploration = dumpJson(jsonOf(exploration_))});
  }

  std::string fingerprint() const override {
    // The base's figures count too, since a later Temper may refit them.
    std::string text = dumpJson(jsonOf(exploration_)) +
                       dumpJson(npuDescription(dumpJson(designs_.descriptionOf(designs_.space().defaults))));
    for (const Model& model : models_) text += fingerprintOf(model);
    return digestOf(text);
  }

  RunId start(Project& project, SearchSettings settings, const std::optional<ComparisonSlot>& comparisonSlot) override {
    constexpr int64_t kFewestTrials = 100;
    constexpr int64_t kMostTrials = 1000;
    if (comparisonSlot) throw InputError("strategies are not compared on designs. Explore once with each.");
    if (!settings.budget.hasLimit())
      settings.budget = {.trials = std::clamp(designs_.count() / 10, kFewestTrials, kMostTrials)};
    if (const std::optional<double> rate = exploration_.tokensPerSecond) {
      double& limit = settings.goal.limits.try_emplace(kLatencyFigure, INFINITY).first->second;
      limit = std::min(limit, 1e3 / *rate);
    }
    settings.reuse = false;
    const Space space = spaceWithin(settings.goal);
    const RunId run =
        project.addRun(addTo(project), machine(), settings, {&space.defaults, 1}, std::vector<std::vector<Hint>>(1));
    search(project, run);
    return run;
  }

  void resume(Project& project, const RunRecord& run, const Budget& budget) override {
    if (run.machine.generatorVersion != machine().generatorVersion) refuseOtherVersion(run);
    project.claimRun(run.id, budget);
    search(project, run.id);
  }

private:
  Machine machine() const {
    return {TargetName(Backend::Npu, "designs"),
            {.name = "simulated NPUs", .isa = "npu-designs", .threads = 0, .timing = Timing::Simulated},
            measurer_.connectTo(designs_.space().defaults)->machine().generatorVersion};
  }

  /// A design's area needs no simulation, so one that is too large costs no trial.
  Space spaceWithin(const Goal& goal) const {
    Space space = designs_.space();
    const double most = goal.limits.contains(kAreaFigure) ? goal.limits.at(kAreaFigure) : INFINITY;
    const auto areaOf = [this](const Schedule& design) {
      return designs_.whyInvalid(design) ? INFINITY : npuAreaMm2(designs_.descriptionOf(design));
    };
    // Each part's area depends on few knobs, so taking the smallest value of one after another finds the smallest chip.
    for (const Knob& knob : space.knobs) {
      if (areaOf(space.defaults) <= most) break;
      for (Schedule other = space.defaults; const KnobValue& value : knob.values) {
        other[knob.name] = value;
        if (areaOf(other) < areaOf(space.defaults)) space.defaults = other;
      }
    }
    if (areaOf(space.defaults) > most)
      throw InputError("the smallest design takes {:.3g} mm², and the limit is {:g}", areaOf(space.defaults), most);
    space.rule = [areaOf, most, known = std::make_shared<std::map<Schedule, double>>()](const Schedule& design) {
      if (!known->contains(design)) (*known)[design] = areaOf(design);
      const double area = known->at(design);
      return std::isfinite(area) && area <= most ? std::nullopt
                                                 : std::optional<std::string>("it is too large, or no NPU");
    };
    return space;
  }

  void search(Project& project, RunId run) {
    RunRecorder recorder(project, run, control_, {});
    recorder.record([&] {
      recorder.beginSearch();
      Session session({{.space = spaceWithin(recorder.run().settings.goal)}}, recorder.run().settings);
      for (const Trial& trial : project.trials(run)) session.replay(trial);
      runSearch(session, measurer_, recorder);
      const std::vector<KernelResult> results = project.results(run);
      const std::optional<double> bestMs = results.front().bestMs;
      if (bestMs) project.conclude(run, results, Confirmation{.tunedMs = *bestMs});
      return bestMs ? ""
                    : "No design that was tried keeps the limits. Loosen them, list other values, or try more designs.";
    });
  }

  const Control& control_;
  Exploration exploration_;
  DesignSpace designs_;
  std::vector<Model> models_;
  DesignMeasurer measurer_;
};

}  // namespace

const std::vector<std::string>& designTradeOffs() {
  static const std::vector<std::string> figures{kLatencyFigure, kEnergyFigure, kAreaFigure};
  return figures;
}

nlohmann::json readDesigns(const std::filesystem::path& file) {
  return within([&] { return file.string(); },
                [&] {
                  nlohmann::json designs = readNpuFile(file);
                  const DesignSpace checked(designs);
                  return designs;
                });
}

nlohmann::json jsonOf(const Exploration& exploration) {
  nlohmann::json stored{{"designs", exploration.designs}, {"tokens_per_second", orNull(exploration.tokensPerSecond)}};
  for (const auto& [workload, precision] : exploration.models) {
    stored["models"].push_back({{"source", lastingSource(workload.source)},
                                {"dims", workload.dims},
                                {"lowest", workload.lowest},
                                {"variant", workload.variant},
                                {"precision", precision}});
  }
  return stored;
}

Exploration explorationIn(const nlohmann::json& stored) {
  Exploration exploration{.designs = stored.at("designs"),
                          .tokensPerSecond = maybeIn<double>(stored, "tokens_per_second")};
  for (const nlohmann::json& own : stored.at("models")) {
    Workload workload{
        .source = own.at("source"), .dims = own.at("dims"), .lowest = own.at("lowest"), .variant = own.at("variant")};
    exploration.models.push_back({std::move(workload), own.at("precision")});
  }
  return exploration;
}

Exploration explorationOf(const ModelRecord& model) try {
  return explorationIn(nlohmann::json::parse(model.exploration));
} catch (const nlohmann::json::exception&) {
  throw RunError("the project is damaged: the designs of {} cannot be read", inQuotes(model.name));
}

std::unique_ptr<SearchProblem> designProblem(const Setup& setup, Exploration exploration, const Control& control) {
  return std::make_unique<DesignProblem>(setup, std::move(exploration), control);
}

RunId explore(const Setup& setup, const Exploration& exploration, const SearchSettings& settings,
              const Control& control) {
  const SearchSettings chosen = completed(settings);
  control.report({});
  const std::unique_ptr<SearchProblem> problem = designProblem(setup, exploration, control);
  Project project(setup.project);
  return problem->start(project, chosen, std::nullopt);
}

nlohmann::json designOf(const Project& project, RunId run, int trial) {
  const ModelRecord model = project.model(project.run(run).model);
  if (!model.designSpace()) throw InputError("run {} has no designs to save. `temper explore` searches them.", run);
  const std::vector<Trial> trials = project.trials(run);
  const auto chosen = std::ranges::find(trials, trial, &Trial::number);
  if (chosen == trials.end())
    throw InputError("run {} has no trial {}. `temper show {} --all` lists them.", run, trial, run);
  return designOf(model, chosen->schedule);
}

nlohmann::json designOf(const ModelRecord& model, const Schedule& design) {
  nlohmann::json description = DesignSpace(explorationOf(model).designs).descriptionOf(design);
  description["note"] = fmt::format("{}: {}", model.name, textOf(design));
  return description;
}

}  // namespace temper::jobs
