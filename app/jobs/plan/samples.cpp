#include "app/jobs/plan/samples.h"

#include "app/jobs/plan/generated_text.h"
#include "app/jobs/run/sample_runner.h"
#include "core/import/data_folder.h"
#include "core/support/digest.h"

namespace temper::jobs {
namespace {

using ImportedSamples = std::vector<std::shared_ptr<const Model>>;

constexpr size_t kMostLossSamples = 64;

std::vector<TensorType> inputTypesOf(const Model& model) {
  std::vector<TensorType> types;
  for (const Tensor& input : model.inputs) types.push_back(input.type());
  return types;
}

bool hasSameGraph(const Model& first, const Model& second) {
  return &first == &second || (first.graph.fixedInputs.empty() && inputTypesOf(first) == inputTypesOf(second));
}

/// Over the dimensions in which the samples differ. Null if the model or the target cannot have those ranges.
std::shared_ptr<const Model> rangedOver(const ImportedSamples& samples, Setup setup,
                                        const std::filesystem::path& first) {
  DimensionValues& highest = setup.workload.dims;
  DimensionValues& lowest = setup.workload.lowest;
  for (const auto& sample : samples) {
    for (const Dimension& dimension : sample->dimensions) {
      int64_t& low = lowest.try_emplace(dimension.name, dimension.value).first->second;
      low = std::min(low, dimension.value);
      highest[dimension.name] = std::max(highest[dimension.name], dimension.value);
    }
  }
  std::erase_if(lowest, [&](const auto& entry) { return entry.second == highest.at(entry.first); });
  std::erase_if(highest, [&](const auto& entry) { return !lowest.contains(entry.first); });
  if (lowest.empty()) return nullptr;
  try {
    return std::make_shared<const Model>(importFor(setup, first));
  } catch (const InputError&) {
    return nullptr;
  }
}

LossSamples dividedSamples(std::shared_ptr<const Model> model, const ImportedSamples& samples) {
  LossSamples divided{std::move(model)};
  if (samples.size() == 1) {
    divided.search = {{samples.front(), {0, 0.5}}};
    divided.heldOut = {{samples.front(), {0.5, 1}}};
    return divided;
  }
  for (size_t index = 0; index < samples.size(); ++index)
    (index % 2 == 0 ? divided.search : divided.heldOut).push_back({samples[index]});
  return divided;
}

}  // namespace

std::string LossSamples::digest() const {
  if (generatedText) return "";
  std::string digests;
  for (const LossSample& sample : search) {
    for (const Tensor& input : sample.model->inputs) digests += digestOf(input.bytes());
  }
  return digestOf(digests);
}

void requireLossSamples(const Workload& workload, const Model& model) {
  if (workload.data || model.decoder) return;
  throw InputError(
      "{}: a mixed precision is chosen by its loss on real inputs, and only a decoder can write its own. Give --data.",
      model.name);
}

LossSamples lossSamplesOf(const Setup& setup, const Control& control) {
  Setup forward = setup;
  forward.workload.dims.clear();
  forward.workload.lowest.clear();
  if (!setup.workload.data) {
    const ImportedSamples texts = generatedTextsOf(forward, control);
    LossSamples divided = dividedSamples(texts.front(), texts);
    divided.generatedText = true;
    return divided;
  }
  const std::vector<std::filesystem::path> folders = samplesIn(*setup.workload.data);
  const size_t count = std::min(folders.size(), kMostLossSamples);
  ImportedSamples samples;
  for (size_t index = 0; index < count; ++index) {
    if (control.stop.stop_requested()) throw Interrupted();
    samples.push_back(std::make_shared<const Model>(importFor(forward, folders[index * folders.size() / count])));
  }
  const auto countLike = [&](const auto& sample) {
    return std::ranges::count_if(samples, [&](const auto& other) { return hasSameGraph(*sample, *other); });
  };
  std::shared_ptr<const Model> model = std::ranges::max(samples, {}, countLike);
  const std::shared_ptr<const Model> ranged =
      std::cmp_less(countLike(model), count) ? rangedOver(samples, forward, folders.front()) : nullptr;
  if (ranged) model = ranged;
  const size_t dropped = std::erase_if(samples, [&](const auto& sample) {
    return ranged ? !takesInputsOf(*ranged, *sample) : !hasSameGraph(*model, *sample);
  });
  if (samples.empty()) throw InputError("{}: no one plan takes samples of these shapes. Pad them to one.", model->name);
  if (dropped > 0)
    control.note(fmt::format("{} of {} samples are left out, since no one plan takes their shapes and the others'.",
                             dropped, count));
  return dividedSamples(model, samples);
}

}  // namespace temper::jobs
