#pragma once

#include "backends/worker/worker.h"
#include "core/import/workload.h"

namespace temper::jobs {

/// Such as "needs 32.1 GB of memory, and 15.0 GB is free". Nothing if the worker's machine has room for this many
/// copies of the plan's weights and activations.
std::optional<std::string> memoryShortage(worker::Worker& worker, const Plan& plan, int copies);

/// Throws RunError if the model has such a shortage, since the system would otherwise end some process to make room.
void refuseShortage(const Model& model, const std::optional<std::string>& shortage);

}  // namespace temper::jobs
