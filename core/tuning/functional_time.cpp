#include "core/tuning/functional_time.h"

namespace temper {
namespace {

constexpr double kMatMulFlopsPerSecond = 1.5e10;
constexpr double kMostFunctionalSeconds = 30;
constexpr int64_t kMostFunctionalBytes = 300'000'000;

double secondsAt(const Kernel& kernel, double elementsPerSecond) {
  Kernel around = kernel;
  for (Term& term : around.terms) {
    if (term.kind == Term::Kind::MatMul) term.kind = Term::Kind::Reduce;
  }
  // A matmul counts two operations at each point, and a reduction one.
  const auto all = static_cast<double>(flopsOf(kernel));
  const double products = 2 * (all - static_cast<double>(flopsOf(around)));
  const auto elements = static_cast<double>(bytesOf(kernel) / byteSize(DType::F32));
  return products / kMatMulFlopsPerSecond + (all - products + elements) / elementsPerSecond;
}

}  // namespace

double functionalSeconds(const Kernel& kernel) { return secondsAt(kernel, 1e8); }

double checkSeconds(const Kernel& kernel) { return secondsAt(kernel, 2.5e7); }

bool canSimulateFunctionally(const Kernel& kernel) {
  return bytesOf(kernel) <= kMostFunctionalBytes &&
         checkSeconds(kernel) + functionalSeconds(kernel) <= kMostFunctionalSeconds;
}

bool canSimulateFunctionally(const Plan& plan) {
  double seconds = 0;
  for (const auto& [name, kernel, count] : plan.kernels) {
    if (!canSimulateFunctionally(kernel)) return false;
    seconds += count * functionalSeconds(kernel);
  }
  return seconds <= kMostFunctionalSeconds;
}

}  // namespace temper
