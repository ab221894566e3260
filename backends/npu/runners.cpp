#include "backends/npu/runners.h"

#include "backends/npu/trace.h"
#include "core/kernel/fallback.h"

namespace temper::npu {
namespace {

sim::Report simulateOrThrow(const sim::Hardware& hardware, const sim::Program& program, sim::Options options) {
  try {
    return sim::simulate(hardware, program, std::move(options));
  } catch (const sim::Fault& fault) {
    throw RunError("{}", fault.what());
  }
}

sim::Report simulateFunctionally(const sim::Hardware& hardware, const sim::Program& program,
                                 std::span<const Tensor> arguments) {
  sim::Options options{.mostSpans = 1};
  for (const Tensor& tensor : arguments) options.tensors.push_back(tensor.bytes());
  return simulateOrThrow(hardware, program, std::move(options));
}

class NpuKernelRunner final : public KernelRunner {
public:
  NpuKernelRunner(sim::Hardware hardware, Kernel kernel, Schedule schedule, std::span<const Tensor> arguments)
      : hardware_(std::move(hardware)),
        kernel_(std::move(kernel)),
        schedule_(std::move(schedule)),
        arguments_(arguments.begin(), arguments.end()) {
    usualCyclesOf(hardware_, kernel_, schedule_);  // So that a fault is the schedule's, and not the worker's.
  }

  double run() override {
    const LimitValues limits = limitsIn(kernel_, [this](int argument) { return arguments_[argument].integers(); });
    sim::Cycles cycles = 0;
    for (const sim::Program& program : programsOf(kernel_, limits, schedule_, hardware_))
      cycles += simulateFunctionally(hardware_, program, arguments_).cycles;
    return hardware_.msOf(cycles);
  }

private:
  sim::Hardware hardware_;
  Kernel kernel_;
  Schedule schedule_;
  std::vector<Tensor> arguments_;
};

class NpuPlanRunner final : public PlanRunner {
public:
  NpuPlanRunner(sim::Hardware hardware, Plan plan, std::span<const Schedule> schedules)
      : hardware_(std::move(hardware)),
        plan_(std::move(plan)),
        programs_(hardware_, plan_, schedules),
        weights_(plan_.buffers.size()) {
    for (const Step& step : plan_.steps) programs_.of(step);
  }

  void setWeight(int buffer, const Tensor& weight) override {
    weights_.at(buffer) = weight;
    outputs_.clear();
  }

  void setInputs(std::span<const Tensor> inputs) override {
    checkInputs(plan_, inputs);
    inputs_.assign(inputs.begin(), inputs.end());
    outputs_.clear();
  }

  Trace run() override {
    if (!trace_) trace_ = traceOf(hardware_, plan_, programs_);
    return *trace_;
  }

  std::vector<Tensor> outputs() const override {
    if (outputs_.empty()) outputs_ = compute();
    return outputs_;
  }

  EntryResult call(size_t number, std::span<const Tensor> inputs) override {
    const Entry& entry = plan_.entries.at(number);
    if (arena_.count() == 0) arena_ = Tensor({DType::U8, {plan_.arenaBytes}});
    const double ms = hardware_.msOf(execute(arena_, entry, inputs));
    return {outputsIn(arena_, entry), ms};
  }

  double simulate(size_t entry, const BufferValues& limits) override {
    const auto read = [&](int buffer) {
      return limits.contains(buffer) ? limits.at(buffer) : plan_.buffers[buffer].usual;
    };
    sim::Cycles cycles = 0;
    for (const Step& step : plan_.entries.at(entry).steps.of(plan_.steps)) {
      if (isHostsWork(plan_, step)) continue;
      for (const sim::Program& program : programs_.of(step, read)) cycles += programs_.reportOf(program).cycles;
    }
    return hardware_.msOf(cycles);
  }

  int64_t bytes() const override { return weightBytesOf(plan_) + plan_.arenaBytes; }

private:
  Tensor tensorIn(const Tensor& arena, int number, const TensorType& type) const {
    const Buffer& buffer = plan_.buffers[number];
    if (buffer.constant && weights_[number].type().bytes() != buffer.type.bytes())
      throw InputError("a weight is missing");
    std::byte* bytes = buffer.constant ? weights_[number].bytes().data() : arena.bytes().data() + buffer.offset;
    return {type, std::shared_ptr<std::byte>(std::shared_ptr<void>(), bytes)};
  }

