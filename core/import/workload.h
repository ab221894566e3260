#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "core/import/dimensions.h"
#include "core/import/mapped_file.h"
#include "core/kernel/plan.h"

namespace temper {

/// What a user asks to work on.
struct Workload {
  std::string source;  ///< A file, a built-in model, or a block or kernel such as `softmax:rows=8,cols=8`.
  std::map<std::string, int64_t> dims;  ///< Values for symbolic dimensions.
};

struct Dimension {
  std::string name;
  int64_t value = 1;
  bool assumed = false;  ///< Neither the user nor the data gave it, so the user should be told.
};

/// A loaded workload. It maps its weights or holds their seeds, so it is small.
struct Model {
  std::string name;        ///< Short, for lists. A user's text.
  std::string precision;   ///< "fp32", "fp16", "bf16" or "int8": what its largest products are written in.
  bool converted = false;  ///< `precision` is one that the user asked for instead, and `rewritten` computes in it.
  std::vector<Dimension> dimensions;
  Graph graph;      ///< As imported. The reference runs this one, so it does not depend on the passes.
  Graph rewritten;  ///< As the passes left it. The plan's buffers refer to its nodes.
  Plan plan;
  std::vector<Tensor> inputs;     ///< The user's, in the plan's order, if the model was loaded with data.
  std::vector<MappedFile> files;  ///< Where its weights lie.

  /// The graph that defines the right outputs.
  const Graph& reference() const { return converted ? rewritten : graph; }
};

std::vector<std::string> builtInModels();

/// For a file, a path that still leads to it from another folder.
std::string lastingSource(const std::string& source);

/// Imports, folds, fuses and plans. With `data`, a folder of `input_N.pb` or `NAME.npy` files, dimensions and inputs
/// that decide a shape come from there. `precision` is empty for the model's own. Throws InputError.
Model loadModel(const Workload& workload, const std::optional<std::filesystem::path>& data = {},
                const std::string& precision = {});

/// As loadModel, but runs no pass: `rewritten` and `plan` stay empty.
Model importModel(const Workload& workload, const std::optional<std::filesystem::path>& data = {});

/// The contents of one of the plan's constant buffers. Some are computed, so do not keep more than one at a time.
/// The pages of a mapped weight leave this process's memory when the result is destroyed.
Weight weightOf(const Model& model, int buffer);

/// Seeded inputs that are valid for the model: token ids in range, masks that hide nothing.
std::vector<Tensor> sampleInputs(const Model& model, uint64_t seed);

/// Writes outputs into `folder`, which it makes, as the same kind of files as the inputs in `data`. Gives their paths.
std::vector<std::filesystem::path> writeOutputs(const Model& model, std::span<const Tensor> outputs,
                                                const std::filesystem::path& data, const std::filesystem::path& folder);

}  // namespace temper
