#pragma once

#include "core/import/configs/module.h"
#include "core/import/configs/settings.h"
#include "core/import/dimensions.h"

/// The models of `transformers` that are built from their configuration alone.
namespace temper {

struct Architecture {
  std::vector<DeclaredInput> inputs;
  /// Computes the model from those inputs, and adds its outputs to the root's builder.
  std::function<void(const Module& root, const std::vector<Value>& inputs)> forward;
};

/// BertModel.
Architecture bertArchitecture(const Settings& settings);
/// GPT2LMHeadModel.
Architecture gpt2Architecture(const Settings& settings);
/// LlamaForCausalLM.
Architecture llamaArchitecture(const Settings& settings);
/// ViTForImageClassification.
Architecture vitArchitecture(const Settings& settings);
/// DeiTForImageClassification, or the one WithTeacher.
Architecture deitArchitecture(const Settings& settings);
/// SwinForImageClassification.
Architecture swinArchitecture(const Settings& settings);

inline DeclaredInput tokenInput(std::string name) {
  return {std::move(name), DType::I64, std::vector<Extent>{"batch", "sequence"}};
}

inline DeclaredInput imageInput(const Settings& settings) {
  const auto [height, width] = settings.sides("image_size", 224);
  return {"pixel_values", DType::F32, std::vector<Extent>{"batch", settings.size("num_channels", 3), height, width}};
}

}  // namespace temper
