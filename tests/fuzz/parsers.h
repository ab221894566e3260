#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace temper::test {

/// One of Temper's readers, with as much use of what it has read as is quick.
struct Parser {
  std::string name;
  /// Throws Error to refuse the bytes. Any other exception is a finding, as is a crash or a hang.
  std::function<void(std::string_view)> read;
  /// Inputs that it accepts.
  std::function<std::vector<std::string>()> seeds;
};

std::vector<Parser> parsers();

Parser modelParser();
Parser safetensorsParser();
Parser ggufParser();
Parser recordedParser();
Parser hardwareParser();
Parser scenarioParser();
Parser scheduleParser();
Parser lessonParser();
Parser requestParser();
Parser answerParser();

/// Writes a file in a folder of this process's own, so that external data finds nothing else.
std::filesystem::path scratchFile(const std::string& name, std::string_view bytes);

/// With a word, a number or a bracketed part replaced, removed or repeated, which often leaves JSON and CSV
/// well-formed.
std::string mutated(std::string text, uint64_t seed);

}  // namespace temper::test
