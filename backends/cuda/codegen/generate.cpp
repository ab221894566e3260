#include "backends/cuda/codegen/generate.h"

#include <fmt/ranges.h>

#include <set>
#include <sstream>

#include "backends/cuda/architecture.h"
#include "backends/cuda/codegen/syntax.h"
#include "backends/cuda/codegen/terms.h"
#include "core/kernel/limits.h"
#include "core/kernel/operands.h"
#include "core/kernel/text.h"

namespace temper::cuda {
namespace {

struct Template {
  const char* header;
  const char* call;
};

/// In the order of Path.
constexpr auto kTemplates =
    std::to_array<Template>({{"tiled_matmul.cuh", "tiledMatMul(op, counters, partials)"},
                             {"gemv.cuh", "gemv(op)"},
                             {"flash_attention.cuh", "flashAttention(op, counters, partials)"},
                             {"decode_attention.cuh", "decodeAttention(op, counters, partials)"},
                             {"row_reduce.cuh", "rowReduce(op)"},
                             {"map.cuh", "map(op)"},
                             {"block_gemv.cuh", "blockGemv(op)"},
                             {"wgmma_matmul.cuh", "wgmmaMatMul(op, leftMap, rightMap)"}});
/// In the order of Role.
constexpr std::array kExtentNames{"kBatches", "kRows", "kColumns", "kInner", "kDepth"};

std::string function(const std::string& signature, const std::string& body) {
  return fmt::format("\nDEVICE {} const {{\n{}}}\n", signature, indented(body));
}

class Generator {
public:
  Generator(const Kernel& kernel, const Mapping& mapping)
      : kernel_(kernel), mapping_(mapping), packing_(packingOf(kernel)) {}

  std::string write() const {
    const Template& chosen = kTemplates.at(static_cast<size_t>(mapping_.path));
    std::string members = fmt::format("using Result = {};\n", typeName(kernel_.terms.back().type));
    switch (kernel_.family) {
      case Family::Contraction: members += contraction(); break;
      case Family::Attention: members += attention(); break;
      case Family::RowReduce: members += rowReduce(); break;
      default: members += state() + results("Index row, Index column", "", {}); break;
    }
    std::vector<std::string> parameters;
    std::vector<std::string> names;
    for (int argument = 0; argument < std::ssize(kernel_.arguments); ++argument) {
      names.push_back(argumentName(kernel_, argument));
      // The compiler may load through a const __restrict__ pointer at any time, even before `start`.
      const bool isInput = !kernel_.arguments[argument].constant && argument + 1 < std::ssize(kernel_.arguments);
      parameters.push_back(fmt::format("{} {}{}", pointerType(argument), isInput ? "" : "__restrict__ ", names.back()));
    }
    parameters.emplace_back("unsigned* counters, void* partials, long long* stamp");
    if (!mapping_.boxes.empty())
      parameters.emplace_back("const __grid_constant__ TensorMap leftMap, const __grid_constant__ TensorMap rightMap");
    return fmt::format(R"(// {name}. Blocks: {blocks}. Threads in each: {threads}.
using Index = {index};

#include "start.cuh"
#include "{header}"
{formats}
struct Op {{
{members}}};

extern "C" __global__ void __launch_bounds__(Op::kThreads{resident}) {entry}(
    {parameters}) {{
{prefetches}  start(stamp);
  const Op op{{{names}}};
  {call};
}}
{pack})",
                       fmt::arg("name", shortName(kernel_)), fmt::arg("blocks", mapping_.launch.blocks),
                       fmt::arg("threads", mapping_.launch.threads),
                       fmt::arg("index", needsLongIndexes(kernel_, mapping_) ? "long long" : "int"),
                       fmt::arg("header", chosen.header), fmt::arg("members", indented(members)),
                       fmt::arg("entry", kRunEntry), fmt::arg("parameters", fmt::join(parameters, ",\n    ")),
                       fmt::arg("names", fmt::join(names, ", ")), fmt::arg("call", chosen.call),
                       fmt::arg("formats", formats()),
                       fmt::arg("resident", mapping_.resident > 0 ? fmt::format(", {}", mapping_.resident) : ""),
                       fmt::arg("prefetches", prefetches()), fmt::arg("pack", packing_ ? packer() : ""));
  }

private:
  int lastTerm() const { return static_cast<int>(kernel_.terms.size()) - 1; }

