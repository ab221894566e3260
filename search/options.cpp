#include "search/options.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "core/support/error.h"
#include "core/support/numbers.h"

namespace temper {
namespace {

bool parseSwitch(const Option& option, const std::string& text) {
  if (text == "on" || text == "true" || text == "1") return true;
  if (text == "off" || text == "false" || text == "0") return false;
  throw InputError("the option {} is on or off, not \"{}\"", option.name, text);
}

template <typename Number>
Number parseNumber(const Option& option, const std::string& text) {
  if (const std::optional<Number> value = numberWithin<Number>(text, option.low, option.high)) return *value;
  throw InputError("the option {} is a {} from {} to {}, not \"{}\"", option.name, kKindOfNumber<Number>, option.low,
                   option.high, text);
}

const OptionChoice& parseChoice(const Option& option, const std::string& text) {
  std::vector<std::string> names;
  for (const OptionChoice& choice : option.choices) {
    if (names.emplace_back(choice.name) == text) return choice;
  }
  throw InputError("the option {} is {}, not \"{}\"", option.name, fmt::join(names, " or "), text);
}

OptionValue parse(const Option& option, const std::string& text) {
  if (!option.choices.empty()) return parseChoice(option, text).name;
  if (std::holds_alternative<bool>(option.fallback)) return parseSwitch(option, text);
  if (std::holds_alternative<int64_t>(option.fallback)) return parseNumber<int64_t>(option, text);
  return parseNumber<double>(option, text);
}

}  // namespace

Options parseOptions(std::span<const Option> declared, const OptionTexts& given) {
  OptionTexts texts = given;
  for (const Option& option : declared) {
    if (option.choices.empty() || !given.contains(option.name)) continue;
    const OptionTexts& implied = parseChoice(option, given.at(option.name)).implies;
    texts.insert(implied.begin(), implied.end());
  }
  Options options;
  std::vector<std::string> names;
  for (const Option& option : declared) {
    const auto text = texts.find(option.name);
    options[option.name] = text == texts.end() ? option.fallback : parse(option, text->second);
    names.push_back(option.name);
  }
  for (const auto& [name, text] : given) {
    if (options.contains(name)) continue;
    if (names.empty()) throw InputError("\"{}\" is not an option: this strategy has none", name);
    throw InputError("\"{}\" is not an option of this strategy. It has {}.", name, fmt::join(names, ", "));
  }
  return options;
}

std::string textOf(const OptionValue& value) {
  if (const auto* on = std::get_if<bool>(&value)) return *on ? "on" : "off";
  return std::visit([](const auto& held) { return fmt::to_string(held); }, value);
}

}  // namespace temper
