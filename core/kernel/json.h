#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/kernel/plan.h"

/// Kernels and plans as they travel to a worker. Reading throws InputError or a nlohmann::json::exception.
namespace temper {

// NOLINTBEGIN(readability-identifier-naming): nlohmann::json looks these names up.
void to_json(nlohmann::json& json, const TensorType& value);
void from_json(const nlohmann::json& json, TensorType& value);
void to_json(nlohmann::json& json, const SeededTensor& value);
void from_json(const nlohmann::json& json, SeededTensor& value);
void to_json(nlohmann::json& json, const Kernel& value);
void from_json(const nlohmann::json& json, Kernel& value);
void to_json(nlohmann::json& json, const Plan& value);
void from_json(const nlohmann::json& json, Plan& value);
// NOLINTEND(readability-identifier-naming)

}  // namespace temper
