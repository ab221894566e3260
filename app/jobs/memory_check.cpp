#include "app/jobs/memory_check.h"

#include "core/support/free_memory.h"

namespace temper::jobs {

std::optional<std::string> memoryShortage(worker::Worker& worker, const Plan& plan, int copies) {
  const auto free = worker.call({{{"op", "memory"}}}).fields.at("available_bytes").get<int64_t>();
  // While a weight is being placed, the worker also holds it as it arrived.
  int64_t arriving = 0;
  for (const Buffer& buffer : plan.buffers) arriving = std::max(arriving, buffer.constant ? buffer.type.bytes() : 0);
  return shortageOf(static_cast<double>(copies * (weightBytesOf(plan) + plan.arenaBytes) + arriving), free);
}

void refuseShortage(const Model& model, const std::optional<std::string>& shortage) {
  if (shortage) {
    throw RunError("{}: running it in {} {}. It can still be inspected and tuned.", model.name, model.precision,
                   *shortage);
  }
}

}  // namespace temper::jobs
