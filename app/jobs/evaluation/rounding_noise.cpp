#include "app/jobs/evaluation/rounding_noise.h"

#include <map>
#include <random>

namespace temper::jobs {
namespace {

/// Biases and the scales of norms, and no weight that takes long to compute or to send.
bool isSmallStoredWeight(const Model& model, const Buffer& buffer) {
  constexpr int64_t kMostElements = 1 << 16;
  if (!buffer.constant || buffer.type.dtype != DType::F32 || buffer.type.count() > kMostElements) return false;
  const Node* node = &model.rewritten.nodes[buffer.node];
  while (node->operands.size() == 1) node = &model.rewritten.nodes[node->operands.front()];
  return node->operands.empty() && node->type.count() <= kMostElements;
}

}  // namespace

void allowForRoundingNoise(ReferenceOutputs& own, worker::RemotePlan& plan, const Model& model) {
  constexpr double kLastBits = 0x1p-22;
  std::mt19937_64 random(model.plan.buffers.size());
  std::map<int, Tensor> weights;
  for (int buffer = 0; buffer < std::ssize(model.plan.buffers); ++buffer) {
    if (!isSmallStoredWeight(model, model.plan.buffers[buffer])) continue;
    const Tensor& weight = weights[buffer] = materialise(weightOf(model, buffer));
    std::vector<double> values = weight.doubles();
    for (double& value : values) value *= random() % 2 == 0 ? 1 + kLastBits : 1 - kLastBits;
    plan.setWeight(buffer, Tensor::fromDoubles(weight.type(), values));
  }
  plan.run();
  const std::vector<Tensor> nudged = plan.outputs();
  for (const auto& [buffer, weight] : weights) plan.setWeight(buffer, weight);
  plan.run();
  for (size_t output = 0; output < nudged.size(); ++output)
    own.tolerances[output] = withNoiseOf(own.tolerances[output], own.outputs[output], {&nudged[output], 1});
}

}  // namespace temper::jobs
