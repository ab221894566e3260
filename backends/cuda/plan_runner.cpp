#include "backends/cuda/plan_runner.h"

#include <cmath>

#include "backends/cuda/codegen/generate.h"
#include "backends/cuda/loaded_kernel.h"
#include "core/kernel/fallback.h"
#include "core/support/stopwatch.h"

namespace temper::cuda {
namespace {

constexpr int kUnpacked = WeightLayout::kUnpacked;
constexpr int64_t kStampBytes = sizeof(int64_t);

/// A pass, or an entry, is one CUDA graph, unless some of its steps fall back to the interpreter: then it is one
/// between each two. Sizes lie in the GPU's memory, so the same graph serves all.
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
    pass_ = capture({0, plan_.steps.size()});
    for (const temper::Entry& entry : plan_.entries) entries_.push_back(capture(entry.steps));
  }

  void setWeight(int buffer, const Tensor& weight) override {
    ensure(weight.type().bytes() == plan_.buffers.at(buffer).type.bytes(), "a weight must fill its buffer");
    for (const auto& [kernel, offset] : layout_.formsOf(buffer)) {
      kernel == kUnpacked ? weights_.upload(weight.bytes(), offset)
                          : code_[kernel]->pack(weight, weights_.address() + offset);
    }
  }

  void setInputs(std::span<const Tensor> inputs) override { upload(plan_.inputs, inputs); }

  EntryResult call(size_t number, std::span<const Tensor> inputs) override {
    const temper::Entry& entry = plan_.entries.at(number);
    const Stopwatch clock;
    upload(entry.inputs.of(plan_.inputs), inputs);
    launch(entries_[number]);
    gpu_.wait();
    std::vector<Tensor> outputs = download(entry.outputs.of(plan_.outputs));
    return {std::move(outputs), clock.seconds() * 1e3};
  }

  Trace run() override {
    const double ms = gpu_.timeMs([this] { launch(pass_); });
    std::vector<int64_t> stamps(plan_.steps.size() + 1);
    stamps_.download(std::as_writable_bytes(std::span(stamps)));
    // The two clocks tick in different steps.
    Trace trace{.durationNs = std::max<int64_t>(std::llround(ms * 1e6), stamps.back() - stamps.front())};
    for (int step = 0; step < stepCount(); ++step) {
      trace.events.push_back({step, 0, stamps[step] - stamps.front(), stamps[step + 1] - stamps.front()});
    }
    return trace;
  }

  std::vector<Tensor> outputs() const override { return download(plan_.outputs); }
  Tensor firstOutput() const override { return download(std::span(plan_.outputs).first(1)).front(); }

  int64_t bytes() const override {
    return weights_.size() + arena_.size() + workspace_.counters.size() + workspace_.partials.size();
  }

private:
  /// The steps up to a Fallback, or else to the end.
  struct Segment {
    std::shared_ptr<void> graph;
    const Step* fallback = nullptr;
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

  void upload(std::span<const Port> ports, std::span<const Tensor> inputs) const {
    checkInputs(ports, inputs);
    for (size_t i = 0; i < inputs.size(); ++i) arena_.upload(inputs[i].bytes(), plan_.buffers[ports[i].buffer].offset);
  }

  std::vector<Tensor> download(std::span<const Port> ports) const {
    std::vector<Tensor> tensors;
    for (const Port& port : ports) tensors.push_back(read(port.buffer, port.type));
    return tensors;
  }

  void enqueue(const Step& step, InModel inModel) const {
    std::vector<Address> arguments;
    for (const int buffer : step.buffers) {
      arguments.push_back(homeOf(buffer).address() +
                          offsetOf(buffer, layout_.formOf(step, static_cast<int>(arguments.size()))));
    }
    code_[step.kernel]->launch(std::move(arguments), workspace_, inModel);
  }

  std::vector<Segment> capture(Stretch steps) const {
    std::vector<Segment> segments;
    const size_t end = steps.first + steps.count;
    for (size_t next = steps.first; next <= end; ++next) {
      const auto stamp = [&] { return stamps_.address() + next * kStampBytes; };
      std::shared_ptr<void> graph = gpu_.capture([&, first = next] {
        for (; next < end && code_[plan_.steps[next].kernel]; ++next)
          enqueue(plan_.steps[next], {.stamp = stamp(), .overlaps = overlaps_ && next > first});
        instruments_.stamp(stamp());
      });
      segments.push_back({std::move(graph), next < end ? &plan_.steps[next] : nullptr});
    }
    return segments;
  }

  void launch(std::span<const Segment> segments) const {
    for (const Segment& segment : segments) {
      gpu_.launch(segment.graph);
      if (segment.fallback) interpretStep(*segment.fallback);
    }
  }

  void interpretStep(const Step& step) const {
    const Tensor result = runFallback(plan_.kernels[step.kernel].kernel, [&](size_t argument, const TensorType& type) {
      return read(step.buffers[argument], type);
    });
    homeOf(step.buffers.back()).upload(result.bytes(), offsetOf(step.buffers.back(), kUnpacked));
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
  std::vector<Segment> pass_;
  std::vector<std::vector<Segment>> entries_;
};

}  // namespace

std::unique_ptr<PlanRunner> makePlanRunner(const Instruments& instruments, CompilerPool& compilers, const Plan& plan,
                                           std::span<const Schedule> schedules, const Device& device) {
  return std::make_unique<CudaPlanRunner>(instruments, compilers, plan, schedules, device);
}

}  // namespace temper::cuda
