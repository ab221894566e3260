#pragma once

#include "core/import/workload.h"

namespace temper {

/// Builds the decoder that a GGUF file holds, with its weights left in their blocks. Throws InputError, which does not
/// name the file.
Model importGguf(const MappedFile& file, const DimensionRequest& request,
                 const std::optional<std::filesystem::path>& data);

}  // namespace temper
