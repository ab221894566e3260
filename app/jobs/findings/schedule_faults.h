#pragma once

#include "app/jobs/findings/sentence.h"
#include "core/tuning/loop_nest.h"

/// What a schedule's loop nest shows to be wrong with it, without running it.
namespace temper::jobs {

/// Of a working set that does not fit the outermost of its caches. Streaming through an inner one often costs nothing.
/// `allBytes` are the kernel's, which no schedule changes.
std::optional<Sentence> overflowOf(const LoopNest& loopNest, int64_t allBytes);

struct Raggedness {
  double emptyShare = 0;
  Sentence sentence;
};

/// Along whichever of a matmul's rows and columns its innermost tiles fit worse.
Raggedness raggednessOf(const LoopNest& loopNest);

/// The faults that the slower of two schedules of a kernel has, and the faster has not. It is never empty.
std::vector<Sentence> whySlower(const LoopNest& slower, const LoopNest& faster, int64_t allBytes);

}  // namespace temper::jobs
