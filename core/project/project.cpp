#include "core/project/project.h"

#include <cstdlib>

#include "core/project/formats.h"
#include "core/project/schema.h"

namespace temper {

std::filesystem::path defaultProjectPath() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets the environment.
    return std::filesystem::path(value ? value : "");
  };
  std::filesystem::path data = variable("XDG_DATA_HOME");
  if (!data.is_absolute()) data = variable("HOME") / ".local/share";
  return data / "temper/default.temper";
}

Project::Project(const std::filesystem::path& path, Missing missing) {
  const bool create = missing == Missing::Create;
  std::error_code ignored;  // Opening the file reports the same fault.
  const std::filesystem::file_status status = std::filesystem::status(path, ignored);
  if (!exists(status)) {
    if (!create) throw InputError("{}: there is no such project. Check --project, or tune first.", path.string());
    std::filesystem::create_directories(path.parent_path(), ignored);
  } else if (!is_regular_file(status)) {
    throw InputError("{}: this is not a file, so it is not a Temper project. Check --project.", path.string());
  }
  database_ = std::make_unique<Database>(path, create);
  prepareFormat(*database_, create);
}

Project::Project(Project&&) noexcept = default;
Project& Project::operator=(Project&&) noexcept = default;
Project::~Project() = default;

const std::filesystem::path& Project::path() const { return database_->path(); }

int64_t Project::revision() const { return database_->number("PRAGMA data_version"); }

void Project::setBestSchedule(const std::string& kernelText, const Device& device, RunId run,
                              const std::optional<BestSchedule>& best) {
  database_->transaction([&] {
    const int64_t kernel = database_->number("SELECT id FROM kernels WHERE text = ?", {kernelText});
    const int64_t deviceId = storeDevice(*database_, device);
    database_->query("DELETE FROM best_schedules WHERE kernel = ? AND device = ?", {kernel, deviceId});
    if (!best) return;
    database_->query(
        "INSERT INTO best_schedules (kernel, device, generator_version, schedule, ms, run) VALUES (?, ?, ?, ?, ?, ?)",
        {kernel, deviceId, best->generatorVersion, dumpJson(best->schedule), best->ms, run});
  });
}

std::vector<KnownSchedule> Project::bestSchedules(Family family) const {
  std::vector<KnownSchedule> known;
  for (const Row& row : database_->query(
           "SELECT (SELECT coalesce(min(name), '') FROM model_kernels WHERE kernel = kernels.id), text, devices.name, "
           "isa, threads, schedule FROM best_schedules JOIN kernels ON kernels.id = best_schedules.kernel "
           "JOIN devices ON devices.id = device WHERE family = ? ORDER BY run DESC, kernels.id",
           {nameOf(family)})) {
    known.push_back(
        {.kernelName = row[0].as<std::string>(),
         .kernelText = row[1].as<std::string>(),
         .device =
             Device{.name = row[2].as<std::string>(), .isa = row[3].as<std::string>(), .threads = row[4].as<int>()},
         .schedule = parsed<Schedule>(row[5])});
  }
  return known;
}

std::optional<Device> Project::lastTunedOn(const std::string& kernelText, const std::string& isa) const {
  const std::vector<Row> rows = database_->query(
      "SELECT name, threads FROM best_schedules JOIN kernels ON kernels.id = kernel "
      "JOIN devices ON devices.id = device WHERE text = ? AND isa = ? ORDER BY run DESC LIMIT 1",
      {kernelText, isa});
  if (rows.empty()) return std::nullopt;
  return Device{.name = rows.front()[0].as<std::string>(), .isa = isa, .threads = rows.front()[1].as<int>()};
}

}  // namespace temper
