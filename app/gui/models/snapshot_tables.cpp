#include "app/gui/models/snapshot_tables.h"

#include <set>

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "core/project/model_time.h"

namespace temper::gui {
namespace {

GridCell nameCell(const KernelRecord& kernel) {
  return {.text = toQString(kernel.name), .color = colorOf(kernel.family)};
}

std::optional<double> ratio(std::optional<double> part, std::optional<double> whole) {
  return part && whole > 0 ? std::optional(*part / *whole) : std::nullopt;
}

}  // namespace

Grid SnapshotTables::kernels(const Snapshot& snapshot) {
  const bool timed = snapshot.profile || modelTime(snapshot.kernels, &KernelResult::bestMs);
  const Machine* machine = snapshot.run       ? &snapshot.run->machine
                           : snapshot.profile ? &snapshot.profile->record.machine
                                              : nullptr;
  Grid grid{{{machine ? Text::withTiming(tr("Kernel"), machine->device) : tr("Kernel"),
              {},
              tr("Identical kernels are listed once")},
             {tr("Gain"), "×",
              snapshot.baseline ? tr("The speed-up over the baseline, with its 95% confidence interval")
                                : tr("The speed-up over the default schedule, with its 95% confidence interval")},
             timed ? GridColumn{tr("Time"), "%", tr("Its share of the model's time")}
                   : GridColumn{tr("FLOPs"), "%", tr("Its share of the model's FLOPs")}}};
  const std::vector<double> shares = snapshot.shares();
  for (int index = 0; const KernelResult& result : snapshot.kernels) {
    const KernelRecord& kernel = result.kernel;
    std::optional<double> callMs = result.bestMs;
    if (!callMs && snapshot.profile) callMs = snapshot.profile->record.kernelsMs.at(index) / kernel.count;
    const QString summary =
        !kernel.family && !callMs
            ? Text::of(kernel.family)
            : tr("%1 of %2")
                  .arg(Text::calls(kernel.count), callMs ? Text::milliseconds(callMs) : Text::flops(kernel.flops));
    const QString detail =
        snapshot.pinned.contains(kernel.name) ? Text::joined({Text::calls(kernel.count), tr("pinned")}) : summary;
    const std::optional<Speedup> speedup = snapshot.kernelSpeedup(index);
    const QString gain = speedup && speedup->isWithinNoise() ? tr("none") : Text::speedup(speedup);
    grid.rows.push_back({{toQString(kernel.name) + '\n' + detail, toQString(kernel.name), colorOf(kernel.family)},
                         GridCell::figure((gain + '\n' + Text::interval(speedup)).trimmed(),
                                          speedup ? std::optional(speedup->ratio) : std::nullopt),
                         GridCell::share(shares.at(index), colorOf(kernel.family))});
    ++index;
  }
  return grid;
}

Grid SnapshotTables::kernelsInPass(const Snapshot& snapshot) {
  if (!snapshot.profile) return {};
  Grid grid{{{tr("Kernel")},
             {tr("Calls"), "", tr("In one forward pass")},
             {tr("Time"), "ms", tr("Of all its calls in one forward pass")},
             {tr("Throughput"), "FLOP/s", tr("Inside the model")},
             {tr("Share"), "%", tr("Of the time of one forward pass")}}};
  if (snapshot.baselinePass()) grid.columns.push_back({tr("Change"), "%", tr("Of its time, from the baseline's")});
  const std::vector<double> shares = snapshot.shares();
  for (int index = 0; index < std::ssize(snapshot.kernels); ++index) {
    const KernelRecord& kernel = snapshot.kernels[index].kernel;
    const double ms = snapshot.profile->record.kernelsMs.at(index);
    const double flops = static_cast<double>(kernel.flops) * kernel.count;
    grid.rows.push_back({nameCell(kernel), GridCell::count(kernel.count), GridCell::time(ms),
                         GridCell::figure(Text::flopRate(flops, ms), ratio(1e3 * flops, ms)),
                         GridCell::share(shares[index], colorOf(kernel.family)),
                         GridCell::change(snapshot.referenceOf(index).passMs, ms)});
  }
  return grid;
}

Grid SnapshotTables::stalls(const Snapshot& snapshot) {
  if (!snapshot.profile || !snapshot.profile->record.trace.simulation) return {};
  const Simulation& simulation = snapshot.profile->record.trace.simulation.value();
  Grid grid{{{tr("Kernel")},
             {tr("Time"), "ms", tr("Of all its calls in one forward pass")},
             {tr("Utilisation"), "%", tr("The share of its time for which the arrays work")}}};
  for (const char* cause : kStallCauses) grid.columns.push_back({Text::unit(cause), "%", Text::stall(cause)});
  grid.columns.push_back({tr("DRAM"), "B", tr("Read and written")});
  grid.columns.push_back({tr("Row hits"), "%", tr("The DRAM requests that found their row open")});
  for (size_t index = 0; index <= snapshot.kernels.size(); ++index) {
    const bool total = index == snapshot.kernels.size();
    const Activity activity = total ? simulation.total() : simulation.kernels.at(index);
    const GridCell name =
        total ? GridCell{.text = tr("Total"), .bold = true} : nameCell(snapshot.kernels[index].kernel);
    GridRow& row = grid.rows.emplace_back(GridRow{name});
    if (activity.cycles == 0) continue;  // The host does it.
    row.push_back(GridCell::time(simulation.msOf(activity.cycles)));
    row.push_back(GridCell::share(ratio(activity.busy.at("matrix"), activity.cycles), total ? dimColor() : name.color));
    for (const char* cause : kStallCauses) {
      row.push_back(GridCell::share(ratio(activity.stalls.at(cause), activity.cycles), colorOfStall(cause)));
    }
    row.push_back(GridCell::bytes(activity.dramReadBytes + activity.dramWrittenBytes));
    row.push_back(GridCell::share(activity.rowHitRate(), dimColor()));
  }
  return grid;
}

Grid SnapshotTables::energy(const Snapshot& snapshot) {
  if (!snapshot.profile || !snapshot.profile->record.trace.simulation) return {};
  const Simulation& simulation = snapshot.profile->record.trace.simulation.value();
  const Activity total = simulation.total();
  Grid grid{{{tr("Kernel")}, {tr("Energy"), "J", tr("Of all its calls, estimated from counts of actions")}}};
  for (const auto& [component, joules] : total.joules) {
    QStringList parts{Text::figure(kEnergyFigure, joules)};
    if (simulation.areaMm2.contains(component)) parts << Text::figure(kAreaFigure, simulation.areaMm2.at(component));
    grid.columns.push_back({Text::unit(component), "%", Text::joined(parts)});
  }
  for (size_t index = 0; index < snapshot.kernels.size(); ++index) {
    const Activity& activity = simulation.kernels.at(index);
    GridRow& row = grid.rows.emplace_back(GridRow{nameCell(snapshot.kernels[index].kernel)});
    if (activity.joules.empty()) continue;
    const double all = activity.totalJoules();
    row.push_back(GridCell::figure(Text::figure(kEnergyFigure, all), all));
    for (const auto& [component, joules] : activity.joules)
      row.push_back(GridCell::share(ratio(joules, all), accentColor()));
  }
  return grid;
}

Grid SnapshotTables::buffersAt(const Snapshot& snapshot, int step) {
  const ModelTopology& topology = *snapshot.topology;
  std::vector<LiveBuffer> alive;
  std::ranges::copy_if(topology.structure.buffers, std::back_inserter(alive), [step](const LiveBuffer& buffer) {
    return buffer.firstStep <= step && step <= buffer.lastStep;
  });
  std::ranges::stable_sort(alive, std::greater(), &LiveBuffer::bytes);
  Grid grid{{{tr("Written by")},
             {tr("Shape")},
             {tr("Steps"), "", tr("Its live range: the first step and the last")},
             {tr("Size"), "B"},
             {tr("Share"), "%"}}};
  for (const LiveBuffer& buffer : alive) {
    grid.rows.push_back({{toQString(buffer.name)},
                         {toQString(buffer.type)},
                         {tr("%1 to %2").arg(buffer.firstStep + 1).arg(buffer.lastStep + 1)},
                         GridCell::bytes(buffer.bytes),
                         GridCell::share(ratio(buffer.bytes, topology.liveBytes.at(step)), workerMemoryColor())});
  }
  return grid;
}

Grid SnapshotTables::schedules(const std::vector<TitledSchedule>& schedules, size_t reference,
                               const std::function<QString(const std::string&)>& helpOn) {
  Grid grid{{{tr("Knob")}}};
  std::set<std::string> knobs;
  for (const auto& [title, schedule] : schedules) {
    grid.columns.push_back({title, ""});
    for (const auto& [knob, value] : schedule) knobs.insert(knob);
  }
  for (const std::string& knob : knobs) {
    const auto textIn = [&](const Schedule& schedule) {
      return schedule.contains(knob) ? Text::of(schedule.at(knob)) : QString();
    };
    const QString usual = reference < schedules.size() ? textIn(schedules[reference].schedule) : QString();
    GridRow& row = grid.rows.emplace_back(GridRow{{.text = toQString(knob), .help = helpOn(knob)}});
    for (const TitledSchedule& each : schedules) {
      const QString text = textIn(each.schedule);
      const bool differs = !text.isEmpty() && !usual.isEmpty() && text != usual;
      row.push_back({.text = text, .textColor = differs ? accentColor() : QColor(), .bold = differs});
      row.front().bold |= differs;
    }
  }
  return grid;
}

}  // namespace temper::gui
