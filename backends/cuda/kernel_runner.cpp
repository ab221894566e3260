#include "backends/cuda/kernel_runner.h"

#include "backends/cuda/loaded_kernel.h"
#include "backends/cuda/runtime/sampler.h"
#include "core/kernel/limits.h"

namespace temper::cuda {
namespace {

std::vector<Sampler::Operand> uploaded(const Gpu& gpu, const Kernel& kernel, const LoadedKernel& code,
                                       std::span<const Tensor> arguments) {
  // No schedule could help that, so it ends the search and is no failed trial.
  int64_t bytes = 0;
  for (const Tensor& argument : arguments) bytes += argument.type().bytes();
  if (const int64_t free = gpu.freeBytes(); bytes > free) {
    throw InputError(
        "a kernel's tensors need {:.1f} MB of the GPU's memory, and {:.1f} MB are free. Try smaller dimensions.",
        static_cast<double>(bytes) / 1e6, static_cast<double>(free) / 1e6);
  }
  std::vector<Sampler::Operand> operands;
  for (int index = 0; index < std::ssize(arguments); ++index) {
    const bool packed = code.packing() && code.packing()->argument == index;
    const Memory memory(packed ? code.packing()->bytes() : arguments[index].type().bytes());
    packed ? code.pack(arguments[index], memory.address()) : memory.upload(arguments[index].bytes());
    operands.push_back({memory, kernel.arguments[index].constant});
  }
  return operands;
}

class CudaKernelRunner : public KernelRunner {
public:
  CudaKernelRunner(const Instruments& instruments, const Kernel& kernel, const Mapping& mapping, const Binary& binary,
                   std::span<const Tensor> arguments, bool overlaps)
      : code_(instruments.gpu(), kernel, mapping, binary),
        operands_(uploaded(instruments.gpu(), kernel, code_, arguments)),
        workspace_({&mapping, 1}),
        result_(arguments.back()),
        sampler_(instruments, kernel, operands_) {
    for (const auto& [argument, values] : usualLimitsOf(kernel)) limits_.emplace(argument, arguments[argument]);
    sampler_.capture([&](const std::vector<Address>& addresses, bool isFirst) {
      code_.launch(addresses, workspace_, {.overlaps = overlaps && !isFirst});
    });
  }

  double run() override {
    for (const auto& [argument, values] : limits_) operands_[argument].memory.upload(values.bytes());
    operands_.back().memory.upload(result_.bytes());
    const double ms = time();
    operands_.back().memory.download(result_.bytes());
    return ms;
  }

  double time() override { return sampler_.timeMs(); }

private:
  LoadedKernel code_;
  std::vector<Sampler::Operand> operands_;
  Workspace workspace_;
  Tensor result_;
  Sampler sampler_;
  std::map<int, Tensor> limits_;  ///< By argument. A check changes them between runs.
};

}  // namespace

std::unique_ptr<KernelRunner> makeKernelRunner(const Instruments& instruments, const Kernel& kernel,
                                               const Mapping& mapping, const Binary& binary,
                                               std::span<const Tensor> arguments, bool overlaps) {
  return std::make_unique<CudaKernelRunner>(instruments, kernel, mapping, binary, arguments, overlaps);
}

}  // namespace temper::cuda
