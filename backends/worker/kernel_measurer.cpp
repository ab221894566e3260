#include "backends/worker/kernel_measurer.h"

#include "core/kernel/json.h"
#include "core/tuning/json.h"

namespace temper::worker {
namespace {

/// A compiler leaks a little with each candidate, so no worker lives longer than this.
constexpr int64_t kAttemptsPerLife = 1000;
/// A candidate that is this many times slower than its anchor is as good as hung.
constexpr double kHopelessRatio = 100;
/// The reference is far slower than generated code, and is never the one to hang.
constexpr double kReferenceSeconds = 60;
constexpr double kReferenceSlowdown = 100;

}  // namespace

double slowestSecondsOf(const Kernel& kernel) {
  constexpr double kFlopsPerSecond = 2e8;
  constexpr double kBytesPerSecond = 2e7;
  return static_cast<double>(flopsOf(kernel)) / kFlopsPerSecond +
         static_cast<double>(bytesOf(kernel)) / kBytesPerSecond;
}

KernelMeasurer::KernelMeasurer(Worker& worker, std::span<const PlannedKernel> kernels, std::vector<Schedule> anchors)
    : worker_(worker), kernels_(kernels), anchors_(std::move(anchors)) {
  ensure(kernels_.size() == anchors_.size(), "each kernel needs an anchor");
}

Outcome KernelMeasurer::measure(const Candidate& candidate) {
  return attempt(candidate.kernel,
                 {{"op", "measure"},
                  {"schedule", candidate.schedule},
                  {"anchor_ms", orNull(candidate.anchorMs)},
                  {"best_ms", orNull(candidate.bestMs)},
                  {"finalist", candidate.finalist}},
                 candidate.anchorMs && worker_.runsNativeCode() ? *candidate.anchorMs * 1e-3 * kHopelessRatio
                                                                : slowestSecondsOf(kernels_[candidate.kernel].kernel));
}

void KernelMeasurer::expect(const Candidate& candidate) {
  try {
    worker_.call({{{"op", "expect"}, {"kernel", kernels_[candidate.kernel].kernel}, {"schedule", candidate.schedule}}});
  } catch (const Fault&) {
    return;  // The next worker compiles it when its turn comes.
  }
}

void KernelMeasurer::warmUp(int kernel, const Schedule& schedule) {
  if (worker_.runsNativeCode()) check(kernel, schedule);
}

std::optional<Failed> KernelMeasurer::check(int kernel, const Schedule& schedule) {
  const Outcome outcome =
      attempt(kernel, {{"op", "check"}, {"schedule", schedule}}, slowestSecondsOf(kernels_[kernel].kernel));
  const auto* failed = std::get_if<Failed>(&outcome);
  return failed ? std::optional(*failed) : std::nullopt;
}

Estimate KernelMeasurer::libraryTime(int kernel, std::optional<double> anchorMs) {
  prepare(kernel);
  try {
    const Message reply =
        worker_.call({{{"op", "library"}, {"anchor_ms", orNull(anchorMs)}}}, slowestSecondsOf(kernels_[kernel].kernel));
    const std::optional<Outcome> outcome = maybeIn<Outcome>(reply.fields, "outcome");
    const auto* timed = outcome ? std::get_if<Timed>(&*outcome) : nullptr;
    return timed ? Estimate{timed->ms, intervalOf(*timed)} : Estimate();
  } catch (const RunError&) {
    return {};
  }
}

void KernelMeasurer::prepare(int kernel) {
  const PlannedKernel& planned = kernels_[kernel];
  const Message request{
      {{"op", "prepare"}, {"kernel", planned.kernel}, {"anchor", anchors_[kernel]}, {"in_turn", inTurn_}}};
  const double seconds = kReferenceSeconds + kReferenceSlowdown * slowestSecondsOf(planned.kernel);
  // No candidate has run yet, so none is to blame: the worker may have been killed while it was idle.
  for (bool again = true;; again = false) {
    try {
      worker_.call(request, seconds);
      return;
    } catch (const RunError& error) {
      if (!again) throw RunError("{} cannot be prepared for measuring: {}", planned.name, error.what());
    }
  }
}

Outcome KernelMeasurer::attempt(int kernel, nlohmann::json request, double runSeconds) {
  if (++attempts_ % kAttemptsPerLife == 0) worker_.terminate();
  prepare(kernel);
  // A simulator puts its reference off until it is needed, and is itself no quicker.
  if (!worker_.runsNativeCode()) runSeconds += kReferenceSeconds + kReferenceSlowdown * runSeconds;
  try {
    auto outcome = worker_.call({std::move(request)}, runSeconds).fields.at("outcome").get<Outcome>();
    const auto* failed = std::get_if<Failed>(&outcome);
    if (failed && failed->kind != Failed::Kind::CompileFailed) worker_.terminate();
    return outcome;
  } catch (const Fault& fault) {
    return fault.failure();
  }
}

}  // namespace temper::worker
