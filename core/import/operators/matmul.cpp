#include "core/import/operators/einsum.h"
#include "core/import/operators/registry.h"

namespace temper {
namespace {

Value times(Value x, double factor) { return factor == 1 ? x : x * factor; }

Value transposedIf(bool transposed, Value x) { return transposed && x.rank() > 1 ? moveAxis(x, -1, -2) : x; }

Value gemm(Call& call) {
  const Value a = transposedIf(call.flag("transA"), call.input(0));
  const Value b = transposedIf(call.flag("transB"), withRank(call.input(1), 2, "B"));
  const Value product = times(matmul(a, b), call.floating("alpha", 1));
  const std::optional<Value> c = call.optionalInput(2);
  const double beta = call.floating("beta", 1);
  return c && beta != 0 ? product + broadcast(times(*c, beta), product.shape()) : product;
}

Value fusedMatMul(Call& call) {
  const auto matrix = [&](size_t input, std::string_view batchTransposed, std::string_view transposed) {
    const Value x = call.flag(batchTransposed) ? moveAxis(call.input(input), 0, -2) : call.input(input);
    return transposedIf(call.flag(transposed), x);
  };
  const Value a = matrix(0, "transBatchA", "transA");
  return times(matmul(a, matrix(1, "transBatchB", "transB")), call.floating("alpha", 1));
}

}  // namespace

void addMatMulOperators(Operators& operators) {
  operators["MatMul"] = [](Call& call) { return matmul(call.input(0), call.input(1)); };
  operators["Gemm"] = gemm;
  operators["Einsum"] = [](Call& call) { return einsum(call.text("equation"), call.inputs()); };
  operators["com.microsoft.FusedMatMul"] = fusedMatMul;
  operators["com.microsoft.GemmFastGelu"] = [](Call& call) {
    return geluTanh(linear(call.input(0), call.input(1), call.optionalInput(2)));
  };
}

}  // namespace temper
