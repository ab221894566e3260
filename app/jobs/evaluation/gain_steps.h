#pragma once

#include "app/jobs/target_connection.h"
#include "backends/worker/weight_cache.h"

namespace temper::jobs {

/// A model after one more kind of change.
struct Stage {
  GainStep::Kind kind = GainStep::Kind::Given;
  std::shared_ptr<const Model> model;
  std::vector<Schedule> schedules;
};

/// With the default schedules.
Stage stageOf(GainStep::Kind kind, Model model, const TargetConnection& connection);

struct TimedStages {
  std::vector<GainStep> steps;
  std::vector<std::vector<double>> samplesMs;
  bool disturbed = false;
};

/// Times the stages in turns, and calls `tick` after each round. Nothing if they do not fit in memory together. `cache`
/// may be null.
std::optional<TimedStages> timeStages(TargetConnection& connection, std::span<const Stage> stages,
                                      worker::WeightCache* cache, const std::function<void()>& tick);

}  // namespace temper::jobs
