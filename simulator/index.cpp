#include "simulator/index.h"

#include <algorithm>
#include <array>

namespace temper::sim {

Index Index::variable(int number) {
  Index index(number);
  index.kind_ = Kind::Variable;
  return index;
}

int64_t Index::evaluate(std::span<const int64_t> variables) const {
  if (kind_ == Kind::Constant) return value_;
  if (kind_ == Kind::Variable) return variables[value_];
  return apply(kind_, operands_->first.evaluate(variables), operands_->second.evaluate(variables));
}

Index Index::combine(Kind kind, const Index& a, const Index& b) {
  const std::optional<int64_t> left = a.constant();
  const std::optional<int64_t> right = b.constant();
  if (left && right) return apply(kind, *left, *right);
  const bool scales = kind == Kind::Multiply || kind == Kind::Divide;
  if ((kind == Kind::Multiply && (left == 0 || right == 0)) || (kind == Kind::Remainder && right == 1)) return 0;
  if ((scales && right == 1) || ((kind == Kind::Add || kind == Kind::Subtract) && right == 0)) return a;
  if ((kind == Kind::Multiply && left == 1) || (kind == Kind::Add && left == 0)) return b;
  Index index;
  index.kind_ = kind;
  index.operands_ = std::make_shared<const std::pair<Index, Index>>(a, b);
  return index;
}

int64_t Index::apply(Kind kind, int64_t a, int64_t b) {
  switch (kind) {
    case Kind::Add: return a + b;
    case Kind::Subtract: return a - b;
    case Kind::Multiply: return a * b;
    case Kind::Divide: return b == 0 ? 0 : a / b;
    case Kind::Remainder: return b == 0 ? 0 : a % b;
    case Kind::Lesser: return std::min(a, b);
    default: return a == b ? 1 : 0;
  }
}

std::string Index::text() const {
  if (kind_ == Kind::Constant) return std::to_string(value_);
  if (kind_ == Kind::Variable) return value_ == 0 ? "core" : "v" + std::to_string(value_);
  const auto& [left, right] = *operands_;
  if (kind_ == Kind::Lesser) return "min(" + left.text() + ", " + right.text() + ")";
  // By Kind: how tightly it binds, and its sign.
  constexpr std::array<std::pair<int, const char*>, 9> kForms{
      {{3, ""}, {3, ""}, {1, " + "}, {1, " - "}, {2, " * "}, {2, " / "}, {2, " % "}, {3, ""}, {0, " == "}}};
  const auto [binding, sign] = kForms[static_cast<size_t>(kind_)];
  const auto operand = [&](const Index& each, int least) {
    return kForms[static_cast<size_t>(each.kind_)].first < least ? "(" + each.text() + ")" : each.text();
  };
  return operand(left, std::max(binding, 1)) + sign + operand(right, binding + 1);
}

}  // namespace temper::sim
