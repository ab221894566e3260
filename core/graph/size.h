#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/graph/scalar_op.h"

namespace temper {

/// The values that a dimension may take, both ends included.
struct SizeRange {
  std::string name;
  int64_t lowest = 1;
  int64_t highest = 1;

  bool holds(int64_t value) const { return value >= lowest && value <= highest; }
};

/// An extent that may be known only at run time: a polynomial in ranged dimensions, and in quotients and minima of
/// other sizes. It is held in one form only, so that sizes which are equal by algebra compare equal.
class Size {
public:
  Size(int64_t value = 0);
  /// A constant, if the range has one value.
  explicit Size(const SizeRange& range);

  std::optional<int64_t> known() const;
  /// Bounds that hold over the whole of every range.
  int64_t lowest() const { return bounds().first; }
  int64_t highest() const { return bounds().second; }
  /// Such as "past + 2 * sequence".
  std::string text() const;
  int64_t at(const std::map<std::string, int64_t>& dimensions) const;

  /// Builds it in another form, from its numbers and dimensions, by Add, Mul, Div and Min.
  template <typename Number, typename Named, typename Combine>
  auto rebuilt(const Number& number, const Named& named, const Combine& combine) const -> decltype(number(0));

  bool operator==(const Size& other) const { return terms_ == other.terms_; }
  friend Size operator+(Size a, const Size& b);
  friend Size operator*(const Size& a, const Size& b);
  friend Size operator-(const Size& a, const Size& b) { return a + b * -1; }
  /// Rounded down. Nothing unless that is exact, or the dividend is never negative and the divisor a positive number.
  friend std::optional<Size> quotientOf(const Size& dividend, const Size& divisor);
  friend Size lesserOf(const Size& a, const Size& b);
  friend Size greaterOf(const Size& a, const Size& b) { return a + b - lesserOf(a, b); }

private:
  /// A dimension, or else Div or Min of two sizes. Its name says which, and is its identity.
  struct Factor {
    SizeRange range;
    ScalarOp op = ScalarOp::Cast;
    std::vector<Size> operands;
  };

  explicit Size(Factor factor);
  std::pair<int64_t, int64_t> bounds() const;

  std::map<std::vector<std::string>, int64_t> terms_;  ///< By the sorted names of its factors, each coefficient.
  std::map<std::string, std::shared_ptr<const Factor>> factors_;
};

using Sizes = std::vector<Size>;

/// "[batch,sequence,768]"
std::string textOf(const Sizes& sizes);

template <typename Number, typename Named, typename Combine>
auto Size::rebuilt(const Number& number, const Named& named, const Combine& combine) const -> decltype(number(0)) {
  using Form = decltype(number(0));
  std::optional<Form> sum;
  for (auto term = terms_.rbegin(); term != terms_.rend(); ++term) {
    std::optional<Form> product;
    if (term->first.empty() || term->second != 1) product = number(term->second);
    for (const std::string& name : term->first) {
      const Factor& factor = *factors_.at(name);
      const Form form = factor.operands.empty() ? named(name)
                                                : combine(factor.op, factor.operands[0].rebuilt(number, named, combine),
                                                          factor.operands[1].rebuilt(number, named, combine));
      product = product ? combine(ScalarOp::Mul, *product, form) : form;
    }
    sum = sum ? combine(ScalarOp::Add, *sum, *product) : *product;
  }
  return sum ? *sum : number(0);
}

}  // namespace temper
