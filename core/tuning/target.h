#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/kernel/plan.h"
#include "core/support/error.h"
#include "core/tuning/device.h"
#include "core/tuning/roofline.h"
#include "core/tuning/space.h"
#include "core/tuning/trace.h"

namespace temper {

struct LoopNest;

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
  std::string assembly;     ///< Of a tile program, RISC-V's.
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

/// What one entry of a plan gave.
struct EntryResult {
  std::vector<Tensor> outputs;  ///< With their padding.
  double ms = 0;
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
  /// The first of those, which for a training step is its loss.
  virtual Tensor firstOutput() const { return outputs().at(0); }
  /// One pass from these inputs to new outputs. It need not copy either, and may replace the inputs that were set.
  virtual std::vector<Tensor> compute(std::span<const Tensor> inputs);
  /// Runs one of the plan's entries alone, on its own inputs, which are padded to their bounds.
  virtual EntryResult call(size_t entry, std::span<const Tensor> inputs);
  /// On a simulator, the time of one entry in milliseconds, if its limits were these. It computes nothing.
  virtual double simulate(size_t entry, const BufferValues& limits);
  /// Weights, activations and workspace.
  virtual int64_t bytes() const = 0;
};

/// Throws InputError unless the tensors have the types of the plan's inputs.
void checkInputs(const Plan& plan, std::span<const Tensor> inputs);
void checkInputs(std::span<const Port> ports, std::span<const Tensor> inputs);

/// A kind of hardware that Temper generates code for. What only some have is in capabilities.h.
class Target {
public:
  virtual ~Target() = default;

  /// Rises when generated code changes enough that stored times no longer describe it.
  virtual int generatorVersion() const = 0;

  /// Needs no hardware. A Fallback kernel has no Space.
  virtual Space space(const Kernel& kernel, const Device& device) const = 0;

  /// The kernel that its code is checked against. It differs where the code may round at other places.
  virtual Kernel checkedForm(Kernel kernel) const { return kernel; }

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

  /// The local device, unless the target's name describes one that need not be here.
  virtual Device describedDevice(int threads) const { return localDevice(threads); }
  /// Compiles a legal schedule, but needs no hardware.
  virtual Explanation explain(const Kernel& kernel, const Schedule& schedule, const Device& device) const = 0;
  /// Of any schedule on the grid, legal or not. It is quick, and needs no hardware.
  virtual LoopNest loopNest(const Kernel& kernel, const Schedule& schedule, const Device& device) const = 0;

  /// Those that code for the device is written in, with their extensions. It needs no hardware.
  virtual std::vector<std::string> instructionSetsOf(const Device& device) const { return {device.isa}; }

  /// The device's peak rates in these precisions, and its memory bandwidth. Only a worker calls it.
  virtual std::optional<Roofline> roofline(std::span<const std::string> precisions, const Device& device) const = 0;
};

}  // namespace temper
