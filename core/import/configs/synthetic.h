#pragma once

#include "core/import/workload.h"

/// Workloads of one block or one kernel, such as `encoder:seq=512,hidden=768,heads=12` or `matmul:m=128,n=3072,k=768`.
namespace temper {

/// Whether the text starts with the name of one and a colon.
bool isSynthetic(std::string_view source);

/// Throws InputError.
Model importSynthetic(std::string_view source, const DimensionRequest& request,
                      const std::optional<std::filesystem::path>& data);

}  // namespace temper
