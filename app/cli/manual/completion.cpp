#include "app/cli/manual/completion.h"

#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>

#include "backends/targets.h"
#include "core/import/workload.h"
#include "core/passes/precision.h"
#include "search/strategy.h"

namespace temper::cli {
namespace {

/// What may follow an option, or stand as an operand.
struct Values {
  std::string names;  ///< With spaces between them.
  bool files = false;
};

template <typename Names>
std::string joined(const Names& names) {
  return fmt::to_string(fmt::join(names, " "));
}

std::string targetNames() {
  std::vector<std::string> names;
  for (const TargetName& architecture : architectureTargets()) names.push_back(architecture.text());
  for (const TargetInfo& target : listTargets()) {
    // The GPUs of the machine that builds Temper are not the user's.
    if (target.name.backend() != Backend::Cuda || target.name.variant().empty()) names.push_back(target.name.text());
  }
  return joined(names);
}

Values valuesOf(const OptionHelp& option) {
  static const std::string kTargets = targetNames();
  const std::string& name = option.name;
  if (name.starts_with("workload")) return {joined(builtInModels()), true};
  if (name.starts_with("--target")) return {kTargets};
  if (name.starts_with("--precision")) return {joined(kPrecisionNames) + ' ' + kMixedPrecision};
  if (name.starts_with("--strateg")) {
    std::vector<std::string> names;
    for (const StrategyKind& kind : strategyKinds()) names.push_back(kind.name);
    return {joined(names)};
  }
  if (option.value.find('|') != std::string::npos) return {boost::replace_all_copy(option.value, "|", " ")};
  return {.files = option.value.empty() || option.value == "FILE" || option.value == "DIR"};
}

Values operandsOf(const CommandHelp& command) {
  return command.operands.empty() ? Values() : valuesOf(command.operands.front());
}

/// Between single quotes, for all three shells.
std::string quoted(const std::string& text) { return '\'' + boost::replace_all_copy(text, "'", R"('\'')") + '\''; }

std::string zshActionOf(const Values& values) {
  if (values.names.empty()) return values.files ? "_files" : " ";
  return fmt::format("{{compadd {}{}}}", boost::replace_all_copy(values.names, ":", "\\:"),
                     values.files ? "; _files" : "");
}

constexpr std::string_view kBashFrame = R"sh(# Made from temper's own list of commands.
_temper() {{
  local cur prev words cword names= files= options=
  _init_completion -n : || return
  if ((cword == 1)); then
    names='{} --help --version'
  else
    case ${{words[1]}} in
{}    esac
    [[ $cur == -* ]] && names="$options --help" files=
  fi
  mapfile -t COMPREPLY < <(compgen -W "$names" -- "$cur")
  __ltrim_colon_completions "$cur"
  [[ -z $files ]] || _filedir
}}
complete -F _temper temper
)sh";

constexpr std::string_view kZshFrame = R"sh(#compdef temper
# Made from temper's own list of commands.
if ((CURRENT == 2)); then
  local commands=({})
  _describe command commands
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh";

}  // namespace

std::string bashCompletionOf(std::span<const CommandHelp> commands) {
  const auto choose = [](const Values& values) {
    return fmt::format("names={} files={}", quoted(values.names), values.files ? "yes" : "");
  };
  std::vector<std::string> names;
  std::string cases;
  for (const CommandHelp& command : commands) {
    names.push_back(command.name);
    std::vector<std::string> options;
    std::string values;
    for (const OptionHelp& option : command.options) {
      options.push_back(option.name);
      if (option.takesValue) values += fmt::format("          {}) {} ;;\n", option.name, choose(valuesOf(option)));
    }
    cases += fmt::format(
        "      {})\n        options={}\n        case $prev in\n{}          *) {} ;;\n        esac\n        ;;\n",
        command.name, quoted(joined(options)), values, choose(operandsOf(command)));
  }
  return fmt::format(kBashFrame, joined(names), cases);
}

std::string fishCompletionOf(std::span<const CommandHelp> commands) {
  const auto offer = [](const Values& values) {
    return fmt::format("{} -a {}", values.files ? "-F" : "-f", quoted(values.names));
  };
  std::string text = "# Made from temper's own list of commands.\n";
  for (const CommandHelp& command : commands) {
    text +=
        fmt::format("complete -c temper -n __fish_use_subcommand -f -a {} -d {}\n", command.name, quoted(command.help));
    const std::string start = fmt::format("complete -c temper -n '__fish_seen_subcommand_from {}'", command.name);
    const Values operands = operandsOf(command);
    text += fmt::format("{} {}-a {}\n", start, operands.files ? "" : "-f ", quoted(operands.names));
    for (const OptionHelp& option : command.options) {
      text += fmt::format("{} -l {} -d {}{}\n", start, option.name.substr(2), quoted(option.help),
                          option.takesValue ? " -r " + offer(valuesOf(option)) : "");
    }
  }
  return text;
}

std::string zshCompletionOf(std::span<const CommandHelp> commands) {
  std::string names;
  std::string cases;
  for (const CommandHelp& command : commands) {
    names += "\n    " + quoted(command.name + ':' + command.help);
    cases += fmt::format("  {}) _arguments {}", command.name, quoted("*:operand:" + zshActionOf(operandsOf(command))));
    for (const OptionHelp& option : command.options) {
      const std::string value = option.takesValue ? ":value:" + zshActionOf(valuesOf(option)) : "";
      cases += " \\\n    " +
               quoted(fmt::format("*{}[{}]{}", option.name, boost::replace_all_copy(option.help, "]", "\\]"), value));
    }
    cases += " ;;\n";
  }
  return fmt::format(kZshFrame, names, cases);
}

}  // namespace temper::cli
