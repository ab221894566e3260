#include <random>

#include "tests/fuzz/parsers.h"

namespace temper::test {
namespace {

constexpr std::array kAwkward{"0",
                              "1",
                              "-1",
                              "2",
                              "3",
                              "64",
                              "65",
                              "0.5",
                              "1e-300",
                              "1e300",
                              "65536",
                              "2147483648",
                              "9223372036854775807",
                              "-9223372036854775808",
                              "18446744073709551615",
                              "null",
                              "true",
                              "\"\"",
                              "\"x\"",
                              "[]",
                              "{}",
                              "[[]]",
                              "[0]",
                              "nan",
                              "1,5",
                              "\xff",
                              ""};

bool isWord(char letter) { return std::string_view(",;:[]{} \t\r\n").find(letter) == std::string_view::npos; }

/// Where the word or the bracketed part at a random place starts, and how long it is.
std::pair<size_t, size_t> partOf(const std::string& text, std::mt19937_64& random) {
  size_t start = random() % text.size();
  // A value is worth more than its key.
  if (const size_t colon = text.find(':', start); random() % 2 == 0 && colon < text.size() - 1)
    start = std::min(text.find_first_not_of(' ', colon + 1), text.size() - 1);
  size_t end = start + 1;
  if (text[start] == '[' || text[start] == '{') {
    for (int depth = 1; depth > 0 && end < text.size(); ++end)
      depth += text[end] == '[' || text[end] == '{' ? 1 : text[end] == ']' || text[end] == '}' ? -1 : 0;
  } else if (isWord(text[start])) {
    while (start > 0 && isWord(text[start - 1])) --start;
    while (end < text.size() && isWord(text[end])) ++end;
  }
  return {start, end - start};
}

}  // namespace

std::string mutated(std::string text, uint64_t seed) {
  if (text.empty()) return text;
  std::mt19937_64 random(seed);
  const auto [start, size] = partOf(text, random);
  const auto [otherStart, otherSize] = partOf(text, random);
  switch (random() % 8) {
    case 0: return text.replace(start, size, text.substr(otherStart, otherSize));
    case 1: return text.insert(start, text.substr(start, size) + ',');
    case 2: return text.erase(start, size + 1);
    case 3: return text.replace(random() % text.size(), 1, 1, static_cast<char>(random()));
    default: return text.replace(start, size, kAwkward[random() % kAwkward.size()]);
  }
}

}  // namespace temper::test
