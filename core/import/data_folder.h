#pragma once

#include <filesystem>

#include "core/import/dimensions.h"
#include "core/import/workload.h"

namespace temper {

/// Reads one tensor for each input from `input_N.pb`, `NAME.npy` or `input_N.npy`, checks its shape and converts it to
/// the input's type. Throws InputError.
std::vector<Tensor> readInputs(const std::vector<DeclaredInput>& inputs, const std::filesystem::path& folder);

/// One for each output, from where writeOutputs would put it in the data folder. Throws InputError.
std::vector<Tensor> readExpectedOutputs(const Model& model, const std::filesystem::path& data);

}  // namespace temper
