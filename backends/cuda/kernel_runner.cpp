#include "backends/cuda/kernel_runner.h"

#include "backends/cuda/loaded_kernel.h"

namespace temper::cuda {
namespace {

class CudaKernelRunner : public KernelRunner {
public:
  CudaKernelRunner(const Instruments& instruments, const Kernel& kernel, const Mapping& mapping, const Binary& binary,
                   std::span<const Tensor> arguments)
      : instruments_(instruments),
        code_(instruments.gpu(), kernel, mapping, binary),
        workspace_({&mapping, 1}),
        result_(arguments.back()) {
    for (int index = 0; index < std::ssize(arguments); ++index) {
      const bool packed = code_.packing() && code_.packing()->argument == index;
      const Memory& memory =
          memories_.emplace_back(packed ? code_.packing()->bytes() : arguments[index].type().bytes());
      packed ? code_.pack(arguments[index], memory.address()) : memory.upload(arguments[index].bytes());
      addresses_.push_back(memory.address());
      if (!kernel.arguments[index].constant) activations_.push_back(memory);
    }
  }

  double run() override {
    memories_.back().upload(result_.bytes());
    const double ms = time();
    memories_.back().download(result_.bytes());
    return ms;
  }

  double time() override {
    return instruments_.coldTimeMs(activations_, [this] { code_.launch(addresses_, workspace_); });
  }

private:
  const Instruments& instruments_;
  LoadedKernel code_;
  Workspace workspace_;
  Tensor result_;
  std::vector<Memory> memories_;
  std::vector<Memory> activations_;
  std::vector<Address> addresses_;
};

}  // namespace

std::unique_ptr<KernelRunner> makeKernelRunner(const Instruments& instruments, const Kernel& kernel,
                                               const Mapping& mapping, const Binary& binary,
                                               std::span<const Tensor> arguments) {
  return std::make_unique<CudaKernelRunner>(instruments, kernel, mapping, binary, arguments);
}

}  // namespace temper::cuda
