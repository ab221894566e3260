#pragma once

#include <cstdint>
#include <vector>

namespace temper {

/// The time that one thread spent in one step of a Plan.
struct TraceEvent {
  int step = 0;
  int track = 0;  ///< The thread.
  int64_t startNs = 0;
  int64_t endNs = 0;
};

/// One measured forward pass. Times count from its start.
struct Trace {
  int64_t durationNs = 0;
  std::vector<TraceEvent> events;
};

}  // namespace temper
