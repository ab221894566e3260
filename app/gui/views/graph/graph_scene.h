#pragma once

#include <QFont>

#include "app/gui/models/graph_layout.h"
#include "app/gui/state/snapshot.h"

namespace temper::gui {

/// What the user has chosen to see of a model's graph.
struct GraphChoice {
  ModelId model = 0;
  std::shared_ptr<const ModelTopology> topology;
  bool fused = true;
  bool folded = true;
  std::set<int> closed;  ///< The repeats that are shown as one box.

  const Diagram& diagram() const { return fused ? topology->structure.fused : topology->structure.imported; }
};

/// A graph that is ready to paint.
struct GraphScene {
  struct Caption {
    QString title;
    QString subtitle;
  };

  GraphChoice choice;
  std::vector<Repeat> repeats;
  FoldedGraph foldedGraph;
  std::vector<Caption> captions;  ///< Of each node.
  QStringList shapes;             ///< On each edge.
  GraphLayout layout;

  const Box& boxOf(int node) const { return choice.diagram()[foldedGraph.nodes[node].boxes.front()]; }
  /// That of a closed repeat is in the current language, which may have changed since the layout.
  Caption captionOf(int node) const;
  /// The nodes that stand for a box whose operator, name or shape has this text, in any case.
  std::vector<int> search(const QString& text) const;
};

/// It is slow, and not for the GUI thread. Throws RunError or Interrupted.
GraphScene sceneOf(const GraphChoice& choice, const QFont& font, const std::stop_token& stop);

}  // namespace temper::gui
