#include "backends/worker/crew.h"

#include <algorithm>
#include <utility>

namespace temper::worker {
namespace {

/// Of guesses that were measured and never asked for.
constexpr size_t kMostKept = 256;

bool isFault(const Outcome& outcome) {
  const auto* failed = std::get_if<Failed>(&outcome);
  return failed && (failed->kind == Failed::Kind::Crashed || failed->kind == Failed::Kind::TimedOut);
}

}  // namespace

Crew::Crew(std::span<Worker* const> workers, std::span<const PlannedKernel> kernels,
           const std::vector<Schedule>& anchors, Note note)
    : note_(std::move(note)),
      compilesAhead_(workers.front()->lookahead() > 0 && !workers.front()->device().simulated()) {
  for (Worker* worker : workers) {
    members_.push_back({*worker, KernelMeasurer(*worker, kernels, anchors)});
    members_.back().measurer.takeTurnsBetween(1 + kMostAhead);
  }
  for (Member& member : members_) {
    threads_.emplace_back([this, &member](const std::stop_token& stop) { serve(member, stop); });
  }
}

Outcome Crew::measure(const Candidate& candidate) {
  std::unique_lock lock(mutex_);
  Errand& errand = errandFor(candidate);
  errand.awaited = true;
  changed_.notify_all();
  changed_.wait(lock, [&] { return errand.outcome || failure_; });
  if (failure_) std::rethrow_exception(failure_);
  Outcome outcome = std::move(*errand.outcome);
  errands_.remove_if([](const Errand& each) { return each.awaited; });
  const std::vector<std::string> losses = std::exchange(losses_, {});
  lock.unlock();
  std::ranges::for_each(losses, note_);
  return outcome;
}

void Crew::expect(const Candidate& candidate) {
  const std::scoped_lock lock(mutex_);
  errandFor(candidate);
  changed_.notify_all();
}

Crew::Errand& Crew::errandFor(const Candidate& candidate) {
  // A guess is made before the best time is known, which decides only how many samples it gets.
  const auto isSame = [&](const Errand& errand) {
    const Candidate& other = errand.candidate;
    return other.kernel == candidate.kernel && other.schedule == candidate.schedule &&
           other.anchorMs == candidate.anchorMs && other.finalist == candidate.finalist;
  };
  auto errand = std::ranges::find_if(errands_, isSame);
  const bool isNews = !candidate.guess && (errand == errands_.end() || errand->candidate.guess);
  if (errand == errands_.end()) errand = errands_.insert(errands_.end(), {candidate});
  if (!isNews) return *errand;

  errand->candidate.guess = false;
  size_t kept = errands_.size();
  errands_.remove_if([&](const Errand& other) {
    if (!other.candidate.guess || other.running) return false;
    return other.outcome ? kept-- > kMostKept : other.candidate.kernel == candidate.kernel;
  });
  return *errand;
}

Crew::Errand* Crew::nextFor(const Member& member) {
  // Turning to another kernel may cost a worker a reference and an anchor. A simulator has neither.
  const auto urgency = [&](const Errand& errand) {
    return std::tuple(errand.awaited, !errand.candidate.guess,
                      errand.candidate.kernel == member.lastKernel && !member.worker.device().simulated());
  };
  Errand* chosen = nullptr;
  for (Errand& errand : errands_) {
    if (!errand.waits() || (errand.faultedOn == &member && living() > 1)) continue;
    if (!chosen || urgency(errand) > urgency(*chosen)) chosen = &errand;
  }
  return chosen;
}

void Crew::serve(Member& member, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  const auto hasWork = [&] { return !held_ && !failure_ && nextFor(member); };
  while (!member.lost && changed_.wait(lock, stop, hasWork) && !stop.stop_requested()) {
    perform(member, *nextFor(member), lock);
    changed_.notify_all();
  }
}

void Crew::perform(Member& member, Errand& errand, std::unique_lock<std::mutex>& lock) {
  errand.running = true;
  const Candidate candidate = errand.candidate;
  member.lastKernel = candidate.kernel;
  const std::vector<Candidate> next = likelyNext();
  lock.unlock();
  std::optional<Outcome> outcome;
  std::string loss;
  std::exception_ptr failure;
  try {
    for (const Candidate& each : next) member.measurer.expect(each);
    outcome = member.measurer.measure(candidate);
  } catch (const RunError& error) {
    loss = error.what();
    member.worker.retire();
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  errand.running = false;
  member.memory = member.worker.memory();
  member.deviceBytes = member.worker.deviceBytes();
  if (failure) {
    failure_ = failure;
  } else if (!outcome) {
    member.lost = true;
    losses_.push_back(
        fmt::format("the worker \"{}\" is lost, and the others take its trials: {}", member.worker.command(), loss));
    if (living() == 0) failure_ = std::make_exception_ptr(RunError("every worker is lost. The last one: {}", loss));
  } else if (isFault(*outcome) && !errand.faultedOn) {
    errand.faultedOn = &member;
  } else {
    errand.outcome = std::move(outcome);
  }
}

/// Any worker may get any of them, so each compiles them all.
std::vector<Candidate> Crew::likelyNext() const {
  std::vector<Candidate> next;
  for (const Errand& errand : errands_) {
    if (errand.waits() && std::ssize(next) < lookahead()) next.push_back(errand.candidate);
  }
  return next;
}

int64_t Crew::living() const { return std::ranges::count(members_, false, &Member::lost); }

void Crew::forgetExpected() {
  const std::scoped_lock lock(mutex_);
  errands_.remove_if([](const Errand& errand) { return !errand.running; });
}

void Crew::whileIdle(const std::function<void()>& work) {
  std::unique_lock lock(mutex_);
  held_ = true;
  changed_.wait(lock, [this] { return std::ranges::none_of(errands_, &Errand::running); });
  held_ = false;
  work();
  changed_.notify_all();
}

ResidentMemory Crew::memory() const {
  const std::scoped_lock lock(mutex_);
  ResidentMemory total;
  for (const Member& member : members_) {
    total.bytes += member.memory.bytes;
    total.peakBytes += member.memory.peakBytes;
  }
  return total;
}

int64_t Crew::deviceBytes() const {
  const std::scoped_lock lock(mutex_);
  int64_t total = 0;
  for (const Member& member : members_) total += member.deviceBytes;
  return total;
}

}  // namespace temper::worker
