#include "tests/app/shell.h"

#include <fmt/format.h>

#include <QDir>

#include "tests/support/files.h"

namespace temper::test {

std::filesystem::path Shell::path(const std::string& name) const {
  return std::filesystem::path(folder_.path().toStdString()) / name;
}

std::unique_ptr<QProcess> Shell::start(const Words& words, Words wrapper) const {
  wrapper.emplace_back(TEMPER_BIN "/temper");
  wrapper.insert(wrapper.end(), words.begin(), words.end());
  QStringList arguments;
  for (const std::string& word : wrapper) arguments << QString::fromStdString(word);
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  environment.insert("XDG_DATA_HOME", folder_.path());
  auto process = std::make_unique<QProcess>();
  process->setProcessEnvironment(environment);
  process->setWorkingDirectory(folder_.path());
  process->start(arguments.front(), arguments.mid(1));
  process->waitForStarted();
  return process;
}

Result Shell::finish(QProcess& process) {
  process.closeWriteChannel();
  process.waitForFinished(-1);
  return {.status = process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
          .out = process.readAllStandardOutput().toStdString(),
          .errors = process.readAllStandardError().toStdString()};
}

nlohmann::json Shell::ask(Words words) const {
  words.emplace_back("--json");
  const Result result = run(words);
  if (result.status != 0) {
    throw std::runtime_error(fmt::format("temper {} gave {}: {}", words[0], result.status, result.errors + result.out));
  }
  return nlohmann::json::parse(result.out);
}

std::vector<int> Shell::processes() const {
  // They all inherit the working folder.
  const std::filesystem::path folder = canonical(path("."));
  std::vector<int> found;
  for (const QString& id : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
    std::error_code gone;
    if (std::filesystem::read_symlink("/proc/" + id.toStdString() + "/cwd", gone) == folder)
      found.push_back(id.toInt());
  }
  return found;
}

std::string modelFile(const std::string& name) { return dataPath("models/" + name + "/model.onnx").string(); }

std::string faultyWorker(const std::string& fault, const std::string& where) {
  std::string folder = QString(TEMPER_BIN).replace("'", R"('\'')").toStdString();
  return fmt::format("exec '{}/../tests/bin/faulty_worker' {} {}", folder, fault, where);
}

}  // namespace temper::test
