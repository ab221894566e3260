#include "app/cli/commands.h"
#include "app/cli/terminal_text.h"
#include "app/jobs/npu/simulate.h"

namespace temper::cli {

Report perform(const SimulateOptions& options, const jobs::Control& control) {
  const jobs::Simulated result = jobs::simulate(options.setup, options.scenario, options.schedules, control);
  const npu::Scenario& scenario = result.scenario;
  const bool byCores = scenario.sharing == npu::Sharing::Cores;
  const char* turn = scenario.sharing == npu::Sharing::Kernels ? "kernel" : "request";
  Report report{.json = {{"npu", result.hardware},
                         {"simulated", true},
                         {"cores", scenario.cores},
                         {"share", byCores ? "cores" : "time"},
                         {"turn", byCores ? nlohmann::json() : nlohmann::json(turn)},
                         {"end_ms", result.endMs},
                         {"tenants", nlohmann::json::array()}}};
  Table table({"Tenant", ">Cores", "Schedules", ">Requests", ">Per second", ">Alone", ">Mean", ">p50", ">p90", ">p95",
               ">p99", ">Worst"});
  for (size_t index = 0; index < result.tenants.size(); ++index) {
    const npu::Tenant& tenant = scenario.tenants[index];
    const jobs::TenantResult& served = result.tenants[index];
    const std::vector<double>& latencies = served.latenciesMs;
    const double meanMs = served.meanMs();
    Report own{.json = {{"name", tenant.name},
                        {"precision", served.precision},
                        {"cores", tenant.cores},
                        {"schedules", nameOf(served.schedules)},
                        {"requests", latencies.size()},
                        {"throughput_per_second", served.perSecond},
                        {"alone_ms", served.aloneMs},
                        {"mean_ms", meanMs}}};
    std::vector<std::string> cells{
        modelText(tenant.name, served.seeded),
        fmt::to_string(tenant.cores),
        std::string(nameOf(served.schedules)),
        fmt::to_string(latencies.size()),
        served.perSecond < 1 ? fmt::format("{:.2g}", served.perSecond) : fmt::format("{:.1f}", served.perSecond),
        timeText(served.aloneMs),
        timeText(meanMs)};
    for (const int percent : {50, 90, 95, 99, 100}) {
      const double ms = served.percentileMs(percent / 100.0);
      own.json[percent == 100 ? "max_ms" : fmt::format("p{}_ms", percent)] = ms;
      cells.push_back(timeText(ms));
    }
    table.add(cells);
    noteFallbacks(own, served.fallbackNodes, Timing::Simulated);
    for (const std::string& note : own.notes) report.notes.push_back(fmt::format("{}: {}", tenant.name, note));
    describeModel(own, served.model, served.dimensions, served.seeded);
    for (const Dimension& dimension : served.dimensions) {
      if (!dimension.assumed) continue;
      report.notes.push_back(fmt::format("{}: assumed {}={}. \"dims\" chooses another value.", tenant.name,
                                         dimension.name, dimension.value));
    }
    report.json["tenants"].push_back(std::move(own.json));
  }
  report.text = fmt::format(
      "{} on {} with {}, shared by {}\n\n{}\nThe last request ends after {}. Latencies count from a request's "
      "arrival.\n",
      counted(std::ssize(result.tenants), "tenant"), printable(result.hardware), counted(scenario.cores, "core"),
      byCores ? "cores" : fmt::format("time, one {} at a time", turn), table.text(), timeText(result.endMs));
  return report;
}

}  // namespace temper::cli
