// A step of the build: temper_manual FRAME writes the man page and the shells' completions into the current folder.
#include <iostream>

#include "app/cli/manual/completion.h"
#include "app/cli/manual/man_page.h"
#include "core/import/mapped_file.h"
#include "core/support/output.h"

int main(int count, char** words) try {
  using namespace temper;
  using namespace temper::cli;
  if (count != 2) throw std::invalid_argument("it takes the frame of the man page");
  const std::vector<CommandHelp> commands = describeCommands();
  OutputFolder folder(".", Existing::Replace);
  folder.write("temper.1", manPageOf(commands, std::string(MappedFile(words[1]).bytes())));
  folder.write("temper.bash", bashCompletionOf(commands));
  folder.write("temper.fish", fishCompletionOf(commands));
  folder.write("_temper", zshCompletionOf(commands));
  folder.commit();
} catch (const std::exception& error) {
  std::cerr << "temper_manual: " << error.what() << '\n';
  return 1;
}
