#pragma once

#include "core/tuning/exporter.h"

namespace temper::cuda {

/// CUDA C++ with launchers, the weights and an example. docs/export.md describes the folder.
void writeExport(const ExportBundle& bundle, OutputFolder& folder);

}  // namespace temper::cuda
