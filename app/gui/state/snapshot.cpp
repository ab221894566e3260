#include "app/gui/state/snapshot.h"

#include <numeric>
#include <ranges>

#include "core/project/model_time.h"

#include "app/gui/support/text.h"

namespace temper::gui {

std::optional<ModelId> Catalog::modelOf(const Focus& focus) const {
  const auto owner = [](const auto* record) { return record ? std::optional(record->model) : std::nullopt; };
  switch (focus.kind) {
    case Focus::Kind::Run: return owner(withId(runs, focus.id));
    case Focus::Kind::Profile: return owner(withId(profiles, focus.id));
    case Focus::Kind::Comparison: return owner(withId(comparisons, focus.id));
    case Focus::Kind::Model: break;
  }
  return withId(models, focus.id) ? std::optional(focus.id) : std::nullopt;
}

const ProfileRecord* Catalog::profileOf(ModelId model, std::optional<RunId> run) const {
  const auto found = std::find_if(profiles.rbegin(), profiles.rend(), [&](const ProfileRecord& profile) {
    return profile.model == model && (!run || profile.run == run);
  });
  return found == profiles.rend() ? nullptr : &*found;
}

std::optional<size_t> counterpartOf(const KernelRecord& kernel, std::span<const KernelResult> others) {
  for (const auto field : {&KernelRecord::text, &KernelRecord::name}) {
    for (size_t index = 0; index < others.size(); ++index) {
      if (others[index].kernel.*field == kernel.*field) return index;
    }
  }
  return std::nullopt;
}

QString Snapshot::helpOn(const KernelRecord& kernel, const std::string& knob) const {
  if (!knobHelp || !kernel.family || !knobHelp->contains({*kernel.family, knob})) return {};
  return Text::declared(knobHelp->at({*kernel.family, knob}));
}

ReferenceFigures Snapshot::referenceOf(int kernel) const {
  const KernelResult& own = kernels.at(kernel);
  if (!baseline) return {own.defaultMs, own.defaults};
  const std::optional<size_t> other = counterpartOf(own.kernel, baseline->kernels);
  if (!other) return {};
  ReferenceFigures reference{baseline->kernels[*other].bestMs, baseline->kernels[*other].schedule};
  if (const ProfileRecord* pass = baselinePass()) reference.passMs = pass->kernelsMs.at(*other);
  return reference;
}

bool Snapshot::baselineFits() const {
  const ModelRecord* other = baseline ? withId(catalog.models, baseline->run.model) : nullptr;
  return model && other && model->source == other->source && model->workload().dims == other->workload().dims &&
         model->workload().lowest == other->workload().lowest;
}

std::optional<double> Snapshot::referenceMs(bool summed) const {
  if (!baseline) {
    return !summed && run && run->confirmation ? run->confirmation->defaultMs
                                               : modelTime(kernels, &KernelResult::defaultMs);
  }
  if (!baselineFits()) return std::nullopt;
  const std::optional<double> sumMs = modelTime(baseline->kernels, &KernelResult::bestMs);
  return summed || baseline->trial ? sumMs : latencyOf(baseline->run, baseline->kernels);
}

std::optional<Speedup> Snapshot::kernelSpeedup(int kernel) const {
  const KernelResult& own = kernels.at(kernel);
  if (!baseline) return speedupOf(own);
  const std::optional<size_t> other = counterpartOf(own.kernel, baseline->kernels);
  return other ? speedupOf(absoluteBestOf(baseline->kernels[*other]), absoluteBestOf(own)) : std::nullopt;
}

std::optional<Speedup> Snapshot::modelSpeedup(bool summed) const {
  if (!run) return std::nullopt;
  if (!baseline) {
    if (!summed) return speedupOf(*run);
    if (std::ranges::all_of(kernels, &KernelResult::isDefault)) return std::nullopt;
    return speedupOf({referenceMs(true), Interval()}, modelEstimate(kernels, temper::bestOf));
  }
  if (!baselineFits()) return std::nullopt;
  if (summed)
    return speedupOf(modelEstimate(baseline->kernels, absoluteBestOf), modelEstimate(kernels, absoluteBestOf));
  const auto confirmed = [&](const RunRecord& each) {
    const ProfileRecord* pass = catalog.profileOf(each.model, each.id);
    return Estimate{tunedMsOf(each), pass ? intervalOfMedian(pass->samplesMs) : std::nullopt};
  };
  return speedupOf(confirmed(baseline->run), confirmed(*run));
}

const ProfileRecord* Snapshot::baselinePass() const {
  return baselineFits() && !baseline->trial ? catalog.profileOf(baseline->run.model, baseline->run.id) : nullptr;
}

const PlanKnob* Snapshot::layerOf(const Box& box) const {
  if (!analysis) return nullptr;
  // A kernel's call is named `Operator "name"`.
  const auto found = std::ranges::find_if(analysis->knobs, [&](const PlanKnob& knob) {
    return knob.sensitivity && (box.name == knob.name || box.name.ends_with('"' + knob.name + '"'));
  });
  return found == analysis->knobs.end() ? nullptr : &*found;
}

std::vector<double> Snapshot::shares() const {
  const bool timed = modelTime(kernels, &KernelResult::bestMs).has_value();
  std::vector<double> weights;
  for (const KernelResult& result : kernels) {
    weights.push_back(result.kernel.count *
                      (timed ? result.bestMs.value_or(0) : static_cast<double>(result.kernel.flops)));
  }
  if (profile) weights = profile->record.kernelsMs;
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight = total > 0 ? weight / total : 0;
  return weights;
}

}  // namespace temper::gui
