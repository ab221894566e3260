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

Outcome outcomeOf(const json& time, const json& samples, double msPerUnit = 1, double msPerSampleUnit = 1) {
  if (!time.is_number()) return failureInPlaceOfTime(time.is_string() ? time.get<std::string>() : "");
  std::vector<double> samplesMs;
  for (const json& sample : samples) {
    if (!sample.is_null()) samplesMs.push_back(sample.get<double>() * msPerSampleUnit);
  }
  return timedOrFailed(time.get<double>() * msPerUnit, std::move(samplesMs));
}

/// Python writes these for numbers that JSON lacks. Each becomes null, which no time or metric can be.
std::string withoutNonFinite(std::string_view text) {
  constexpr std::array<std::string_view, 3> kWords{"NaN", "Infinity", "-Infinity"};
  std::string clean;
  clean.reserve(text.size());
  bool quoted = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const auto isHere = [&](std::string_view word) { return text[at] == word[0] && text.substr(at).starts_with(word); };
    if (const auto* word = quoted ? kWords.end() : std::ranges::find_if(kWords, isHere); word != kWords.end()) {
      clean += "null";
      at += word->size() - 1;
      continue;
    }
    clean += text[at];
    if (text[at] == '"') quoted = !quoted;
    if (quoted && text[at] == '\\' && at + 1 < text.size()) clean += text[++at];
  }
  return clean;
}

/// Kernel Tuner 1.5 gives a failure a field of its own. Earlier ones put it in the place of the objective, which need
/// not be the time.
Outcome outcomeOfEntry(const json& entry, const json& objectives) {
  if (const json& error = fieldOf(entry, "__error__"); !error.is_null())
    return failureFrom(error.is_string() ? error.get<std::string>() : error.dump());
  for (const json& objective : objectives) {
    const json& value = fieldOf(entry, objective);
    if (value.is_string()) return failureInPlaceOfTime(value);
    if (value.is_number() && !entry.contains("time")) throw InputError("it has no \"time\"");
  }
  return outcomeOf(fieldOf(entry, "time"), fieldOf(entry, "times"));
}

Recording readCache(const json& file) {
  Recording recording{.device = file.value("device_name", ""), .knobs = file.at("tune_params_keys")};
  checkSize(file["cache"].size(), recording.knobs.size());
  for (const auto& item : file["cache"].items()) {
    const json& entry = item.value();
    within([&] { return "the entry " + inQuotes(item.key()); },
           [&] {
             recording.rows.push_back(
                 {valuesOf(entry, recording.knobs), outcomeOfEntry(entry, fieldOf(file, "objective"))});
           });
  }
  return recording;
}

double msPerUnitNamed(const std::string& name) {
  if (const std::optional<double> ms = msPerUnitOf(name)) return *ms;
  throw InputError("{} is not a unit of time", inQuotes(name));
}

Outcome outcomeOfResult(const json& result, double msPerUnit) {
  const std::string invalidity = result.value("invalidity", "correct");
  if (invalidity != "correct") return failureFrom(invalidity);
  if (const json& correctness = fieldOf(result, "correctness"); correctness == 0 || correctness == false)
    return failureFrom("correctness");
  for (const json& measurement : result.at("measurements")) {
    if (measurement.at("name") != "time") continue;
    // The file's own unit is that of the repeats, and of a measurement that names none.
    const json& unit = fieldOf(measurement, "unit");
    return outcomeOf(measurement.at("value"), fieldOf(fieldOf(result, "times"), "runtimes"),
                     unit.is_null() || unit == "" ? msPerUnit : msPerUnitNamed(unit), msPerUnit);
  }
  throw InputError("it has no measurement named \"time\"");
}

Recording readResults(const json& file) {
  Recording recording;
  const double msPerUnit = msPerUnitNamed(file.value("/metadata/timeunit"_json_pointer, "ms"));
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
    const json file = json::parse(withoutNonFinite(text));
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
