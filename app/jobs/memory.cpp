#include "app/jobs/memory.h"

namespace temper::jobs {

std::optional<std::string> memoryShortage(worker::Worker& worker, const Plan& plan, int copies) {
  constexpr double kGigabyte = 1e9;
  const auto free = worker.call({{{"op", "memory"}}}).fields.at("available_bytes").get<double>();
  const double needed = copies * static_cast<double>(weightBytesOf(plan) + plan.arenaBytes);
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
