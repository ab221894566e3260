#pragma once

#include "core/import/workload.h"

namespace temper {

/// Reads an ONNX file, binds its dimensions and translates it. Throws InputError, which does not name the file.
Model importOnnx(const std::filesystem::path& path, const MappedFile& file, const DimensionRequest& request,
                 const std::optional<std::filesystem::path>& data);

}  // namespace temper
