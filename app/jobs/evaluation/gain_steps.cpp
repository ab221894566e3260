#include "app/jobs/evaluation/gain_steps.h"

#include "app/jobs/evaluation/latency_samples.h"
#include "app/jobs/evaluation/policy.h"
#include "core/support/stopwatch.h"
#include "core/tuning/statistics.h"

namespace temper::jobs {

Stage stageOf(GainStep::Kind kind, Model model, const TargetConnection& connection) {
  const auto held = std::make_shared<const Model>(std::move(model));
  return {kind, held, connection.defaultSchedules(held->plan)};
}

std::optional<TimedStages> timeStages(TargetConnection& connection, std::span<const Stage> stages,
                                      worker::WeightCache* cache, const std::function<void()>& tick) {
  constexpr int kFewestRounds = 3;
  constexpr int kMostRounds = 11;
  constexpr double kLongSeconds = 4;
  const EvaluationPolicy& policy = connection.policy();
  std::vector<worker::RemotePlan> plans;
  std::vector<LatencySamples> passes;
  for (const Stage& stage : stages) {
    if (policy.shortageToTime(connection.worker(), stage.model->plan, 1)) return std::nullopt;
    const worker::Placement placement{static_cast<int>(plans.size()), cache};
    plans.push_back(policy.loadToTime(connection.worker(), *stage.model, {&stage.schedules, 1}, placement).front());
    passes.emplace_back(stage.model->plan);
  }
  const Stopwatch clock;
  for (int round = 0; round < policy.usefulPasses(clock.seconds() < kLongSeconds ? kMostRounds : kFewestRounds);
       ++round) {
    for (size_t stage = 0; stage < stages.size(); ++stage) passes[stage].add(plans[stage].run());
    tick();
  }
  TimedStages timed{.disturbed = policy.canBeDisturbed() && passes.front().waitedForCores(connection.machine().device)};
  const std::vector<double>& firstMs = passes.front().samplesMs();
  for (size_t stage = 0; stage < stages.size(); ++stage) {
    timed.samplesMs.push_back(passes[stage].samplesMs());
    timed.steps.push_back({stages[stage].kind, median(firstMs) * medianRatio(timed.samplesMs.back(), firstMs)});
  }
  return timed;
}

}  // namespace temper::jobs
