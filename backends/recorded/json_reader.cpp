#include <nlohmann/json.hpp>

#include "backends/recorded/recording.h"
#include "core/import/json_file.h"
#include "core/import/messages.h"

namespace temper::recorded {
namespace {

using nlohmann::json;

/// Null if it is missing.
const json& fieldOf(const json& object, const std::string& name) {
  static const json kMissing;
  return object.contains(name) ? object[name] : kMissing;
}

Value valueOf(const json& value) {
  const auto isNested = [](const json& element) { return element.is_structured(); };
  if (std::any_of(value.begin(), value.end(), isNested)) throw InputError("a knob's value holds lists within lists");
  if (value.is_number()) return value.get<double>();
  return value.is_string() ? value.get<std::string>() : value.dump();
}

std::vector<Value> valuesOf(const json& configuration, const std::vector<std::string>& knobs) {
  std::vector<Value> values;
  for (const std::string& knob : knobs) {
    if (!configuration.contains(knob)) throw InputError("it has no value for {}", inQuotes(knob));
    values.push_back(valueOf(configuration[knob]));
  }
  return values;
}

Outcome outcomeOf(const json& time, const json& samples, double msPerUnit) {
  if (!time.is_number()) return failureInPlaceOfTime(time.is_string() ? time.get<std::string>() : "");
  std::vector<double> samplesMs;
  for (const json& sample : samples) samplesMs.push_back(sample.get<double>() * msPerUnit);
  return timedOrFailed(time.get<double>() * msPerUnit, std::move(samplesMs));
}

Recording readCache(const json& file) {
  Recording recording{.device = file.value("device_name", ""), .knobs = file.at("tune_params_keys")};
  checkSize(file["cache"].size(), recording.knobs.size());
  for (const auto& item : file["cache"].items()) {
    const json& entry = item.value();
    within([&] { return "the entry " + inQuotes(item.key()); },
           [&] {
             // A failure stands in the place of the objective, which need not be the time.
             const json& time = fieldOf(entry, entry.contains("time") ? "time" : file.value("objective", "time"));
             if (time.is_number() && !entry.contains("time")) throw InputError("it has no \"time\"");
             recording.rows.push_back({valuesOf(entry, recording.knobs), outcomeOf(time, fieldOf(entry, "times"), 1)});
           });
  }
  return recording;
}

double msPerUnitIn(const json& file) {
  const std::string unit = lowerCase(file.value("/metadata/timeunit"_json_pointer, "milliseconds"));
  for (const auto& [start, ms] : {std::pair("mil", 1.0), {"sec", 1e3}, {"mic", 1e-3}, {"nan", 1e-6}}) {
    if (unit.starts_with(start)) return ms;
  }
  throw InputError("{} is not a unit of time", inQuotes(unit));
}

Outcome outcomeOfResult(const json& result, double msPerUnit) {
  const std::string invalidity = result.value("invalidity", "correct");
  if (invalidity != "correct") return failureFrom(invalidity);
  for (const json& measurement : result.at("measurements")) {
    if (measurement.at("name") != "time") continue;
    return outcomeOf(measurement.at("value"), fieldOf(fieldOf(result, "times"), "runtimes"), msPerUnit);
  }
  throw InputError("it has no measurement named \"time\"");
}

Recording readResults(const json& file) {
  Recording recording;
  const double msPerUnit = msPerUnitIn(file);
  for (const json& result : file["results"]) {
    const json& configuration = result.at("configuration");
    if (recording.rows.empty()) {
      for (const auto& item : configuration.items()) recording.knobs.push_back(item.key());
      checkSize(file["results"].size(), recording.knobs.size());
    }
    within([&] { return fmt::format("result {}", recording.rows.size() + 1); },
           [&] {
             recording.rows.push_back({valuesOf(configuration, recording.knobs), outcomeOfResult(result, msPerUnit)});
           });
  }
  return recording;
}

}  // namespace

Recording readJson(std::string text) {
  // Kernel Tuner leaves its cache open, after a comma, until it has finished.
  text.erase(text.find_last_not_of(" \t\r\n") + 1);
  if (text.ends_with("},")) text.replace(text.size() - 1, 1, "}}");
  try {
    const json file = json::parse(text);
    checkDepth(file);
    if (file.contains("cache")) return readCache(file);
    if (file.contains("results")) return readResults(file);
  } catch (const json::exception& error) {
    const std::string_view what = error.what();
    throw InputError("this is not a sound Kernel Tuner cache or T4 file: {}", what.substr(what.find("] ") + 2));
  }
  throw InputError("it has neither the \"cache\" of Kernel Tuner nor the \"results\" of a T4 file");
}

}  // namespace temper::recorded
