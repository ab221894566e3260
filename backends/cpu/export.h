#pragma once

#include "core/tuning/exporter.h"

namespace temper::cpu {

/// Objects, the C that calls them, packed weights and an example. docs/export.md describes the folder.
void writeExport(ExportBundle bundle, OutputFolder& folder);

}  // namespace temper::cpu
