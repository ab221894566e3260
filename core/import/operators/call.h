#pragma once

#include <set>

#include "core/graph/layers.h"
#include "core/import/onnx/model.h"

namespace temper {

/// A list of tensors, as ONNX's Sequence operators pass them.
struct Sequence {
  static constexpr int64_t kMaxLength = 4096;

  std::vector<Value> values;
};

using Operand = std::variant<Value, Sequence>;

/// What an operator gives, in the order of its outputs.
struct Results {
  Results(Value value) : operands{value} {}
  Results(const Sequence& sequence);
  Results(const std::vector<Value>& values) : operands(values.begin(), values.end()) {}
  Results(std::initializer_list<Value> values) : operands(values.begin(), values.end()) {}

  std::vector<Operand> operands;
};

/// What a definition may use that not every target has.
struct Forms {
  bool countsAtRunTime = true;  ///< NonZero has a run-time extent, and not one that is worked out from the data.
};

/// One node, as its operator's definition sees it. It notes what the definition reads, so that an input or attribute
/// that the definition does not know is refused and cannot be silently ignored. All faults throw InputError.
class Call {
public:
  using Integers = std::vector<int64_t>;

  Call(Builder& builder, int64_t opset, std::vector<std::optional<Operand>> inputs, Attributes attributes,
       std::span<const std::string> outputs, const Forms& forms = {});

  Builder& builder() const { return builder_; }
  const Forms& forms() const { return forms_; }
  /// The version of ONNX's own domain.
  int64_t opset() const { return opset_; }
  size_t inputCount() const { return inputs_.size(); }
  size_t outputCount() const { return outputs_.size(); }
  bool wants(size_t output) const { return output < outputs_.size() && !outputs_[output].empty(); }

  const Operand& operand(size_t index);
  Value input(size_t index);
  std::optional<Value> optionalInput(size_t index);
  std::vector<Value> inputs();
  std::vector<Value> sequenceInput(size_t index);

  /// The values of an input that decides a shape.
  Tensor constantInput(size_t index);
  Integers integersInput(size_t index);
  int64_t integerInput(size_t index);
  /// Likewise, where they may be given at run time.
  Sizes sizesInput(size_t index);
  std::optional<Sizes> sizesFrom(std::string_view attribute, size_t input);
  /// A list that older opsets give as an attribute, and newer ones as an input.
  std::optional<Integers> integersFrom(std::string_view attribute, size_t input);

  bool has(std::string_view name) const { return attributes_.contains(name); }
  /// An attribute is required unless it is given a value for `otherwise`.
  int64_t integer(std::string_view name, std::optional<int64_t> otherwise = {});
  bool flag(std::string_view name, bool otherwise = false) { return integer(name, otherwise) != 0; }
  double floating(std::string_view name, std::optional<double> otherwise = {});
  std::string text(std::string_view name);
  /// One of `choices`, by default the first.
  std::string choice(std::string_view name, std::initializer_list<std::string_view> choices);
  Integers integers(std::string_view name, std::optional<Integers> otherwise = {});
  std::vector<double> doubles(std::string_view name);
  Tensor tensor(std::string_view name);
  std::shared_ptr<const OnnxGraph> branch(std::string_view name);

  /// For attributes that cannot change the result.
  void ignore(std::initializer_list<std::string_view> names);
  /// For attributes that are supported only at their default.
  void require(std::string_view name, int64_t value);

  void checkAllUsed() const;

private:
  template <typename T>
  T attribute(std::string_view name, std::optional<T> otherwise, std::string_view kind);

  Builder& builder_;
  int64_t opset_;
  std::vector<std::optional<Operand>> inputs_;
  Attributes attributes_;
  std::span<const std::string> outputs_;
  Forms forms_;
  std::vector<bool> usedInputs_;
  std::set<std::string, std::less<>> usedAttributes_;
};

/// Checks a count or an offset from the file, so that sums and small multiples of such numbers cannot overflow.
int64_t bounded(int64_t value, std::string_view what, int64_t low = -kMaxElements, int64_t high = kMaxElements);

/// Checks the number of axes of an operand.
Value withRank(Value x, int64_t rank, std::string_view what);

/// The axes from `first` to the last.
Axes axesFrom(Value x, int64_t first);

/// The matrix whose rows are the axes before `axis`.
Value flatten(Value x, int64_t axis);

/// A vector as a tensor that broadcasts along one axis of `beside`.
Value alongAxis(Value vector, Value beside, int64_t axis);

}  // namespace temper