  std::string formats() const {
    std::set<DType> types;
    for (const Argument& argument : kernel_.arguments) {
      if (isBlocks(argument.type.dtype)) types.insert(argument.type.dtype);
    }
    if (types.empty()) return "";
    const bool multiplies = mapping_.path == Path::TiledMatMul && roundsActivations(kernel_);
    std::string text = fmt::format("#include \"{}.cuh\"\n", multiplies ? "block_cores" : "blocks");
    for (const DType type : types) text += formatDefinition(type);
    return text;
  }

  std::string prefetches() const {
    constexpr int64_t kMostPrefetchedBytes = 256 << 10;
    std::string text;
    for (int argument = 0; argument < std::ssize(kernel_.arguments); ++argument) {
      const bool packed = packing_ && packing_->argument == argument;
      const int64_t bytes = packed ? packing_->bytes() : kernel_.arguments[argument].type.bytes();
      if (!kernel_.arguments[argument].constant || bytes < kChunkBytes || bytes > kMostPrefetchedBytes) continue;
      text += fmt::format("  prefetchWeight<{}, {}>({});\n", bytes, std::min<int64_t>(mapping_.launch.blocks, 64),
                          argumentName(kernel_, argument));
    }
    return text;
  }

  std::string pointerType(int argument) const {
    const bool packed = packing_ && packing_->argument == argument;
    return fmt::format("{}{}*", argument + 1 < std::ssize(kernel_.arguments) ? "const " : "",
                       typeName(packed ? packing_->type : kernel_.arguments[argument].type.dtype));
  }

  /// The sizes, the schedule and the pointers.
  std::string state() const {
    std::string text;
    for (size_t role = 0; role < kExtentNames.size(); ++role) {
      if (axesWith(kernel_, static_cast<Role>(role)).none()) continue;
      text += fmt::format("static constexpr Index {} = {};\n", kExtentNames[role],
                          extentOf(kernel_, static_cast<Role>(role)));
    }
    text += '\n';
    for (const auto& [name, value] : mapping_.constants)
      text += fmt::format("static constexpr int {} = {};\n", name, value);
    text += '\n';
    for (int argument = 0; argument < std::ssize(kernel_.arguments); ++argument) {
      text += fmt::format("{} {};\n", pointerType(argument), argumentName(kernel_, argument));
    }
    return text + extentMembers(kernel_);
  }

  /// A function that gives an operand's elements along a role. A weight is packed whole, whatever the limits.
  std::string line(const std::string& signature, const Term& load, Role along, bool whole = false) const {
    const bool limited = !whole && isLimited(kernel_, along);
    return function(fmt::format("Line<{}, {}, {}, {}> {}", typeName(load.type), limited ? 1 : extentOf(kernel_, along),
                                load.layout.strides[lastAxis(kernel_, along)],
                                isAligned(kernel_, load.layout, along, 16 / byteSize(load.type)), signature),
                    fmt::format("return {{{}{}}};\n", addressOf(kernel_, load.argument, load.layout, along),
                                limited ? ", " + extentText(kernel_, along) : ""));
  }

  /// Likewise for a weight in blocks, whose rows run along the reduction axis.
  std::string blockLine(const char* signature, const Term& load, DType blocks) const {
    const int64_t depth = extentOf(kernel_, Role::Inner);
    Layout rows = load.layout;
    rows.offset /= depth;
    for (int64_t& stride : rows.strides) stride /= depth;
    // A single column need not have a stride, but GEMV's lanes name the panel's others too.
    rows.strides[lastAxis(kernel_, Role::Column)] = 1;
    return function(fmt::format("BlockLine<{}, {}> {}", formatName(blocks), depth, signature),
                    fmt::format("return {{{}, {}}};\n", argumentName(kernel_, load.argument),
                                offsetOf(kernel_, rows, Role::Inner)));
  }

  std::string results(const std::string& place, const std::string& more, const Supplied& supplied) const {
    const Lanes lanes{Role::Column, mapping_.width};
    return function(fmt::format("Pack<Result, {}> result({}{})", lanes.width, place, more),
                    packBody(kernel_, lastTerm(), supplied, lanes)) +
           store(place, lanes);
  }

