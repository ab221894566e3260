#include "app/gui/views/graph/graph_scene.h"

#include <QFontMetricsF>

#include "app/gui/support/text.h"

namespace temper::gui {
namespace {

constexpr double kWidestTextPx = 260;
/// For the padding, and for a share of the time beside the title.
constexpr QSizeF kRoomAroundText(76, 12);

/// "float32[197,768]" as "197×768", with the type only if it is another.
QString shapeOf(const std::string& type) {
  const QString text = toQString(type);
  const QString element = text.section('[', 0, 0);
  const QString shape = text.section('[', 1).chopped(text.contains('[') ? 1 : 0).replace(',', "×");
  return element == "float32" && !shape.isEmpty() ? shape : (shape + ' ' + element).trimmed();
}

GraphScene::Caption wholeCaptionOf(const GraphScene& scene, int index) {
  const FoldedGraph::Node& node = scene.foldedGraph.nodes[index];
  const Box& box = scene.boxOf(index);
  if (node.closed) {
    return {QCoreApplication::translate("GraphScene", "Layer ×%1").arg(scene.repeats[*node.repeat].copies),
            QCoreApplication::translate("GraphScene", "Double-click to open")};
  }
  if (box.kind != Box::Kind::Operator) return {toQString(box.name)};
  // A call's name is `Operator "name"`.
  const QString name = toQString(box.name);
  return {toQString(box.op), scene.choice.fused && name.endsWith('"') ? name.section('"', 1, -2) : name};
}

}  // namespace

GraphScene::Caption GraphScene::captionOf(int node) const {
  return foldedGraph.nodes[node].closed ? wholeCaptionOf(*this, node) : captions[node];
}

std::vector<int> GraphScene::search(const QString& text) const {
  std::vector<int> found;
  for (int node = 0; !text.isEmpty() && node < std::ssize(foldedGraph.nodes); ++node) {
    const auto matches = [&](int index) {
      const Box& box = choice.diagram()[index];
      return (toQString(box.op + '\n' + box.name + '\n' + box.type + '\n') + shapeOf(box.type))
          .contains(text, Qt::CaseInsensitive);
    };
    if (std::ranges::any_of(foldedGraph.nodes[node].boxes, matches)) found.push_back(node);
  }
  return found;
}

GraphScene sceneOf(const GraphChoice& choice, const QFont& font, const std::stop_token& stop) {
  GraphScene scene{choice};
  if (choice.folded) scene.repeats = repeatsIn(choice.diagram());
  scene.foldedGraph = foldGraph(choice.diagram(), scene.repeats, choice.closed);

  const QFontMetricsF metrics(font);
  std::vector<QSizeF> nodeSizes;
  for (int node = 0; node < std::ssize(scene.foldedGraph.nodes); ++node) {
    auto& [title, subtitle] = scene.captions.emplace_back(wholeCaptionOf(scene, node));
    title = metrics.elidedText(title.simplified(), Qt::ElideMiddle, kWidestTextPx);
    const double width = std::max(metrics.horizontalAdvance(title), 0.5 * kWidestTextPx);
    subtitle = metrics.elidedText(subtitle.simplified(), Qt::ElideLeft, width + 0.7 * kRoomAroundText.width());
    nodeSizes.push_back(QSizeF(width, metrics.height() * (subtitle.isEmpty() ? 1 : 2)) + kRoomAroundText);
  }
  std::vector<QSizeF> labelSizes;
  for (const FoldedGraph::Edge& edge : scene.foldedGraph.edges) {
    scene.shapes << shapeOf(choice.diagram()[edge.box].type);
    labelSizes.emplace_back(metrics.horizontalAdvance(scene.shapes.back()) + 8, metrics.height() - 2);
  }
  scene.layout = layOut(scene.foldedGraph, nodeSizes, labelSizes, stop);
  return scene;
}

}  // namespace temper::gui
