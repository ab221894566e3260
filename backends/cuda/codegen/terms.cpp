#include "backends/cuda/codegen/terms.h"

#include <algorithm>

#include "backends/cuda/codegen/syntax.h"
#include "core/kernel/operands.h"
#include "core/support/error.h"

namespace temper::cuda {
namespace {

constexpr std::array kCoordinates{"batch", "row", "column", "inner", "depth"};

void append(std::string& sum, const std::string& factor, int64_t stride) {
  if (stride == 0) return;
  sum += sum.empty() ? (stride < 0 ? "-" : "") : (stride < 0 ? " - " : " + ");
  const std::string size = fmt::to_string(std::abs(stride));
  sum += factor.empty() ? size : size == "1" ? factor : factor + " * " + size;
}

/// Axes that continue each other in this layout are not taken apart.
std::string offsetOf(const Kernel& kernel, const Layout& layout, std::optional<Role> without) {
  std::string sum;
  for (size_t axis = 0, first = 0; axis < kernel.axes.size(); ++axis) {
    const Role role = kernel.axes[axis].role;
    const auto hasRole = [&](size_t other) { return other < kernel.axes.size() && kernel.axes[other].role == role; };
    if (hasRole(axis + 1) && layout.strides[axis] == layout.strides[axis + 1] * kernel.axes[axis + 1].extent) continue;
    int64_t within = 1;
    int64_t extent = 1;
    for (size_t other = first; hasRole(other); ++other) (other <= axis ? extent : within) *= kernel.axes[other].extent;
    std::string place = kCoordinates.at(static_cast<size_t>(role));
    if (within > 1) place += fmt::format(" / {}", within);
    if (first > 0 && hasRole(first - 1)) place += fmt::format(" % {}", extent);
    if (role != without) append(sum, place, layout.strides[axis]);
    first = axis + 1;
  }
  append(sum, "", layout.offset);
  return sum;
}

/// The element for lane `i`, moved by `gathered`.
std::string elementOf(const Kernel& kernel, int argument, const Layout& layout, std::optional<Lanes> lanes,
                      const std::string& gathered = "", int64_t gatheredStride = 0) {
  std::string offset = offsetOf(kernel, layout, {});
  if (lanes && lanes->width > 1) append(offset, "i", layout.strides[lastAxis(kernel, lanes->along)]);
  append(offset, gathered, gatheredStride);
  return fmt::format("{}[{}]", argumentName(kernel, argument), offset.empty() ? "0" : offset);
}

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
  bool isLoadedWhole(const Term& term) const {
    return term.kind == Term::Kind::Load && term.operands.empty() && lanes_ && lanes_->width > 1 &&
           isAligned(kernel_, term.layout, lanes_->along, lanes_->width);
  }

  std::string expressionOf(const Term& term, std::span<const std::string> operands) const {
    if (term.kind == Term::Kind::Apply)
      return operation(term.op, kernel_.terms[term.operands.back()].type, term.type, operands);
    ensure(term.kind == Term::Kind::Load, "a generator did not supply a term");
    if (operands.empty()) return elementOf(kernel_, term.argument, term.layout, lanes_);
    return elementOf(kernel_, term.argument, term.layout, lanes_,
                     fmt::format("clampIndex({}, {})", operands[0], term.indexLimit), term.indexStride);
  }

  const Kernel& kernel_;
  Supplied known_;
  std::optional<Lanes> lanes_;
};

int resultArgument(const Kernel& kernel) { return static_cast<int>(kernel.arguments.size()) - 1; }

}  // namespace

std::string argumentName(const Kernel& kernel, int argument) {
  if (argument == resultArgument(kernel)) return "output";
  return fmt::format("{}{}", kernel.arguments[argument].constant ? "weight" : "input", argument);
}

std::string termName(int term) { return fmt::format("t{}", term); }

std::string addressOf(const Kernel& kernel, int argument, const Layout& layout, std::optional<Role> without) {
  const std::string offset = offsetOf(kernel, layout, without);
  return offset.empty() ? argumentName(kernel, argument)
                        : fmt::format("{} + ({})", argumentName(kernel, argument), offset);
}

bool isAligned(const Kernel& kernel, const Layout& layout, Role along, int64_t count) {
  const size_t last = lastAxis(kernel, along);
  for (size_t axis = 0; axis < kernel.axes.size(); ++axis) {
    if (axis == last ? layout.strides[axis] != 1 : layout.strides[axis] % count != 0) return false;
  }
  return layout.offset % count == 0;
}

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
  return overLanes(lanes.width, elementOf(kernel, resultArgument(kernel), kernel.store, lanes) + " = lanes[i];\n");
}

}  // namespace temper::cuda
