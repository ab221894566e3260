#pragma once

#include <nlohmann/json.hpp>

#include "core/project/records.h"

namespace temper::cli {

/// A result, for scripts and for people.
struct Report {
  nlohmann::json json;
  std::string text;
  std::vector<std::string> notes;  ///< For standard error.
  bool failed = false;
};

/// Adds the model's name, dimensions and kind of weights to the JSON, and a note on the dimensions that were assumed.
void describeModel(Report& report, const std::string& name, std::span<const Dimension> dimensions, bool seeded);
/// Adds the latency at each size, or a generator's prefill and decode side by side, if the profile has them.
void addSizeTimings(Report& report, const ModelRecord& model, std::span<const SizeTiming> timings);
/// The model's name for the first line of a report, which says if its weights are seeded.
std::string modelText(const std::string& name, bool seeded);
/// Adds how many nodes fall back to the JSON, and a note if any do.
void noteFallbacks(Report& report, int nodes, Timing timing);
/// Adds how many kernels have a tuned schedule and how many a pinned one to the JSON, and gives that as text.
std::string describeSchedules(Report& report, int tuned, int pinned, int64_t kernels);
/// Whether times are simulated, as the field `simulated` has it.
inline bool isSimulated(const Device& device) { return device.timing == Timing::Simulated; }
/// Null for 0, where threads are not a choice.
nlohmann::json threadsJson(int threads);
std::string threadsText(int threads);
/// Adds the target and the device to the JSON, and gives them as text.
std::string describeMachine(Report& report, const Machine& machine);

}  // namespace temper::cli
