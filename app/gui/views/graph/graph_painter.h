#pragma once

#include <QPainter>

#include "app/gui/views/graph/graph_scene.h"

namespace temper::gui {

/// The selection, what it reads, and what reads it.
enum class Accent : uint8_t { None, Selected, Input, Output };

struct NodeLook {
  double share = 0;
  std::optional<Family> family;
  Accent accent = Accent::None;
  bool dimmed = false;
};

/// Paints what lies within `visible`, in the layout's coordinates. At a small scale it leaves out the text.
void paintGraph(QPainter& painter, const GraphScene& scene, std::span<const NodeLook> looks, const QRectF& visible,
                double scale);

}  // namespace temper::gui
