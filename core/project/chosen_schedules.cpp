#include "core/project/project.h"
#include "core/project/schema.h"

namespace temper {
namespace {

/// A simulated device's figures are all in its `isa`, and its name is only a label.
constexpr std::string_view kOfKernelAndDevice =
    "kernel IN (SELECT id FROM kernels WHERE text = ?) AND "
    "device IN (SELECT id FROM devices WHERE (name = ? OR ?) AND isa = ? AND threads = ?)";

std::string_view tableOf(bool pinned) { return pinned ? "pins" : "best_schedules"; }

Row keyOf(const std::string& kernelText, const Device& device) {
  return {kernelText, device.name, device.timing == Timing::Simulated, device.isa, device.threads};
}

std::optional<BestSchedule> scheduleIn(const Database& database, std::string_view table, const Row& key) {
  const std::vector<Row> rows = database.query(
      fmt::format("SELECT schedule, ms, generator_version FROM {} WHERE {} ORDER BY generator_version DESC, ms", table,
                  kOfKernelAndDevice),
      key);
  if (rows.empty()) return std::nullopt;
  return BestSchedule{parsed<Schedule>(rows[0][0]), rows[0][1].as<double>(), rows[0][2].as<int>()};
}

}  // namespace

void Project::setPin(const std::string& kernelText, const Device& device, const std::optional<BestSchedule>& pin) {
  database_->transaction([&] {
    database_->query(fmt::format("DELETE FROM pins WHERE {}", kOfKernelAndDevice), keyOf(kernelText, device));
    if (!pin) return;
    database_->query(
        "INSERT INTO pins (kernel, device, generator_version, schedule, ms) VALUES ((SELECT id FROM kernels WHERE text "
        "= ?), ?, ?, ?, ?)",
        {kernelText, storeDevice(*database_, device), pin->generatorVersion, dumpJson(pin->schedule), pin->ms});
  });
}

std::optional<BestSchedule> Project::pinnedSchedule(const std::string& kernelText, const Device& device) const {
  return scheduleIn(*database_, "pins", keyOf(kernelText, device));
}

std::optional<BestSchedule> Project::bestSchedule(const std::string& kernelText, const Device& device) const {
  return scheduleIn(*database_, "best_schedules", keyOf(kernelText, device));
}

std::optional<BestSchedule> Project::chosenSchedule(const std::string& kernelText, const Device& device) const {
  const std::optional<BestSchedule> pinned = pinnedSchedule(kernelText, device);
  return pinned ? pinned : bestSchedule(kernelText, device);
}

std::vector<StoredSchedule> Project::storedSchedules() const {
  std::vector<StoredSchedule> kept;
  for (const bool pinned : {false, true}) {
    for (const Row& row : database_->query(fmt::format(
             "SELECT '', generator_version, devices.name, isa, threads, limits, text, family, schedule, ms, "
             "(SELECT coalesce(min(name), '') FROM model_kernels WHERE kernel = kernels.id) "
             "FROM {} AS kept JOIN kernels ON kernels.id = kept.kernel JOIN devices ON devices.id = device "
             "ORDER BY devices.id, kernels.id",
             tableOf(pinned)))) {
      const Machine machine = machineIn(row);
      kept.push_back({row[10].as<std::string>(),
                      row[6].as<std::string>(),
                      familyIn(row[7]).value(),
                      machine.device,
                      {parsed<Schedule>(row[8]), row[9].as<double>(), machine.generatorVersion},
                      pinned});
    }
  }
  return kept;
}

ImportCounts Project::importSchedules(std::span<const StoredSchedule> schedules, bool replace) {
  ImportCounts counts;
  database_->transaction([&] {
    for (const auto& [name, text, family, device, best, pinned] : schedules) {
      const std::optional<BestSchedule> own = scheduleIn(*database_, tableOf(pinned), keyOf(text, device));
      const bool same = own && own->schedule == best.schedule;
      const bool declined = own && !same && !replace;
      ++(same ? counts.same : declined ? counts.declined : counts.taken);
      if (same || declined) continue;
      // A model that has the kernel fills in its figures. A device that is known keeps its own.
      const int64_t kernel = database_->number(
          "INSERT INTO kernels (text, family, flops, bytes) VALUES (?, ?, 0, 0) ON CONFLICT DO UPDATE SET text = text "
          "RETURNING id",
          {text, nameOf(family)});
      const int64_t deviceId = database_->number(
          "INSERT INTO devices (name, isa, threads, limits) VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET name = name "
          "RETURNING id",
          {device.name, device.isa, device.threads, dumpJson(storedLimitsOf(device))});
      database_->query(fmt::format("DELETE FROM {} WHERE {}", tableOf(pinned), kOfKernelAndDevice),
                       keyOf(text, device));
      database_->query(
          fmt::format("INSERT INTO {} (kernel, device, generator_version, schedule, ms) VALUES (?, ?, ?, ?, ?)",
                      tableOf(pinned)),
          {kernel, deviceId, best.generatorVersion, dumpJson(best.schedule), best.ms});
    }
  });
  return counts;
}

}  // namespace temper
