#pragma once

#include <span>

#include "core/project/database.h"

namespace temper {

/// SQL that takes a project from the format of its index to the next. Format 0 is an empty file.
using Upgrades = std::span<const char* const>;

/// Every format there has been. A step that was released never changes: add another.
Upgrades upgrades();

/// Makes sure that the file is a project, or if `create` is set an empty file, and brings it to the last format in one
/// transaction. An older project is first copied to NAME.format-N.temper beside it.
void prepareFormat(Database& database, bool create, Upgrades steps = upgrades());

}  // namespace temper
