#pragma once

#include "core/import/onnx/model.h"

namespace temper {

/// Parses a model, and maps its weights without reading them. Throws InputError, which does not name the file.
OnnxModel readOnnx(const std::filesystem::path& path, const MappedFile& file);

}  // namespace temper
