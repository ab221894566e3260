#include "core/graph/size.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/support/error.h"

namespace temper {
namespace {

/// ONNX writes "to the end" as the largest integer, which must survive a sum.
int64_t saturated(__int128 value) { return static_cast<int64_t>(std::clamp<__int128>(value, -INT64_MAX, INT64_MAX)); }

}  // namespace

Size::Size(int64_t value) {
  if (value != 0) terms_[{}] = value;
}

Size::Size(const SizeRange& range) : Size(Factor{range}) {}

Size::Size(Factor factor) : Size(factor.range.lowest) {
  if (factor.range.lowest == factor.range.highest) return;
  const std::string name = factor.range.name;
  terms_ = {{{name}, 1}};
  factors_[name] = std::make_shared<const Factor>(std::move(factor));
}

std::optional<int64_t> Size::known() const {
  if (terms_.empty()) return 0;
  return terms_.rbegin()->first.empty() ? std::optional(terms_.begin()->second) : std::nullopt;
}

std::pair<int64_t, int64_t> Size::bounds() const {
  int64_t low = 0;
  int64_t high = 0;
  for (const auto& [names, coefficient] : terms_) {
    __int128 least = coefficient;
    __int128 most = coefficient;
    for (const std::string& name : names) {
      const SizeRange& range = factors_.at(name)->range;
      const auto [a, b] =
          std::minmax({least * range.lowest, least * range.highest, most * range.lowest, most * range.highest});
      least = saturated(a);
      most = saturated(b);
    }
    low = saturated(low + least);
    high = saturated(high + most);
  }
  return {low, high};
}

std::string Size::text() const {
  return rebuilt([](int64_t number) { return fmt::to_string(number); }, [](const std::string& name) { return name; },
                 [](ScalarOp op, const std::string& a, const std::string& b) {
                   if (op == ScalarOp::Min) return fmt::format("min({}, {})", a, b);
                   if (op == ScalarOp::Div) return fmt::format("(({}) // {})", a, b);
                   return fmt::format("{} {} {}", a, op == ScalarOp::Add ? '+' : '*', b);
                 });
}

int64_t Size::at(const std::map<std::string, int64_t>& dimensions) const {
  return rebuilt([](int64_t number) { return number; }, [&](const std::string& name) { return dimensions.at(name); },
                 [](ScalarOp op, int64_t a, int64_t b) { return applyInteger(op, a, b, 0); });
}

Size operator+(Size a, const Size& b) {
  for (const auto& [names, coefficient] : b.terms_) {
    int64_t& sum = a.terms_[names];
    sum = saturated(static_cast<__int128>(sum) + coefficient);
    if (sum == 0) a.terms_.erase(names);
  }
  a.factors_.insert(b.factors_.begin(), b.factors_.end());
  return a;
}

Size operator*(const Size& a, const Size& b) {
  constexpr size_t kMostFactors = 8;
  Size product;
  for (const auto& [left, leftCoefficient] : a.terms_) {
    for (const auto& [right, rightCoefficient] : b.terms_) {
      std::vector<std::string> names;
      std::ranges::merge(left, right, std::back_inserter(names));
      if (names.size() > kMostFactors) throw InputError("a shape multiplies more than {} sizes", kMostFactors);
      Size term;
      term.terms_[names] = saturated(static_cast<__int128>(leftCoefficient) * rightCoefficient);
      product = std::move(product) + term;
    }
  }
  for (const Size* factor : {&a, &b}) product.factors_.insert(factor->factors_.begin(), factor->factors_.end());
  return product;
}

std::optional<Size> quotientOf(const Size& dividend, const Size& divisor) {
  if (divisor.lowest() <= 0) return {};
  if (dividend == divisor) return 1;
  if (divisor.terms_.size() != 1) return {};
  const auto& [names, coefficient] = *divisor.terms_.begin();
  Size exact;
  exact.factors_ = dividend.factors_;
  for (const auto& [all, own] : dividend.terms_) {
    if (own % coefficient != 0 || !std::ranges::includes(all, names)) break;
    std::vector<std::string> left;
    std::ranges::set_difference(all, names, std::back_inserter(left));
    exact.terms_[left] = own / coefficient;
  }
  if (exact.terms_.size() == dividend.terms_.size()) return exact;
  if (!names.empty() || dividend.lowest() < 0) return {};
  const SizeRange range{fmt::format("({}) // {}", dividend.text(), coefficient), dividend.lowest() / coefficient,
                        dividend.highest() / coefficient};
  return Size(Size::Factor{range, ScalarOp::Div, {dividend, divisor}});
}

Size lesserOf(const Size& a, const Size& b) {
  if ((b - a).lowest() >= 0) return a;
  if ((a - b).lowest() >= 0) return b;
  if (b.text() < a.text()) return lesserOf(b, a);
  const SizeRange range{fmt::format("min({}, {})", a.text(), b.text()), std::min(a.lowest(), b.lowest()),
                        std::min(a.highest(), b.highest())};
  return Size(Size::Factor{range, ScalarOp::Min, {a, b}});
}

std::string textOf(const Sizes& sizes) {
  std::vector<std::string> texts(sizes.size());
  std::ranges::transform(sizes, texts.begin(), &Size::text);
  return fmt::format("[{}]", fmt::join(texts, ","));
}

}  // namespace temper
