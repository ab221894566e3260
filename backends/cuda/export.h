#pragma once

#include "core/tuning/exporter.h"

namespace temper::cuda {

/// CUDA C++ with launchers, the weights and an example. docs/export.md describes the folder.
void writeExport(const Shipment& shipment, OutputFolder& folder);

}  // namespace temper::cuda
