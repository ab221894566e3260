#include "core/kernel/similarity.h"

#include <cmath>
#include <map>
#include <set>
#include <sstream>
#include <string>

namespace temper {
namespace {

/// Other operand types mean other instructions, which matters about as much as an extent eight times as long.
constexpr double kOtherTypes = 3;
constexpr double kOtherTerms = 0.25;

struct Outline {
  explicit Outline(std::string_view text) {
    std::istringstream lines{std::string(text)};
    std::string line;
    std::getline(lines, line);
    std::istringstream words(line);
    for (std::string word; words >> word;) {
      const size_t sign = word.find('=');
      if (sign == std::string::npos) {
        kind += word + ' ';
      } else {
        doublings[word.substr(0, sign)] += std::log2(std::max(std::atof(word.c_str() + sign + 1), 1.0));
      }
    }
    while (std::getline(lines, line) && line.starts_with('@')) {
      const size_t start = line.find(' ') + 1;
      types.insert(line.substr(start, line.find('[') - start));
    }
  }

  std::string kind;                         ///< The text's version and the family.
  std::map<std::string, double> doublings;  ///< Of each role's extent.
  std::set<std::string> types;              ///< Of the arguments.
};

}  // namespace

std::optional<double> distanceBetween(std::string_view firstText, std::string_view secondText) {
  if (firstText == secondText) return 0;
  Outline first(firstText);
  const Outline second(secondText);
  if (first.kind != second.kind) return std::nullopt;
  for (const auto& [role, doublings] : second.doublings) first.doublings[role] -= doublings;
  double distance = first.types == second.types ? kOtherTerms : kOtherTypes;
  for (const auto& [role, doublings] : first.doublings) distance += std::abs(doublings);
  return distance;
}

}  // namespace temper
