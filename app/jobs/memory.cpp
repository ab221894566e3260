#include "app/jobs/memory.h"

namespace temper::jobs {

std::optional<std::string> memoryShortage(worker::Worker& worker, const Plan& plan, int copies) {
  constexpr double kGigabyte = 1e9;
  const auto free = worker.call({{{"op", "memory"}}}).fields.at("available_bytes").get<double>();
  // While a weight is being placed, the worker also holds it as it arrived.
  int64_t arriving = 0;
  for (const Buffer& buffer : plan.buffers) arriving = std::max(arriving, buffer.constant ? buffer.type.bytes() : 0);
  const auto needed = static_cast<double>(copies * (weightBytesOf(plan) + plan.arenaBytes) + arriving);
  if (needed <= free) return std::nullopt;
  return fmt::format("needs {:.1f} GB of memory, and {:.1f} GB is free", needed / kGigabyte, free / kGigabyte);
}

void requireMemory(worker::Worker& worker, const Model& model) {
  if (const std::optional<std::string> shortage = memoryShortage(worker, model.plan, 1)) {
    throw RunError("{}: running it in {} {}. It can still be inspected and tuned.", model.name, model.precision,
                   *shortage);
  }
}

}  // namespace temper::jobs
