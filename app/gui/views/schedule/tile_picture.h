#pragma once

#include "app/gui/widgets/canvas.h"
#include "core/tuning/tile_traversal.h"

namespace temper::gui {

/// A kernel's operands, cut into a schedule's tiles, at one visit of its traversal. The result's tiles have the colour
/// of the thread, warp or core that makes them, and are strong once they are done. A click goes to a tile's last visit.
class TilePicture : public Canvas {
  Q_OBJECT

public:
  explicit TilePicture(const QString& name);

  void setTraversal(std::shared_ptr<const TileTraversal> traversal);
  /// The nearest that has a tile, in this direction if there is one.
  void goTo(int64_t number, int direction);
  const TileVisit& visit() const { return visit_; }
  /// The visit's ranges and its owner.
  QString caption() const;
  QString describe(QPointF position) const override;
  QSize minimumSizeHint() const override { return {160, 140}; }

signals:
  void visitChosen(int64_t number);

protected:
  void paintEvent(QPaintEvent* event) override;
  void clickAt(QPointF position) override;

private:
  struct Panel {
    Operand operand;
    QRectF area;
  };

  std::vector<Panel> panels() const;
  int64_t extent(Role role) const { return traversal_->loopNest().extents[static_cast<size_t>(role)]; }
  QRectF rectOf(const Panel& panel, const TileBox& box) const;
  size_t stageOf(const Operand& operand) const;
  /// The last visit, in the current batch, to this point of an operand.
  TileVisit visitAt(const Operand& operand, int64_t down, int64_t across) const;
  std::optional<TileVisit> visitAt(QPointF position) const;
  QString captionOf(const TileVisit& visit) const;
  void paintTiles(QPainter& painter, const Panel& panel, bool coloured) const;

  std::shared_ptr<const TileTraversal> traversal_;
  TileVisit visit_;
};

}  // namespace temper::gui