  std::string store(const std::string& place, Lanes lanes) const {
    return function(fmt::format("void store({}, Pack<Result, {}> lanes)", place, lanes.width),
                    storeBody(kernel_, lanes));
  }

  std::string epilogue() const {
    const int matmul = matMulOver(kernel_, Role::Inner);
    return results("Index batch, Index row, Index column",
                   fmt::format(", Pack<{}, {}> sums", typeName(kernel_.terms[matmul].type), mapping_.width),
                   {{matmul, "sums[i]"}});
  }

  std::string contraction() const {
    constexpr const char* kRight = "right(Index batch, Index column)";
    const std::optional<DType> blocks = blockWeightsOf(kernel_);
    std::string text = mapping_.path == Path::BlockGemv
                           ? fmt::format("using Format = {};\nstatic constexpr bool kRounds = {};\n",
                                         formatName(blocks.value()), roundsActivations(kernel_))
                           : fmt::format("using Math = {};\n", arithmeticFor(kernel_, Role::Inner).name);
    if (!mapping_.boxes.empty()) {
      return text +
             fmt::format("static constexpr bool kLeftBatched = {}, kRightBatched = {};\n",
                         mapping_.boxes[0].lines.batches > 1, mapping_.boxes[1].lines.batches > 1) +
             state() + epilogue();
    }
    text += fmt::format("static constexpr Index kLines = {};\n",
                        packing_ ? packing_->lines : extentOf(kernel_, Role::Column)) +
            state() + line("left(Index batch, Index row)", factorOf(kernel_, Role::Inner, 0), Role::Inner);
    if (packing_) {
      text += function(fmt::format("Line<{}, {}, 1, true> {}", typeName(packing_->type), packing_->depth, kRight),
                       fmt::format("return {{{} + (batch * kLines + column) * {}}};\n",
                                   argumentName(kernel_, packing_->argument), packing_->depth));
    } else if (blocks) {
      text += blockLine(kRight, factorOf(kernel_, Role::Inner, 1), *blocks);
    } else {
      text += line(kRight, factorOf(kernel_, Role::Inner, 1), Role::Inner);
    }
    return text + epilogue();
  }

  std::string packer() const {
    const Term& weight = factorOf(kernel_, Role::Inner, 1);
    return fmt::format(R"(
struct Weight {{
  using Packed = {packed};
  static constexpr Index kBatches = Op::kBatches;
  static constexpr Index kColumns = Op::kColumns;
  static constexpr Index kLines = {lines};
  static constexpr Index kPaddedDepth = {depth};
  static constexpr bool kInterleaved = {interleaved};

  const {type}* {name};
{line}}};

extern "C" __global__ void {entry}(const {type}* __restrict__ weight, {packed}* __restrict__ packed) {{
  packWeight(Weight{{weight}}, packed);
}}
)",
                       fmt::arg("packed", typeName(packing_->type)), fmt::arg("depth", packing_->depth),
                       fmt::arg("lines", packing_->lines), fmt::arg("interleaved", packing_->interleaved),
                       fmt::arg("type", typeName(weight.type)),
                       fmt::arg("name", argumentName(kernel_, weight.argument)),
                       fmt::arg("line", indented(line("line(Index batch, Index column)", weight, Role::Inner, true))),
                       fmt::arg("entry", kPackEntry));
  }

