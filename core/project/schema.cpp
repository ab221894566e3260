#include "core/project/schema.h"

namespace temper {

int64_t storeDevice(Database& database, const Device& device) {
  return database.number(
      "INSERT INTO devices (name, isa, threads, limits) VALUES (?, ?, ?, ?) "
      "ON CONFLICT DO UPDATE SET limits = excluded.limits RETURNING id",
      {device.name, device.isa, device.threads, dumpJson(storedLimitsOf(device))});
}

Machine machineIn(const Row& row) {
  return {.target = row[0].as<std::string>(),
          .device = storedDevice(row[2].as<std::string>(), row[3].as<std::string>(), row[4].as<int>(),
                                 parsed<Limits>(row[5])),
          .generatorVersion = row[1].as<int>()};
}

}  // namespace temper
