#include "backends/cuda/reference/cublaslt.h"

#include <algorithm>
#include <array>
#include <bit>

#include "backends/cuda/runtime/sampler.h"
#include "backends/cuda/runtime/toolkit.h"
#include "core/graph/weight.h"
#include "core/kernel/operands.h"

namespace temper::cuda {
namespace {

[[noreturn]] void failInCublas(const char* function, int status) {
  throw RunError("{} failed with cuBLAS status {}", function, status);
}

/// cublasLtMatmulHeuristicResult_t
struct Suggestion {
  std::array<uint64_t, 8> algorithm;
  size_t workspaceBytes;
  int status;
  float waves;
  std::array<int, 4> reserved;
};

struct CublasLt {
  template <typename... Parameters>
  using Function = Call<failInCublas, Parameters...>;

  Library library{"cuBLASLt", toolkitFiles("libcublasLt"), ""};

  Function<int, int*> property{library, "cublasLtGetProperty"};
  Function<Handle*> create{library, "cublasLtCreate"};
  Function<Handle> destroy{library, "cublasLtDestroy"};
  Function<Handle*, int, int> createMatMul{library, "cublasLtMatmulDescCreate"};
  Function<Handle, int, const void*, size_t> setMatMul{library, "cublasLtMatmulDescSetAttribute"};
  Function<Handle> destroyMatMul{library, "cublasLtMatmulDescDestroy"};
  Function<Handle*, int, uint64_t, uint64_t, int64_t> createLayout{library, "cublasLtMatrixLayoutCreate"};
  Function<Handle, int, const void*, size_t> setLayout{library, "cublasLtMatrixLayoutSetAttribute"};
  Function<Handle> destroyLayout{library, "cublasLtMatrixLayoutDestroy"};
  Function<Handle*> createPreference{library, "cublasLtMatmulPreferenceCreate"};
  Function<Handle, int, const void*, size_t> setPreference{library, "cublasLtMatmulPreferenceSetAttribute"};
  Function<Handle> destroyPreference{library, "cublasLtMatmulPreferenceDestroy"};
  Function<Handle, Handle, Handle, Handle, Handle, Handle, Handle, int, Suggestion*, int*> suggest{
      library, "cublasLtMatmulAlgoGetHeuristic"};
  Function<Handle, Handle, const void*, Address, Handle, Address, Handle, const void*, Address, Handle, Address, Handle,
           const void*, Address, size_t, Handle>
      multiply{library, "cublasLtMatmul"};
};

const CublasLt& lt() {
  static const CublasLt loaded;
  return loaded;
}

// FP32 sums without TF32, and INT32 ones.
constexpr int kCompute32F = 68;
constexpr int kCompute32I = 72;
constexpr int kTransposeFirst = 3;
constexpr int32_t kTransposed = 1;
constexpr int kBatchCount = 5;
constexpr int kBatchStride = 6;
constexpr int kMostWorkspace = 1;
constexpr uint64_t kWorkspaceBytes = 32 << 20;

int codeOf(DType type) {
  static const std::map<DType, int> codes{
      {DType::F32, 0}, {DType::F16, 2}, {DType::I8, 3}, {DType::I32, 10}, {DType::BF16, 14}};
  return codes.at(type);
}

/// Column-major, as cuBLAS has it, so a row of Temper's is a column here.
struct Matrix {
  Matrix(DType type, int32_t batches, int64_t length, int64_t lines) {
    const int64_t stride = length * lines;
    const double largest = isFloat(type) ? 1 : 127;
    const Tensor values = materialise(SeededTensor{{type, {batches, stride}}, 1, -largest, largest});
    memory = Memory(values.type().bytes());
    memory.upload(values.bytes());
    Handle made = nullptr;
    lt().createLayout(&made, codeOf(type), length, lines, length);
    layout = owned(made, lt().destroyLayout);
    lt().setLayout(made, kBatchCount, &batches, sizeof batches);
    lt().setLayout(made, kBatchStride, &stride, sizeof stride);
  }

