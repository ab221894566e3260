#pragma once

#include <span>

#include "core/project/database.h"

namespace temper {

/// SQL that takes a project from the format of the step before to this one. The first starts from an empty file.
struct Upgrade {
  int64_t format = 0;
  const char* sql = "";
};

using Upgrades = std::span<const Upgrade>;

/// Every format since the first release. A step that was released never changes: add another.
Upgrades upgrades();

/// Makes sure that the file is a project, or if `create` is set an empty file, and brings it to the last format in one
/// transaction. An older project is first copied to NAME.format-N.temper beside it.
void prepareFormat(Database& database, bool create, Upgrades steps = upgrades());

}  // namespace temper
