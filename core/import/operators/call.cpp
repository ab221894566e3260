#include "core/import/operators/call.h"

#include <fmt/ranges.h>

#include <numeric>

#include "core/graph/ranged.h"
#include "core/import/messages.h"

namespace temper {

namespace {

/// If a value is the sum of all the elements of a bool tensor, that tensor.
std::optional<Value> countedBy(Value sum) {
  const Graph& graph = sum.builder().graph();
  NodeId id = sum.id();
  bool summed = false;
  while (sum.count() == 1 && graph.nodes[id].type.dtype != DType::Bool) {
    const Node& node = graph.nodes[id];
    const auto* folded = std::get_if<op::Reduce>(&node.op);
    const auto* applied = std::get_if<op::Elementwise>(&node.op);
    const bool keepsSum = (folded && folded->op == ScalarOp::Add) ||
                          (applied && applied->op == ScalarOp::Cast && byteSize(node.type.dtype) >= 4) ||
                          isReshape(graph, id);
    if (!keepsSum) return {};
    summed = summed || folded;
    id = node.operands[0];
  }
  return summed ? std::optional(Value(sum.builder(), id)) : std::nullopt;
}

}  // namespace

Results::Results(const Sequence& sequence) : operands{sequence} {
  bounded(std::ssize(sequence.values), "the length of a sequence", 0, Sequence::kMaxLength);
}

Call::Call(Builder& builder, int64_t opset, std::vector<std::optional<Operand>> inputs, Attributes attributes,
           std::span<const std::string> outputs, const Forms& forms)
    : builder_(builder),
      opset_(opset),
      inputs_(std::move(inputs)),
      attributes_(std::move(attributes)),
      outputs_(outputs),
      forms_(forms),
      usedInputs_(inputs_.size()) {}

const Operand& Call::operand(size_t index) {
  if (index >= inputs_.size() || !inputs_[index]) throw InputError("input {} is missing", index);
  usedInputs_[index] = true;
  return *inputs_[index];
}

Value Call::input(size_t index) {
  const auto* value = std::get_if<Value>(&operand(index));
  if (!value) throw InputError("input {} must be a tensor, not a sequence", index);
  return *value;
}

std::optional<Value> Call::optionalInput(size_t index) {
  if (index >= inputs_.size() || !inputs_[index]) return {};
  return input(index);
}

std::vector<Value> Call::inputs() {
  std::vector<Value> values{input(0)};
  for (size_t index = 1; index < inputs_.size(); ++index) values.push_back(input(index));
  return values;
}

std::vector<Value> Call::sequenceInput(size_t index) {
  const auto* sequence = std::get_if<Sequence>(&operand(index));
  if (!sequence) throw InputError("input {} must be a sequence, not a tensor", index);
  return sequence->values;
}

Tensor Call::constantInput(size_t index) { return builder_.valueOf(input(index)); }

Call::Integers Call::integersInput(size_t index) { return constantInput(index).integers(); }

int64_t Call::integerInput(size_t index) {
  if (input(index).count() != 1)
    throw InputError("input {} must be one number, not {}", index, textOf(input(index).type()));
  return integersInput(index)[0];
}

Sizes Call::sizesInput(size_t index) {
  const Value value = input(index);
  if (!value.isConstant() && !builder_.ranges().empty()) {
    if (const std::optional<Sizes> sizes = builder_.ranges().sizesIn(value)) return *sizes;
    if (const std::optional<Value> mask = countedBy(value)) return {trueCountOf(*mask)};
  }
  const Integers numbers = integersInput(index);
  return {numbers.begin(), numbers.end()};
}

std::optional<Sizes> Call::sizesFrom(std::string_view attribute, size_t input) {
  if (!has(attribute)) return optionalInput(input) ? std::optional(sizesInput(input)) : std::nullopt;
  const Integers numbers = integers(attribute);
  return Sizes(numbers.begin(), numbers.end());
}

std::optional<Call::Integers> Call::integersFrom(std::string_view attribute, size_t input) {
  if (has(attribute)) return integers(attribute);
  if (optionalInput(input)) return integersInput(input);
  return {};
}

template <typename T>
T Call::attribute(std::string_view name, std::optional<T> otherwise, std::string_view kind) {
  const auto found = attributes_.find(name);
  if (found == attributes_.end()) {
    if (!otherwise) throw InputError("the attribute {} is missing", inQuotes(name));
    return *std::move(otherwise);
  }
  usedAttributes_.emplace(name);
  const auto* value = std::get_if<T>(&found->second);
  if (!value) throw InputError("the attribute {} must be {}", inQuotes(name), kind);
  return *value;
}

int64_t Call::integer(std::string_view name, std::optional<int64_t> otherwise) {
  return attribute(name, otherwise, "an integer");
}

double Call::floating(std::string_view name, std::optional<double> otherwise) {
  return attribute(name, otherwise, "a float");
}

std::string Call::text(std::string_view name) { return attribute<std::string>(name, {}, "a string"); }

std::string Call::choice(std::string_view name, std::initializer_list<std::string_view> choices) {
  std::string chosen = has(name) ? text(name) : "";
  if (chosen.empty()) return std::string(*choices.begin());
  if (std::ranges::count(choices, chosen) == 0) {
    throw InputError("{} is {}, but only {} are supported", name, inQuotes(chosen), fmt::join(choices, ", "));
  }
  return chosen;
}

Call::Integers Call::integers(std::string_view name, std::optional<Integers> otherwise) {
  return attribute(name, std::move(otherwise), "a list of integers");
}

std::vector<double> Call::doubles(std::string_view name) {
  return attribute<std::vector<double>>(name, {}, "a list of floats");
}

Tensor Call::tensor(std::string_view name) { return attribute<Tensor>(name, {}, "a tensor"); }

std::shared_ptr<const OnnxGraph> Call::branch(std::string_view name) {
  return attribute<std::shared_ptr<const OnnxGraph>>(name, {}, "a graph");
}

void Call::ignore(std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) usedAttributes_.emplace(name);
}

