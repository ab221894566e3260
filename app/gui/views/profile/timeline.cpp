#include "app/gui/views/profile/timeline.h"

#include <QAction>
#include <QWheelEvent>
#include <cmath>
#include <numeric>

#include "app/gui/dialogs/file_dialogs.h"
#include "app/gui/support/appearance.h"
#include "app/gui/support/text.h"
#include "app/gui/views/profile/timeline_painter.h"
#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/zoom_steps.h"
#include "app/jobs/export/trace_file.h"

namespace temper::gui {
namespace {

constexpr double kShortestRangeNs = 100;

}  // namespace

Timeline::Timeline(Workspace& workspace) : Canvas("timeline", LIVE(tr("Timeline"))), workspace_(workspace) {
  addActionTo(this, LIVE(tr("Save as a Trace for Perfetto…")), {}, [this] {
    FileDialogs::newJson(this, tr("Save as a Trace"), [this](const QString& path) { saveTrace(path); });
  })->setObjectName("saveTrace");
  connect(&workspace_, &Workspace::changed, this, &Timeline::showProfile);
  connect(&workspace_, &Workspace::selectionChanged, this, qOverload<>(&Timeline::update));
}

void Timeline::showProfile() {
  if (profile_ == workspace_.snapshot().profile) return;
  profile_ = workspace_.snapshot().profile;
  measured_.reset();
  if (profile_) setVisibleRange(profile_->tracks.whole());
  updateGeometry();
}

void Timeline::saveTrace(const QString& path) {
  if (!profile_) return;
  workspace_.edit(
      [id = profile_->record.id, path](const Project& project) { jobs::writeTrace(project, id, toPath(path)); });
}

QSize Timeline::sizeHint() const { return {400, profile_ ? TimelineFrame::preferredHeight(*profile_) : 0}; }

void Timeline::setVisibleRange(TimeRange range) {
  const double wholeNs = profile_->tracks.whole().endNs;
  const double lengthNs = std::min(range.lengthNs(), wholeNs);
  const double startNs = std::clamp(range.startNs, 0.0, wholeNs - lengthNs);
  visible_ = {startNs, startNs + lengthNs};
  update();
}

void Timeline::zoom(double factor, double aroundNs) {
  factor = std::min(factor, visible_.lengthNs() / kShortestRangeNs);
  setVisibleRange({aroundNs - (aroundNs - visible_.startNs) / factor, aroundNs + (visible_.endNs - aroundNs) / factor});
}

void Timeline::pan(double byNs) { setVisibleRange({visible_.startNs + byNs, visible_.endNs + byNs}); }

void Timeline::select(const TraceEvent& event) {
  workspace_.select(workspace_.snapshot().topology->steps[event.step].kernel, event);
}

void Timeline::moveSelection(int events, int tracks) {
  if (profile_->tracks.count() == 0) return;
  const auto* selected = std::get_if<TraceEvent>(&workspace_.detail());
  const int track = selected ? std::clamp(selected->track + tracks, 0, profile_->tracks.count() - 1) : 0;
  const std::span<const TraceEvent> all = profile_->tracks.within(track, profile_->tracks.whole());
  if (all.empty()) return;
  const int64_t fromNs = selected ? selected->startNs : std::llround(visible_.startNs);
  const auto place = std::ranges::lower_bound(all, fromNs, {}, &TraceEvent::startNs) - all.begin();
  const TraceEvent& event = all[std::clamp<ptrdiff_t>(place + (selected ? events : 0), 0, std::ssize(all) - 1)];
  if (event.startNs < visible_.startNs || event.endNs > visible_.endNs) {
    pan(std::midpoint(event.startNs, event.endNs) - std::midpoint(visible_.startNs, visible_.endNs));
  }
  select(event);
}

QString Timeline::describeGauge(TimelineFrame::Gauge::Kind kind, TimeRange range) const {
  using enum TimelineFrame::Gauge::Kind;
  if (kind == Activations)
    return tr("%1 of live activations").arg(Text::bytes(summaryOf(profile_->liveBytes, range).peak));
  const Simulation& simulation = *profile_->record.trace.simulation;
  if (kind == Scratchpad) {
    return tr("%1 of %2 in use")
        .arg(Text::bytes(summaryOf(simulation.occupancy, range).peak), Text::bytes(simulation.scratchpadBytes));
  }
  QStringList lines;
  for (const auto& [cause, levels] : simulation.stalls) {
    const double share = summaryOf(levels, range).mean / 1000;
    if (share > 0) lines << Text::percent(share) + "  " + Text::stall(cause);
  }
  return lines.join('\n');
}

QString Timeline::describe(QPointF position) const {
  if (!profile_) return {};
  const TimelineFrame now = frame();
  for (const TimelineFrame::Gauge& gauge : now.gauges()) {
    if (gauge.area.contains(position))
      return describeGauge(gauge.kind, {now.timeAt(position.x()), now.timeAt(position.x() + 1)});
  }
  const TraceEvent* event = now.eventAt(position);
  if (!event) return {};
  const Snapshot& snapshot = workspace_.snapshot();
  const StepRecord& step = snapshot.topology->steps[event->step];
  return QStringList{
      toQString(snapshot.kernels[step.kernel].kernel.name), toQString(step.origin),
      tr("%1, from %2")
          .arg(Text::milliseconds((event->endNs - event->startNs) / 1e6), Text::milliseconds(event->startNs / 1e6)),
      now.nameOf(event->track)}
      .join('\n');
}

void Timeline::paintEvent(QPaintEvent*) {
  if (!profile_) return;
  QPainter painter(this);
  paintTimeline(painter, frame(), workspace_, measured_);
}

void Timeline::wheelEvent(QWheelEvent* event) {
  const QPointF notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
  zoom(std::pow(kZoomStep, notches.y()), std::max(frame().timeAt(event->position().x()), visible_.startNs));
  pan(-notches.x() * kPanStep * visible_.lengthNs());
}

void Timeline::keyPressEvent(QKeyEvent* event) {
  const double middleNs = std::midpoint(visible_.startNs, visible_.endNs);
  switch (event->key()) {
    case Qt::Key_W: return zoom(kZoomStep, middleNs);
    case Qt::Key_S: return zoom(1 / kZoomStep, middleNs);
    case Qt::Key_A: return pan(-kPanStep * visible_.lengthNs());
    case Qt::Key_D: return pan(kPanStep * visible_.lengthNs());
    case Qt::Key_F: return setVisibleRange(profile_->tracks.whole());
    case Qt::Key_Left: return moveSelection(-1, 0);
    case Qt::Key_Right: return moveSelection(1, 0);
    case Qt::Key_Up: return moveSelection(0, -1);
    case Qt::Key_Down: return moveSelection(0, 1);
    case Qt::Key_Escape: return clickAt({});
    default: Canvas::keyPressEvent(event);
  }
}

void Timeline::mouseDoubleClickEvent(QMouseEvent*) { setVisibleRange(profile_->tracks.whole()); }

void Timeline::clickAt(QPointF position) {
  measured_.reset();
  const TraceEvent* event = frame().eventAt(position);
  event ? select(*event) : workspace_.select({});
}

void Timeline::dragTo(const Drag& drag) {
  const TimelineFrame now = frame();
  if (drag.shifted) return pan(-drag.step.x() * now.nsPerPixel());
  const auto timeAt = [&](QPointF point) {
    return std::clamp(now.timeAt(point.x()), visible_.startNs, visible_.endNs);
  };
  const auto [startNs, endNs] = std::minmax({timeAt(drag.origin), timeAt(drag.position)});
  measured_ = {startNs, endNs};
  update();
}

}  // namespace temper::gui
