#pragma once

#include <string>
#include <vector>

/// What `--help` says, as data. The man page and the shells' completions are made from it.
namespace temper::cli {

struct OptionHelp {
  std::string name;
  std::string value;  ///< Such as "FILE" or "csv|t4".
  std::string help;
  bool takesValue = false;
  bool required = false;
};

struct CommandHelp {
  std::string name;
  std::string help;
  std::string footer;
  std::vector<OptionHelp> operands;
  std::vector<OptionHelp> options;
};

std::vector<CommandHelp> describeCommands();

}  // namespace temper::cli
