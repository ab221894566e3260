#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

#include "backends/worker/kernel_measurer.h"

namespace temper::worker {

/// Spreads measurements over several workers with one device. Each times its candidates against an anchor of its own.
///
/// A crash or a hang may be the machine's or the network's, so it counts only if it happens again, on another worker
/// where there is one. A worker that no longer starts is lost, and its work goes to the others.
class WorkerPool final : public Measurer {
public:
  using Note = std::function<void(const std::string&)>;

  /// The workers and the kernels must outlive it. Only `measure` calls `note`, when a worker has been lost.
  WorkerPool(std::span<Worker* const> workers, std::span<const PlannedKernel> kernels,
             const std::vector<Schedule>& anchors, Note note);

  /// Throws RunError once every worker is lost.
  Outcome measure(const Candidate& candidate) override;
  void expect(const Candidate& candidate) override;
  int width() const override { return static_cast<int>(members_.size()); }
  int lookahead() const override { return compilesAhead_ ? kMostAhead * width() - 1 : 0; }
  int idleCores() const override { return width(); }

  /// Drops what was expected and has not begun.
  void forgetExpected();
  /// Calls `work` while the workers are idle, so that it may use them.
  void whileIdle(const std::function<void()>& work);

  /// Of all the workers together.
  ResidentMemory memory() const;
  int64_t deviceBytes() const;

private:
  struct Member {
    Worker& worker;
    KernelMeasurer measurer;
    int lastKernel = -1;
    bool lost = false;
    ResidentMemory memory;
    int64_t deviceBytes = 0;
  };

  struct Request {
    Candidate candidate;
    bool awaited = false;
    bool running = false;
    const Member* faultedOn = nullptr;
    std::optional<Outcome> outcome;

    bool waits() const { return !running && !outcome; }
  };

  Request& requestFor(const Candidate& candidate);
  Request* nextFor(const Member& member);
  void serve(Member& member, const std::stop_token& stop);
  void perform(Member& member, Request& request, std::unique_lock<std::mutex>& lock);
  std::vector<Candidate> likelyNext() const;
  int64_t living() const;

  Note note_;
  bool compilesAhead_;  ///< A worker can compile others while it measures one.
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::list<Member> members_;
  std::list<Request> requests_;      ///< The oldest first.
  std::vector<std::string> losses_;  ///< Not yet told.
  std::exception_ptr failure_;       ///< It ends all measuring.
  bool held_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace temper::worker
