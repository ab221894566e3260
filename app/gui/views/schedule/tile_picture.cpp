#include "app/gui/views/schedule/tile_picture.h"

#include <QPainter>
#include <cmath>

#include "app/gui/support/appearance.h"
#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"

namespace temper::gui {
namespace {

constexpr double kOperandGapPx = 8;
constexpr double kSmallestTilePx = 3;

size_t axisOf(Role role) { return static_cast<size_t>(role); }

}  // namespace

TilePicture::TilePicture(const QString& name) : Canvas(name, LIVE(tr("The operands and their tiles"))) {}

void TilePicture::setTraversal(std::shared_ptr<const TileTraversal> traversal) {
  if (std::exchange(traversal_, std::move(traversal)) != traversal_ && traversal_) goTo(0, 1);
  update();
}

void TilePicture::goTo(int64_t number, int direction) {
  number = std::min(number, traversal_->size() - 1);
  const std::optional<TileVisit> found = traversal_->seek(number, direction);
  visit_ = found ? *found : traversal_->seek(number, -direction).value();
  update();
}

/// A matmul's operands lie to the left of and above its result. Sizes go by the roots of the extents, so that all can
/// be seen.
std::vector<TilePicture::Panel> TilePicture::panels() const {
  const std::vector<Operand> operands = operandsOf(traversal_->loopNest().family);
  const double line = fontMetrics().height() + 2;
  const auto weight = [this](Role role) { return std::sqrt(static_cast<double>(extent(role))) + 3; };
  std::vector<Role> columns;
  double above = 0;
  double across = 0;
  for (const Operand& operand : operands) {
    if (operand.down != Role::Row) {
      above = std::max(above, weight(operand.down));
      continue;
    }
    columns.push_back(operand.across);
    across += weight(operand.across);
  }
  const double scaleX = (width() - 4 - kOperandGapPx * (columns.size() - 1)) / across;
  const double scaleY = (height() - 2 - line * (above > 0 ? 3.2 : 2.2)) / (above + weight(Role::Row));
  const double lower = above > 0 ? 2 * line + above * scaleY : line;
  std::vector<Panel> panels;
  for (const Operand& operand : operands) {
    double left = 2;
    for (auto column = columns.begin(); *column != operand.across; ++column)
      left += weight(*column) * scaleX + kOperandGapPx;
    const double height = weight(operand.down) * scaleY;
    panels.push_back(
        {operand,
         {left, operand.down == Role::Row ? lower : lower - line - height, weight(operand.across) * scaleX, height}});
  }
  return panels;
}

QRectF TilePicture::rectOf(const Panel& panel, const TileBox& box) const {
  const auto corner = [&](const RoleSizes& point) {
    const auto share = [&](Role role) {
      return static_cast<double>(point[axisOf(role)]) / static_cast<double>(extent(role));
    };
    return QPointF(std::round(panel.area.left() + panel.area.width() * share(panel.operand.across)),
                   std::round(panel.area.top() + panel.area.height() * share(panel.operand.down)));
  };
  return {corner(box.begin), corner(box.end)};
}

size_t TilePicture::stageOf(const Operand& operand) const {
  const std::vector<TileStage>& stages = traversal_->loopNest().stages;
  const auto touches = [&](const TileStage& stage) { return stage.work.find(operand.letter) != std::string::npos; };
  return touches(stages[visit_.stage]) ? visit_.stage : std::ranges::find_if(stages, touches) - stages.begin();
}

TileVisit TilePicture::visitAt(const Operand& operand, int64_t down, int64_t across) const {
  RoleSizes point = visit_.tile.begin;
  // An accumulator is complete after its last step.
  if (operand.down == Role::Row && operand.across == Role::Column) point[axisOf(Role::Inner)] = extent(Role::Inner) - 1;
  point[axisOf(operand.down)] = down;
  point[axisOf(operand.across)] = across;
  return traversal_->containing(stageOf(operand), point);
}

std::optional<TileVisit> TilePicture::visitAt(QPointF position) const {
  for (const auto& [operand, area] : traversal_ ? panels() : std::vector<Panel>()) {
    if (!area.contains(position)) continue;
    const auto along = [this](Role role, double share) {
      return std::min(static_cast<int64_t>(share * extent(role)), extent(role) - 1);
    };
    return visitAt(operand, along(operand.down, (position.y() - area.top()) / area.height()),
                   along(operand.across, (position.x() - area.left()) / area.width()));
  }
  return std::nullopt;
}

QString TilePicture::captionOf(const TileVisit& visit) const {
  const LoopNest& loopNest = traversal_->loopNest();
  QStringList parts{(loopNest.owners == ParallelUnit::Warps   ? tr("Warp %1")
                     : loopNest.owners == ParallelUnit::Cores ? tr("Core %1")
                                                              : tr("Thread %1"))
                        .arg(visit.owner)};
  for (size_t axis = 0; const char* name : {"batch", "m", "n", "k"}) {
    if (loopNest.extents[axis] > 1)
      parts << QString("%1 %2:%3").arg(name).arg(visit.tile.begin[axis]).arg(visit.tile.end[axis]);
    ++axis;
  }
  return Text::joined(parts);
}

QString TilePicture::caption() const { return traversal_ ? captionOf(visit_) : QString(); }

QString TilePicture::describe(QPointF position) const {
  const std::optional<TileVisit> visit = visitAt(position);
  return visit ? captionOf(*visit) : QString();
}

void TilePicture::clickAt(QPointF position) {
  if (const std::optional<TileVisit> visit = visitAt(position)) emit visitChosen(visit->number);
}

void TilePicture::paintTiles(QPainter& painter, const Panel& panel, bool coloured) const {
  const auto& [operand, area] = panel;
  const QColor base = palette().base().color();
  const auto edgesAlong = [&](Role role, double lengthPx) {
    return traversal_->edges(stageOf(operand), role,
                             std::max<int64_t>(qCeil(kSmallestTilePx * extent(role) / std::max(lengthPx, 1.0)), 1));
  };
  const std::vector<int64_t> downs = edgesAlong(operand.down, area.height());
  const std::vector<int64_t> acrosses = edgesAlong(operand.across, area.width());
  TileBox cell;
  const QColor plain = mixed(dimColor(), base, 0.2F);
  for (size_t row = 1; row < downs.size(); ++row) {
    std::tie(cell.begin[axisOf(operand.down)], cell.end[axisOf(operand.down)]) = std::pair(downs[row - 1], downs[row]);
    for (size_t column = 1; column < acrosses.size(); ++column) {
      std::tie(cell.begin[axisOf(operand.across)], cell.end[axisOf(operand.across)]) =
          std::pair(acrosses[column - 1], acrosses[column]);
      const TileVisit last = coloured ? visitAt(operand, downs[row - 1], acrosses[column - 1]) : TileVisit();
      const QRectF box = rectOf(panel, cell);
      painter.fillRect(
          QRectF(box.topLeft(), (box.size() - QSizeF(1, 1)).expandedTo({1, 1})),
          coloured ? mixed(colorOfSeries(last.owner), base, last.number < visit_.number ? 0.8F : 0.3F) : plain);
    }
  }
}

void TilePicture::paintEvent(QPaintEvent*) {
  if (!traversal_) return;
  QPainter painter(this);
  const std::string& work = traversal_->loopNest().stages[visit_.stage].work;
  const std::vector<Panel> all = panels();
  for (const Panel& panel : all) {
    const auto& [letter, down, across] = panel.operand;
    paintTiles(painter, panel, &panel == &all.back() || letter == 'S');
    painter.setPen(dimColor());
    const QString title = QString("%1  %2×%3").arg(letter).arg(extent(down)).arg(extent(across));
    painter.drawText(
        panel.area.topLeft() - QPointF(0, 4),
        fontMetrics().horizontalAdvance(title) <= panel.area.width() + kOperandGapPx ? title : QString(letter));
    if (work.find(letter) == std::string::npos) continue;
    painter.setPen(QPen(palette().text(), 1, Qt::DashLine));
    painter.drawRect(rectOf(panel, visit_.task).adjusted(-1, -1, -1, -1));
    const QRectF tile = rectOf(panel, visit_.tile);
    const QRectF shown(tile.topLeft() - QPointF(1, 1), tile.size().expandedTo({kSmallestTilePx, kSmallestTilePx}));
    painter.fillRect(shown, colorOfSeries(visit_.owner));
    painter.setPen(palette().text().color());
    painter.drawRect(shown);
  }
  painter.setPen(palette().text().color());
  painter.drawText(rect(), Qt::AlignBottom, fontMetrics().elidedText(caption(), Qt::ElideRight, width()));
}

}  // namespace temper::gui
