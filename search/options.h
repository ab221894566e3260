#pragma once

#include <map>
#include <span>
#include <string>
#include <variant>

namespace temper {

using OptionValue = std::variant<bool, int64_t, double>;

/// A setting of a strategy. The command line's help and the window's form are made from these.
struct Option {
  std::string name;
  std::string help;
  OptionValue fallback;  ///< The default, which also gives the type.
  double low = 0;        ///< A number lies from `low` to `high`, inclusive.
  double high = 1;
};

/// A value for each declared Option.
using Options = std::map<std::string, OptionValue>;

/// Reads "on", "off" and numbers, and fills in the defaults. Throws InputError for a bad name or value.
Options parseOptions(std::span<const Option> declared, const std::map<std::string, std::string>& given);

/// As parseOptions reads it.
std::string textOf(const OptionValue& value);

}  // namespace temper
