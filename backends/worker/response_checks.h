#pragma once

#include "backends/worker/channel.h"
#include "core/kernel/plan.h"
#include "core/tuning/device.h"
#include "core/tuning/trace.h"

/// Any command may stand in for a worker, so nothing that it says is used before it is checked. These throw
/// ProtocolError.
namespace temper::worker {

/// It has each field that docs/worker.md lists for the request `op`, or for a failure, with a value that makes sense.
void checkResponse(std::string_view op, const nlohmann::json& fields);

/// The trace in a checked answer to `run`, which must be of this plan on a device with this timing.
Trace traceIn(const nlohmann::json& fields, const Plan& plan, Timing timing);

void checkOutputs(std::span<const Tensor> outputs, std::span<const Port> ports);
double msIn(const nlohmann::json& fields);
/// From 1 to `most` of them, each below `vocabulary`.
std::vector<int64_t> tokensIn(const nlohmann::json& fields, int64_t most, int64_t vocabulary);

}  // namespace temper::worker
