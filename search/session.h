#pragma once

#include <deque>
#include <functional>

#include "core/tuning/measurer.h"
#include "search/strategy.h"

namespace temper {

/// One kernel to tune.
struct Task {
  int kernel = 0;  ///< What Trials and Candidates call it.
  Space space;
  double weight = 1;        ///< How often the model calls it.
  std::vector<Hint> hints;  ///< Tried right after the default, where they are legal.
  bool hintsOnly = false;   ///< Nothing is tried after those.
};

/// A search over several kernels under one budget. Its trials, in order, are the log of every ask and tell: replaying
/// them into a new Session brings it to the same state.
class Session {
public:
  /// Throws InputError for a bad strategy or option.
  Session(std::vector<Task> tasks, const SearchSettings& settings);

  void replay(const Trial& trial);
  /// Replays a whole log that was made with this Measurer. If that looks ahead, the proposals that were waiting at the
  /// end are made again, so that the search goes on as if it had never stopped.
  void replay(std::span<const Trial> trials, Measurer& measurer);

  /// Makes the next trial, unless the search has ended. `seconds` is the run's clock.
  /// For a Measurer that looks ahead, it first asks other kernels' strategies, each for one trial at a time. Cores that
  /// are still idle get guesses at this kernel's next trials, which change nothing in the search.
  std::optional<Trial> step(Measurer& measurer, const std::function<double()>& seconds);

  /// While a Measurer that does not look ahead measures this kernel's trial.
  Insight insight(int kernel, std::span<const Point> points);

  /// Why `step` gave nothing.
  StopReason stopReason() const { return stopReason_; }

  /// Gives a kernel's time on the roofline, so that one that is near it gets less of the budget.
  void setFloor(int kernel, double ms) { searchOf(kernel).floorMs = ms; }

  /// Ends a search with a time limit this much sooner, but leaves it at least half. Replay does not depend on this.
  void reserve(double seconds) { reservedSeconds_ = seconds; }

  /// The share of the budget that is spent, from 0 to 1.
  double progress(double seconds) const;

private:
  struct Search {
    Task task;
    History history;
    std::unique_ptr<Strategy> strategy;
    std::optional<double> anchorMs;
    std::vector<double> anchorSamplesMs;  ///< Its time in each trial since.
    /// The anchor's usual time, over its stored time. A slow spell during the first trial inflates every cost alike.
    double pace = 1;
    double floorMs = 0;
    std::optional<StopReason> stopReason;  ///< Once its strategy has nothing more to propose.
    bool waiting = false;                  ///< It has a trial in the queue.
    std::vector<Trial> trials;             ///< Kept only in a search for a front,
    int aims = 0;                          ///< which has been turned towards so many parts of it.
  };

  Search& searchOf(int kernel);
  std::optional<StopReason> stopReasonOf(const Search& search) const;
  static Candidate candidateOf(const Search& search, Schedule schedule);
  static std::optional<Proposal> opening(const Search& search);
  std::optional<Proposal> ask(Search& search, double progress);
  void aim(Search& search);
  void propose(Measurer& measurer, double progress);
  void tell(Search& search, const Trial& trial);
  Search* next();
  std::optional<double> modelMs() const;

  std::vector<Search> searches_;
  std::deque<std::pair<Search*, Trial>> queue_;  ///< Asked for, and not yet measured.
  Budget budget_;
  Goal goal_;
  StrategyMaker (*prepare_)(const Options&);
  Options options_;
  std::mt19937_64 seeds_;
  double reservedSeconds_ = 0;
  int64_t trials_ = 0;
  StopReason stopReason_ = StopReason::Trials;
  size_t last_ = 0;  ///< The search that made the latest trial.
};

}  // namespace temper
