#pragma once

#include "core/import/configs/architectures.h"
#include "core/import/workload.h"

namespace temper {

/// Builds the model that the text of a Hugging Face config.json describes. Its weights are those of `checkpoint`, a
/// safetensors file or the index of its shards, and without one they are seeded by their names. Throws InputError.
Model importConfig(std::string_view text, const DimensionRequest& request,
                   const std::optional<std::filesystem::path>& data,
                   const std::optional<std::filesystem::path>& checkpoint = {});

/// `checkpoint` is null for seeded weights.
Model importArchitecture(const Architecture& architecture, const DimensionRequest& request,
                         const std::optional<std::filesystem::path>& data, const WeightSource* checkpoint = nullptr);

/// Throws InputError, or UnsupportedConfig.
Architecture architectureOf(const Settings& settings);

}  // namespace temper
