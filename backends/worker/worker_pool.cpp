#include "backends/worker/worker_pool.h"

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

WorkerPool::WorkerPool(std::span<Worker* const> workers, std::span<const PlannedKernel> kernels,
                       const std::vector<Schedule>& anchors, Note note)
    : note_(std::move(note)), compilesAhead_(workers.front()->lookahead() > 0 && workers.front()->runsNativeCode()) {
  for (Worker* worker : workers) {
    members_.push_back({*worker, KernelMeasurer(*worker, kernels, anchors)});
    members_.back().measurer.takeTurnsBetween(1 + kMostAhead);
  }
  for (Member& member : members_) {
    threads_.emplace_back([this, &member](const std::stop_token& stop) { serve(member, stop); });
  }
}

Outcome WorkerPool::measure(const Candidate& candidate) {
  std::unique_lock lock(mutex_);
  Request& request = requestFor(candidate);
  request.awaited = true;
  changed_.notify_all();
  changed_.wait(lock, [&] { return request.outcome || failure_; });
  if (failure_) std::rethrow_exception(failure_);
  Outcome outcome = std::move(*request.outcome);
  requests_.remove_if([](const Request& each) { return each.awaited; });
  const std::vector<std::string> losses = std::exchange(losses_, {});
  lock.unlock();
  std::ranges::for_each(losses, note_);
  return outcome;
}

void WorkerPool::expect(const Candidate& candidate) {
  const std::scoped_lock lock(mutex_);
  requestFor(candidate);
  changed_.notify_all();
}

WorkerPool::Request& WorkerPool::requestFor(const Candidate& candidate) {
  // A guess is made before the best time is known, which decides only how many samples it gets.
  const auto isSame = [&](const Request& request) {
    const Candidate& other = request.candidate;
    return other.kernel == candidate.kernel && other.schedule == candidate.schedule &&
           other.anchorMs == candidate.anchorMs && other.finalist == candidate.finalist;
  };
  auto request = std::ranges::find_if(requests_, isSame);
  const bool isNews = !candidate.guess && (request == requests_.end() || request->candidate.guess);
  if (request == requests_.end()) request = requests_.insert(requests_.end(), {candidate});
  if (!isNews) return *request;

  request->candidate.guess = false;
  size_t kept = requests_.size();
  requests_.remove_if([&](const Request& other) {
    if (!other.candidate.guess || other.running) return false;
    return other.outcome ? kept-- > kMostKept : other.candidate.kernel == candidate.kernel;
  });
  return *request;
}

WorkerPool::Request* WorkerPool::nextFor(const Member& member) {
  // Turning to another kernel may cost a worker a reference and an anchor. A simulator has neither.
  const auto urgency = [&](const Request& request) {
    return std::tuple(request.awaited, !request.candidate.guess,
                      request.candidate.kernel == member.lastKernel && member.worker.runsNativeCode());
  };
  Request* chosen = nullptr;
  for (Request& request : requests_) {
    if (!request.waits() || (request.faultedOn == &member && living() > 1)) continue;
    if (!chosen || urgency(request) > urgency(*chosen)) chosen = &request;
  }
  return chosen;
}

void WorkerPool::serve(Member& member, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  const auto hasWork = [&] { return !held_ && !failure_ && nextFor(member); };
  while (!member.lost && changed_.wait(lock, stop, hasWork) && !stop.stop_requested()) {
    perform(member, *nextFor(member), lock);
    changed_.notify_all();
  }
}

void WorkerPool::perform(Member& member, Request& request, std::unique_lock<std::mutex>& lock) {
  request.running = true;
  const Candidate candidate = request.candidate;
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
    member.worker.terminate();
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  request.running = false;
  member.memory = member.worker.memory();
  member.deviceBytes = member.worker.deviceBytes();
  if (failure) {
    failure_ = failure;
  } else if (!outcome) {
    member.lost = true;
    losses_.push_back(
        fmt::format("the worker \"{}\" is lost, and the others take its trials: {}", member.worker.command(), loss));
    if (living() == 0) failure_ = std::make_exception_ptr(RunError("every worker is lost. The last one: {}", loss));
  } else if (isFault(*outcome) && !request.faultedOn) {
    request.faultedOn = &member;
  } else {
    request.outcome = std::move(outcome);
  }
}

/// Any worker may get any of them, so each compiles them all.
std::vector<Candidate> WorkerPool::likelyNext() const {
  std::vector<Candidate> next;
  for (const Request& request : requests_) {
    if (request.waits() && std::ssize(next) < lookahead()) next.push_back(request.candidate);
  }
  return next;
}

int64_t WorkerPool::living() const { return std::ranges::count(members_, false, &Member::lost); }

void WorkerPool::forgetExpected() {
  const std::scoped_lock lock(mutex_);
  requests_.remove_if([](const Request& request) { return !request.running; });
}

void WorkerPool::whileIdle(const std::function<void()>& work) {
  std::unique_lock lock(mutex_);
  held_ = true;
  changed_.wait(lock, [this] { return std::ranges::none_of(requests_, &Request::running); });
  held_ = false;
  work();
  changed_.notify_all();
}

ResidentMemory WorkerPool::memory() const {
  const std::scoped_lock lock(mutex_);
  ResidentMemory total;
  for (const Member& member : members_) {
    total.bytes += member.memory.bytes;
    total.peakBytes += member.memory.peakBytes;
  }
  return total;
}

int64_t WorkerPool::deviceBytes() const {
  const std::scoped_lock lock(mutex_);
  int64_t total = 0;
  for (const Member& member : members_) total += member.deviceBytes;
  return total;
}

}  // namespace temper::worker
