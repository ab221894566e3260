#include "app/gui/models/timeline_tracks.h"

#include <algorithm>
#include <utility>

namespace temper::gui {

LevelSummary summaryOf(const Levels& levels, TimeRange range) {
  auto next = std::ranges::partition_point(levels, [&](const auto& step) { return step.first <= range.startNs; });
  int64_t level = next == levels.begin() ? 0 : std::prev(next)->second;
  LevelSummary summary{.peak = level};
  double fromNs = range.startNs;
  for (; next != levels.end() && next->first < range.endNs; ++next) {
    summary.mean += level * (next->first - fromNs);
    fromNs = next->first;
    level = next->second;
    summary.peak = std::max(summary.peak, level);
  }
  summary.mean = range.lengthNs() > 0 ? (summary.mean + level * (range.endNs - fromNs)) / range.lengthNs() : level;
  return summary;
}

TimelineTracks::TimelineTracks(const Trace& trace) : durationNs_(std::max<int64_t>(trace.durationNs, 1)) {
  if (trace.simulation) tracks_.resize(trace.simulation->tracks.size());
  for (const TraceEvent& event : trace.events) {
    if (event.track >= count()) tracks_.resize(event.track + 1);
    tracks_[event.track].push_back(event);
    durationNs_ = std::max(durationNs_, event.endNs);
  }
  for (std::vector<TraceEvent>& track : tracks_) {
    if (!std::ranges::is_sorted(track, {}, &TraceEvent::startNs))
      std::ranges::stable_sort(track, {}, &TraceEvent::startNs);
  }
}

std::span<const TraceEvent> TimelineTracks::within(int track, TimeRange range) const {
  // A thread does one thing at a time, so its events are in order of their ends too.
  const std::vector<TraceEvent>& events = tracks_[track];
  const auto first = std::ranges::partition_point(events, [&](const TraceEvent& e) { return e.endNs < range.startNs; });
  const auto last =
      std::partition_point(first, events.end(), [&](const TraceEvent& e) { return e.startNs <= range.endNs; });
  return {first, last};
}

}  // namespace temper::gui
