#include "app/jobs/evaluation/policy.h"
#include "app/jobs/evaluation/time_estimates.h"
#include "app/jobs/memory_check.h"
#include "core/project/model_time.h"
#include "core/tuning/statistics.h"

namespace temper::jobs {
namespace {

class MeasuredPolicy final : public EvaluationPolicy {
public:
  std::optional<std::string> shortageToTime(worker::Worker& worker, const Plan& plan, int copies) const override {
    return memoryShortage(worker, plan, copies);
  }

  std::vector<worker::RemotePlan> loadToTime(worker::Worker& worker, const Model& model,
                                             std::span<const std::vector<Schedule>> schedules,
                                             worker::Placement placement) const override {
    std::vector plans = worker::RemotePlan::loadEach(worker, model, schedules, inputsOf(model), placement);
    for (worker::RemotePlan& plan : plans) plan.run();
    return plans;
  }

  double msOfEntry(worker::RemotePlan& plan, const Model& /*model*/, size_t entry,
                   std::span<const Tensor> inputs) const override {
    constexpr double kEnoughMs = 30;
    constexpr size_t kMostCalls = 15;
    std::vector<double> samplesMs;
    for (double total = 0; total < kEnoughMs && samplesMs.size() < kMostCalls; total += samplesMs.back())
      samplesMs.push_back(plan.call(entry, inputs, false).ms);
    return median(samplesMs);
  }

  bool drawsRouting() const override { return false; }
  std::optional<std::string> whyNotComputable(const Plan& /*plan*/) const override { return std::nullopt; }
  int usefulPasses(int wanted) const override { return wanted; }
  bool canBeDisturbed() const override { return true; }

  Candidate checking(int kernel, const Schedule& schedule) const override { return {kernel, schedule}; }

  Candidate comparing(int kernel, const Schedule& schedule, std::optional<double> anchorMs) const override {
    return {.kernel = kernel, .schedule = schedule, .anchorMs = anchorMs, .finalist = true};
  }

  void announceFinalists(Measurer& /*measurer*/, std::span<const KernelResult> /*results*/) const override {}

  std::optional<Choice> choose(std::span<const Trial> trials, const Space& space, Measurer& measurer,
                               const FinalistRecorder& record) const override {
    return chooseFinalist(trials, space, measurer, record);
  }

  /// The fastest of many noisy trials is not kept on its own word.
  std::optional<std::string> noteOnFastestTrial() const override { return std::nullopt; }
  std::optional<std::string> whyUnchecked(const Kernel& /*kernel*/) const override { return std::nullopt; }

  std::optional<std::string> whyNotConfirmable(worker::Worker& worker, const Plan& plan) const override {
    return memoryShortage(worker, plan, kConfirmedCopies);
  }

  bool confirmsWithHelper() const override { return false; }

  std::optional<Confirmed> unconfirmed(worker::Worker& /*worker*/, const Model& /*model*/,
                                       std::span<KernelResult> /*results*/,
                                       const std::function<void()>& /*begin*/) const override {
    return std::nullopt;
  }

  std::string unconfirmedMessage(const std::string& why, std::span<const KernelResult> results,
                                 bool anyUnsettled) const override {
    if (anyUnsettled && !modelTime(results, &KernelResult::bestMs))
      return "The time ran out before every kernel was measured. Resume the run with a larger limit.";
    const bool anyTuned = !std::ranges::all_of(results, &KernelResult::isDefault);
    return fmt::format("The whole model was not run, since confirming it {}.{}", why,
                       anyTuned ? " The schedules are kept: each was checked alone." : "");
  }

  double baselineSeconds(const Model& model, std::span<const Trial> trials) const override {
    return referenceSeconds(model, trials);
  }

  double leastSecondsAfterSearch(const Model& model, const References& roofline,
                                 std::optional<double> loadSeconds) const override {
    return loadSeconds ? leastConfirmationSeconds(model, likelyModelMs(model.plan, roofline), *loadSeconds, true) : 0;
  }

  double secondsAfterSearch(const Model& model, std::span<const Trial> trials,
                            std::optional<double> loadSeconds) const override {
    return measuredSecondsAfterSearch(model, trials, loadSeconds);
  }

  double secondsToKeepForConfirming(const Model& model, std::span<const KernelResult> results,
                                    double loadSeconds) const override {
    return leastConfirmationSeconds(model, modelTime(results, &KernelResult::bestMs).value_or(0), loadSeconds,
                                    !std::ranges::all_of(results, &KernelResult::isDefault));
  }

  double secondsToKeepForFp32(const Model& model, double modelMs) const override {
    return precisionCostSeconds(model, modelMs);
  }

  std::optional<std::string> whyTooShort(const TimeLimit& limit, const Plan& plan, const References& roofline,
                                         double secondsAfterSearch) const override {
    return limit.whyTooShort(plan, roofline, secondsAfterSearch);
  }
};

}  // namespace

const EvaluationPolicy& measuredPolicy() {
  static const MeasuredPolicy policy;
  return policy;
}

}  // namespace temper::jobs
