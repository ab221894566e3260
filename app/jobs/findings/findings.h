#pragma once

#include "app/jobs/findings/sentence.h"
#include "core/project/project.h"
#include "core/tuning/loop_nest.h"

/// Why a profile's kernels take their time, and what to do next. A rule that cannot tell says nothing.
namespace temper::jobs {

enum class Cause : uint8_t { Memory, Compute, Launches, Cache, IdleThreads, RaggedTile, Unfused, SlowPin, Stall };
constexpr std::array<std::string_view, 9> kCauseNames{"memory",      "compute", "launches", "cache", "idle_threads",
                                                      "ragged_tile", "unfused", "slow_pin", "stall"};

enum class NextStep : uint8_t { TuneKernel, EditSchedule, LowerPrecision, SearchFusion, ShowGraph, EditNpu, Unpin };
constexpr std::array<std::string_view, 7> kNextStepNames{
    "tune_kernel", "edit_schedule", "lower_precision", "search_fusion", "show_graph", "edit_npu", "unpin"};

struct Finding {
  Cause cause = Cause::Memory;
  int kernel = 0;
  std::string layers;  ///< That call it, with a * for their numbers. A user's text.
  double stakeMs = 0;  ///< The most that a pass could gain if the cause were gone. Those of one kernel overlap.
  Sentence evidence;
  NextStep next = NextStep::TuneKernel;
};

/// All that the rules know of one kernel. Its times are of all its calls in a pass, unless they say otherwise.
struct KernelEvidence {
  KernelRecord kernel;
  std::string layers;
  double ms = 0;
  /// The two sides of the roofline.
  std::optional<double> arithmeticMs;
  std::optional<double> memoryMs;
  bool canLowerPrecision = false;
  std::optional<LoopNest> loopNest;
  int threads = 0;
  double idleShare = 0;                            ///< Of those threads' time.
  std::map<std::string, double> stallShares;       ///< On a simulator, by cause,
  std::map<std::string, double> busyShares;        ///< and by unit.
  bool disturbed = false;                          ///< Other programs have lengthened its time.
  bool searched = false;                           ///< Its schedule is the choice of a search with many trials.
  std::vector<std::pair<Remark, double>> unfused;  ///< Each with the time of its steps.
  std::optional<double> pinnedCallMs;              ///< If it ran with a pin,
  std::optional<double> otherCallMs;               ///< and the best that is known of another schedule.
};

/// The most at stake first. What is under 1% of the pass is left out.
std::vector<Finding> findingsOf(std::span<const KernelEvidence> kernels, double passMs);

/// The profile needs its trace.
std::vector<KernelEvidence> evidenceOf(const Project& project, const ProfileRecord& profile);

}  // namespace temper::jobs
