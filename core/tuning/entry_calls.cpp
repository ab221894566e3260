#include "core/tuning/entry_calls.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace temper {
namespace {

/// Copies the elements that both shapes have.
Tensor inShape(const Tensor& from, const Shape& shape) {
  ensure(from.shape().size() == shape.size(), "padding keeps the axes");
  if (from.shape() == shape) return from;
  Tensor to({from.dtype(), shape});
  Shape rows(shape.size());
  std::ranges::transform(from.shape(), shape, rows.begin(), std::ranges::min);
  const int64_t size = byteSize(from.dtype());
  const int64_t length = std::exchange(rows.back(), 1) * size;
  const std::vector<int64_t> targets = offsetsOf(rows, contiguous(shape));
  for (size_t row = 0; const int64_t source : offsetsOf(rows, contiguous(from.shape())))
    std::copy_n(from.bytes().data() + source * size, length, to.bytes().data() + targets[row++] * size);
  return to;
}

}  // namespace

size_t entryHolding(const Plan& plan, std::span<const int64_t> sizes) {
  if (const std::optional<size_t> entry = entryFor(plan.entries, sizes)) return *entry;
  throw InputError("the sizes {} are outside the model's ranges", textOf(Shape(sizes.begin(), sizes.end())));
}

std::vector<Tensor> entryInputs(const Plan& plan, size_t entry, std::span<const int64_t> sizes,
                                std::span<const Tensor> tensors) {
  const std::span<const Port> ports = plan.entries.at(entry).inputs.of(plan.inputs);
  if (ports.size() != sizes.size() + tensors.size()) throw InputError("an entry needs one tensor for each input");
  std::vector<Tensor> inputs;
  for (const int64_t size : sizes) inputs.push_back(Tensor::fromIntegers({DType::I64, {}}, {&size, 1}));
  for (const Tensor& tensor : tensors) inputs.push_back(inShape(tensor, ports[inputs.size()].type.shape));
  return inputs;
}

std::vector<Tensor> croppedTo(std::span<const Port> ports, const Entry& entry, std::span<const int64_t> sizes,
                              std::span<const Tensor> padded) {
  std::map<std::string, int64_t> named;
  for (const SizeRange& range : entry.ranges) named.emplace(range.name, sizes[named.size()]);
  std::vector<Tensor> tensors;
  for (const Port& port : ports) {
    Shape shape = port.type.shape;
    std::ranges::transform(port.sizes, shape.begin(), [&](const Size& size) { return size.at(named); });
    tensors.push_back(inShape(padded[tensors.size()], shape));
  }
  return tensors;
}

int64_t contextOf(const Plan& plan) { return plan.entries.back().ranges.at(1).highest + 1; }

int64_t vocabularyOf(const Plan& plan) { return plan.outputs.back().type.count(); }

void checkRequest(const Plan& plan, const GenerationRequest& request) {
  const auto decodes = [&](const Entry& entry) {
    return entry.ranges.size() == 2 && entry.inputs.count == 3 && entry.outputs.count == 1 &&
           plan.inputs[entry.inputs.first + 2].type == TensorType{DType::I64, {1, entry.ranges[0].highest}} &&
           plan.outputs[entry.outputs.first].type.dtype == DType::F32;
  };
  if (plan.entries.empty() || !std::ranges::all_of(plan.entries, decodes))
    throw InputError("the model does not generate");
  if (request.ids.empty() || request.tokens < 1 || request.past < 0)
    throw InputError("generation needs at least one token");
  const int64_t room = contextOf(plan) - request.past;
  if (std::ssize(request.ids) > room)
    throw InputError("the prompt has {} tokens, and the context holds only {}. Raise --context", request.ids.size(),
                     room);
  if (request.tokens - 1 > room - std::ssize(request.ids)) {
    throw InputError(
        "a prompt of {} tokens and {} more do not fit in a context of {}. Raise --context, or lower --tokens",
        request.ids.size(), request.tokens, room);
  }
  for (const int64_t id : request.ids) {
    if (id < 0 || id >= vocabularyOf(plan))
      throw InputError("the token id {} is outside the vocabulary, whose ids run from 0 to {}", id,
                       vocabularyOf(plan) - 1);
  }
}

GeneratedTokens generateGreedily(PlanRunner& runner, const Plan& plan, const GenerationRequest& request) {
  checkRequest(plan, request);
  GeneratedTokens generated;
  int64_t past = request.past;
  const auto feed = [&](std::span<const int64_t> ids) {
    Tensor logits;
    while (!ids.empty()) {
      std::array sizes{std::min(std::ssize(ids), plan.entries.front().ranges[0].highest), past};
      if (!entryFor(plan.entries, sizes)) sizes[0] = 1;
      const size_t entry = entryHolding(plan, sizes);
      const Tensor step = Tensor::fromIntegers({DType::I64, {1, sizes[0]}}, ids.first(sizes[0]));
      const EntryResult result = runner.call(entry, entryInputs(plan, entry, sizes, {&step, 1}));
      generated.ms += result.ms;
      logits = result.outputs.front();
      past += sizes[0];
      ids = ids.subspan(sizes[0]);
    }
    const std::span<float> scores = logits.as<float>();
    if (std::ranges::any_of(scores, [](float score) { return std::isnan(score); }))
      throw RunError("the logits after token {} are not numbers. Try --precision fp32, or --cache-bits 32", past);
    generated.ids.push_back(std::ranges::max_element(scores) - scores.begin());
  };
  feed(request.ids);
  while (std::ssize(generated.ids) < request.tokens && std::ranges::count(request.stopIds, generated.ids.back()) == 0)
    feed(std::array{generated.ids.back()});
  return generated;
}

}  // namespace temper