  Memory memory;
  std::shared_ptr<void> layout;
};

/// Both operands run along the depth, which is the layout that its tensor-core kernels prefer.
class CublasLtRunner : public KernelRunner {
public:
  CublasLtRunner(const Instruments& instruments, const Kernel& kernel, DType operands, DType result)
      : instruments_(instruments),
        right_(operands, batchesOf(kernel), extentOf(kernel, Role::Inner), extentOf(kernel, Role::Column)),
        left_(operands, batchesOf(kernel), extentOf(kernel, Role::Inner), extentOf(kernel, Role::Row)),
        result_(result, batchesOf(kernel), extentOf(kernel, Role::Column), extentOf(kernel, Role::Row)),
        sampler_(instruments, kernel,
                 std::array<Sampler::Operand, 3>{
                     {{right_.memory, kernel.arguments[factorOf(kernel, Role::Inner, 1).argument].constant},
                      {left_.memory},
                      {result_.memory}}}),
        one_(isFloat(operands) ? std::bit_cast<int32_t>(1.0F) : 1) {
    Handle made = nullptr;
    lt().create(&made);
    handle_ = owned(made, lt().destroy);
    lt().createMatMul(&made, isFloat(operands) ? kCompute32F : kCompute32I,
                      codeOf(isFloat(operands) ? DType::F32 : DType::I32));
    matmul_ = owned(made, lt().destroyMatMul);
    lt().setMatMul(made, kTransposeFirst, &kTransposed, sizeof kTransposed);
  }

  /// Says whether any suggestion runs.
  bool chooseFastest() {
    std::optional<std::pair<double, Suggestion>> best;
    for (const Suggestion& suggestion : suggestions()) {
      const std::optional<double> ms = fastestMs(suggestion);
      if (ms && (!best || *ms < best->first)) best = {*ms, suggestion};
    }
    if (best) choose(best->second);
    return best.has_value();
  }

  double run() override { return sampler_.timeMs(); }

private:
  void choose(const Suggestion& suggestion) {
    static constexpr int32_t kZero = 0;
    sampler_.capture([&](const std::vector<Address>& at, bool /*isFirst*/) {
      lt().multiply(handle_.get(), matmul_.get(), &one_, at[0], right_.layout.get(), at[1], left_.layout.get(), &kZero,
                    at[2], result_.layout.get(), at[2], result_.layout.get(), &suggestion.algorithm,
                    workspace_.address(), kWorkspaceBytes, instruments_.gpu().stream());
    });
  }

  static int32_t batchesOf(const Kernel& kernel) { return static_cast<int32_t>(extentOf(kernel, Role::Batch)); }

  /// Nothing if the library rejects its own suggestion.
  std::optional<double> fastestMs(const Suggestion& suggestion) {
    try {
      choose(suggestion);
      return std::min({run(), run(), run()});
    } catch (const DeviceFault&) {
      throw;
    } catch (const RunError&) {
      return std::nullopt;
    }
  }

  std::vector<Suggestion> suggestions() const {
    Handle made = nullptr;
    lt().createPreference(&made);
    const std::shared_ptr<void> preference = owned(made, lt().destroyPreference);
    lt().setPreference(made, kMostWorkspace, &kWorkspaceBytes, sizeof kWorkspaceBytes);
    std::vector<Suggestion> found(8);
    int count = 0;
    const int status = lt().suggest.statusOf(handle_.get(), matmul_.get(), right_.layout.get(), left_.layout.get(),
                                             result_.layout.get(), result_.layout.get(), made,
                                             static_cast<int>(found.size()), found.data(), &count);
    found.resize(status == 0 ? count : 0);
    std::erase_if(found, [](const Suggestion& suggestion) { return suggestion.status != 0; });
    return found;
  }

  const Instruments& instruments_;
  Matrix right_;
  Matrix left_;
  Matrix result_;
  Sampler sampler_;
  Memory workspace_{kWorkspaceBytes};
  int32_t one_;  ///< In the type of the accumulators.
  std::shared_ptr<void> handle_;
  std::shared_ptr<void> matmul_;
};

}  // namespace

std::string cublasLtName() {
  std::array<int, 3> version{};
  try {
    for (int part = 0; part < std::ssize(version); ++part) lt().property(part, &version[part]);
  } catch (const InputError&) {
    return "";
  }
  return fmt::format("cuBLASLt {}.{}.{}", version[0], version[1], version[2]);
}

std::unique_ptr<KernelRunner> makeCublasLtRunner(const Instruments& instruments, const Kernel& kernel) {
  if (kernel.family != Family::Contraction || hasUsualExtents(kernel) || blockWeightsOf(kernel) ||
      cublasLtName().empty())
    return nullptr;
  const DType operands = arithmeticFor(kernel, Role::Inner).right;
  if (operands == DType::I32) return nullptr;
  const DType result = !isFloat(operands) ? DType::I32 : kernel.terms.back().type == operands ? operands : DType::F32;
  auto runner = std::make_unique<CublasLtRunner>(instruments, kernel, operands, result);
  return runner->chooseFastest() ? std::move(runner) : nullptr;
}

}  // namespace temper::cuda
