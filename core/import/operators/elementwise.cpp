#include <limits>

#include "core/import/onnx/element_type.h"
#include "core/import/operators/registry.h"

namespace temper {
namespace {

Definition unary(ScalarOp op) {
  return [op](Call& call) { return apply(op, call.input(0)); };
}

Definition unary(Value (*function)(Value)) {
  return [function](Call& call) { return function(call.input(0)); };
}

Definition binary(ScalarOp op) {
  return [op](Call& call) { return apply(op, call.input(0), call.input(1)); };
}

Definition swapped(ScalarOp op) {
  return [op](Call& call) { return apply(op, call.input(1), call.input(0)); };
}

Value fold(ScalarOp op, Call& call) {
  const std::vector<Value> values = call.inputs();
  Value total = values[0];
  for (size_t i = 1; i < values.size(); ++i) total = apply(op, total, values[i]);
  return total;
}

Value like(Value x, double number) { return x.builder().scalar(x.dtype(), number); }
Value isNegative(Value x) { return apply(ScalarOp::Less, x, 0); }
Value isPositive(Value x) { return apply(ScalarOp::Less, 0, x); }

/// log(1 + x) that keeps a small x: the quotient makes up for what rounding the sum loses.
Value logOnePlus(Value x) {
  const Value sum = 1 + x;
  return select(apply(ScalarOp::Equal, sum, 1), x, log(sum) * (x / (sum - 1)));
}

/// exp(x) − 1 for x ≤ 0, with no difference that cancels.
Value expMinusOne(Value x) {
  const Value half = tanh(x * 0.5);
  return half * 2 / (1 - half);
}

/// Written so that a large x does not overflow.
Value softplus(Value x) { return relu(x) + logOnePlus(exp(-abs(x))); }

Value hardSigmoid(Value x, double alpha, double beta) { return clamp(x * alpha + beta, 0, 1); }

Value elu(Value x, double alpha) { return select(isNegative(x), expMinusOne(x) * alpha, x); }

Value sign(Value x) { return select(isPositive(x), like(x, 1), select(isNegative(x), like(x, -1), x)); }

Value mod(Call& call) {
  const Value divisor = call.input(1);
  const Value remainder = apply(ScalarOp::Rem, call.input(0), divisor);
  if (call.flag("fmod") || !isSigned(divisor.dtype())) return remainder;
  // The result takes the sign of the divisor.
  const Value opposite = select(isNegative(divisor), isPositive(remainder), isNegative(remainder));
  return select(opposite, remainder + divisor, remainder);
}

Value clip(Call& call) {
  Value x = call.input(0);
  if (call.has("min")) x = apply(ScalarOp::Max, x, call.floating("min"));
  if (const std::optional<Value> low = call.optionalInput(1)) x = apply(ScalarOp::Max, x, *low);
  if (call.has("max")) x = apply(ScalarOp::Min, x, call.floating("max"));
  if (const std::optional<Value> high = call.optionalInput(2)) x = apply(ScalarOp::Min, x, *high);
  return x;
}

/// PyTorch's exporter casts to float64 before it asks for infinities, which changes no answer and has no kernel.
Value beforeWidening(Value x) {
  const std::vector<Node>& nodes = x.builder().graph().nodes;
  const auto* elementwise = std::get_if<op::Elementwise>(&nodes[x.id()].op);
  if (x.dtype() != DType::F64 || !elementwise || elementwise->op != ScalarOp::Cast) return x;
  const Value source(x.builder(), nodes[x.id()].operands.front());
  return isFloat(source.dtype()) ? source : x;
}

Value isInf(Call& call) {
  const Value x = beforeWidening(call.input(0));
  const auto detect = [&](std::string_view attribute, double infinity) {
    return call.flag(attribute, true) ? apply(ScalarOp::Equal, x, infinity) : fullLike(x, DType::Bool, 0);
  };
  const double infinity = std::numeric_limits<double>::infinity();
  const Value positive = detect("detect_positive", infinity);
  return apply(ScalarOp::Or, positive, detect("detect_negative", -infinity));
}

Value castTo(Call& call, DType dtype) {
  call.ignore({"saturate", "round_mode"});  // Both concern only the 8-bit floats.
  return cast(call.input(0), dtype);
}

Results dropout(Call& call) {
  const Value x = call.input(0);
  call.ignore({"ratio", "seed"});
  call.optionalInput(1);
  if (call.optionalInput(2) && call.integerInput(2) != 0) {
    throw InputError("training mode is not supported. Call eval() on the model before exporting it");
  }
  return {x, fullLike(x, DType::Bool, 1)};
}

Value chosenGelu(Call& call) {
  return call.choice("approximate", {"none", "tanh"}) == "tanh" ? geluTanh(call.input(0)) : gelu(call.input(0));
}

Value swish(Value x, double alpha) { return alpha == 1 ? silu(x) : x * sigmoid(x * alpha); }

Value biased(Call& call) {
  const std::optional<Value> bias = call.optionalInput(1);
  return bias ? call.input(0) + *bias : call.input(0);
}

void addArithmetic(Operators& operators) {
  operators["Add"] = binary(ScalarOp::Add);
  operators["Sub"] = binary(ScalarOp::Sub);
  operators["Mul"] = binary(ScalarOp::Mul);
  operators["Div"] = binary(ScalarOp::Div);
  operators["Mod"] = mod;
  operators["Pow"] = [](Call& call) { return pow(call.input(0), call.input(1)); };
  operators["Sum"] = [](Call& call) { return fold(ScalarOp::Add, call); };
  operators["Min"] = [](Call& call) { return fold(ScalarOp::Min, call); };
  operators["Max"] = [](Call& call) { return fold(ScalarOp::Max, call); };
  operators["Mean"] = [](Call& call) { return fold(ScalarOp::Add, call) / static_cast<double>(call.inputs().size()); };
  operators["Neg"] = unary(ScalarOp::Neg);
  operators["Abs"] = unary(ScalarOp::Abs);
  operators["Sign"] = unary(sign);
  operators["Reciprocal"] = unary([](Value x) { return 1 / x; });
  operators["Sqrt"] = unary(ScalarOp::Sqrt);
  operators["Exp"] = unary(ScalarOp::Exp);
  operators["Log"] = unary(ScalarOp::Log);
  operators["Erf"] = unary(ScalarOp::Erf);
  operators["Sin"] = unary(ScalarOp::Sin);
  operators["Cos"] = unary(ScalarOp::Cos);
  operators["Tan"] = unary([](Value x) { return apply(ScalarOp::Sin, x) / apply(ScalarOp::Cos, x); });
  operators["Cosh"] = unary([](Value x) { return (exp(x) + exp(-x)) * 0.5; });
  operators["Sinh"] = unary([](Value x) { return tanh(x) * (exp(x) + exp(-x)) * 0.5; });
  operators["Floor"] = unary(ScalarOp::Floor);
  operators["Ceil"] = unary([](Value x) { return -apply(ScalarOp::Floor, -x); });
  operators["Round"] = unary(ScalarOp::Round);
  operators["Clip"] = clip;
  operators["Cast"] = [](Call& call) { return castTo(call, dtypeOfOnnx(call.integer("to"))); };
  operators["CastLike"] = [](Call& call) { return castTo(call, call.input(1).dtype()); };
}

void addLogic(Operators& operators) {
  operators["Equal"] = binary(ScalarOp::Equal);
  operators["Less"] = binary(ScalarOp::Less);
  operators["LessOrEqual"] = binary(ScalarOp::LessEqual);
  operators["Greater"] = swapped(ScalarOp::Less);
  operators["GreaterOrEqual"] = swapped(ScalarOp::LessEqual);
  operators["And"] = operators["BitwiseAnd"] = binary(ScalarOp::And);
  operators["Or"] = operators["BitwiseOr"] = binary(ScalarOp::Or);
  operators["Xor"] = operators["BitwiseXor"] = binary(ScalarOp::Xor);
  operators["Not"] = unary(logicalNot);
  operators["BitwiseNot"] = unary([](Value x) { return apply(ScalarOp::Xor, x, -1); });
  operators["IsNaN"] = unary([](Value x) { return logicalNot(apply(ScalarOp::Equal, x, x)); });
  operators["IsInf"] = isInf;
  operators["Where"] = [](Call& call) { return select(call.input(0), call.input(1), call.input(2)); };
}

void addActivations(Operators& operators) {
  operators["Relu"] = unary(relu);
  operators["Sigmoid"] = unary(sigmoid);
  operators["Tanh"] = unary(ScalarOp::Tanh);
  operators["Gelu"] = chosenGelu;
  operators["Swish"] = [](Call& call) { return swish(call.input(0), call.floating("alpha", 1)); };
  operators["SwiGLU"] = [](Call& call) { return swish(call.input(0), call.floating("alpha", 1)) * call.input(1); };
  operators["GeGLU"] = [](Call& call) { return chosenGelu(call) * call.input(1); };
  operators["Softplus"] = unary(softplus);
  operators["Softsign"] = unary([](Value x) { return x / (1 + abs(x)); });
  operators["Mish"] = unary([](Value x) { return x * tanh(softplus(x)); });
  operators["HardSwish"] = unary([](Value x) { return x * hardSigmoid(x, 1.0 / 6, 0.5); });
  operators["HardSigmoid"] = [](Call& call) {
    return hardSigmoid(call.input(0), call.floating("alpha", 0.2), call.floating("beta", 0.5));
  };
  operators["Elu"] = [](Call& call) { return elu(call.input(0), call.floating("alpha", 1)); };
  operators["Selu"] = [](Call& call) {
    return elu(call.input(0), call.floating("alpha", 1.6732632423543772)) * call.floating("gamma", 1.0507009873554805);
  };
  operators["LeakyRelu"] = [](Call& call) { return leakyRelu(call.input(0), call.floating("alpha", 0.01)); };
  operators["PRelu"] = [](Call& call) {
    const Value x = call.input(0);
    const Value leaked = x * call.input(1);
    return select(isNegative(x), leaked, x);
  };
  operators["Dropout"] = dropout;
  operators["com.microsoft.Gelu"] = unary(gelu);
  operators["com.microsoft.BiasGelu"] = [](Call& call) { return gelu(biased(call)); };
  operators["com.microsoft.FastGelu"] = [](Call& call) { return geluTanh(biased(call)); };
  operators["com.microsoft.QuickGelu"] = [](Call& call) { return swish(call.input(0), call.floating("alpha", 1.702)); };
}

}  // namespace

void addElementwiseOperators(Operators& operators) {
  addArithmetic(operators);
  addLogic(operators);
  addActivations(operators);
}

}  // namespace temper
