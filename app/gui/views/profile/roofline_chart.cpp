#include "app/gui/views/profile/roofline_chart.h"

#include "app/gui/support/appearance.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"

namespace temper::gui {

RooflineChart::RooflineChart(Workspace& workspace) : Chart("roofline", LIVE(tr("Roofline"))), workspace_(workspace) {
  setAxes({LIVE(tr("Arithmetic intensity (FLOP/byte)")), {}, true},
          {{}, [](double rate) { return Text::flopRate(rate, 1e3); }, true});
  workspace_.follow(this, [this] { showProfile(); });
  connect(this, &Chart::clicked, this, [this](size_t series) { workspace_.select(kernels_.at(series)); });
}

void RooflineChart::showProfile() {
  const Snapshot& snapshot = workspace_.snapshot();
  if (!snapshot.profile) return;
  const ProfileRecord& profile = snapshot.profile->record;
  std::vector<Series> series;
  std::multimap<double, PointLabel, std::greater<>> labels;
  kernels_.clear();
  for (int index = 0; index < std::ssize(snapshot.kernels); ++index) {
    const KernelRecord& kernel = snapshot.kernels[index].kernel;
    const double ms = profile.kernelsMs.at(index) / kernel.count;
    if (kernel.flops == 0 || kernel.bytes == 0 || ms <= 0) continue;
    const double intensity = static_cast<double>(kernel.flops) / static_cast<double>(kernel.bytes);
    kernels_.push_back(index);
    series.push_back(
        {.color = colorOf(kernel.family),
         .style = index == workspace_.selectedKernel() ? Series::Style::Ringed : Series::Style::BigDots,
         .x = {intensity},
         .y = {1e3 * static_cast<double>(kernel.flops) / ms},
         .tips = {tr("%1\n%2 at %3 FLOP/byte")
                      .arg(toQString(kernel.name), Text::flopRate(kernel.flops, ms), Text::number(intensity))}});
    labels.emplace(index == workspace_.selectedKernel() ? INFINITY : profile.kernelsMs.at(index),
                   PointLabel{{intensity, series.back().y.front()}, toQString(kernel.name)});
  }
  setTitle(profile.roofline ? tr("Memory bandwidth: %1/s").arg(Text::bytes(profile.roofline->bytesPerSecond))
                            : tr("This profile has no roofline. Profile the model again to measure it."));
  if (profile.roofline) addRoofs(series, *profile.roofline);
  std::vector<PointLabel> slowestFirst;
  for (const auto& [ms, label] : labels) slowestFirst.push_back(label);
  setLabels(std::move(slowestFirst));
  setSeries(std::move(series));
}

void RooflineChart::addRoofs(std::vector<Series>& series, const Roofline& roofline) const {
  std::map<double, QStringList, std::greater<>> peaks;
  for (const auto& [precision, peak] : roofline.flopsPerSecond) {
    peaks[peak] << (precision == kVectorUnit ? Text::unit(precision) : Text::precision(precision));
  }
  if (peaks.empty()) return;
  double least = peaks.rbegin()->first / roofline.bytesPerSecond;
  double most = peaks.begin()->first / roofline.bytesPerSecond;
  for (const Series& kernel : series) {
    least = std::min(least, kernel.x.front());
    most = std::max(most, kernel.x.front());
  }
  for (bool highest = true; const auto& [peak, names] : peaks) {
    series.push_back({.name = names.join(", ") + ' ' + Text::flopRate(peak, 1e3),
                      .color = highest ? textColor() : dimColor(),
                      .style = highest ? Series::Style::Line : Series::Style::Dashed,
                      .x = {least / 2, peak / roofline.bytesPerSecond, 2 * most},
                      .y = {least / 2 * roofline.bytesPerSecond, peak, peak}});
    highest = false;
  }
}

}  // namespace temper::gui
