#include "core/project/project.h"
#include "core/project/schema.h"

namespace temper {
namespace {

/// A simulated device's figures are all in its `isa`, and its name is only a label.
constexpr std::string_view kOfKernelAndDevice =
    "kernel IN (SELECT id FROM kernels WHERE text = ?) AND "
    "device IN (SELECT id FROM devices WHERE (name = ? OR ?) AND isa = ? AND threads = ?)";

Row keyOf(const std::string& kernelText, const Device& device) {
  return {kernelText, device.name, device.simulated(), device.isa, device.threads};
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

}  // namespace temper
