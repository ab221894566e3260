#include "backends/cuda/cuda_target.h"

#include <algorithm>

#include "backends/cuda/architecture.h"
#include "backends/cuda/codegen/generate.h"
#include "backends/cuda/explain.h"
#include "backends/cuda/export.h"
#include "backends/cuda/features.h"
#include "backends/cuda/kernel_runner.h"
#include "backends/cuda/loop_nest.h"
#include "backends/cuda/plan_runner.h"
#include "backends/cuda/reference/cublaslt.h"
#include "backends/cuda/spaces.h"
#include "core/support/stopwatch.h"

namespace temper::cuda {
namespace {

class CudaTarget : public Target,
                   public Exporter,
                   public VendorLibrary,
                   public BackgroundCompiler,
                   public DeviceMemory {
public:
  explicit CudaTarget(int ordinal, std::vector<std::string> switches = {})
      : ordinal_(ordinal), switches_(std::move(switches)) {}

  int generatorVersion() const override { return 3; }
  Space space(const Kernel& kernel, const Device& device) const override { return spaceOf(kernel, device); }
  Kernel checkedForm(Kernel kernel) const override { return withOnePassRounding(std::move(kernel)); }

  std::vector<float> features(const Kernel& kernel, const Schedule& schedule, const Device& device) const override {
    return featuresOf(kernel, schedule, device);
  }

  Device localDevice(int /*threads*/) const override {
    try {
      Device device = gpuDevice(ordinal_);
      for (const std::string& name : switches_) device.limits[name] = 1;
      return device;
    } catch (const InputError& error) {
      throw InputError("there is no GPU to use: {}{}", error.what(), alsoMissing(error.what()));
    }
  }

  std::unique_ptr<KernelRunner> compile(const Kernel& kernel, const Schedule& schedule, const Device& device,
                                        std::span<const Tensor> arguments) const override {
    const Mapping mapping = mappingOf(kernel, schedule, device);
    const std::shared_future<Binary> binary = compilers_.start(generate(kernel, mapping), device.isa);
    const Instruments& ready = instruments(device);
    return makeKernelRunner(ready, kernel, mapping, binary.get(), arguments, canOverlap(device));
  }

  std::unique_ptr<PlanRunner> load(const Plan& plan, std::span<const Schedule> schedules,
                                   const Device& device) const override {
    return makePlanRunner(instruments(device), compilers_, plan, schedules, device);
  }

  int lookahead() const override { return compilers_.count() - 1; }

  void expect(const Kernel& kernel, const Schedule& schedule, const Device& device) const override {
    compilers_.start(generate(kernel, mappingOf(kernel, schedule, device)), device.isa);
  }

  int64_t heldBytes() const override { return Memory::heldBytes(); }
  int64_t freeBytes() const override { return gpu().freeBytes(); }

  Explanation explain(const Kernel& kernel, const Schedule& schedule, const Device& device) const override {
    return cuda::explain(kernel, schedule, device);
  }

  LoopNest loopNest(const Kernel& kernel, const Schedule& schedule, const Device& device) const override {
    return loopNestOf(kernel, schedule, device);
  }

  std::optional<Roofline> roofline(std::span<const std::string> precisions, const Device& device) const override {
    return instruments(device).roofline(precisions);
  }

  std::string libraryName() const override { return cublasLtName(); }

  std::unique_ptr<KernelRunner> libraryKernel(const Kernel& kernel, const Device& device) const override {
    return makeCublasLtRunner(instruments(device), kernel);
  }

  void write(const ExportBundle& bundle, OutputFolder& folder) const override { writeExport(bundle, folder); }

  StartUp startUp(const Plan& plan, std::span<const Schedule> schedules, const Device& device) const override {
    gpu();  // Code of either kind needs a context.
    std::vector<std::shared_future<Binary>> binaries;
    const Stopwatch whole;
    for (size_t index = 0; index < plan.kernels.size(); ++index) {
      const Kernel& kernel = plan.kernels[index].kernel;
      if (kernel.family != Family::Fallback)
        binaries.push_back(compilers_.start(generate(kernel, mappingOf(kernel, schedules[index], device)), device.isa));
    }
    for (const auto& binary : binaries) binary.wait();
    const Stopwatch loading;
    for (const auto& binary : binaries) Module(binary.get()).entry(kRunEntry, {});
    return {whole.seconds() * 1e3, loading.seconds() * 1e3};
  }

private:
  /// So that a user with neither the driver nor the toolkit learns of both at once.
  static std::string alsoMissing(std::string_view known) {
    try {
      compilerVersion();
      return "";
    } catch (const InputError& error) {
      return known == error.what() ? "" : fmt::format(" {}", error.what());
    }
  }

  const Gpu& gpu() const { return gpu_ ? *gpu_ : gpu_.emplace(ordinal_); }

  const Instruments& instruments(const Device& device) const {
    return instruments_ ? *instruments_ : instruments_.emplace(gpu(), device, compilers_);
  }

  int ordinal_;
  std::vector<std::string> switches_;
  mutable CompilerPool compilers_;
  mutable std::optional<Gpu> gpu_;
  mutable std::optional<Instruments> instruments_;
};

class ArchitectureTarget final : public CudaTarget {
public:
  explicit ArchitectureTarget(Device device) : CudaTarget(0), device_(std::move(device)) {}

  Device describedDevice(int /*threads*/) const override { return device_; }

  Device localDevice(int /*threads*/) const override {
    throw InputError(
        "cuda:{} is an architecture and not a GPU, so it serves only explain and export. Use --target cuda.",
        device_.isa);
  }

private:
  Device device_;
};

}  // namespace

std::unique_ptr<Target> makeTarget(int ordinal, std::vector<std::string> switches) {
  for (const std::string& name : switches) {
    if (name != kNoClusters && name != kNoOverlap && name != kNoWgmma)
      throw InputError("a GPU has the switches {}, {} and {}, and not \"{}\"", kNoClusters, kNoOverlap, kNoWgmma, name);
  }
  return std::make_unique<CudaTarget>(ordinal, std::move(switches));
}

std::unique_ptr<Target> makeArchitectureTarget(const std::string& isa) {
  const auto found = std::ranges::find(typicalDevices(), isa, &Device::isa);
  return found == typicalDevices().end() ? nullptr : std::make_unique<ArchitectureTarget>(*found);
}

std::vector<std::string> architectures() {
  std::vector<std::string> names;
  for (const Device& device : typicalDevices()) names.push_back(device.isa);
  return names;
}

int usableGpuCount() {
  try {
    return gpuCount();
  } catch (const InputError&) {
    return 0;
  }
}

}  // namespace temper::cuda
