#include "core/import/dimensions.h"

#include <algorithm>
#include <charconv>
#include <set>

#include "core/import/formula.h"
#include "core/import/messages.h"

namespace temper {
namespace {

enum class DimRole : uint8_t {
  Batch,
  Length,   ///< Of a sequence.
  Step,     ///< The new tokens of a decoder with a cache.
  Past,     ///< The cached tokens.
  Total,    ///< Both together.
  HeadDim,  ///< Of a cache.
  Side,     ///< Of an image.
  Channels,
  Bands,  ///< Of a spectrogram.
  Frames,
  Samples,  ///< Of a waveform.
};

using Roles = std::map<std::string, DimRole>;

constexpr size_t kMaxGuesses = 40;

/// The usual values, the likeliest first. Past is one less than its entry.
std::vector<int64_t> usualValues(DimRole role) {
  switch (role) {
    case DimRole::Length:
    case DimRole::Past: return {128, 64, 32, 16, 8};
    case DimRole::HeadDim: return {64, 128, 96, 256, 80, 32, 16, 8};
    case DimRole::Side: return {224, 256, 384, 192, 336, 448, 512, 32};
    case DimRole::Channels: return {3};
    case DimRole::Bands: return {80, 128};
    case DimRole::Frames: return {3000};
    case DimRole::Samples: return {16000};
    default: return {1};
  }
}

bool mentions(std::string_view name, std::string_view word) { return lowerCase(name).find(word) != std::string::npos; }

DimRole roleOf(const std::string& name, const DeclaredInput& input, size_t axis) {
  const size_t rank = input.shape->size();
  if (mentions(name, "batch")) return DimRole::Batch;
  const bool sum = mentions(name, "past") && mentions(name, "+") && !isCache(input);
  if (mentions(name, "total") || sum) return DimRole::Total;
  if (isCache(input) && rank == 4 && axis == 3) return DimRole::HeadDim;
  if (mentions(name, "past") || (isCache(input) && axis + 2 == rank)) return DimRole::Past;
  if (mentions(input.name, "input_features") && rank == 3 && axis > 0)
    return axis == 1 ? DimRole::Bands : DimRole::Frames;
  if (mentions(input.name, "input_values") && rank == 2 && axis == 1) return DimRole::Samples;
  if (mentions(name, "seq") || mentions(name, "len")) return DimRole::Length;
  if (mentions(name, "channel")) return DimRole::Channels;
  if (mentions(name, "height") || mentions(name, "width")) return DimRole::Side;
  if (axis == 0) return DimRole::Batch;
  if (rank == 4 && (mentions(input.name, "pixel") || mentions(input.name, "image"))) {
    return axis == 1 ? DimRole::Channels : DimRole::Side;
  }
  return DimRole::Length;
}

/// The axis of a decoder's input along which its new tokens lie.
std::optional<Extent> stepOf(const std::vector<DeclaredInput>& inputs) {
  for (const DeclaredInput& input : inputs) {
    if (!input.shape || input.shape->size() < 2 || isCache(input)) continue;
    if (mentions(input.name, "mask") || mentions(input.name, "encoder")) continue;
    return input.shape->at(input.shape->size() == 4 ? 2 : 1);
  }
  return {};
}

Roles rolesOf(const std::vector<DeclaredInput>& inputs) {
  Roles roles;
  std::set<std::string> onlyInMasks;
  for (const bool masks : {false, true}) {
    for (const DeclaredInput& input : inputs) {
      if (!input.shape || mentions(input.name, "mask") != masks) continue;
      for (size_t axis = 0; axis < input.shape->size(); ++axis) {
        const auto* name = std::get_if<std::string>(&(*input.shape)[axis]);
        if (!name || !roles.emplace(*name, roleOf(*name, input, axis)).second) continue;
        if (masks && axis + 1 == input.shape->size() && !mentions(input.name, "encoder")) onlyInMasks.insert(*name);
      }
    }
  }
  if (std::ranges::none_of(roles, [](const auto& entry) { return entry.second == DimRole::Past; })) {
    for (auto& [name, role] : roles) role = role == DimRole::Total ? DimRole::Length : role;
    return roles;
  }
  for (const std::string& name : onlyInMasks) roles[name] = DimRole::Total;
  const std::optional<Extent> step = stepOf(inputs);
  if (const auto* name = step ? std::get_if<std::string>(&*step) : nullptr) roles[*name] = DimRole::Step;
  return roles;
}

/// Dimensions that are open take their value from `usual`, or from a given one with the same role.
DimensionValues complete(const Roles& roles, const std::optional<Extent>& step, const DimensionValues& given,
                         std::map<DimRole, int64_t> usual) {
  --usual[DimRole::Past];
  std::set<DimRole> stated;
  for (const auto& [name, value] : given) {
    if (stated.insert(roles.at(name)).second) usual[roles.at(name)] = value;
  }
  if (step && std::holds_alternative<int64_t>(*step)) usual[DimRole::Step] = std::get<int64_t>(*step);
  if (!stated.contains(DimRole::Total)) {
    usual[DimRole::Total] = usual[DimRole::Past] + std::min<int64_t>(usual[DimRole::Step], INT32_MAX);
  } else if (!stated.contains(DimRole::Past)) {
    usual[DimRole::Past] = std::max<int64_t>(usual[DimRole::Total] - usual[DimRole::Step], 0);
  }
  DimensionValues values = given;
  for (const auto& [name, role] : roles) values.emplace(name, usual[role]);
  for (auto& [name, value] : values) {
    if (!given.contains(name)) value = evaluateFormula(name, values).value_or(value);
  }
  return values;
}

}  // namespace

bool isCache(const DeclaredInput& input) {
  return mentions(input.name, "past") && !mentions(input.name, "encoder") && isFloat(input.dtype);
}

void parseDimension(const std::string& name, std::string_view text, DimensionValues& values, DimensionValues& lowest) {
  const auto numberIn = [&](std::string_view typed) {
    const std::string part = withoutSpaces(typed);
    int64_t number = 0;
    const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), number);
    if (error != std::errc() || end != part.data() + part.size() || number < 0)
      throw InputError("the dimension {} needs a whole number or a range such as 1..512, not {}", inQuotes(name),
                       inQuotes(text));
    return number;
  };
  const size_t dots = text.find("..");
  const int64_t first = numberIn(text.substr(0, dots));
  const int64_t last = dots == text.npos ? first : numberIn(text.substr(dots + 2));
  if (first > last)
    throw InputError("the range {} of {} is empty. Give the lower end first", inQuotes(text), inQuotes(name));
  values[name] = last;
  lowest.erase(name);
  if (first < last) lowest[name] = first;
}

