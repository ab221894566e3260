#pragma once

#include "app/gui/state/workspace.h"
#include "app/gui/views/graph/graph_scene.h"
#include "app/gui/widgets/canvas.h"

namespace temper::gui {

/// Paints a GraphScene, with nodes coloured by their share of the time. The wheel scrolls, or with Ctrl zooms, as do W
/// and S. Dragging pans, F fits, and the arrow keys walk from node to node.
class GraphCanvas : public Canvas {
  Q_OBJECT

public:
  explicit GraphCanvas(Workspace& workspace);

  /// Null while there is none.
  const GraphScene* scene() const { return scene_.get(); }
  void setScene(std::shared_ptr<const GraphScene> scene);
  /// Dims all other nodes, unless there are none of these.
  void highlight(std::vector<int> nodes);
  /// Selects it, and brings it into view.
  void goTo(int node);

  /// In the widget.
  QRectF rectOf(int node) const { return view_.mapRect(scene_->layout.nodes[node]); }
  /// Of the model's time, for all the calls that the node stands for.
  double shareOf(int node) const { return shares_.at(node); }
  QString describe(QPointF position) const override;

signals:
  void repeatToggled(int repeat);

protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void clickAt(QPointF position) override;
  void dragTo(const Drag& drag) override;

private:
  void showSelection();
  std::optional<int> kernelOf(int node) const;
  std::optional<int> nodeAt(QPointF position) const;
  void select(int node);
  void fit(bool whole);
  void zoom(double factor, QPointF around);
  void pan(QPointF by);

  Workspace& workspace_;
  std::shared_ptr<const GraphScene> scene_;
  std::vector<double> shares_;
  std::vector<int> highlighted_;
  std::optional<int> selected_;
  QTransform view_;
  bool moved_ = false;  ///< By the user, so that it no longer fits itself.
};

}  // namespace temper::gui
