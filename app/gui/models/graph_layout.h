#pragma once

#include <QPainterPath>
#include <stop_token>

#include "app/gui/models/folded_graph.h"

namespace temper::gui {

/// Where the parts of a FoldedGraph lie, in pixels from the top left.
struct GraphLayout {
  struct Edge {
    QPainterPath path;
    QPointF tip;
    QPointF label;  ///< Its centre.
  };

  QSizeF size;
  std::vector<QRectF> nodes;
  std::vector<Edge> edges;
  std::map<int, QRectF> frames;  ///< Around each open repeat, with room for a title.
};

/// Has Graphviz's `dot` place nodes and edge labels of these sizes. It is given no text. Throws RunError or
/// Interrupted.
GraphLayout layOut(const FoldedGraph& foldedGraph, std::span<const QSizeF> nodeSizes,
                   std::span<const QSizeF> labelSizes, const std::stop_token& stop);

}  // namespace temper::gui
