#pragma once

#include <fmt/ranges.h>
#include <CLI/CLI.hpp>

#include "core/support/error.h"
#include "core/support/numbers.h"

/// Options that read their values strictly, and throw InputError in our own words.
namespace temper::cli {

constexpr int64_t kLargest = std::numeric_limits<int64_t>::max();
constexpr double kMaxSeconds = 1e9;

/// CLI11 would read "010" as octal, and "nan" as a number.
template <typename Number>
Number parseNumber(const std::string& what, const std::string& text, Number low, Number high) {
  if (const std::optional<Number> value = numberWithin<Number>(text, low, high)) return *value;
  const std::string range = static_cast<double>(high) >= kMaxSeconds ? fmt::format("of {} or more", low)
                                                                     : fmt::format("from {} to {}", low, high);
  throw InputError("{} needs a {} {}, not \"{}\"", what, kKindOfNumber<Number>, range, text);
}

template <typename Number, typename Destination>
CLI::Option* addNumber(CLI::App& command, const std::string& name, Destination& destination, Number low, Number high,
                       const std::string& help) {
  const auto store = [=, &destination](const std::string& text) { destination = parseNumber(name, text, low, high); };
  return command.add_option_function<std::string>(name, store, help)
      ->type_name(std::is_integral_v<Number> ? "N" : "SECONDS");
}

template <typename Destination>
CLI::Option* addPath(CLI::App& command, const std::string& name, Destination& destination, const std::string& help) {
  const auto store = [=, &destination](const std::string& text) {
    if (text.empty()) throw InputError("{} needs a path", name);
    destination = text;
  };
  return command.add_option_function<std::string>(name, store, help);
}

inline void addList(CLI::App& command, const std::string& option, std::vector<std::string>& names,
                    const std::string& help) {
  command.add_option(option, names, help)
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("A,B")
      ->transform([](const std::string& name) { return CLI::detail::trim_copy(name); });
}

/// One of these words, in any case, which name an enum's values in their order.
template <typename Enum>
void addChoice(CLI::App& command, const std::string& option, const std::vector<std::string>& names,
               std::optional<Enum>& destination, const std::string& help) {
  const auto store = [names, &destination](const std::string& name) {
    destination = static_cast<Enum>(std::ranges::find(names, name) - names.begin());
  };
  command.add_option_function<std::string>(option, store, help)
      ->transform(CLI::IsMember(names, CLI::ignore_case).description(""))
      ->type_name(fmt::to_string(fmt::join(names, "|")));
}

/// A repeatable NAME=VALUE. A name may itself hold "=", as a model's dimension can.
inline void addPairs(CLI::App& command, const std::string& option, const std::string& form, const std::string& help,
                     const std::function<void(const std::string&, const std::string&)>& store) {
  const auto split = [=](const std::vector<std::string>& pairs) {
    for (const std::string& pair : pairs) {
      const size_t sign = pair.rfind('=');
      if (sign == 0 || sign == std::string::npos) throw InputError("{} needs {}, not \"{}\"", option, form, pair);
      store(CLI::detail::trim_copy(pair.substr(0, sign)), CLI::detail::trim_copy(pair.substr(sign + 1)));
    }
  };
  command.add_option_function<std::vector<std::string>>(option, split, help)->type_name(form)->allow_extra_args(false);
}

}  // namespace temper::cli
