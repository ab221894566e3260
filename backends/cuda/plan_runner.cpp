#include "backends/cuda/plan_runner.h"

#include <cmath>

#include "backends/cuda/codegen/generate.h"
#include "backends/cuda/loaded_kernel.h"
#include "core/kernel/fallback.h"

namespace temper::cuda {
namespace {

constexpr int kUnpacked = WeightLayout::kUnpacked;
constexpr int64_t kStampBytes = sizeof(int64_t);

/// A model is one CUDA graph, unless some of its steps fall back to the interpreter: then it is one between each two.
class CudaPlanRunner : public PlanRunner {
public:
  CudaPlanRunner(const Instruments& instruments, CompilerPool& compilers, Plan plan,
                 std::span<const Schedule> schedules, const Device& device)
      : instruments_(instruments),
        gpu_(instruments.gpu()),
        overlaps_(canOverlap(device)),
        plan_(std::move(plan)),
        layout_(weightLayoutOf(plan_)),
        arena_(plan_.arenaBytes),
        weights_(layout_.bytes()),
        stamps_((stepCount() + 1) * kStampBytes) {
    loadKernels(compilers, schedules, device);
    for (int first = 0; first <= stepCount(); first = stretches_.back().end + 1) capture(first);
  }

  void setWeight(int buffer, const Tensor& weight) override {
    ensure(weight.type().bytes() == plan_.buffers.at(buffer).type.bytes(), "a weight must fill its buffer");
    for (const auto& [kernel, offset] : layout_.formsOf(buffer)) {
      kernel == kUnpacked ? weights_.upload(weight.bytes(), offset)
                          : code_[kernel]->pack(weight, weights_.address() + offset);
    }
  }

  void setInputs(std::span<const Tensor> inputs) override {
    checkInputs(plan_, inputs);
    for (size_t i = 0; i < inputs.size(); ++i)
      arena_.upload(inputs[i].bytes(), plan_.buffers[plan_.inputs[i].buffer].offset);
  }

  Trace run() override {
    const double ms = gpu_.timeMs([this] {
      for (const Stretch& stretch : stretches_) {
        gpu_.launch(stretch.graph);
        if (stretch.end < stepCount()) interpretStep(plan_.steps[stretch.end]);
      }
    });
    std::vector<int64_t> stamps(plan_.steps.size() + 1);
    stamps_.download(std::as_writable_bytes(std::span(stamps)));
    // The two clocks tick in different steps.
    Trace trace{.durationNs = std::max<int64_t>(std::llround(ms * 1e6), stamps.back() - stamps.front())};
    for (int step = 0; step < stepCount(); ++step) {
      trace.events.push_back({step, 0, stamps[step] - stamps.front(), stamps[step + 1] - stamps.front()});
    }
    return trace;
  }

  std::vector<Tensor> outputs() const override {
    std::vector<Tensor> tensors;
    for (const Port& port : plan_.outputs) tensors.push_back(read(port.buffer, port.type));
    return tensors;
  }

  int64_t bytes() const override {
    return weights_.size() + arena_.size() + workspace_.counters.size() + workspace_.partials.size();
  }

private:
  /// The steps up to a Fallback or the end.
  struct Stretch {
    std::shared_ptr<void> graph;
    int end = 0;
  };

  int stepCount() const { return static_cast<int>(plan_.steps.size()); }

  void loadKernels(CompilerPool& compilers, std::span<const Schedule> schedules, const Device& device) {
    std::vector<Mapping> mappings(plan_.kernels.size());
    std::vector<std::shared_future<Binary>> binaries(mappings.size());
    for (size_t index = 0; index < mappings.size(); ++index) {
      const Kernel& kernel = plan_.kernels[index].kernel;
      if (kernel.family == Family::Fallback) continue;
      mappings[index] = mappingOf(kernel, schedules[index], device);
      binaries[index] = compilers.start(generate(kernel, mappings[index]), device.isa);
    }
    for (size_t index = 0; index < mappings.size(); ++index) {
      code_.emplace_back();
      if (binaries[index].valid())
        code_.back().emplace(gpu_, plan_.kernels[index].kernel, mappings[index], binaries[index].get());
    }
    workspace_ = Workspace(mappings);
  }

  const Memory& homeOf(int buffer) const { return plan_.buffers[buffer].constant ? weights_ : arena_; }

  int64_t offsetOf(int buffer, int form) const {
    return plan_.buffers[buffer].constant ? layout_.formsOf(buffer).at(form) : plan_.buffers[buffer].offset;
  }

  Tensor read(int buffer, const TensorType& type) const {
    Tensor tensor(type);
    homeOf(buffer).download(tensor.bytes(), offsetOf(buffer, kUnpacked));
    return tensor;
  }

  void capture(int first) {
    int next = first;
    const auto stamp = [&] { return stamps_.address() + next * kStampBytes; };
    std::shared_ptr<void> graph = gpu_.capture([&] {
      for (; next < stepCount() && code_[plan_.steps[next].kernel]; ++next) {
        const Step& step = plan_.steps[next];
        std::vector<Address> arguments;
        for (const int buffer : step.buffers) {
          arguments.push_back(homeOf(buffer).address() +
                              offsetOf(buffer, layout_.formOf(step, static_cast<int>(arguments.size()))));
        }
        code_[step.kernel]->launch(std::move(arguments), workspace_,
                                   {.stamp = stamp(), .overlaps = overlaps_ && next > first});
      }
      instruments_.stamp(stamp());
    });
    stretches_.push_back({std::move(graph), next});
  }

  void interpretStep(const Step& step) const {
    const Tensor result = runFallback(plan_.kernels[step.kernel].kernel, [&](size_t argument, const TensorType& type) {
      return read(step.buffers[argument], type);
    });
    arena_.upload(result.bytes(), offsetOf(step.buffers.back(), kUnpacked));
  }

  const Instruments& instruments_;
  const Gpu& gpu_;
  bool overlaps_;
  Plan plan_;
  std::vector<std::optional<LoadedKernel>> code_;  ///< Nothing for a Fallback.
  WeightLayout layout_;
  Memory arena_;
  Memory weights_;
  Memory stamps_;  ///< When each step began, and when the last ended.
  Workspace workspace_;
  std::vector<Stretch> stretches_;
};

}  // namespace

std::unique_ptr<PlanRunner> makePlanRunner(const Instruments& instruments, CompilerPool& compilers, const Plan& plan,
                                           std::span<const Schedule> schedules, const Device& device) {
  return std::make_unique<CudaPlanRunner>(instruments, compilers, plan, schedules, device);
}

}  // namespace temper::cuda
