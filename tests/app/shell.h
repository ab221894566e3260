#pragma once

#include <QProcess>
#include <QTemporaryDir>
#include <filesystem>
#include <nlohmann/json.hpp>

namespace temper::test {

using Words = std::vector<std::string>;

struct Result {
  int status = -1;  ///< −1 if it died of a signal.
  std::string out;
  std::string errors;
};

/// Runs `temper` as a user would, in a folder of its own that also holds the default project.
class Shell {
public:
  std::filesystem::path path(const std::string& name) const;
  std::filesystem::path project() const { return path("temper/default.temper"); }

  /// `wrapper` is a command that runs the rest of its line, such as `env`.
  std::unique_ptr<QProcess> start(const Words& words, Words wrapper = {}) const;
  Result run(const Words& words, const Words& wrapper = {}) const { return finish(*start(words, wrapper)); }
  /// Adds --json, and throws unless the command succeeds.
  nlohmann::json ask(Words words) const;

  static Result finish(QProcess& process);

  /// Every live process that this shell's commands have started, however indirectly.
  std::vector<int> processes() const;

private:
  QTemporaryDir folder_;
};

/// The ONNX file of a model in tests/data/models.
std::string modelFile(const std::string& name);

/// A command for --worker. faulty_worker.cpp lists the faults.
std::string faultyWorker(const std::string& fault, const std::string& where);

inline bool mentions(const std::string& text, std::string_view words) { return text.find(words) != std::string::npos; }

}  // namespace temper::test
