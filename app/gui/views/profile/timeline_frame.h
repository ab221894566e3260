#pragma once

#include <QCoreApplication>
#include <QFontMetrics>

#include "app/gui/state/snapshot.h"

namespace temper::gui {

/// Where everything lies on a timeline of one size that shows one stretch of a profile.
class TimelineFrame {
  Q_DECLARE_TR_FUNCTIONS(TimelineFrame)

public:
  /// A row of levels, beneath the tracks.
  struct Gauge {
    enum class Kind : uint8_t { Stalls, Scratchpad, Activations };

    Kind kind = Kind::Stalls;
    QString name;
    QRectF area;
  };

  /// The profile must outlive it.
  TimelineFrame(const Profile& profile, TimeRange visible, QSize size, const QFontMetrics& metrics);
  static int preferredHeight(const Profile& profile);

  const Profile& profile() const { return profile_; }
  /// Null unless the pass was simulated.
  const Simulation* simulation() const;
  TimeRange visible() const { return visible_; }
  /// Of the tracks and the gauges, without their names and the ruler.
  const QRectF& area() const { return area_; }
  double trackHeight() const { return trackHeight_; }
  const std::vector<Gauge>& gauges() const { return gauges_; }
  QString nameOf(int track) const;

  double nsPerPixel() const { return visible_.lengthNs() / std::max(area_.width(), 1.0); }
  double xOf(double ns) const { return area_.left() + (ns - visible_.startNs) / nsPerPixel(); }
  double timeAt(double x) const { return visible_.startNs + (x - area_.left()) * nsPerPixel(); }
  QRectF rectOf(const TraceEvent& event) const;
  const TraceEvent* eventAt(QPointF position) const;

private:
  static std::vector<Gauge> gaugesOf(const Profile& profile);

  const Profile& profile_;
  TimeRange visible_;
  std::vector<Gauge> gauges_;
  QRectF area_;
  double trackHeight_ = 0;
};

}  // namespace temper::gui
