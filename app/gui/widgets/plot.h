#pragma once

#include <QWidget>
#include <functional>
#include <map>

#include "app/gui/support/appearance.h"

class QBoxLayout;
class QCPAxis;
class QCPGraph;

class QCustomPlot;

namespace temper::gui {

class LineLabel;

/// A titled QCustomPlot in the window's style. It fits itself to its data until the user drags or zooms it, and again
/// after a double click. W and S zoom, A and D pan, and F fits.
class Plot : public QWidget {
  Q_OBJECT

public:
  using TickText = std::function<QString(double)>;

  /// For an axis that counts.
  static QString wholeTick(double value);

  void setTitle(const LiveText& title);
  /// Beside the title.
  void addControl(QWidget* control);

protected:
  explicit Plot(const QString& name);

  QCustomPlot* plot() const { return plot_; }
  void setAxisLabel(QCPAxis* axis, const LiveText& label);
  /// Labels the axis's ticks with `text`, and gives it no ticks below zero.
  static void labelTicks(QCPAxis* axis, TickText text, bool logarithmic = false);
  /// A graph of marks alone, which stays quick with a hundred thousand.
  QCPGraph* addMarks(QCPAxis* valueAxis);
  /// Call when the data has changed.
  void redraw();
  /// Forgets how the user has dragged and zoomed.
  void follow();
  /// Sets the axes' ranges to show the data.
  virtual void fit() = 0;
  /// The tooltip at a point of the plot, as plain text.
  virtual QString describeAt(QPointF /*position*/) const { return {}; }
  virtual void clickAt(QPointF /*position*/) {}

  bool eventFilter(QObject* watched, QEvent* event) override;
  void showEvent(QShowEvent* event) override;

private:
  void styleAxis(QCPAxis* axis);
  void placeLegend();
  void showAppearance();
  bool press(int key);
  void drawOn(QPaintDevice& device);

  LiveText titleText_;
  std::map<QCPAxis*, LiveText> axisLabels_;
  LineLabel* title_;
  QBoxLayout* heading_;
  QCustomPlot* plot_;
  bool following_ = true;
  QPointF pressedAt_;
};

}  // namespace temper::gui
