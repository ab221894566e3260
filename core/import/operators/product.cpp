#include "core/import/operators/einsum.h"
#include "core/import/operators/registry.h"

namespace temper {
namespace {

Value times(Value x, double factor) { return factor == 1 ? x : x * factor; }

Value gemm(Call& call) {
  const auto matrix = [&](size_t input, std::string_view transposed) {
    const Value x = withRank(call.input(input), 2, "an operand");
    return call.flag(transposed) ? transpose(x, {1, 0}) : x;
  };
  const Value a = matrix(0, "transA");
  const Value product = times(matmul(a, matrix(1, "transB")), call.real("alpha", 1));
  const std::optional<Value> c = call.optionalInput(2);
  const double beta = call.real("beta", 1);
  return c && beta != 0 ? product + broadcast(times(*c, beta), product.shape()) : product;
}

Value fusedMatMul(Call& call) {
  const auto matrix = [&](size_t input, std::string_view batchTransposed, std::string_view transposed) {
    const Value x = call.flag(batchTransposed) ? moveAxis(call.input(input), 0, -2) : call.input(input);
    return call.flag(transposed) && x.rank() > 1 ? moveAxis(x, -1, -2) : x;
  };
  const Value a = matrix(0, "transBatchA", "transA");
  return times(matmul(a, matrix(1, "transBatchB", "transB")), call.real("alpha", 1));
}

}  // namespace

void addProductOperators(Operators& operators) {
  operators["MatMul"] = [](Call& call) { return matmul(call.input(0), call.input(1)); };
  operators["Gemm"] = gemm;
  operators["Einsum"] = [](Call& call) { return einsum(call.text("equation"), call.inputs()); };
  operators["com.microsoft.FusedMatMul"] = fusedMatMul;
  operators["com.microsoft.GemmFastGelu"] = [](Call& call) {
    return geluTanh(linear(call.input(0), call.input(1), call.optionalInput(2)));
  };
}

}  // namespace temper
