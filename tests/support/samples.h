#pragma once

#include <filesystem>
#include <string>

#include "core/import/workload.h"

namespace temper::test {

/// A model with one set of inputs, and the outputs that ONNX Runtime computes from them.
struct Sample {
  std::string name;  ///< Such as "vit/0".
  Workload workload;
  std::filesystem::path data;  ///< For loadModel.
  double tolerance = 0;        ///< The largest absolute difference allowed.
};

/// Every data set of every model that the MANIFEST.csv of `folder` lists, such as `dataPath("models")`.
std::vector<Sample> samplesIn(const std::filesystem::path& folder);

/// Those in tests/data/models and tests/data/awkward. If TEMPER_SHARED_DATA is set, then also those that only it has.
std::vector<Sample> allSamples();

/// One of tests/data/models, such as "vit", "bert" or "gpt2", each of which has the sets 0 and 1.
Sample sampleNamed(const std::string& model, int set = 0);

std::vector<Tensor> expectedOutputs(const std::filesystem::path& data);

/// Infinite if the types differ, or if only one of two elements is NaN.
double largestDifference(const Tensor& actual, const Tensor& expected);

/// Empty if the outputs are the expected ones, and otherwise says how they differ.
std::string mismatch(const Sample& sample, std::span<const Tensor> outputs);

}  // namespace temper::test
