#pragma once

#include <span>

#include "core/tuning/trace.h"

namespace temper::gui {

/// A stretch of a trace, in nanoseconds from its start.
struct TimeRange {
  double startNs = 0;
  double endNs = 0;

  double lengthNs() const { return endNs - startNs; }
  bool operator==(const TimeRange&) const = default;
};

/// From each time in nanoseconds until the next, a level.
using Levels = std::vector<std::pair<int64_t, int64_t>>;

struct LevelSummary {
  double mean = 0;
  int64_t peak = 0;
};

/// Before the first, the level is 0.
LevelSummary summaryOf(const Levels& levels, TimeRange range);

/// A trace's events by thread and in order of time, so that a view finds those that it shows without reading the rest.
class TimelineTracks {
public:
  TimelineTracks() = default;
  explicit TimelineTracks(const Trace& trace);

  int count() const { return static_cast<int>(tracks_.size()); }
  TimeRange whole() const { return {0, static_cast<double>(durationNs_)}; }
  /// The events of one track that touch the range.
  std::span<const TraceEvent> within(int track, TimeRange range) const;

private:
  std::vector<std::vector<TraceEvent>> tracks_;
  int64_t durationNs_ = 1;
};

}  // namespace temper::gui
