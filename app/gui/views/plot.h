#pragma once

#include <QWidget>
#include <functional>

class QCPAxis;
class QCustomPlot;

namespace temper::gui {

class LineLabel;

/// A titled QCustomPlot in the window's style. It fits itself to its data until the user drags or zooms it, and again
/// after a double click.
class Plot : public QWidget {
  Q_OBJECT

public:
  void setTitle(const QString& title);

protected:
  Plot(const QString& xLabel, QWidget* parent);

  QCustomPlot* plot() const { return plot_; }
  /// Labels the axis's ticks with `text`, and gives it no ticks below zero.
  static void labelTicks(QCPAxis* axis, std::function<QString(double)> text);
  /// Call when the data has changed.
  void redraw();
  /// Forgets how the user has dragged and zoomed.
  void follow();
  /// Sets the axes' ranges to show the data.
  virtual void fit() = 0;

private:
  void styleAxis(QCPAxis* axis);
  void placeLegend();

  LineLabel* title_;
  QCustomPlot* plot_;
  bool following_ = true;
};

}  // namespace temper::gui
