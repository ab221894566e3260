#include "app/jobs/findings/sentence.h"

#include <array>

namespace temper::jobs {

std::span<const char* const> sentencePatterns() {
  static constexpr std::array kPatterns{
      "It is bound by memory: it moves %1 a call, at %2 of the bandwidth.",
      "It is bound by compute, at %1 of the peak.",
      "It is bound by the arrays, which work for %1 of its time.",
      "It is bound by the vector unit, which works for %1 of its time.",
      "It is bound by memory: tiles are on their way for %1 of its time.",
      "It is bound by its calls: each takes only %1, and its arithmetic and memory explain %2 of that.",
      "It is bound by launches, which take %1 of its time.",
      "%1: %2, where the %3 holds %4.",
      "Its %1 threads are idle for %2 of its time.",
      "Tiles of %1 rows do not divide %2, so %3 of their room is empty.",
      "Tiles of %1 columns do not divide %2, so %3 of their room is empty.",
      "%1: %2.",
      "Its pinned schedule took %1 a call, and another took %2.",
      "The arrays wait for the vector unit for %1 of its time.",
      "The arrays wait for loads for %1 of its time.",
      "The arrays wait for stores for %1 of its time.",
      "The arrays wait for other cores for %1 of its time.",
      "Some cores have no work for %1 of its time.",
      "Its tasks, %1 in all, do not share out evenly among %2.",
      "Its tiles of %1 load %2 times as much for each multiply-add as tiles of %3.",
      "Their tiles and working sets do not explain the difference."};
  static_assert(kPatterns.size() == static_cast<size_t>(Sentence::Kind::Unexplained) + 1);
  return kPatterns;
}

std::string textOf(const Sentence& sentence, const std::function<std::string(const Quantity&)>& write,
                   const std::function<std::string(const char*)>& translate) {
  const std::string pattern = translate(sentencePatterns()[static_cast<size_t>(sentence.kind)]);
  std::string text;
  for (size_t at = 0; at < pattern.size(); ++at)
    text += pattern[at] == '%' ? write(sentence.quantities.at(pattern[++at] - '1')) : std::string(1, pattern[at]);
  return text;
}

}  // namespace temper::jobs
