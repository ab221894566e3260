#include "tests/support/samples.h"

#include <algorithm>
#include <boost/tokenizer.hpp>
#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/import/tensor_file.h"
#include "core/support/error.h"
#include "tests/support/files.h"

namespace temper::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> cellsOf(std::string line) {
  std::erase(line, '\r');
  const boost::tokenizer<boost::escaped_list_separator<char>> cells(line);
  return {cells.begin(), cells.end()};
}

}  // namespace

std::vector<Sample> samplesIn(const fs::path& folder) {
  std::ifstream manifest(folder / "MANIFEST.csv");
  std::string line;
  ensure(!std::getline(manifest, line).fail(), "a folder of samples needs a manifest");
  const std::vector<std::string> header = cellsOf(line);
  const auto toleranceColumn = std::ranges::find(header, "tolerance") - header.begin();
  std::vector<Sample> samples;
  while (std::getline(manifest, line)) {
    const std::vector<std::string> cells = cellsOf(line);
    const fs::path model = folder / cells.at(0);
    for (int set = 0; fs::exists(model / fmt::format("test_data_set_{}", set)); ++set) {
      samples.push_back({fmt::format("{}/{}", cells[0], set), Workload{(model / "model.onnx").string()},
                         model / fmt::format("test_data_set_{}", set),
                         nlohmann::json::parse(cells.at(toleranceColumn)).get<double>()});
    }
  }
  return samples;
}

std::vector<Sample> allSamples() {
  std::vector<fs::path> folders{dataPath("models"), dataPath("awkward")};
  if (const char* shared = std::getenv("TEMPER_SHARED_DATA")) folders.push_back(fs::path(shared) / "models");
  std::vector<Sample> samples;
  for (const fs::path& folder : folders) {
    for (const Sample& sample : samplesIn(folder)) {
      if (std::ranges::count(samples, sample.name, &Sample::name) == 0) samples.push_back(sample);
    }
  }
  return samples;
}

Sample sampleNamed(const std::string& model, int set) {
  const std::vector<Sample> samples = samplesIn(dataPath("models"));
  const auto found = std::ranges::find(samples, fmt::format("{}/{}", model, set), &Sample::name);
  ensure(found != samples.end(), "there is no such sample");
  return *found;
}

std::vector<Tensor> expectedOutputs(const fs::path& data) {
  std::vector<Tensor> outputs;
  const auto next = [&] { return data / fmt::format("output_{}.pb", outputs.size()); };
  while (fs::exists(next())) outputs.push_back(readTensorFile(next()).tensor);
  return outputs;
}

double largestDifference(const Tensor& actual, const Tensor& expected) {
  if (actual.type() != expected.type()) return INFINITY;
  const std::vector<double> a = actual.doubles();
  const std::vector<double> b = expected.doubles();
  double largest = 0;
  for (size_t i = 0; i < a.size(); ++i) {
    if (std::isnan(a[i]) != std::isnan(b[i])) return INFINITY;
    if (a[i] != b[i] && !std::isnan(a[i])) largest = std::max(largest, std::abs(a[i] - b[i]));
  }
  return largest;
}

std::string mismatch(const Sample& sample, std::span<const Tensor> outputs) {
  const std::vector<Tensor> expected = expectedOutputs(sample.data);
  if (outputs.size() != expected.size())
    return fmt::format("{} outputs in place of {}", outputs.size(), expected.size());
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (outputs[i].type() != expected[i].type()) {
      return fmt::format("output {} is {}, not {}", i, textOf(outputs[i].type()), textOf(expected[i].type()));
    }
    const double difference = largestDifference(outputs[i], expected[i]);
    if (difference > sample.tolerance)
      return fmt::format("output {} is off by {}, beyond {}", i, difference, sample.tolerance);
  }
  return "";
}

}  // namespace temper::test
