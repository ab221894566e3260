#include "tests/app/exports.h"

#include <fmt/ranges.h>

#include <QRegularExpression>
#include <QStandardPaths>

#include "tests/support/files.h"

namespace temper::test {

Result execute(const std::filesystem::path& folder, const Words& words) {
  QStringList arguments;
  for (const std::string& word : words) arguments << QString::fromStdString(word);
  QProcess process;
  process.setProcessChannelMode(QProcess::MergedChannels);
  process.setWorkingDirectory(QString::fromStdString(folder));
  process.start("env", arguments);
  process.closeWriteChannel();
  process.waitForFinished(-1);
  return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1, process.readAll().toStdString()};
}

std::string succeed(const std::filesystem::path& folder, const Words& words) {
  const Result result = execute(folder, words);
  if (result.status != 0)
    throw std::runtime_error(fmt::format("{} gave {}: {}", fmt::join(words, " "), result.status, result.out));
  return result.out;
}

bool hasProgram(const char* name) { return !QStandardPaths::findExecutable(name).isEmpty(); }

void buildExport(const std::filesystem::path& folder, const Words& options) {
  Words words{"cmake",
              "-S",
              ".",
              "-B",
              "build",
              "-G",
              "Ninja",
              "-DCMAKE_C_FLAGS=-Wall -Wextra",
              "-DCMAKE_COMPILE_WARNING_AS_ERROR=ON"};
  words.insert(words.end(), options.begin(), options.end());
  succeed(folder, words);
  succeed(folder, {"cmake", "--build", "build", "--parallel", "2"});
}

void compileExample(const std::filesystem::path& folder, const std::string& compiler) {
  Words words{compiler, "-fopenmp", "-Iinclude", "-DEXPORT_FOLDER=\".\"", "example.c", "src/model.c", "src/runtime.c"};
  std::ranges::copy(filesIn(folder / "kernels", ".o"), std::back_inserter(words));
  words.insert(words.end(), {"-lm", "-o", "example"});
  succeed(folder, words);
}

Result runExample(const std::filesystem::path& folder, Words emulator, const std::string& program) {
  emulator.insert(emulator.end(), {program, "--passes", "2"});
  return execute(folder, emulator);
}

Words filesIn(const std::filesystem::path& folder, const std::string& extension) {
  Words files;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
    if (entry.path().extension() == extension) files.push_back(entry.path());
  }
  return files;
}

std::optional<Sample> findSample(const std::string& model) {
  const std::vector<Sample> samples = allSamples();
  const auto found = std::ranges::find(samples, model + "/1", &Sample::name);
  return found == samples.end() ? std::nullopt : std::optional(*found);
}

void storeSample(const Sample& sample, const std::filesystem::path& folder) {
  const nlohmann::json described = nlohmann::json::parse(readFile(folder / "export.json"));
  const auto store = [&](const char* kind, const std::vector<Tensor>& tensors) {
    for (size_t index = 0; const Tensor& tensor : tensors) {
      writeFile(folder / described[kind].at(index++)["file"].get<std::string>(),
                {reinterpret_cast<const char*>(tensor.bytes().data()), tensor.bytes().size()});
    }
  };
  store("inputs", importModel(sample.workload, sample.data).inputs);
  store("outputs", expectedOutputs(sample.data));
}

void exportSample(const Shell& shell, const Sample& sample, const std::string& folder, const Words& options) {
  Words words{"export", sample.workload.source, "--data", sample.data, "--out", folder};
  words.insert(words.end(), options.begin(), options.end());
  shell.ask(words);
  storeSample(sample, shell.path(folder));
}

double largestDifferenceIn(const std::string& printed) {
  std::optional<double> largest;
  for (const auto& match : QRegularExpression("reference by (\\S+),").globalMatch(QString::fromStdString(printed))) {
    largest = std::max(largest.value_or(0), std::stod(match.captured(1).toStdString()));
  }
  return largest.value_or(INFINITY);
}

}  // namespace temper::test
