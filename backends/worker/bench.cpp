#include "backends/worker/bench.h"

#include <utility>

#include "backends/worker/sampling.h"
#include "core/kernel/text.h"
#include "core/support/error.h"
#include "core/tuning/functional_time.h"

namespace temper::worker {
namespace {

constexpr int64_t kKeptReferenceBytes = int64_t{512} << 20;
constexpr uint64_t kInputSeed = 1;

}  // namespace

void Bench::prepare(const Kernel& kernel, const Schedule& anchor, int inTurn) {
  const std::string text = canonicalText(kernel);
  const auto known = std::ranges::find(prepared_, text, &Prepared::text);
  if (known == prepared_.end()) {
    prepared_.push_front({.text = text,
                          .kernel = kernel,
                          .check = simulator_
                                       ? std::nullopt
                                       : std::make_optional<KernelCheck>(target_.checkedForm(kernel), kInputSeed)});
  } else {
    prepared_.splice(prepared_.begin(), prepared_, known);
  }
  if (std::exchange(prepared_.front().anchorSchedule, anchor) != anchor) prepared_.front().anchor.reset();
  // A search that looks ahead for the compilers' sake takes turns too.
  const auto* background = capabilityOf<BackgroundCompiler>(target_);
  forgetOldest(std::max(inTurn, 1 + std::min(background ? background->lookahead() : 0, kMostAhead)));
}

void Bench::forgetOldest(int64_t inTurn) {
  int64_t bytes = 0;
  int64_t place = 0;
  for (Prepared& each : prepared_) {
    bytes += each.check ? each.check->bytes() : 0;
    if (++place > inTurn) each.anchor.reset();
  }
  for (; bytes > kKeptReferenceBytes && std::ssize(prepared_) > inTurn; prepared_.pop_back()) {
    bytes -= prepared_.back().check ? prepared_.back().check->bytes() : 0;
  }
}

Outcome Bench::simulate(const Schedule& schedule) const {
  try {
    requireLegal(schedule);
    const double ms = simulator_->simulatedMs(current().kernel, schedule, device_);
    return Timed{.ms = ms, .samplesMs = {ms}};
  } catch (const RunError& error) {
    return Failed{.kind = Failed::Kind::CompileFailed, .reason = error.what()};
  }
}

Outcome Bench::check(const Schedule& schedule) {
  if (!current().check) {
    if (!canSimulateFunctionally(current().kernel)) return simulate(schedule);
    prepared_.front().check.emplace(target_.checkedForm(current().kernel), kInputSeed);
  }
  std::unique_ptr<KernelRunner> runner;
  return compileAndCheck(schedule, runner);
}

Outcome Bench::measure(const Candidate& candidate) {
  if (simulator_) return candidate.finalist ? check(candidate.schedule) : simulate(candidate.schedule);
  KernelRunner* anchor = anchorFor(candidate);
  std::unique_ptr<KernelRunner> runner;
  Outcome first = compileAndCheck(candidate.schedule, runner);
  const std::optional<double> firstMs = msOf(first);
  if (!firstMs) return first;
  Timed timed = sample(*runner, anchor, candidate, *firstMs);
  if (candidate.finalist) {
    // A kernel that leaves something behind in its workspace is right only the first time.
    if (Outcome last = runChecked(*runner); !msOf(last)) return last;
  }
  return timed;
}

std::optional<Timed> Bench::measureLibrary(std::optional<double> anchorMs) {
  const Kernel& kernel = current().kernel;
  const auto* library = capabilityOf<VendorLibrary>(target_);
  const std::unique_ptr<KernelRunner> runner = library ? library->libraryKernel(kernel, device_) : nullptr;
  if (!runner) return std::nullopt;
  const Candidate candidate{.anchorMs = anchorMs, .finalist = true};  // It is never measured again.
  KernelRunner* anchor = anchorFor(candidate);
  return sample(*runner, anchor, candidate, runner->run());
}

KernelRunner* Bench::anchorFor(const Candidate& candidate) {
  if (!candidate.anchorMs) return nullptr;
  const Schedule& schedule = current().anchorSchedule;
  std::unique_ptr<KernelRunner>& anchor = prepared_.front().anchor;
  if (!anchor) {
    anchor = compile(schedule);
    anchor->time();
  }
  return anchor.get();
}

const Bench::Prepared& Bench::current() const {
  if (prepared_.empty()) throw InputError("no kernel has been prepared");
  return prepared_.front();
}

void Bench::requireLegal(const Schedule& schedule) const {
  if (const auto why = target_.space(current().kernel, device_).whyIllegal(schedule)) {
    throw RunError("the schedule is illegal: {}", *why);
  }
}

std::unique_ptr<KernelRunner> Bench::compile(const Schedule& schedule) const {
  requireLegal(schedule);
  return target_.compile(current().kernel, schedule, device_, current().check.value().arguments());
}

Outcome Bench::compileAndCheck(const Schedule& schedule, std::unique_ptr<KernelRunner>& runner) const {
  try {
    runner = compile(schedule);
  } catch (const InputError&) {
    throw;
  } catch (const DeviceFault&) {
    throw;
  } catch (const std::exception& error) {
    return Failed{.kind = Failed::Kind::CompileFailed, .reason = error.what()};
  }
  return runChecked(*runner);
}

Outcome Bench::runChecked(KernelRunner& runner) const {
  double ms = 0;
  if (const auto fault = current().check.value().faultOf([&] { ms = runner.run(); }))
    return Failed{.kind = Failed::Kind::WrongResult, .reason = *fault};
  return Timed{.ms = ms, .samplesMs = {ms}};
}

}  // namespace temper::worker
