// A worker whose real kernels go wrong on purpose: faulty_worker FAULT WHERE
//   FAULT  crash, hang, wrong, idle (writes nothing), refuse (does not compile), slow, or none
//   WHERE  all (every trial), default, others (than the default), third (every third of a worker's candidates), or
//          model (a whole model with any schedule that is not the default)
// Its times are made up, so that no test depends on the machine's noise. Any schedule beats the default.

#include <unistd.h>

#include <csignal>
#include <iostream>

#include "backends/targets.h"
#include "backends/worker/server.h"
#include "core/support/error.h"
#include "core/tuning/loop_nest.h"

using namespace temper;

namespace {

constexpr int kHandicap = 10;
constexpr int kSlowdown = 50;

void crashOrHang(const std::string& fault) {
  if (fault == "crash") {
    std::cerr << "last words\n";
    std::signal(SIGSEGV, SIG_DFL);  // It is meant, so a sanitizer need not report it.
    std::raise(SIGSEGV);
  }
  if (fault != "hang") return;
  for (;;) pause();
}

void spoil(const Tensor& tensor) {
  std::vector<double> values = tensor.doubles();
  for (double& value : values) value = value * 1.05 + 1;
  std::ranges::copy(Tensor::fromDoubles(tensor.type(), values).bytes(), tensor.bytes().begin());
}

class FaultyKernel final : public KernelRunner {
public:
  FaultyKernel(std::unique_ptr<KernelRunner> real, std::string fault, Tensor output, int slowdown)
      : real_(std::move(real)), fault_(std::move(fault)), output_(std::move(output)), slowdown_(slowdown) {}

  double run() override {
    crashOrHang(fault_);
    if (fault_ == "idle") return 0;
    real_->run();
    if (fault_ == "wrong") spoil(output_);
    return slowdown_ * 1e-3;
  }

private:
  std::unique_ptr<KernelRunner> real_;
  std::string fault_;
  Tensor output_;
  int slowdown_;
};

class FaultyPlan final : public PlanRunner {
public:
  FaultyPlan(std::unique_ptr<PlanRunner> real, std::string fault, std::vector<int> slowdowns)
      : real_(std::move(real)), fault_(std::move(fault)), slowdowns_(std::move(slowdowns)) {}

  void setWeight(int buffer, const Tensor& weight) override { real_->setWeight(buffer, weight); }
  void setInputs(std::span<const Tensor> inputs) override { real_->setInputs(inputs); }
  int64_t bytes() const override { return real_->bytes(); }

  Trace run() override {
    crashOrHang(fault_);
    real_->run();
    Trace trace;
    for (int step = 0; step < std::ssize(slowdowns_); ++step) {
      const int64_t startNs = trace.durationNs;
      trace.durationNs += int64_t{1000} * slowdowns_[step];
      trace.events.push_back({.step = step, .startNs = startNs, .endNs = trace.durationNs});
    }
    return trace;
  }

  std::vector<Tensor> outputs() const override {
    std::vector<Tensor> outputs = real_->outputs();
    if (fault_ == "wrong") spoil(outputs.back());
    return outputs;
  }

private:
  std::unique_ptr<PlanRunner> real_;
  std::string fault_;
  std::vector<int> slowdowns_;  ///< Of each step.
};

class FaultyTarget final : public Target {
public:
  FaultyTarget(std::unique_ptr<Target> real, std::string fault, std::string where)
      : real_(std::move(real)), fault_(std::move(fault)), where_(std::move(where)) {}

  int generatorVersion() const override { return real_->generatorVersion(); }
  Space space(const Kernel& kernel, const Device& device) const override { return real_->space(kernel, device); }
  Device localDevice(int threads) const override { return real_->localDevice(threads); }
  std::optional<Roofline> roofline(std::span<const std::string> /*precisions*/,
                                   const Device& /*device*/) const override {
    return std::nullopt;
  }
  Explanation explain(const Kernel& kernel, const Schedule& schedule, const Device& device) const override {
    return real_->explain(kernel, schedule, device);
  }
  LoopNest loopNest(const Kernel& kernel, const Schedule& schedule, const Device& device) const override {
    return real_->loopNest(kernel, schedule, device);
  }

  std::unique_ptr<KernelRunner> compile(const Kernel& kernel, const Schedule& schedule, const Device& device,
                                        std::span<const Tensor> arguments) const override {
    const bool isDefault = schedule == space(kernel, device).defaults;
    const bool faulty = where_ == "all" || where_ == (isDefault ? "default" : "others") ||
                        (where_ == "third" && !isDefault && ++candidates_ % 3 == 0);
    if (faulty && fault_ == "refuse") throw RunError("no registers are left");
    return std::make_unique<FaultyKernel>(real_->compile(kernel, schedule, device, arguments), faulty ? fault_ : "none",
                                          arguments.back(), isDefault ? kHandicap : 1);
  }

  std::unique_ptr<PlanRunner> load(const Plan& plan, std::span<const Schedule> schedules,
                                   const Device& device) const override {
    bool faulty = false;
    std::vector<int> slowdowns;
    for (const Step& step : plan.steps) {
      const bool tuned = schedules[step.kernel] != space(plan.kernels[step.kernel].kernel, device).defaults;
      faulty |= tuned && where_ == "model";
      slowdowns.push_back(!tuned ? kHandicap : where_ == "model" && fault_ == "slow" ? kSlowdown : 1);
    }
    return std::make_unique<FaultyPlan>(real_->load(plan, schedules, device), faulty ? fault_ : "none", slowdowns);
  }

private:
  std::unique_ptr<Target> real_;
  std::string fault_;
  std::string where_;
  mutable int candidates_ = 0;
};

}  // namespace

int main(int count, char** words) {
  if (count != 3) return 2;
  worker::serve([words](const std::string& name) {
    return std::make_unique<FaultyTarget>(makeTarget(name), words[1], words[2]);
  });
}
