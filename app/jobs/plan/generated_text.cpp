#include "app/jobs/plan/generated_text.h"

#include <cmath>
#include <random>

#include "app/jobs/memory_check.h"
#include "app/jobs/target_connection.h"
#include "backends/worker/remote_plan.h"
#include "core/import/messages.h"

namespace temper::jobs {
namespace {

constexpr int kGeneratedTexts = 8;
constexpr int64_t kGeneratedTokens = 96;

/// Over a whole text, with nothing cached.
Model forwardPassOf(Setup setup, int64_t tokens) {
  const Model usual = importFor(setup);
  for (const Dimension& dimension : usual.dimensions) {
    const std::string name = lowerCase(dimension.name);
    const auto has = [&](const char* part) { return name.find(part) != name.npos; };
    if (has("+") || has("total")) continue;
    if (has(kPastDimension)) {
      setup.workload.dims[dimension.name] = 0;
    } else if (has("seq")) {
      setup.workload.dims[dimension.name] = dimension.value > 1 ? std::min(dimension.value, tokens) : tokens;
    }
  }
  return importFor(setup);
}

/// A forward pass and a generator, for texts of one length that the model has positions for.
std::pair<Model, Model> writersOf(const Setup& setup) {
  for (int64_t tokens = kGeneratedTokens;; tokens /= 2) {
    try {
      Model forward = forwardPassOf(setup, tokens);
      const auto ids = std::ranges::find(forward.graph.inputs, "input_ids", &NamedValue::name);
      const int64_t length = ids == forward.graph.inputs.end() ? 0 : forward.graph.nodes[ids->node].type.count();
      if (length < kShortestContext)
        throw InputError("{}: it cannot be run on a whole text of its own. Give --data.", forward.name);
      Setup generating = setup;
      generating.workload.dims = {{kContextDimension, length}, {kChunkDimension, 1}};
      return {std::move(forward), lowerModel(importFor(generating), "fp32")};
    } catch (const InputError&) {
      if (tokens <= kGeneratedTokens / 4) throw;
    }
  }
}

int64_t sampledFrom(const Tensor& logits, std::mt19937_64& random) {
  std::vector<double> weights = logits.doubles();
  const double largest = std::ranges::max(weights);
  for (double& weight : weights) weight = std::exp(weight - largest);
  return std::discrete_distribution<int64_t>(weights.begin(), weights.end())(random);
}

}  // namespace

std::vector<std::shared_ptr<const Model>> generatedTextsOf(const Setup& setup, const Control& control) {
  Model forward;
  Model generator;
  std::tie(forward, generator) = writersOf(setup);
  forward.inputs = sampleInputs(forward, 0);
  const auto ids =
      std::ranges::find(forward.graph.inputs, "input_ids", &NamedValue::name) - forward.graph.inputs.begin();
  const int64_t tokens = forward.inputs.at(ids).count();
  const Plan& plan = generator.plan;
  TargetConnection connection(setup, control.stop);
  refuseShortage(generator, memoryShortage(connection.worker(), plan, 1));
  worker::RemotePlan decoder(connection.worker(), 0, generator, connection.defaultSchedules(plan), inputsOf(generator));
  std::mt19937_64 random(kGeneratedTexts);
  std::vector<std::shared_ptr<const Model>> texts;
  while (texts.size() < kGeneratedTexts) {
    control.report({.phase = Phase::Writing, .fraction = static_cast<double>(texts.size()) / kGeneratedTexts});
    // What ends one text comes before the next.
    std::vector text{
        generator.stopIds.empty() ? 0 : std::clamp<int64_t>(generator.stopIds.front(), 0, vocabularyOf(plan) - 1)};
    while (std::ssize(text) < tokens) {
      const std::vector<int64_t> sizes = generatorSizes(plan, 1, std::ssize(text) - 1, std::ssize(text));
      const Tensor last = Tensor::fromIntegers({DType::I64, {1, 1}}, {&text.back(), 1});
      text.push_back(sampledFrom(decoder.call(0, entryInputs(plan, 0, sizes, {&last, 1})).outputs.front(), random));
    }
    forward.inputs[ids] = Tensor::fromIntegers(forward.inputs[ids].type(), text);
    texts.push_back(std::make_shared<const Model>(forward));
  }
  return texts;
}

}  // namespace temper::jobs
