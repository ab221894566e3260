#include "app/cli/manual/man_page.h"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <set>

namespace temper::cli {
namespace {

std::string escaped(std::string text) {
  for (const auto& [plain, troff] :
       {std::pair("\\", "\\e"), {"-", "\\-"}, {"`", "\\(ga"}, {"'", "\\(aq"}, {"\n.", "\n\\&."}})
    boost::replace_all(text, plain, troff);
  return "\\&" + text;
}

std::string entryOf(const std::string& head, const std::string& help) {
  return fmt::format(".TP\n{}\n{}\n", head, escaped(help));
}

std::string headOf(const OptionHelp& option) {
  return fmt::format("\\fB{}\\fR \\fI{}\\fR", escaped(option.name), escaped(option.value));
}

std::string synopsisOf(const CommandHelp& command) {
  std::string text = fmt::format("\\fBtemper {}\\fR", escaped(command.name));
  for (const OptionHelp& operand : command.operands) text += fmt::format(" \\fI{}\\fR", escaped(operand.name));
  for (const OptionHelp& option : command.options) text += option.required ? ' ' + headOf(option) : "";
  return text;
}

}  // namespace

std::string manPageOf(std::span<const CommandHelp> commands, std::string frame) {
  std::string text;
  std::set<std::string> footers;
  for (const CommandHelp& command : commands) {
    text += fmt::format(".SS {}\n{}\n.PP\n{}.\n", escaped(command.name), synopsisOf(command), escaped(command.help));
    for (const OptionHelp& operand : command.operands)
      text += entryOf(fmt::format("\\fI{}\\fR", escaped(operand.name)), operand.help);
    for (const OptionHelp& option : command.options) text += entryOf(headOf(option), option.help);
    // Several commands end with the list of strategies.
    if (!command.footer.empty() && footers.insert(command.footer).second)
      text += fmt::format(".PP\n{}\n", escaped(command.footer));
  }
  boost::replace_all(frame, "@VERSION@", TEMPER_VERSION);
  boost::replace_all(frame, "@COMMANDS@\n", text);
  return frame;
}

}  // namespace temper::cli
