#pragma once

#include "app/gui/state/workspace.h"
#include "app/gui/views/profile/timeline_frame.h"
#include "app/gui/widgets/canvas.h"

namespace temper::gui {

/// One forward pass, with a track for each thread or unit, and its stalls and memory on the same axis.
/// The wheel or W and S zoom, Shift with a drag or A and D pan, F fits, and a drag measures. A click selects a slice,
/// and the arrow keys go from slice to slice.
class Timeline : public Canvas {
  Q_OBJECT

public:
  explicit Timeline(Workspace& workspace);

  /// Null while there is none.
  const Profile* profile() const { return profile_.get(); }
  /// Needs a profile.
  TimelineFrame frame() const { return {*profile_, visible_, size(), fontMetrics()}; }
  std::optional<TimeRange> measured() const { return measured_; }
  QString describe(QPointF position) const override;

  QSize sizeHint() const override;
  QSize minimumSizeHint() const override { return {200, 120}; }

protected:
  void paintEvent(QPaintEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void clickAt(QPointF position) override;
  void dragTo(const Drag& drag) override;

private:
  void showProfile();
  void saveTrace(const QString& path);
  void setVisibleRange(TimeRange range);
  void zoom(double factor, double aroundNs);
  void pan(double byNs);
  void select(const TraceEvent& event);
  void moveSelection(int events, int tracks);
  QString describeGauge(TimelineFrame::Gauge::Kind kind, TimeRange range) const;

  Workspace& workspace_;
  std::shared_ptr<const Profile> profile_;
  TimeRange visible_;
  std::optional<TimeRange> measured_;
};

}  // namespace temper::gui