void Call::require(std::string_view name, int64_t value) {
  if (integer(name, value) != value) throw InputError("{}={} is not supported", name, integer(name));
}

void Call::checkAllUsed() const {
  for (size_t index = 0; index < inputs_.size(); ++index) {
    if (inputs_[index] && !usedInputs_[index]) throw InputError("input {} is not supported", index);
  }
  for (const auto& [name, value] : attributes_) {
    // ONNX leaves names that start with an underscore to tools.
    if (!name.starts_with('_') && !usedAttributes_.contains(name)) {
      throw InputError("the attribute {} is not supported", inQuotes(name));
    }
  }
}

int64_t bounded(int64_t value, std::string_view what, int64_t low, int64_t high) {
  if (value < low || value > high) throw InputError("{} must be from {} to {}, not {}", what, low, high, value);
  return value;
}

Value withRank(Value x, int64_t rank, std::string_view what) {
  if (x.rank() != rank) throw InputError("{} must have {} axes, but has the shape {}", what, rank, textOf(x.shape()));
  return x;
}

Axes axesFrom(Value x, int64_t first) {
  if (first != x.rank()) first = x.axis(first);
  Axes axes(x.rank() - first);
  std::iota(axes.begin(), axes.end(), first);
  return axes;
}

Value flatten(Value x, int64_t axis) {
  const Shape shape = x.shape();
  const auto middle = shape.begin() + (axis == x.rank() ? axis : x.axis(axis));
  return reshape(x, {countOf({shape.begin(), middle}), countOf({middle, shape.end()})});
}

Value alongAxis(Value vector, Value beside, int64_t axis) {
  Shape shape(beside.rank() - beside.axis(axis), 1);
  shape[0] = beside.extent(axis);
  return reshape(vector, shape);
}

}  // namespace temper
