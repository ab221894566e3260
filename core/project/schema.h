#pragma once

#include "core/project/database.h"
#include "core/project/records.h"
#include "core/support/error.h"
#include "core/tuning/json.h"

namespace temper {

/// Gives the id of the device's row, which it adds if need be.
int64_t storeDevice(Database& database, const Device& device);

/// Nothing for the kernel of a recorded space.
std::optional<Family> familyIn(const Cell& cell);

/// Does nothing if the model has one.
void storeStructure(Database& database, ModelId id, const Model& model);

/// The columns of a table that is joined with `devices`, as machineIn reads them from the start of a row.
constexpr std::string_view kMachineColumns = "target, generator_version, devices.name, isa, threads, limits";
Machine machineIn(const Row& row);

/// Reads a column that holds JSON.
template <typename T>
T parsed(const Cell& cell) {
  try {
    return nlohmann::json::parse(cell.as<std::string>()).get<T>();
  } catch (const nlohmann::json::exception& error) {
    reportDamage(error.what());
  }
}

/// The same for one that may be null, and its inverse.
template <typename T>
std::optional<T> maybeParsed(const Cell& cell) {
  return cell.isNull() ? std::nullopt : std::optional(parsed<T>(cell));
}

template <typename T>
Cell jsonCell(const std::optional<T>& value) {
  return value ? Cell(dumpJson(*value)) : Cell();
}

}  // namespace temper
