#pragma once

#include "core/import/configs/architectures.h"
#include "core/import/workload.h"

namespace temper {

/// Builds the model that the text of a Hugging Face config.json describes, in float32. Its weights are seeded by their
/// names, unless `weights` supplies them. Throws InputError.
Model importConfig(std::string_view text, const DimensionValues& dims, const std::optional<std::filesystem::path>& data,
                   const WeightSource& weights = {});

Model importArchitecture(const Architecture& architecture, const DimensionValues& dims,
                         const std::optional<std::filesystem::path>& data, const WeightSource& weights = {});

}  // namespace temper
