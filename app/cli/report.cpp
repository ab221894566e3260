#include "app/cli/report.h"

#include "app/cli/terminal_text.h"
#include "core/tuning/json.h"

namespace temper::cli {

void describeModel(Report& report, const std::string& name, std::span<const Dimension> dimensions, bool seeded) {
  report.json["model"] = name;
  report.json["weights"] = weightsName(seeded);
  report.json["dims"] = nlohmann::json::object();
  std::vector<std::string> assumed;
  for (const Dimension& dimension : dimensions) {
    report.json["dims"][dimension.name] = dimension.value;
    if (dimension.assumed) assumed.push_back(fmt::format("{}={}", dimension.name, dimension.value));
  }
  if (!assumed.empty()) {
    report.notes.push_back(fmt::format("assumed {}. --dim NAME=N chooses another value.", fmt::join(assumed, ", ")));
  }
}

std::string modelText(const std::string& name, bool seeded) {
  return printable(name) + (seeded ? " (seeded weights)" : "");
}

std::string describeSchedules(Report& report, int tuned, int pinned, int64_t kernels) {
  report.json["tuned_kernels"] = tuned;
  report.json["pinned_kernels"] = pinned;
  return fmt::format("{} of {} with tuned schedules{}", tuned, counted(kernels, "kernel"),
                     pinned > 0 ? fmt::format(", and {} with pinned ones", pinned) : "");
}

void noteFallbacks(Report& report, int nodes, Timing timing) {
  report.json["fallback_nodes"] = nodes;
  if (nodes == 0) return;
  report.notes.push_back(fmt::format("the slow reference interpreter runs {}{}. `temper inspect` says why.",
                                     counted(nodes, "node"),
                                     timing == Timing::Simulated ? ", timed as vector work on the NPU" : ""));
}

nlohmann::json threadsJson(int threads) { return threads > 0 ? nlohmann::json(threads) : nullptr; }

std::string threadsText(int threads) { return threads > 0 ? fmt::to_string(threads) : "-"; }

std::string describeMachine(Report& report, const Machine& machine) {
  const Device& device = machine.device;
  report.json["target"] = machine.target.text();
  report.json["threads"] = threadsJson(device.threads);
  report.json["device"] = device;
  report.json["simulated"] = isSimulated(device);
  if (isSimulated(device))
    return printable(fmt::format("{} ({}, {})", machine.target, device.name, counted(device.threads, "core")));
  return printable(fmt::format("{} ({}, {}{})", machine.target, device.name, device.isa,
                               device.threads > 0 ? ", " + counted(device.threads, "thread") : ""));
}

}  // namespace temper::cli
