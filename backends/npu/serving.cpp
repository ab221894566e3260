#include "backends/npu/serving.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "backends/npu/runners.h"
#include "backends/npu/step_programs.h"

namespace temper::npu {
namespace {

using sim::Cycles;

/// Far enough apart that no two tenants share a line of the L2.
constexpr int64_t kTenantBytes = int64_t{1} << 44;

struct Served {
  std::vector<sim::Program> programs;  ///< For each kernel.
  std::vector<int> steps;              ///< The programs of one request, in order.
  std::vector<Cycles> times;           ///< Of each kernel alone. Only sharing by time has them.
  std::vector<Cycles> arrivals;
  sim::Placement placement;
  std::vector<Cycles> finishes;
  size_t step = 0;  ///< Of the current request.

  bool done() const { return finishes.size() == arrivals.size(); }
  /// Of the current request.
  Cycles arrival() const { return arrivals[finishes.size()]; }
};

Served servedOf(const Tenant& tenant, const Deployment& deployment, sim::Hardware hardware) {
  hardware.cores = tenant.cores;
  const Plan& plan = deployment.plan;
  Served served{.placement = {.cores = tenant.cores}};
  StepPrograms programs(hardware, plan, deployment.schedules);
  std::map<const sim::Program*, int> numbers;
  for (const Step& step : plan.steps) {
    if (isHostsWork(plan, step)) continue;
    for (const sim::Program& program : programs.of(step)) {
      if (numbers.emplace(&program, served.programs.size()).second) served.programs.push_back(program);
      served.steps.push_back(numbers.at(&program));
    }
  }
  if (served.steps.empty()) throw InputError("{}: no part of it runs on the NPU", tenant.name);
  for (const double ms : tenant.arrivalsMs) served.arrivals.push_back(std::llround(ms * 1e3 * hardware.mhz));
  return served;
}

/// Moves a tenant past one step, and counts the requests that are done.
class Counter {
public:
  Counter(std::span<const Served> all, const std::function<void(double)>& tick) : tick_(tick) {
    for (const Served& served : all) total_ += static_cast<double>(served.arrivals.size());
  }

  void stepEnded(Served& served, Cycles now) {
    if (++served.step < served.steps.size()) return;
    served.step = 0;
    served.finishes.push_back(now);
    tick_(++done_ / total_);
  }

  void pulse() const { tick_(done_ / total_); }

private:
  const std::function<void(double)>& tick_;
  double total_ = 0;
  double done_ = 0;
};

std::vector<Cycles> timesAlone(const sim::Hardware& hardware, std::span<const sim::Program> programs,
                               const std::function<void()>& pulse) {
  std::vector<Cycles> times;
  for (const sim::Program& program : programs) {
    sim::Machine machine(hardware);
    machine.launch(program, {.cores = hardware.cores},
                   [&](const sim::Report& report) { times.push_back(report.cycles); });
    machine.run(pulse);
  }
  return times;
}

/// A kernel has the NPU to itself, so it always takes the same time.
void shareTime(std::span<Served> all, bool wholeRequests, const std::function<void(double)>& tick) {
  Counter counter(all, tick);
  Cycles now = 0;
  for (size_t last = all.size() - 1; !std::ranges::all_of(all, &Served::done);) {
    std::optional<size_t> next;
    const auto readyAt = [&](size_t tenant) {
      return wholeRequests ? all[tenant].arrival() : std::max(all[tenant].arrival(), now);
    };
    for (size_t ahead = 1; ahead <= all.size(); ++ahead) {
      const size_t tenant = (last + ahead) % all.size();
      if (!all[tenant].done() && (!next || readyAt(tenant) < readyAt(*next))) next = tenant;
    }
    last = next.value();
    Served& served = all[last];
    now = std::max(now, served.arrival());
    do {
      now += served.times[served.steps[served.step]];
      counter.stepEnded(served, now);
    } while (wholeRequests && served.step != 0);
  }
}

/// Every kernel of every request is simulated, since what it meets in the memory system differs each time.
void shareCores(const sim::Hardware& hardware, std::span<Served> all, const std::function<void(double)>& tick) {
  sim::Machine machine(hardware);
  Counter counter(all, tick);
  // Each launch has fresh addresses, so that the L2 is as cold for it as it is for a kernel alone.
  const auto launch = [&](const auto& self, Served& served) -> void {
    if (served.done()) return;
    machine.clock().at(served.arrival(), [&] {
      const sim::Program& program = served.programs[served.steps[served.step]];
      machine.launch(program, served.placement,
                     [&](const sim::Report&) {
                       counter.stepEnded(served, machine.clock().now());
                       self(self, served);
                     },
                     {.mostSpans = 1});
      const int64_t bytes =
          roundUp(std::accumulate(program.tensorBytes.begin(), program.tensorBytes.end(), int64_t{1} << 20), 1 << 20);
      served.placement.address =
          served.placement.address / kTenantBytes * kTenantBytes + (served.placement.address + bytes) % kTenantBytes;
    });
  };
  for (Served& served : all) launch(launch, served);
  machine.run([&] { counter.pulse(); });
}

}  // namespace

std::vector<Service> serve(const Scenario& scenario, std::span<const Deployment> deployments,
                           const std::function<void(double)>& tick) {
  const sim::Hardware hardware = sim::readHardware(scenario.description, scenario.cores);
  const auto share = [&](std::span<Served> some, const std::function<void(double)>& told) {
    scenario.sharing == Sharing::Cores ? shareCores(hardware, some, told)
                                       : shareTime(some, scenario.sharing == Sharing::Requests, told);
  };
  std::vector<Served> all;
  std::vector<Service> services;
  int firstCore = 0;
  for (const Tenant& tenant : scenario.tenants) {
    Served served = servedOf(tenant, deployments[all.size()], hardware);
    served.placement.address = std::ssize(all) * kTenantBytes;
    if (scenario.sharing == Sharing::Cores) {
      served.placement.firstCore = std::exchange(firstCore, firstCore + tenant.cores);
    } else {
      served.times = timesAlone(hardware, served.programs, [&] { tick(0); });
    }
    all.push_back(served);
    served.arrivals = {0};
    share({&served, 1}, [&](double) { tick(0); });
    services.push_back({.aloneMs = hardware.msOf(served.finishes.front())});
  }
  share(all, tick);
  for (size_t tenant = 0; tenant < all.size(); ++tenant) {
    std::ranges::transform(all[tenant].finishes, all[tenant].arrivals, std::back_inserter(services[tenant].latenciesMs),
                           [&](Cycles finish, Cycles arrival) { return hardware.msOf(finish - arrival); });
    services[tenant].endMs = hardware.msOf(all[tenant].finishes.back());
  }
  return services;
}

}  // namespace temper::npu