  std::string attention() const {
    const int softmax = softmaxOf(kernel_);
    const std::vector<int> scores = scoresOf(kernel_);
    std::string text;
    if (mapping_.path == Path::FlashAttention) {
      text = fmt::format("using Math = {};\nusing Value = {};\n", arithmeticFor(kernel_, Role::HeadDim).name,
                         typeName(valueTypeOf(kernel_)));
    }
    text += fmt::format("static constexpr int kScores = {};\nstatic constexpr bool kHasSoftmax = {}, kReweighs = {};\n",
                        scores.size(), softmax >= 0, reweighs(kernel_)) +
            state();
    Supplied supplied;
    for (const int score : scores) {
      const bool first = supplied.empty();
      const std::vector<int>& factors = kernel_.terms[score].operands;
      text += line(fmt::format("{}(Index batch, Index row)", first ? "query" : "otherQuery"), kernel_.terms[factors[0]],
                   Role::HeadDim) +
              line(fmt::format("{}(Index batch, Index inner)", first ? "key" : "otherKey"), kernel_.terms[factors[1]],
                   Role::HeadDim);
      supplied[score] = first ? "scores[0]" : "scores[1]";
    }
    text += line("value(Index batch, Index inner)", factorOf(kernel_, Role::Inner, 1), Role::Column);
    const std::string place = "Index batch, Index row, Index inner";
    if (softmax >= 0) {
      const int logits = kernel_.terms[softmax].operands[0];
      text += function(fmt::format("float logit({}, Pack<float, kScores> scores)", place),
                       scalarBody(kernel_, logits, supplied));
      if (mapping_.maskWidth > 0) {
        text += function(fmt::format("Pack<float, kMaskWidth> mask({})", place),
                         packBody(kernel_, logits, {{scores.front(), "0.0f"}}, {Role::Inner, mapping_.maskWidth}));
      }
      supplied[softmax] = "probability";
    }
    if (reweighs(kernel_)) {
      text += function(fmt::format("float weight({}, Pack<float, kScores> scores, float probability)", place),
                       scalarBody(kernel_, kernel_.terms[matMulOver(kernel_, Role::Inner)].operands[0], supplied));
    }
    return text + epilogue();
  }

  std::string rowReduce() const {
    Supplied reduced;
    const auto overRow = [&](int term, Lanes lanes) {
      return fmt::format("[&](Index inner) {{\n{}}}", indented(packBody(kernel_, term, reduced, lanes)));
    };
    std::string passes;
    for (int index = 0; index <= lastTerm(); ++index) {
      const Term& term = kernel_.terms[index];
      if (term.kind != Term::Kind::Reduce) continue;
      passes += fmt::format("const {0} {1} = team.reduce({2}, []({0} a, {0} b) {{ return {3}; }}, {4});\n",
                            typeName(term.type), termName(index), identityLiteral(term.op, term.type),
                            operation(term.op, term.type, term.type, std::array<std::string, 2>{"a", "b"}),
                            overRow(term.operands[0], {Role::Inner, mapping_.width}));
      reduced[index] = termName(index);
    }
    const bool whole = (axesOf(kernel_.store) & axesWith(kernel_, Role::Inner)).any();
    const Lanes stored{Role::Inner, whole ? mapping_.width : 1};
    passes +=
        fmt::format("team.store<{}>({}, {});\n", stored.width, whole ? "inner()" : "1", overRow(lastTerm(), stored));
    return state() + store("Index row, Index inner", stored) +
           function("void compute(const Team<Op>& team, Index row)", passes);
  }

  const Kernel& kernel_;
  const Mapping& mapping_;
  std::optional<Packing> packing_;
};

/// A header's own includes go above its opening comment, so that the comment stays with its code.
std::string withHeaders(const std::string& source, std::set<std::string>& included, bool isHeader) {
  constexpr std::string_view kInclude = "#include \"";
  std::string above;
  std::string text;
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(kInclude)) {
      const std::string name = line.substr(kInclude.size(), line.size() - kInclude.size() - 1);
      if (included.insert(name).second)
        (isHeader ? above : text) += withHeaders(deviceHeaders().at(name), included, true) + '\n';
    } else if (line != "#pragma once" && !(line.empty() && text.ends_with("\n\n"))) {
      text += line + '\n';
    }
  }
  return above + text;
}

}  // namespace

bool needsLongIndexes(const Kernel& kernel, const Mapping& mapping) {
  const std::optional<Packing> packing = packingOf(kernel);
  int64_t largest = std::max({packing ? packing->count() : 0, mapping.launch.blocks, extentOf(kernel, Role::Inner)});
  for (const Argument& argument : kernel.arguments) largest = std::max(largest, argument.type.count());
  // 32 bits take half the registers. The limit leaves room for the places that a last block reaches beyond an extent.
  return largest >= int64_t{1} << 30;
}

std::string generate(const Kernel& kernel, const Mapping& mapping) { return Generator(kernel, mapping).write(); }

std::string withHeaders(const std::string& source) {
  std::set<std::string> included;
  return withHeaders(source, included, false);
}

}  // namespace temper::cuda
