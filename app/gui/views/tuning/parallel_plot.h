#pragma once

#include "app/gui/state/workspace.h"
#include "app/gui/widgets/canvas.h"

namespace temper::gui {

/// Trials as lines across one axis for each knob and a logarithmic one for the time, coloured by rank. Dragging along
/// an axis brushes it, a click on it clears that, and Escape clears all. A click on a line selects its trial.
class ParallelPlot : public Canvas {
  Q_OBJECT

public:
  explicit ParallelPlot(Workspace& workspace);

  /// Indexes into the snapshot's trials, all timed, the fastest first.
  void setTrials(std::span<const size_t> trials);
  void clearBrushes();
  bool brushed() const { return !brushes_.empty() || brushMs_; }
  /// Whether it lies within every brush.
  bool admits(const Trial& trial) const;

  /// Where a value lies on a knob's axis. Nothing if no line has it.
  std::optional<QPointF> positionOf(const std::string& knob, const KnobValue& value) const;
  QString describe(QPointF position) const override;
  QSize minimumSizeHint() const override { return {200, 150}; }

signals:
  void brushChanged();

protected:
  void paintEvent(QPaintEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void clickAt(QPointF position) override;
  void dragTo(const Drag& drag) override;

private:
  struct Axis {
    std::string knob;
    std::vector<KnobValue> values;  ///< Ascending, and evenly spaced.
  };
  struct Line {
    size_t trial = 0;
    std::vector<double> heights;  ///< From 0 to 1, on each axis and then on that of the time.
  };

  QRectF area() const;
  QPointF pointOn(size_t axis, double height) const;
  double heightOf(const Axis& axis, const KnobValue& value) const;
  double heightOf(double ms) const;
  double msAt(double height) const;
  std::optional<size_t> axisAt(QPointF position) const;
  QPolygonF pathOf(const Line& line) const;
  void paintLines(QPainter& painter) const;
  void paintAxis(QPainter& painter, size_t axis) const;

  Workspace& workspace_;
  std::vector<Axis> axes_;
  size_t keyAxis_ = 0;  ///< That the arrow keys brush.
  std::vector<Line> lines_;
  std::pair<double, double> rangeMs_;
  std::map<std::string, std::pair<KnobValue, KnobValue>> brushes_;
  std::optional<std::pair<double, double>> brushMs_;
};

}  // namespace temper::gui
