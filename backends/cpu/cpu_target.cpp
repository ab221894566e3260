#include "backends/cpu/cpu_target.h"

#include "backends/cpu/codegen/generate.h"
#include "backends/cpu/codegen/jit.h"
#include "backends/cpu/compiler_pool.h"
#include "backends/cpu/export.h"
#include "backends/cpu/features.h"
#include "backends/cpu/isa.h"
#include "backends/cpu/kernel_runner.h"
#include "backends/cpu/loop_nest.h"
#include "backends/cpu/plan_runner.h"
#include "backends/cpu/reference/onednn.h"
#include "backends/cpu/reference/probes.h"
#include "backends/cpu/spaces.h"
#include "core/support/resources.h"
#include "core/support/stopwatch.h"

namespace temper::cpu {
namespace {

class CpuTarget : public Target, public Exporter, public VendorLibrary, public BackgroundCompiler {
public:
  explicit CpuTarget(std::string isa) : isa_(std::move(isa)) {}

  int generatorVersion() const override { return 2; }
  Space space(const Kernel& kernel, const Device& device) const override { return spaceOf(kernel, device); }
  Device localDevice(int threads) const override { return hostDevice(isa_, threads); }

  std::vector<float> features(const Kernel& kernel, const Schedule& schedule, const Device& device) const override {
    return featuresOf(kernel, schedule, device);
  }

  std::unique_ptr<KernelRunner> compile(const Kernel& kernel, const Schedule& schedule, const Device& device,
                                        std::span<const Tensor> arguments) const override {
    return makeKernelRunner(kernel, compilers_.compile(kernel, schedule, device), device.threads, arguments);
  }

  int idleCores() const override { return usableCores() - 1; }

  void expect(const Kernel& kernel, const Schedule& schedule, const Device& device) const override {
    compilers_.expect(kernel, schedule, device);
  }

  std::unique_ptr<PlanRunner> load(const Plan& plan, std::span<const Schedule> schedules,
                                   const Device& device) const override {
    return makePlanRunner(plan, compilers_.compileAll(plan, schedules, device), device.threads);
  }

  Device describedDevice(int threads) const override { return anyDevice(isa_, threads); }

  Explanation explain(const Kernel& kernel, const Schedule& schedule, const Device& device) const override {
    return cpu::explain(kernel, schedule, device);
  }

  LoopNest loopNest(const Kernel& kernel, const Schedule& schedule, const Device& device) const override {
    return loopNestOf(kernel, schedule, device);
  }

  std::vector<std::string> instructionSetsOf(const Device& device) const override {
    std::vector<std::string> names{device.isa};
    for (const char* extension : {kBfloatDot, kByteDot}) {
      if (has(device, extension))
        names.push_back(device.isa == "neon" ? std::string(kNeonWithDot) : device.isa + "-" + extension);
    }
    return names;
  }

  std::optional<Roofline> roofline(std::span<const std::string> precisions, const Device& device) const override {
    Roofline measured{.bytesPerSecond = readBytesPerSecond(device), .cacheBytes = cacheBytesOf(device)};
    for (const std::string& precision : precisions) {
      measured.flopsPerSecond[precision] = peakFlopsPerSecond(precision, device);
    }
    return measured;
  }

  std::string libraryName() const override { return oneDnnName(); }

  std::unique_ptr<KernelRunner> libraryKernel(const Kernel& kernel, const Device& device) const override {
    return makeOneDnnRunner(kernel, device);
  }

  void write(const ExportBundle& bundle, OutputFolder& folder) const override { writeExport(bundle, folder); }

  StartUp startUp(const Plan& plan, std::span<const Schedule> schedules, const Device& device) const override {
    std::vector<KernelObject> objects;
    const Stopwatch whole;
    for (size_t index = 0; index < plan.kernels.size(); ++index) {
      const Kernel& kernel = plan.kernels[index].kernel;
      if (kernel.family != Family::Fallback)
        loadKernel(objects.emplace_back(generate(kernel, schedules[index], device)));
    }
    const double jitMs = whole.seconds() * 1e3;
    const Stopwatch loading;
    for (const KernelObject& object : objects) loadKernel(object);
    return {jitMs, loading.seconds() * 1e3};
  }

private:
  std::string isa_;
  mutable CompilerPool compilers_;
};

}  // namespace

std::vector<std::string> instructionSets() {
  std::vector<std::string> names;
  for (const InstructionSet& isa : allInstructionSets()) names.emplace_back(isa.name);
  names.emplace_back(kNeonWithDot);
  return names;
}

std::unique_ptr<Target> makeTarget(const std::string& isa) { return std::make_unique<CpuTarget>(isa); }

}  // namespace temper::cpu
