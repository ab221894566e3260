#include "backends/npu/runners.h"

#include "backends/npu/fallback.h"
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
  NpuKernelRunner(sim::Hardware hardware, sim::Program program, std::span<const Tensor> arguments)
      : hardware_(std::move(hardware)), program_(std::move(program)), arguments_(arguments.begin(), arguments.end()) {
    timingOf(hardware_, program_);  // So that a fault is the schedule's, and not the worker's.
  }

  double run() override { return hardware_.msOf(simulateFunctionally(hardware_, program_, arguments_).cycles); }

private:
  sim::Hardware hardware_;
  sim::Program program_;
  std::vector<Tensor> arguments_;
};

class NpuPlanRunner final : public PlanRunner {
public:
  NpuPlanRunner(sim::Hardware hardware, Plan plan, std::span<const Schedule> schedules)
      : hardware_(std::move(hardware)),
        plan_(std::move(plan)),
        programs_(plan_.kernels.size()),
        weights_(plan_.buffers.size()) {
    for (size_t index = 0; index < programs_.size(); ++index) {
      programs_[index] = timedProgramOf(plan_.kernels[index].kernel, schedules[index], hardware_);
    }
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

  int64_t bytes() const override { return weightBytesOf(plan_) + plan_.arenaBytes; }

private:
  std::vector<Tensor> compute() const {
    checkInputs(plan_, inputs_);
    const auto arena = std::make_shared<Tensor>(TensorType{DType::U8, {plan_.arenaBytes}});
    const auto tensorOf = [&](int number, const TensorType& type) {
      const Buffer& buffer = plan_.buffers[number];
      if (buffer.constant && weights_[number].type().bytes() != buffer.type.bytes())
        throw InputError("a weight is missing");
      std::byte* bytes = buffer.constant ? weights_[number].bytes().data() : arena->bytes().data() + buffer.offset;
      return Tensor(type, std::shared_ptr<std::byte>(arena, bytes));
    };
    const auto copy = [](const Tensor& from, const Tensor& to) {
      std::ranges::copy(from.bytes(), to.bytes().begin());
      return to;
    };
    for (size_t input = 0; input < inputs_.size(); ++input)
      copy(inputs_[input], tensorOf(plan_.inputs[input].buffer, inputs_[input].type()));
    for (const Step& step : plan_.steps) {
      const Kernel& kernel = plan_.kernels[step.kernel].kernel;
      std::vector<Tensor> arguments;
      for (const int buffer : step.buffers)
        arguments.push_back(tensorOf(buffer, kernel.arguments[arguments.size()].type));
      if (kernel.family == Family::Fallback) {
        copy(runFallback(kernel, [&](size_t argument, const TensorType&) { return arguments[argument]; }),
             arguments.back());
      } else {
        simulateFunctionally(hardware_, programs_[step.kernel], arguments);
      }
    }
    std::vector<Tensor> outputs;
    for (const Port& port : plan_.outputs) outputs.push_back(copy(tensorOf(port.buffer, port.type), Tensor(port.type)));
    return outputs;
  }

  sim::Hardware hardware_;
  Plan plan_;
  std::vector<sim::Program> programs_;
  std::vector<Tensor> weights_;
  std::vector<Tensor> inputs_;
  std::optional<Trace> trace_;
  mutable std::vector<Tensor> outputs_;
};

}  // namespace

sim::Report timingOf(const sim::Hardware& hardware, const sim::Program& program, int mostSpans) {
  return simulateOrThrow(hardware, program, {.mostSpans = mostSpans});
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

std::unique_ptr<KernelRunner> makeKernelRunner(const sim::Hardware& hardware, sim::Program program,
                                               std::span<const Tensor> arguments) {
  return std::make_unique<NpuKernelRunner>(hardware, std::move(program), arguments);
}

std::unique_ptr<PlanRunner> makePlanRunner(const sim::Hardware& hardware, const Plan& plan,
                                           std::span<const Schedule> schedules) {
  return std::make_unique<NpuPlanRunner>(hardware, plan, schedules);
}

}  // namespace temper::npu
