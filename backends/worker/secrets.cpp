#include "backends/worker/secrets.h"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <cctype>
#include <set>
#include <vector>

namespace temper::worker {

std::string withoutCommands(std::string message, std::span<const std::string> commands) {
  constexpr size_t kShortestSecret = 3;
  constexpr std::string_view kHidden = "***";
  std::set<std::string> words;
  for (size_t number = 1; const std::string& command : commands) {
    boost::replace_all(message, '"' + command + '"', "command " + std::to_string(number++));
    std::vector<std::string> own;
    boost::split(own, command, boost::is_any_of(" \t\r\n'\"=:@,;&|()<>/\\?"));
    // A password may hold those marks, and its parts may be too short to count alone.
    std::vector<std::string> whole;
    boost::split(whole, command, boost::is_any_of(" \t\r\n'\";"));
    for (const std::string& word : whole) own.insert(own.end(), {word, word.substr(word.find('=') + 1)});
    for (const std::string& word : own) {
      words.insert(word);
      if (word.size() > 2 && word[0] == '-' && word[1] != '-') words.insert(word.substr(2));  // As in -pSECRET.
    }
  }
  const auto joins = [&](size_t at) {
    return at < message.size() && std::isalnum(static_cast<unsigned char>(message[at]));
  };
  // Backwards, so that a word goes before any that it begins with.
  for (auto word = words.rbegin(); word != words.rend(); ++word) {
    if (word->size() < kShortestSecret || *word == "temper" || *word == "worker") continue;
    for (size_t at = message.find(*word); at != message.npos; at = message.find(*word, at + 1)) {
      if (!joins(at - 1) && !joins(at + word->size())) message.replace(at, word->size(), kHidden);
    }
  }
  return message;
}

}  // namespace temper::worker
