#include "app/cli/npu_report.h"

#include "app/cli/terminal_text.h"
#include "core/tuning/json.h"

namespace temper::cli {
namespace {

std::vector<std::string> rowOf(const std::string& name, const Activity& activity) {
  const auto shareOf = [&](double cycles) { return percentText(cycles, static_cast<double>(activity.cycles)); };
  std::vector<std::string> cells{name};
  for (const char* unit : {"matrix", "vector", "load", "store"}) cells.push_back(shareOf(activity.busy.at(unit)));
  const auto [cause, cycles] =
      *std::ranges::max_element(activity.stalls, {}, [](const auto& stall) { return stall.second; });
  const std::optional<double> hits = activity.rowHitRate();
  cells.insert(cells.end(),
               {fmt::format("{} {}", cause, shareOf(cycles)),
                bytesText(activity.dramReadBytes + activity.dramWrittenBytes), hits ? percentText(*hits, 1) : "-"});
  return cells;
}

}  // namespace

void addActivity(Report& report, const Simulation& simulation, std::span<const KernelRecord> kernels) {
  const Activity total = simulation.total();
  report.json["cycles"] = total.cycles;
  report.json["activity"] = total;
  report.json["scratchpad"] = {{"bytes", simulation.scratchpadBytes}, {"occupancy", simulation.occupancy}};
  Table table({"Busy", ">Matrix", ">Vector", ">Load", ">Store", ">Main stall", ">DRAM", ">Row hits"});
  for (size_t kernel = 0; kernel < kernels.size(); ++kernel) {
    const Activity& activity = simulation.kernels.at(kernel);
    report.json["kernels"][kernel]["activity"] = activity;
    table.add(activity.cycles > 0
                  ? rowOf(kernels[kernel].name, activity)
                  : std::vector<std::string>{kernels[kernel].name, "-", "-", "-", "-", "the host does it", "-", "-"});
  }
  if (total.cycles == 0) return;
  if (kernels.size() > 1) table.add(rowOf("All", total));
  const int64_t peak = std::ranges::max(simulation.occupancy, {}, &std::pair<int64_t, int64_t>::second).second;
  report.text += fmt::format("{}\nScratchpad in use: up to {} of {}\n", table.text(), bytesText(peak),
                             bytesText(simulation.scratchpadBytes));
}

}  // namespace temper::cli