std::optional<std::string> pastDimensionOf(const std::vector<DeclaredInput>& inputs) {
  for (const auto& [name, role] : rolesOf(inputs)) {
    if (role == DimRole::Past) return name;
  }
  return {};
}

std::map<std::string, Size> sizesOfDimensions(const std::vector<DeclaredInput>& inputs, const DimensionValues& given,
                                              const DimensionValues& values, std::span<const SizeRange> ranges) {
  const Roles roles = rolesOf(inputs);
  std::map<std::string, Size> sizes(values.begin(), values.end());
  for (const SizeRange& range : ranges) {
    for (auto& [name, size] : sizes) {
      const bool follows =
          !given.contains(name) && roles.at(name) == roles.at(range.name) && size == values.at(range.name);
      if (name == range.name || follows) {
        size = Size(range);
      } else if (!given.contains(name) && roles.at(name) == DimRole::Total && roles.at(range.name) == DimRole::Step) {
        size = size - values.at(range.name) + Size(range);
      }
    }
  }
  return sizes;
}

std::vector<std::string> dimensionNames(const std::vector<DeclaredInput>& inputs) {
  std::vector<std::string> names;
  std::set<std::string> seen;
  for (const DeclaredInput& input : inputs) {
    for (const Extent& extent : input.shape.value_or(std::vector<Extent>())) {
      const auto* name = std::get_if<std::string>(&extent);
      if (name && seen.insert(*name).second) names.push_back(*name);
    }
  }
  return names;
}

std::vector<DimensionValues> guessDimensions(const std::vector<DeclaredInput>& inputs, const DimensionValues& given) {
  const Roles roles = rolesOf(inputs);
  std::map<DimRole, std::vector<int64_t>> choices;
  size_t combinations = 1;
  for (const auto& [name, role] : roles) {
    if (choices.emplace(role, usualValues(role)).second) combinations *= choices[role].size();
  }
  const std::optional<Extent> step = stepOf(inputs);
  std::vector<DimensionValues> guesses;
  for (size_t combination = 0; combination < combinations && guesses.size() < kMaxGuesses; ++combination) {
    std::map<DimRole, int64_t> usual;
    size_t digits = combination;
    for (const auto& [role, values] : choices) {
      usual[role] = values[digits % values.size()];
      digits /= values.size();
    }
    DimensionValues guess = complete(roles, step, given, usual);
    if (std::ranges::count(guesses, guess) == 0) guesses.push_back(std::move(guess));
  }
  return guesses;
}

}  // namespace temper
