#include "app/gui/models/graph_layout.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

#include "core/support/error.h"

namespace temper::gui {
namespace {

constexpr double kPointsPerInch = 72;
constexpr int kPollMs = 20;
constexpr size_t kNodesForQuickLayout = 400;

std::string dotOf(const FoldedGraph& foldedGraph, std::span<const QSizeF> nodeSizes,
                  std::span<const QSizeF> labelSizes) {
  std::string text = "digraph { nodesep=0.3; ranksep=0.16; node [shape=box, fixedsize=true, label=\"\"];\n";
  if (foldedGraph.nodes.size() > kNodesForQuickLayout) text += "nslimit=1; mclimit=0.2;\n";
  for (size_t index = 0; const FoldedGraph::Node& node : foldedGraph.nodes) {
    const QSizeF inches = nodeSizes[index] / kPointsPerInch;
    const std::string line =
        fmt::format("n{0} [id={0}, width={1:.4f}, height={2:.4f}];", index++, inches.width(), inches.height());
    text += node.repeat && !node.closed
                ? fmt::format("subgraph cluster{0} {{ id={0}; label=\" \"; margin=12; {1} }}\n", *node.repeat, line)
                : line + '\n';
  }
  for (size_t index = 0; const FoldedGraph::Edge& edge : foldedGraph.edges) {
    const QSize label = labelSizes[index].toSize();
    text += fmt::format(
        "n{} -> n{} [id={}, arrowsize=0.6, label=<<table border='0' cellpadding='0' cellspacing='0'><tr>"
        "<td width='{}' height='{}'></td></tr></table>>];\n",
        edge.from, edge.to, index++, label.width(), label.height());
  }
  return text + "}\n";
}

QJsonObject runDot(const std::string& graph, const std::stop_token& stop) {
  QProcess dot;
  dot.start("dot", {"-Tjson0"});
  dot.write(QByteArray::fromStdString(graph));
  dot.closeWriteChannel();
  while (dot.state() != QProcess::NotRunning && !dot.waitForFinished(kPollMs)) {
    if (stop.stop_requested()) dot.kill();
  }
  if (stop.stop_requested()) throw Interrupted();
  QJsonObject result = QJsonDocument::fromJson(dot.readAllStandardOutput()).object();
  if (!result.isEmpty()) return result;
  const QString message =
      dot.error() == QProcess::FailedToStart
          ? QCoreApplication::translate("GraphLayout", "Drawing a graph needs Graphviz. Install the package graphviz.")
          : QCoreApplication::translate("GraphLayout", "Graphviz cannot lay out this graph. Try it folded. %1")
                .arg(QString::fromLocal8Bit(dot.readAllStandardError()));
  throw RunError("{}", message.toStdString());
}

}  // namespace

GraphLayout layOut(const FoldedGraph& foldedGraph, std::span<const QSizeF> nodeSizes,
                   std::span<const QSizeF> labelSizes, const std::stop_token& stop) {
  const QJsonObject placed = runDot(dotOf(foldedGraph, nodeSizes, labelSizes), stop);
  const QStringList bounds = placed["bb"].toString().split(',');
  GraphLayout layout{.size = {bounds.value(2).toDouble(), bounds.value(3).toDouble()},
                     .nodes = std::vector<QRectF>(foldedGraph.nodes.size()),
                     .edges = std::vector<GraphLayout::Edge>(foldedGraph.edges.size())};
  // Graphviz counts upwards.
  const auto pointIn = [&](const QString& text, int first = 0) {
    return QPointF(text.section(',', first, first).toDouble(),
                   layout.size.height() - text.section(',', first + 1, first + 1).toDouble());
  };
  for (const QJsonValue object : placed["objects"].toArray()) {
    const int id = object["id"].toString().toInt();
    if (const QString box = object["bb"].toString(); !box.isEmpty()) {
      layout.frames[id] = QRectF(pointIn(box), pointIn(box, 2)).normalized();
    } else {
      layout.nodes.at(id) = {{}, nodeSizes[id]};
      layout.nodes[id].moveCenter(pointIn(object["pos"].toString()));
    }
  }
  for (const QJsonValue object : placed["edges"].toArray()) {
    GraphLayout::Edge& edge = layout.edges.at(object["id"].toString().toInt());
    const QStringList points = object["pos"].toString().split(' ');  // The arrow's tip, and then a Bézier curve.
    edge.tip = pointIn(points.front(), 1);
    edge.label = pointIn(object["lp"].toString());
    edge.path.moveTo(pointIn(points.value(1)));
    for (int next = 2; next + 2 < points.size(); next += 3) {
      edge.path.cubicTo(pointIn(points[next]), pointIn(points[next + 1]), pointIn(points[next + 2]));
    }
  }
  return layout;
}

}  // namespace temper::gui
