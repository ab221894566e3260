#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "core/import/dimensions.h"
#include "core/import/mapped_file.h"
#include "core/kernel/plan.h"
#include "core/passes/plan_options.h"
#include "core/passes/variant.h"

namespace temper {

/// What a user asks to work on.
struct Workload {
  std::string source;  ///< A file, a built-in model, or a block or kernel such as `softmax:rows=8,cols=8`.
  std::map<std::string, int64_t> dims;  ///< Values for symbolic dimensions. A ranged one has its highest.
  /// The user's inputs: a folder of `input_N.pb` or `NAME.npy` files, or a folder with one of those for each sample.
  std::optional<std::filesystem::path> data;
  std::map<std::string, int64_t> lowest;  ///< Of the dimensions that have a range.
  Variant variant;
  std::vector<NamedTensor> inputs;  ///< One sample in memory, in place of `data`. No project keeps it.
};

struct Dimension {
  std::string name;
  int64_t value = 1;
  bool assumed = false;            ///< Neither the user nor the data gave it, so the user should be told.
  std::optional<int64_t> lowest;   ///< If it has a range, which ends at `value`.
  std::pair<size_t, size_t> axis;  ///< Then an input that has it, and that input's axis. It is not stored.

  /// "128" or "1..512".
  std::string text() const;
};

/// A loaded workload. It maps its weights or holds their seeds, so it is small.
struct Model {
  std::string name;        ///< Short, for lists. A user's text.
  std::string precision;   ///< Such as "fp32", "bf16" or "int4": what its largest matmuls are written in.
  bool converted = false;  ///< `precision` is one that the user asked for instead, and `rewritten` computes in it.
  bool seeded = false;     ///< Its weights are random, so it has the model's speed but not its answers.
  std::vector<Dimension> dimensions;
  Graph graph;      ///< As imported. The reference runs this one, so it does not depend on the passes.
  Graph rewritten;  ///< As the passes left it. The plan's buffers refer to its nodes.
  Plan plan;
  std::vector<Tensor> inputs;     ///< The user's, in the plan's order, if the model was loaded with data and no range.
  std::vector<MappedFile> files;  ///< Where its weights lie.

  std::vector<int64_t> stopIds;  ///< Of a generator: the tokens that end a text.
  DType cacheType = DType::F32;
  bool decoder = false;  ///< It could generate, if it were loaded with a context.

  /// Its target is timed without values, and so must be told what its masks hide and its gathers pick,
  bool needsContents = false;
  bool needsZeros = false;  ///< and which of its matmuls' operands are zero.
  Variant variant;
  std::shared_ptr<const Graph> forward;  ///< Of a training step: the model with its loss.
  std::string ownPrecision;              ///< What `precision` is unless it is converted.
  PlanOptions options;
  std::vector<DeclaredInput> declared;  ///< Every input that it could take.

  /// Whether it was loaded with a context, and so has the entries "prefill" and "decode".
  bool generates() const { return !graph.entries.empty() && !graph.states.empty(); }

  /// The graph that defines the right outputs.
  const Graph& reference() const { return converted ? rewritten : graph; }
};

/// As reports and exports name the kind of a model's weights.
constexpr std::string_view weightsName(bool seeded) { return seeded ? "seeded" : "file"; }

std::vector<std::string> builtInModels();

/// The same without its ranges, so that its data decides the shapes.
Workload withFixedShapes(Workload workload);

/// The same with these inputs, which decide every dimension but those with a range, and a generator's.
Workload withData(Workload workload, std::filesystem::path data);

/// What a user means by the text. A downloaded model wins over the built-in one that its folder is named like.
std::string typedSource(const std::string& text);
/// For a file, a path that still leads to it from another folder.
std::string lastingSource(const std::string& source);

/// The files of the model, and the folders of its samples: what no output may replace.
std::vector<std::filesystem::path> filesOf(const Workload& workload);

/// Imports, folds, fuses and plans. Dimensions and inputs that decide a shape come from the folder `sample`, which by
/// default is the first of the workload's data. `precision` is empty for the model's own. Throws InputError.
Model loadModel(const Workload& workload, const std::optional<std::filesystem::path>& sample = {},
                const std::string& precision = {});
/// Runs the passes on an imported model, or runs them again. Throws InputError.
Model lowerModel(Model model, const std::string& precision, PlanOptions options = {});
/// The same, with the workload's source in its errors.
Model lowerImported(const Workload& workload, Model model, const std::string& precision,
                    const PlanOptions& options = {});
/// As loadModel, but runs no pass: `rewritten` and `plan` stay empty.
Model importModel(const Workload& workload, std::optional<std::filesystem::path> sample = {});

/// Tells models apart by their weights' files, wherever those lie. It reads all of them. Seeded weights go by their
/// config, or their built-in name.
std::string weightsDigestOf(const Workload& workload, const Model& model);

/// Throws FileChanged if the weights that have been read so far may not all be this model's.
void requireUnchangedFiles(const Model& model);

/// The contents of one of the plan's constant buffers. Some are computed, so do not keep more than one at a time.
/// The pages of a mapped weight leave this process's memory when the result is destroyed.
Weight weightOf(const Model& model, int buffer);

/// As weightOf, for going through all buffers. What one step's weights have in common, such as a matrix's quantisation,
/// is computed once. The model must outlive it.
std::function<Weight(int)> weightSourceOf(const Model& model);

/// Seeded inputs that are valid for the model: token ids in range, masks that hide nothing.
std::vector<Tensor> sampleInputs(const Model& model, uint64_t seed);

/// The user's, or else those seeded ones on which every model is timed and compared.
std::vector<Tensor> inputsOf(const Model& model);

}  // namespace temper
