#include "core/import/operators/control_flow.h"

namespace temper {
namespace {

constexpr int64_t kMaxIterations = 4096;

Value tensorIn(const Operand& operand) {
  if (const auto* value = std::get_if<Value>(&operand)) return *value;
  throw InputError("a condition or a scan output must be a tensor, not a sequence");
}

void checkIterations(int64_t count) {
  if (count > kMaxIterations)
    throw LimitExceeded("a loop is unrolled, and may have at most {} iterations", kMaxIterations);
}

/// The state of a loop, and the values that each iteration has left for its scan outputs.
class Iterations {
public:
  /// The body's first `leading` outputs are neither.
  Iterations(const OnnxGraph& body, std::vector<Operand> state, size_t leading)
      : state_(std::move(state)), leading_(leading) {
    if (body.outputs.size() < leading + state_.size())
      throw InputError("its body has {} outputs, and needs at least {}", body.outputs.size(), leading + state_.size());
    scanned_.resize(body.outputs.size() - leading - state_.size());
  }

  const std::vector<Operand>& state() const { return state_; }
  size_t scanOutputs() const { return scanned_.size(); }

  void add(const std::vector<Operand>& outputs) {
    auto next = outputs.begin() + static_cast<ptrdiff_t>(leading_);
    for (Operand& operand : state_) operand = *next++;
    for (std::vector<Value>& values : scanned_) values.push_back(tensorIn(*next++));
  }

  /// The state, and then each scan output stacked along its axis.
  std::vector<Operand> results(const Call::Integers& axes, const Call::Integers& reversed) const {
    std::vector<Operand> results = state_;
    for (size_t output = 0; output < scanned_.size(); ++output) {
      std::vector<Value> pieces = scanned_[output];
      if (pieces.empty()) throw InputError("a loop of no iterations leaves the shape of its scan outputs unknown");
      for (Value& piece : pieces) piece = unsqueeze(piece, {axes[output]});
      if (reversed[output] != 0) std::ranges::reverse(pieces);
      results.emplace_back(concat(pieces, axes[output]));
    }
    return results;
  }

private:
  std::vector<Operand> state_;
  size_t leading_;
  std::vector<std::vector<Value>> scanned_;
};

std::vector<Operand> chooseBranch(Call& call, const Subgraph& subgraph) {
  const bool condition = call.integerInput(0) != 0;
  call.ignore({"then_branch", "else_branch"});
  return subgraph(*call.branch(condition ? "then_branch" : "else_branch"), {});
}

std::vector<Operand> unrollLoop(Call& call, const Subgraph& subgraph) {
  Builder& builder = call.builder();
  const bool counted = call.optionalInput(0).has_value();
  const bool conditional = call.optionalInput(1).has_value();
  const int64_t trips = counted ? call.integerInput(0) : std::numeric_limits<int64_t>::max();
  if (!conditional) checkIterations(trips);
  std::vector<Operand> state;
  for (size_t input = 2; input < call.inputCount(); ++input) state.push_back(call.operand(input));
  const std::shared_ptr<const OnnxGraph> body = call.branch("body");
  Iterations iterations(*body, std::move(state), 1);
  bool goesOn = !conditional || call.integerInput(1) != 0;
  for (int64_t trip = 0; goesOn && trip < trips; ++trip) {
    checkIterations(trip + 1);
    std::vector<Operand> inputs{builder.scalar(DType::I64, static_cast<double>(trip)), builder.scalar(DType::Bool, 1)};
    inputs.insert(inputs.end(), iterations.state().begin(), iterations.state().end());
    const std::vector<Operand> outputs = subgraph(*body, inputs);
    iterations.add(outputs);
    if (trip + 1 == trips) break;
    const Value condition = reshape(tensorIn(outputs.front()), {});
    if (conditional) {
      goesOn = builder.valueOf(condition).integers().at(0) != 0;
    } else if (const std::optional<Tensor> known = builder.peek(condition); !known || known->integers().at(0) == 0) {
      throw InputError(
          "its body may end the loop, but it has no condition input. ONNX then goes on, and ONNX Runtime stops. Give "
          "it one");
    }
  }
  const Call::Integers zeros(iterations.scanOutputs());
  return iterations.results(zeros, zeros);
}

Call::Integers oneForEach(Call& call, std::string_view attribute, size_t count) {
  Call::Integers values = call.integers(attribute, Call::Integers(count));
  if (values.size() != count) throw InputError("{} must have {} entries, not {}", attribute, count, values.size());
  return values;
}

std::vector<Operand> unrollScan(Call& call, const Subgraph& subgraph) {
  if (call.opset() < 9) throw InputError("Scan is supported from opset 9");
  const std::vector<Value> all = call.inputs();
  const int64_t scanned = bounded(call.integer("num_scan_inputs"), "num_scan_inputs", 1, std::ssize(all));
  const Call::Integers axes = oneForEach(call, "scan_input_axes", scanned);
  const Call::Integers reversed = oneForEach(call, "scan_input_directions", scanned);
  const std::span<const Value> sequences = std::span(all).last(scanned);
  const int64_t length = sequences.front().extent(axes.front());
  checkIterations(length);
  const std::shared_ptr<const OnnxGraph> body = call.branch("body");
  Iterations iterations(*body, {all.begin(), all.end() - scanned}, 0);
  for (int64_t step = 0; step < length; ++step) {
    std::vector<Operand> inputs = iterations.state();
    for (int64_t input = 0; input < scanned; ++input) {
      if (sequences[input].extent(axes[input]) != length) throw InputError("its scan inputs differ in length");
      const int64_t place = reversed[input] != 0 ? length - 1 - step : step;
      inputs.emplace_back(squeeze(slice(sequences[input], axes[input], place, 1), {axes[input]}));
    }
    iterations.add(subgraph(*body, inputs));
  }
  return iterations.results(oneForEach(call, "scan_output_axes", iterations.scanOutputs()),
                            oneForEach(call, "scan_output_directions", iterations.scanOutputs()));
}

}  // namespace

const std::map<std::string, ControlFlow, std::less<>>& controlFlowOperators() {
  static const std::map<std::string, ControlFlow, std::less<>> all{
      {"If", chooseBranch}, {"Loop", unrollLoop}, {"Scan", unrollScan}};
  return all;
}

}  // namespace temper