  sim::Cycles execute(const Tensor& arena, const Entry& entry, std::span<const Tensor> inputs) const {
    const std::span<const Port> ports = entry.inputs.of(plan_.inputs);
    checkInputs(ports, inputs);
    for (size_t input = 0; input < inputs.size(); ++input)
      std::ranges::copy(inputs[input].bytes(), tensorIn(arena, ports[input].buffer, ports[input].type).bytes().begin());
    const auto read = [&](int buffer) { return tensorIn(arena, buffer, plan_.buffers[buffer].type).integers(); };
    sim::Cycles cycles = 0;
    for (const Step& step : entry.steps.of(plan_.steps)) {
      const Kernel& kernel = plan_.kernels[step.kernel].kernel;
      std::vector<Tensor> arguments;
      for (const int buffer : step.buffers)
        arguments.push_back(tensorIn(arena, buffer, kernel.arguments[arguments.size()].type));
      if (kernel.family == Family::Fallback) {
        const Tensor result =
            runFallback(kernel, [&](size_t argument, const TensorType&) { return arguments[argument]; });
        std::ranges::copy(result.bytes(), arguments.back().bytes().begin());
        continue;
      }
      for (const sim::Program& program : programs_.of(step, read))
        cycles += simulateFunctionally(hardware_, program, arguments).cycles;
    }
    return cycles;
  }

  std::vector<Tensor> outputsIn(const Tensor& arena, const Entry& entry) const {
    std::vector<Tensor> outputs;
    for (const Port& port : entry.outputs.of(plan_.outputs))
      std::ranges::copy(tensorIn(arena, port.buffer, port.type).bytes(),
                        outputs.emplace_back(port.type).bytes().begin());
    return outputs;
  }

  /// Each entry starts from empty states, as it does in the reference.
  std::vector<Tensor> compute() const {
    checkInputs(plan_, inputs_);
    const Entry whole{
        .inputs = {0, plan_.inputs.size()}, .outputs = {0, plan_.outputs.size()}, .steps = {0, plan_.steps.size()}};
    std::vector<Tensor> outputs;
    for (const Entry& entry : plan_.entries.empty() ? std::span(&whole, 1) : std::span(plan_.entries)) {
      const Tensor arena({DType::U8, {plan_.arenaBytes}});
      execute(arena, entry, entry.inputs.of(inputs_));
      std::ranges::copy(outputsIn(arena, entry), std::back_inserter(outputs));
    }
    return outputs;
  }

  sim::Hardware hardware_;
  Plan plan_;
  mutable StepPrograms programs_;

  Tensor arena_;  ///< Of `call`, which keeps its states there.
  std::vector<Tensor> weights_;
  std::vector<Tensor> inputs_;
  std::optional<Trace> trace_;
  mutable std::vector<Tensor> outputs_;
};

}  // namespace

sim::Report timingOf(const sim::Hardware& hardware, const sim::Program& program, int mostSpans) {
  return simulateOrThrow(hardware, program, {.mostSpans = mostSpans});
}

sim::Cycles usualCyclesOf(const sim::Hardware& hardware, const Kernel& kernel, const Schedule& schedule) {
  sim::Cycles cycles = 0;
  for (const sim::Program& program : programsOf(kernel, usualLimitsOf(kernel), schedule, hardware))
    cycles += timingOf(hardware, program).cycles;
  return cycles;
}

bool isHostsWork(const Plan& plan, const Step& step) {
  const Kernel& kernel = plan.kernels[step.kernel].kernel;
  if (kernel.family == Family::Fallback) return false;
  const Term& last = kernel.terms.back();
  const bool narrows = last.kind == Term::Kind::Apply && last.op == ScalarOp::Cast &&
                       (last.type == DType::BF16 || last.type == DType::F16);
  return narrows && kernel.terms.size() == 2 &&
         std::ranges::count(plan.inputs, step.buffers.front(), &Port::buffer) > 0;
}

std::unique_ptr<KernelRunner> makeKernelRunner(const sim::Hardware& hardware, const Kernel& kernel,
                                               const Schedule& schedule, std::span<const Tensor> arguments) {
  return std::make_unique<NpuKernelRunner>(hardware, kernel, schedule, arguments);
}

std::unique_ptr<PlanRunner> makePlanRunner(const sim::Hardware& hardware, const Plan& plan,
                                           std::span<const Schedule> schedules) {
  return std::make_unique<NpuPlanRunner>(hardware, plan, schedules);
}

}  // namespace temper::npu
