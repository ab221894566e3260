#include "app/jobs/export/schedule_file.h"

#include <cmath>

#include "app/jobs/input_files.h"
#include "core/import/json_file.h"
#include "core/import/messages.h"
#include "core/kernel/text.h"
#include "core/tuning/json.h"

namespace temper::jobs {
namespace {

using nlohmann::json;

constexpr std::string_view kFormat = "temper-schedules";
constexpr int kVersion = 1;
constexpr int64_t kLargestCount = 1 << 20;

const json& fieldOf(const json& object, const char* name, bool (json::*isKind)() const noexcept,
                    std::string_view kind) {
  if (!object.contains(name) || !(object[name].*isKind)()) throw InputError("\"{}\" must be {}", name, kind);
  return object[name];
}

std::string textIn(const json& object, const char* name) { return fieldOf(object, name, &json::is_string, "text"); }

int64_t wholeOf(const json& value, const std::string& name, int64_t largest = int64_t{1} << 53) {
  const double number = value.is_number() ? value.get<double>() : -1;
  if (number < 0 || number > static_cast<double>(largest) || number != std::floor(number)) {
    throw InputError("{} must be a whole number from 0 to {}", inQuotes(name), largest);
  }
  return static_cast<int64_t>(number);
}

int countAt(const json& object, const char* name) {
  return static_cast<int>(wholeOf(object.value(name, json()), name, kLargestCount));
}

Family familyIn(const std::string& kernelText) {
  if (const std::optional<Family> family = familyOfText(kernelText)) return *family;
  throw InputError("\"kernel\" is not a kernel's text as this Temper writes it");
}

StoredSchedule scheduleIn(const json& entry) {
  StoredSchedule kept{.kernelText = textIn(entry, "kernel")};
  kept.family = familyIn(kept.kernelText);
  const json& device = fieldOf(entry, "device", &json::is_object, "an object");
  Limits limits;
  for (const auto& [name, value] : fieldOf(device, "limits", &json::is_object, "an object").items())
    limits[name] = wholeOf(value, name);
  kept.device = storedDevice(textIn(device, "name"), textIn(device, "isa"), countAt(device, "threads"), limits);
  for (const auto& [name, value] : fieldOf(entry, "schedule", &json::is_object, "an object").items()) {
    kept.best.schedule[name] =
        value.is_string() ? KnobValue(value.get<std::string>()) : KnobValue(wholeOf(value, name));
  }
  kept.best.ms = fieldOf(entry, "ms", &json::is_number, "a number");
  if (kept.best.ms < 0) throw InputError("\"ms\" must not be negative");
  kept.best.generatorVersion = countAt(entry, "generator_version");
  kept.pinned = entry.contains("pinned") && fieldOf(entry, "pinned", &json::is_boolean, "true or false").get<bool>();
  return kept;
}

}  // namespace

std::string scheduleFileOf(std::span<const StoredSchedule> schedules) {
  json entries = json::array();
  for (const StoredSchedule& kept : schedules) {
    entries.push_back({{"name", kept.kernelName},
                       {"kernel", kept.kernelText},
                       {"device", kept.device},
                       {"schedule", kept.best.schedule},
                       {"ms", kept.best.ms},
                       {"generator_version", kept.best.generatorVersion},
                       {"pinned", kept.pinned}});
  }
  return dumpJson({{"format", kFormat}, {"version", kVersion}, {"schedules", entries}}, 2) + '\n';
}

int64_t exportSchedules(const Project& project, const std::filesystem::path& file, Existing existing) {
  const std::vector<StoredSchedule> schedules = project.storedSchedules();
  writeOutputFile(file, scheduleFileOf(schedules), {existing, inputFilesOf(project)});
  return std::ssize(schedules);
}

std::vector<StoredSchedule> readScheduleFile(const std::filesystem::path& file) {
  return within([&] { return file.string(); },
                [&] {
                  const json whole = parseJsonFile(file);
                  if (!whole.contains("format") || whole["format"] != kFormat) {
                    throw InputError("this is not a file of Temper's schedules. `temper export-schedules` writes one");
                  }
                  if (const int version = countAt(whole, "version"); version != kVersion) {
                    throw InputError("it has version {}, and this Temper reads {}. Update Temper", version, kVersion);
                  }
                  std::vector<StoredSchedule> schedules;
                  for (const json& entry : fieldOf(whole, "schedules", &json::is_array, "a list")) {
                    schedules.push_back(within([&] { return fmt::format("schedule {}", schedules.size() + 1); },
                                               [&] { return scheduleIn(entry); }));
                  }
                  return schedules;
                });
}

}  // namespace temper::jobs
