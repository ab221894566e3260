#include "core/import/formula.h"

#include <cctype>
#include <charconv>
#include <cmath>
#include <limits>

namespace temper {
namespace {

constexpr size_t kMaxLength = 200;

/// Works in float64, so that NaN can stand for any fault.
class Parser {
public:
  Parser(std::string_view text, const DimensionValues& values) : rest_(text), values_(values) {}

  double whole() {
    const double value = sum();
    return rest_.find_first_not_of(' ') == std::string_view::npos ? value : kFault;
  }

private:
  static constexpr double kFault = std::numeric_limits<double>::quiet_NaN();

  bool take(std::string_view token) {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  double sum() {
    double value = product();
    while (true) {
      if (take("+")) {
        value += product();
      } else if (take("-")) {
        value -= product();
      } else {
        return value;
      }
    }
  }

  double product() {
    double value = atom();
    while (true) {
      if (take("*")) {
        value *= atom();
      } else if (take("//") || take("/")) {
        value = std::floor(value / atom());
      } else {
        return value;
      }
    }
  }

  double atom() {
    if (take("(")) {
      const double value = sum();
      return take(")") ? value : kFault;
    }
    size_t length = 0;
    while (length < rest_.size() && (std::isalnum(static_cast<uint8_t>(rest_[length])) || rest_[length] == '_'))
      ++length;
    const std::string word(rest_.substr(0, length));
    rest_.remove_prefix(length);
    if (const auto found = values_.find(word); found != values_.end()) return static_cast<double>(found->second);
    int64_t number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + length, number);
    return error == std::errc() && end == word.data() + length ? static_cast<double>(number) : kFault;
  }

  std::string_view rest_;
  const DimensionValues& values_;
};

}  // namespace

std::optional<int64_t> evaluateFormula(std::string_view text, const DimensionValues& values) {
  if (text.size() > kMaxLength || text.find_first_of("+-*/") == std::string_view::npos) return {};
  const double value = Parser(text, values).whole();
  if (value >= 0 && value < 0x1p53) return static_cast<int64_t>(value);
  return {};
}

}  // namespace temper
