#include "app/gui/views/tuning/memory_plot.h"

#include <qcustomplot.h>

#include "app/gui/support/appearance.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"

namespace temper::gui {

MemoryPlot::MemoryPlot(Workspace& workspace)
    : Plot("memoryPlot"),
      workspace_(workspace),
      worker_(plot()->addGraph()),
      temper_(plot()->addGraph()),
      device_(plot()->addGraph()) {
  setTitle(LIVE(tr("Memory")));
  setAxisLabel(plot()->xAxis, LIVE(tr("Seconds")));
  labelTicks(plot()->xAxis, [](double seconds) { return QLocale().toString(seconds); });
  labelTicks(plot()->yAxis, [](double bytes) { return Text::bytes(bytes); });
  keepCurrent(this, [this] {
    worker_->setName(tr("Worker"));
    worker_->setPen(QPen(workerMemoryColor(), 1.5));
    temper_->setName(tr("Search"));
    temper_->setPen(QPen(temperMemoryColor(), 1));
    device_->setName(tr("GPU"));
    device_->setPen(QPen(deviceMemoryColor(), 1.5));
  });
  device_->removeFromLegend();

  connect(&workspace_, &Workspace::refocused, this, &MemoryPlot::restart);
  connect(&workspace_, &Workspace::changed, this, &MemoryPlot::showSamples);
}

int MemoryPlot::sampleCount() const { return worker_->dataCount(); }

void MemoryPlot::fit() {
  double seconds = 1;
  int64_t bytes = 1'000'000;
  for (const MemorySample& sample : workspace_.snapshot().memory) {
    seconds = std::max(seconds, sample.seconds);
    bytes = std::max({bytes, sample.temperBytes, sample.workerBytes, sample.deviceBytes});
  }
  plot()->xAxis->setRange(0, seconds);
  plot()->yAxis->setRange(0, 1.1 * bytes);
}

void MemoryPlot::restart() {
  worker_->data()->clear();
  temper_->data()->clear();
  device_->data()->clear();
  device_->removeFromLegend();
  follow();
}

void MemoryPlot::showSamples() {
  for (const MemorySample& sample : std::span(workspace_.snapshot().memory).subspan(sampleCount())) {
    worker_->addData(sample.seconds, sample.workerBytes);
    temper_->addData(sample.seconds, sample.temperBytes);
    if (sample.deviceBytes == 0) continue;
    device_->addData(sample.seconds, sample.deviceBytes);
    device_->addToLegend();
  }
  redraw();
}

}  // namespace temper::gui
