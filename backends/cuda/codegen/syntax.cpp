#include "backends/cuda/codegen/syntax.h"

#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <cmath>
#include <limits>
#include <map>

#include "core/graph/blocks.h"
#include "core/support/error.h"

namespace temper::cuda {
namespace {

/// How an operation is written on floats and on integers. Null where it does not apply.
struct Spelling {
  const char* floating = nullptr;
  const char* integer = nullptr;
};

Spelling spellingOf(ScalarOp op) {
  static const std::map<ScalarOp, Spelling> spellings{
      {ScalarOp::Neg, {"-{}", "negate({})"}},
      {ScalarOp::Abs, {"fabsf({})", "magnitude({})"}},
      {ScalarOp::Sqrt, {"sqrtf({})"}},
      {ScalarOp::Exp, {"expf({})"}},
      {ScalarOp::Log, {"logf({})"}},
      {ScalarOp::Erf, {"erff({})"}},
      {ScalarOp::Tanh, {"tanhf({})"}},
      {ScalarOp::Sin, {"sinf({})"}},
      {ScalarOp::Cos, {"cosf({})"}},
      {ScalarOp::Floor, {"floorf({})"}},
      {ScalarOp::Round, {"rintf({})"}},
      {ScalarOp::Add, {"{} + {}", "add({}, {})"}},
      // Fused with a matmul, x - max(x) could exceed 0, and a softmax overflow.
      {ScalarOp::Sub, {"__fsub_rn({}, {})", "subtract({}, {})"}},
      {ScalarOp::Mul, {"{} * {}", "multiply({}, {})"}},
      {ScalarOp::Div, {"{} / {}", "divide({}, {})"}},
      {ScalarOp::Rem, {"fmodf({}, {})", "leftOver({}, {})"}},
      {ScalarOp::Pow, {"powf({}, {})"}},
      {ScalarOp::Min, {"minimum({}, {})", "minimum({}, {})"}},
      {ScalarOp::Max, {"maximum({}, {})", "maximum({}, {})"}},
      {ScalarOp::And, {nullptr, "{} & {}"}},
      {ScalarOp::Or, {nullptr, "{} | {}"}},
      {ScalarOp::Xor, {nullptr, "{} ^ {}"}},
      {ScalarOp::Equal, {"{} == {}", "{} == {}"}},
      {ScalarOp::Less, {"{} < {}", "{} < {}"}},
      {ScalarOp::LessEqual, {"{} <= {}", "{} <= {}"}}};
  return spellings.at(op);
}

}  // namespace

std::string_view typeName(DType type) {
  constexpr std::array kNames{"float", "double",         "Half", "Bfloat",   "signed char", "unsigned char",
                              "short", "unsigned short", "int",  "unsigned", "long long",   "bool"};
  return kNames.at(static_cast<size_t>(isBlocks(type) ? DType::U8 : type));
}

std::string formatName(DType blocks) { return boost::to_upper_copy(std::string(nameOf(blocks))); }

std::string formatDefinition(DType blocks) {
  using Offsets = BlockFormat::Offsets;
  const BlockFormat& format = formatOf(blocks);
  return fmt::format(R"(
struct {} {{
  using Scale = {};
  static constexpr int kBits = {}, kGroup = {}, kGroups = {}, kZero = {};
  static constexpr bool kHasZeroPoints = {}, kHasMinima = {};
  static constexpr int kHighBitsAt = {}, kScaleAt = {}, kMinimumScaleAt = {};
  static constexpr int kGroupScalesAt = {}, kOffsetsAt = {}, kBlockBytes = {};
}};
)",
                     formatName(blocks), typeName(format.scaleType), format.bits, format.group, format.groups,
                     format.zero, format.offsets == Offsets::ZeroPoints, format.offsets == Offsets::Minima,
                     format.highBitsAt(), format.scaleAt(), format.minimumScaleAt(), format.groupScalesAt(),
                     format.offsetsAt(), format.blockBytes());
}

std::string floatLiteral(DType type, double value) {
  std::string text = type == DType::F64 ? fmt::format("{}", value) : fmt::format("{}", static_cast<float>(value));
  if (std::isnan(value)) {
    text = "notANumber()";
  } else if (text.ends_with("inf")) {
    text = value < 0 ? "-infinity()" : "infinity()";
  } else {
    text +=
        fmt::format("{}{}", text.find_first_of(".e") == std::string::npos ? ".0" : "", type == DType::F64 ? "" : "f");
  }
  return type == DType::F32 ? text : fmt::format("convert<{}>({})", typeName(type), text);
}

std::string integerLiteral(DType type, int64_t value) {
  if (type == DType::Bool) return value != 0 ? "true" : "false";
  if (type == DType::I32 && value > std::numeric_limits<int32_t>::min()) return fmt::to_string(value);
  // C++ has no literal for the lowest integer.
  const std::string text = value == std::numeric_limits<int64_t>::min() ? "1ULL << 63" : fmt::to_string(value);
  return fmt::format("static_cast<{}>({})", typeName(type), text);
}

std::string identityLiteral(ScalarOp op, DType type) {
  if (isFloat(type)) return floatLiteral(type, identityOf(op));
  if (op == ScalarOp::Add || op == ScalarOp::Mul) return integerLiteral(type, toInteger(identityOf(op)));
  const auto largest = static_cast<int64_t>(~uint64_t{0} >> (64 - 8 * byteSize(type) + (isSigned(type) ? 1 : 0)));
  return integerLiteral(type, op == ScalarOp::Min ? largest : isSigned(type) ? ~largest : 0);
}

std::string operation(ScalarOp op, DType from, DType to, std::span<const std::string> operands) {
  if (op == ScalarOp::Cast) return fmt::format("convert<{}>({})", typeName(to), operands[0]);
  if (op == ScalarOp::Select) return fmt::format("{} ? {} : {}", operands[0], operands[1], operands[2]);
  const char* spelling = isFloat(from) ? spellingOf(op).floating : spellingOf(op).integer;
  ensure(spelling != nullptr, "an operation does not apply to its type");
  return fmt::format(fmt::runtime(spelling), operands.front(), operands.back());
}

std::string indented(std::string_view lines) {
  std::string text;
  for (const char letter : lines) {
    if (letter != '\n' && letter != '#' && (text.empty() || text.back() == '\n')) text += "  ";
    text += letter;
  }
  return text;
}

}  // namespace temper::cuda
