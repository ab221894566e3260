#include "backends/cuda/codegen/terms.h"

#include <algorithm>

#include "backends/cuda/codegen/syntax.h"
#include "core/kernel/operands.h"
#include "core/support/error.h"

namespace temper::cuda {
namespace {

std::string overLanes(int64_t width, const std::string& statements) {
  return fmt::format("#pragma unroll\nfor (int i = 0; i < {}; ++i) {{\n{}}}\n", width, indented(statements));
}

/// Writes a term after those that it needs, each once.
class TermWriter {
public:
  TermWriter(const Kernel& kernel, Supplied supplied, std::optional<Lanes> lanes)
      : kernel_(kernel), known_(std::move(supplied)), lanes_(lanes) {}

  std::string loads;  ///< Whole packs, which come before the loop over the lanes.
  std::string statements;

  std::string valueOf(int index) {
    if (known_.contains(index)) return known_[index];
    const Term& term = kernel_.terms[index];
    std::vector<std::string> operands;
    for (const int operand : term.operands) operands.push_back(valueOf(operand));
    if (term.kind == Term::Kind::Float || term.kind == Term::Kind::Integer) {
      const std::string text =
          isFloat(term.type) ? floatLiteral(term.type, term.floating) : integerLiteral(term.type, term.integer);
      return text.starts_with('-') ? "(" + text + ")" : text;
    }
    if (isLoadedWhole(term)) {
      loads += fmt::format("const auto {} = loadPack<{}>({});\n", termName(index), lanes_->width,
                           addressOf(kernel_, term.argument, term.layout));
      return known_[index] = termName(index) + "[i]";
    }
    statements +=
        fmt::format("const {} {} = {};\n", typeName(term.type), termName(index), expressionOf(term, operands));
    return known_[index] = termName(index);
  }

private:
  const TensorType& sourceOf(const Term& load) const { return kernel_.arguments[load.argument].type; }

  bool isLoadedWhole(const Term& term) const {
    return term.kind == Term::Kind::Load && term.operands.empty() && lanes_ && lanes_->width > 1 &&
           !isBlocks(sourceOf(term).dtype) && isAligned(kernel_, term.layout, lanes_->along, lanes_->width);
  }

  std::string expressionOf(const Term& term, std::span<const std::string> operands) const {
    if (term.kind == Term::Kind::Apply)
      return operation(term.op, kernel_.terms[term.operands.back()].type, term.type, operands);
    ensure(term.kind == Term::Kind::Load, "a generator did not supply a term");
    const std::string offset =
        operands.empty()
            ? offsetOfLane(kernel_, term.layout, lanes_)
            : offsetOfLane(kernel_, term.layout, lanes_,
                           fmt::format("clampIndex({}, {})", operands[0], term.indexLimit), term.indexStride);
    const std::string name = argumentName(kernel_, term.argument);
    const TensorType& source = sourceOf(term);
    if (!isBlocks(source.dtype)) return fmt::format("{}[{}]", name, offset);
    return fmt::format("dequantised<{}, {}>({}, {})", formatName(source.dtype), source.shape.back(), name, offset);
  }

  const Kernel& kernel_;
  Supplied known_;
  std::optional<Lanes> lanes_;
};

int resultArgument(const Kernel& kernel) { return static_cast<int>(kernel.arguments.size()) - 1; }

}  // namespace

std::string termName(int term) { return fmt::format("t{}", term); }

std::string scalarBody(const Kernel& kernel, int term, const Supplied& supplied) {
  TermWriter writer(kernel, supplied, {});
  const std::string value = writer.valueOf(term);
  const bool holdsFloats = kernel.terms[term].type == DType::F32;
  return writer.statements + fmt::format("return {};\n", holdsFloats ? value : "convert<float>(" + value + ")");
}

std::string packBody(const Kernel& kernel, int term, const Supplied& supplied, Lanes lanes) {
  TermWriter writer(kernel, supplied, lanes);
  const std::string value = writer.valueOf(term);
  return fmt::format("{}Pack<{}, {}> lanes;\n{}return lanes;\n", writer.loads, typeName(kernel.terms[term].type),
                     lanes.width, overLanes(lanes.width, writer.statements + "lanes[i] = " + value + ";\n"));
}

std::string storeBody(const Kernel& kernel, Lanes lanes) {
  if (lanes.width == 1 || isAligned(kernel, kernel.store, lanes.along, lanes.width)) {
    return fmt::format("storePack({}, lanes);\n", addressOf(kernel, resultArgument(kernel), kernel.store));
  }
  return overLanes(lanes.width, fmt::format("output[{}] = lanes[i];\n", offsetOfLane(kernel, kernel.store, lanes)));
}

}  // namespace temper::cuda
