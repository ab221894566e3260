#include "tests/fuzz/parsers.h"

#include <QTemporaryDir>

#include "tests/support/files.h"

namespace temper::test {

std::vector<Parser> parsers() {
  return {modelParser(),    safetensorsParser(), ggufParser(),   recordedParser(), hardwareParser(),
          scenarioParser(), scheduleParser(),    lessonParser(), requestParser(),  answerParser()};
}

std::filesystem::path scratchFile(const std::string& name, std::string_view bytes) {
  static const QTemporaryDir folder;
  std::filesystem::path path = std::filesystem::path(folder.path().toStdString()) / name;
  // A file that is cut to nothing and written again is flushed to the disk when it closes.
  remove(path);
  writeFile(path, bytes);
  return path;
}

}  // namespace temper::test
