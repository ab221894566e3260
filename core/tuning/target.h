#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>

#include "core/kernel/plan.h"
#include "core/support/error.h"
#include "core/tuning/roofline.h"
#include "core/tuning/space.h"
#include "core/tuning/trace.h"

namespace temper {

struct Anatomy;

/// All that a Target needs to know of the hardware to make schedules for it.
struct Device {
  std::string name;                       ///< The hardware, as it calls itself.
  std::string isa;                        ///< The instruction set that code is generated for, such as "avx2".
  int threads = 1;                        ///< 0 where they are not a choice, as on a GPU. An NPU's cores.
  std::map<std::string, int64_t> limits;  ///< Cache sizes and the like, by names that the Target chooses.

  /// Among the limits of hardware that is simulated, whose times are exact and cost no run on numbers.
  static constexpr const char* kSimulated = "simulated";

  bool simulated() const { return limits.contains(kSimulated); }
  bool operator==(const Device&) const = default;
};

/// Whether a simulator runs this on real numbers in a bearable time and memory.
bool canRunOnNumbers(const Kernel& kernel);
bool canRunOnNumbers(const Plan& plan);

/// Generated code has left the device unusable for the rest of this process.
class DeviceFault : public RunError {
public:
  using RunError::RunError;
};

/// What the compiler makes of a schedule.
struct Explanation {
  enum class Language : uint8_t { Cuda, Llvm, Tiles };

  Language language = Language::Cuda;
  std::string source;       ///< What is generated for this kernel.
  std::string wholeSource;  ///< With all that it includes, so that it compiles alone.
  std::string assembly;     ///< Empty for a tile program.
  int64_t blocks = 0;       ///< The rest is CUDA's.
  int64_t threads = 0;      ///< In each block.
  int64_t registers = 0;    ///< Of each thread.
  int64_t spilledBytes = 0;
  int64_t sharedBytes = 0;  ///< Of each block.
};

/// A compiled kernel, bound to its arguments, with its weights packed.
class KernelRunner {
public:
  virtual ~KernelRunner() = default;
  /// Runs once with the weights cold, leaves the result in the last argument, and gives the time in milliseconds.
  virtual double run() = 0;
  /// Likewise, but the result may stay on the device.
  virtual double time() { return run(); }
};

/// A compiled Plan.
class PlanRunner {
public:
  virtual ~PlanRunner() = default;
  /// Needed once for each constant buffer. It keeps the tensor only if some kernel reads it unpacked.
  virtual void setWeight(int buffer, const Tensor& weight) = 0;
  virtual void setInputs(std::span<const Tensor> inputs) = 0;
  virtual Trace run() = 0;
  virtual std::vector<Tensor> outputs() const = 0;
  /// Weights, activations and workspace.
  virtual int64_t bytes() const = 0;
};

/// Throws InputError unless the tensors have the types of the plan's inputs.
void checkInputs(const Plan& plan, std::span<const Tensor> inputs);

/// A kind of hardware that Temper generates code for.
class Target {
public:
  virtual ~Target() = default;

  /// Rises when generated code changes enough that stored times no longer describe it.
  virtual int generatorVersion() const = 0;

  /// Needs no hardware. A Fallback kernel has no Space.
  virtual Space space(const Kernel& kernel, const Device& device) const = 0;

  /// What a cost model should know of a legal schedule besides its knobs, such as bytes in cache or waves of blocks.
  /// There are equally many for every kernel, with NaN where one does not apply. It needs no hardware.
  virtual std::vector<float> features(const Kernel& /*kernel*/, const Schedule& /*schedule*/,
                                      const Device& /*device*/) const {
    return {};
  }

  /// This machine's device, with every core if `threads` is 0. Throws InputError, with the reason, if there is none.
  virtual Device localDevice(int threads) const = 0;

  /// These two run generated code, so only a worker calls them. The schedules must be legal. They throw RunError if
  /// compiling fails.
  virtual std::unique_ptr<KernelRunner> compile(const Kernel& kernel, const Schedule& schedule, const Device& device,
                                                std::span<const Tensor> arguments) const = 0;
  /// `schedules` has one for each of the plan's kernels; a Fallback's is empty.
  virtual std::unique_ptr<PlanRunner> load(const Plan& plan, std::span<const Schedule> schedules,
                                           const Device& device) const = 0;

  /// Of simulated hardware: its whole description, which is all that a worker needs to know of it.
  virtual std::optional<std::string> simulatedHardware() const { return std::nullopt; }
  /// Of simulated hardware: a legal schedule's time, without running it on numbers. Throws RunError if it faults.
  virtual double simulatedMs(const Kernel& kernel, const Schedule& schedule, const Device& device) const;
  /// What a vendor's compiler might choose. Throws InputError if the target has no such rules.
  virtual Schedule vendorSchedule(const Kernel& kernel, const Device& device) const;

  /// How many schedules it can compile in the background without disturbing a measurement.
  virtual int backgroundCompilers() const { return 0; }
  /// How many cores would otherwise wait while it compiles or simulates one, so that even a guess at the next pays.
  virtual int idleCores() const { return 0; }
  /// Starts to compile a legal schedule that `compile` will be given soon, or to simulate one for `simulatedMs`.
  virtual void expect(const Kernel& /*kernel*/, const Schedule& /*schedule*/, const Device& /*device*/) const {}

  /// Of a device with memory of its own: what this process holds there, and what is free.
  virtual int64_t heldBytes() const { return 0; }
  virtual std::optional<int64_t> freeBytes() const { return std::nullopt; }

  /// The local device, unless the target's name describes one that need not be here.
  virtual Device describedDevice(int threads) const { return localDevice(threads); }
  /// Compiles a legal schedule, but needs no hardware.
  virtual Explanation explain(const Kernel& kernel, const Schedule& schedule, const Device& device) const = 0;
  /// Of any schedule on the grid, legal or not. It is quick, and needs no hardware.
  virtual Anatomy anatomy(const Kernel& kernel, const Schedule& schedule, const Device& device) const = 0;

  /// Those that code for the device is written in, with their extensions. It needs no hardware.
  virtual std::vector<std::string> instructionSetsOf(const Device& device) const { return {device.isa}; }

  /// The rest is what a run is compared with, where a target has it. Only a worker calls these.
  virtual std::optional<Roofline> roofline(std::span<const std::string> /*precisions*/,
                                           const Device& /*device*/) const {
    return std::nullopt;
  }
  /// The name and version of the vendor's library.
  virtual std::string library() const { return ""; }
  /// That library's code for the kernel's product, on operands of its own. Null if it has none.
  virtual std::unique_ptr<KernelRunner> libraryKernel(const Kernel& /*kernel*/, const Device& /*device*/) const {
    return nullptr;
  }
};

}  // namespace temper
