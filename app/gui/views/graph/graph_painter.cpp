#include "app/gui/views/graph/graph_painter.h"

#include <QApplication>

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"

namespace temper::gui {
namespace {

constexpr double kSmallestScaleForText = 0.3;
constexpr double kCornerPx = 5;

QColor colorOf(Accent accent) {
  return accent == Accent::Selected ? accentColor() : accent == Accent::Input ? gainColor() : colorOfSeries(4);
}

void paintFrame(QPainter& painter, const QRectF& frame, const Repeat& repeat) {
  const QPalette palette = QApplication::palette();
  painter.setPen(QPen(dimColor(), 1, Qt::DashLine));
  painter.setBrush(mixed(palette.text().color(), palette.base().color(), 0.03F));
  painter.drawRoundedRect(frame, 2 * kCornerPx, 2 * kCornerPx);
  painter.save();
  QFont font = painter.font();
  font.setBold(true);
  painter.setFont(font);
  painter.setPen(palette.text().color());
  painter.drawText(frame.adjusted(10, 6, 0, 0),
                   QCoreApplication::translate("GraphScene", "Layer ×%1").arg(repeat.copies));
  painter.restore();
}

void paintEdge(QPainter& painter, const GraphLayout::Edge& edge, const QColor& color, const QString& shape) {
  painter.strokePath(edge.path, QPen(color, 1));
  const QPointF base = edge.path.currentPosition();
  const QPointF side = 0.5 * QPointF(edge.tip.y() - base.y(), base.x() - edge.tip.x());
  painter.setPen(Qt::NoPen);
  painter.setBrush(color);
  painter.drawPolygon(QPolygonF{{edge.tip, base + side, base - side}});
  painter.setPen(dimColor());
  painter.drawText(QRectF(edge.label, QSizeF()), Qt::AlignCenter | Qt::TextDontClip, shape);
}

}  // namespace

void paintGraph(QPainter& painter, const GraphScene& scene, std::span<const NodeLook> looks, const QRectF& visible,
                double scale) {
  const QPalette palette = QApplication::palette();
  const QColor base = palette.base().color();
  const GraphLayout& layout = scene.layout;
  const bool readable = scale >= kSmallestScaleForText;
  painter.setRenderHint(QPainter::Antialiasing, readable);
  for (const auto& [repeat, frame] : layout.frames) paintFrame(painter, frame, scene.repeats[repeat]);

  for (int index = 0; index < std::ssize(layout.edges); ++index) {
    const GraphLayout::Edge& edge = layout.edges[index];
    if (!edge.path.controlPointRect().adjusted(-200, -10, 200, 10).intersects(visible)) continue;
    const Accent from = looks[scene.foldedGraph.edges[index].from].accent;
    const Accent to = looks[scene.foldedGraph.edges[index].to].accent;
    const QColor color = from == Accent::Input && to == Accent::Selected    ? colorOf(from)
                         : from == Accent::Selected && to == Accent::Output ? colorOf(to)
                                                                            : dimColor();
    paintEdge(painter, edge, color, readable ? scene.shapes[index] : QString());
  }

  const double hottest = std::max(std::ranges::max(looks, {}, &NodeLook::share).share, 1e-9);
  for (int node = 0; const NodeLook& look : looks) {
    const QRectF box = layout.nodes[node];
    const auto [title, subtitle] = scene.captionOf(node);
    const bool port = scene.boxOf(node).kind != Box::Kind::Operator;
    const bool closed = scene.foldedGraph.nodes[node++].closed;
    if (!box.intersects(visible)) continue;
    const auto faded = [&](const QColor& color) { return look.dimmed ? mixed(color, base, 0.25F) : color; };
    const double corner = port ? box.height() / 2 : kCornerPx;
    painter.setPen(look.accent == Accent::None ? QPen(faded(dimColor()), 0) : QPen(colorOf(look.accent), 2.5));
    painter.setBrush(faded(port ? faintColor() : heatColor(look.share / hottest)));
    if (closed) painter.drawRoundedRect(box.translated(3, 3), corner, corner);
    painter.drawRoundedRect(box, corner, corner);
    if (!readable) continue;

    if (look.family)
      painter.fillRect(QRectF(box.left() + 5, box.top() + 6, 4, box.height() - 12), faded(gui::colorOf(look.family)));
    const QRectF text = box.adjusted(14, 6, -8, -6);
    painter.setPen(faded(palette.text().color()));
    painter.drawText(text, port ? Qt::AlignCenter : Qt::AlignTop, title);
    // Several operators share one kernel, so their figures would not add up.
    if ((scene.choice.fused || closed) && look.share > 0)
      painter.drawText(text, Qt::AlignRight, Text::percent(look.share));
    painter.setPen(faded(mixed(palette.text().color(), base, 0.75F)));
    painter.drawText(text, Qt::AlignBottom, subtitle);
  }
}

}  // namespace temper::gui
