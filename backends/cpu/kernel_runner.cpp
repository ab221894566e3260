#include "backends/cpu/kernel_runner.h"

#include <algorithm>

#include "backends/cpu/codegen/jit.h"
#include "backends/cpu/memory.h"

namespace temper::cpu {
namespace {

class CpuKernelRunner : public KernelRunner {
public:
  CpuKernelRunner(const Kernel& kernel, LoadedKernel code, int threads, std::span<const Tensor> arguments)
      : code_(std::move(code)),
        threads_(threads),
        tensors_(arguments.begin(), arguments.end()),
        workspace_(code_.footprint.workspaceBytes(threads)) {
    std::ranges::fill(workspace_.bytes(), std::byte{0});  // Page faults are not the kernel's time.
    for (int index = 0; index < std::ssize(arguments); ++index) {
      std::span<std::byte> bytes = arguments[index].bytes();
      if (const auto& packed = code_.footprint.packed; packed && packed->argument == index) {
        packed_ = Pages(packed->bytes);
        code_.pack(bytes.data(), packed_.data());
        bytes = packed_.bytes();
      }
      addresses_.push_back(bytes.data());
      if (kernel.arguments[index].constant) weights_.push_back(bytes);
    }
  }

  double run() override {
    std::ranges::for_each(weights_, evict);
    const TemperStep step{code_.run, addresses_.data()};
    std::vector<int64_t> stamps(2 * static_cast<size_t>(threads_));
    temper_run_steps(&step, 1, workspace_.data(), threads_, stamps.data());
    std::erase(stamps, 0);
    const auto [first, last] = std::ranges::minmax(stamps);
    return static_cast<double>(std::max<int64_t>(last - first, 1)) / 1e6;
  }

private:
  LoadedKernel code_;
  int threads_;
  std::vector<Tensor> tensors_;
  Pages workspace_;
  Pages packed_;
  std::vector<void*> addresses_;
  std::vector<std::span<std::byte>> weights_;
};

}  // namespace

std::unique_ptr<KernelRunner> makeKernelRunner(const Kernel& kernel, const KernelObject& object, int threads,
                                               std::span<const Tensor> arguments) {
  return std::make_unique<CpuKernelRunner>(kernel, loadKernel(object), threads, arguments);
}

}  // namespace temper::cpu
