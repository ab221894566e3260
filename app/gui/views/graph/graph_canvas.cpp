#include "app/gui/views/graph/graph_canvas.h"

#include <QWheelEvent>

#include "app/gui/support/appearance.h"
#include "app/gui/support/text.h"
#include "app/gui/views/graph/graph_painter.h"

namespace temper::gui {
namespace {

constexpr double kMarginPx = 14;
constexpr double kGraphZoomStep = 1.25;
constexpr double kLargestScale = 3;
constexpr double kSmallestScale = 0.004;
/// A graph opens no smaller than this, at which its text can still be read.
constexpr double kReadableScale = 0.7;
constexpr double kPanStepPx = 90;

}  // namespace

namespace {

/// Of the loss that noise on every layer would cause.
double shareOfSensitivity(const Snapshot& snapshot, const Diagram& diagram, std::span<const int> boxes) {
  if (!snapshot.analysis) return 0;
  std::set<const PlanKnob*> layers;
  for (const int box : boxes) layers.insert(snapshot.layerOf(diagram[box]));
  double own = 0;
  double all = 0;
  for (const PlanKnob& knob : snapshot.analysis->knobs) {
    const double loss = additiveLoss(snapshot.analysis->loss, knob.sensitivity.value_or(0));
    own += layers.contains(&knob) ? loss : 0;
    all += loss;
  }
  return all > 0 ? own / all : 0;
}

}  // namespace

GraphCanvas::GraphCanvas(Workspace& workspace)
    : Canvas("graph", LIVE(tr("Graph of the model"))), workspace_(workspace) {
  workspace_.follow(this, [this] { showSelection(); });
  connect(&workspace_, &Workspace::selectionChanged, this, [this] { selected_.reset(); });
  // Another project's model may have the same id.
  connect(&workspace_, &Workspace::opened, this, [this] { scene_.reset(); });
}

void GraphCanvas::setScene(std::shared_ptr<const GraphScene> scene) {
  const bool same = scene_ && selected_ && scene_->choice.fused == scene->choice.fused;
  const int box = same ? scene_->foldedGraph.nodes[*selected_].boxes.front() : -1;
  scene_ = std::move(scene);
  selected_.reset();
  highlighted_.clear();
  showSelection();
  fit(false);
  for (int node = 0; node < std::ssize(shares_); ++node) {
    if (std::ranges::count(scene_->foldedGraph.nodes[node].boxes, box) > 0) goTo(node);
  }
}

void GraphCanvas::highlight(std::vector<int> nodes) {
  highlighted_ = std::move(nodes);
  update();
}

void GraphCanvas::showSelection() {
  const Snapshot& snapshot = workspace_.snapshot();
  if (scene_ && (!snapshot.topology || snapshot.model->id != scene_->choice.model)) scene_.reset();
  update();
  if (!scene_) return;
  const std::vector<double> kernels = snapshot.shares();
  shares_.clear();
  if (snapshot.model->planSpace) {
    for (const FoldedGraph::Node& node : scene_->foldedGraph.nodes)
      shares_.push_back(shareOfSensitivity(snapshot, scene_->choice.diagram(), node.boxes));
    return;
  }
  for (const FoldedGraph::Node& node : scene_->foldedGraph.nodes) {
    std::set<int> steps;
    double& share = shares_.emplace_back();
    for (const int box : node.boxes) {
      const std::optional<int> step = scene_->choice.diagram()[box].step;
      if (!step || !steps.insert(*step).second) continue;
      const int kernel = snapshot.topology->steps.at(*step).kernel;
      share += kernels.at(kernel) / snapshot.kernels[kernel].kernel.count;
    }
  }
}

std::optional<int> GraphCanvas::kernelOf(int node) const {
  const std::optional<int> step = scene_->boxOf(node).step;
  if (!step || scene_->foldedGraph.nodes[node].closed) return std::nullopt;
  return scene_->choice.topology->steps.at(*step).kernel;
}

std::optional<int> GraphCanvas::nodeAt(QPointF position) const {
  for (int node = 0; scene_ && node < std::ssize(scene_->layout.nodes); ++node) {
    if (rectOf(node).contains(position)) return node;
  }
  return std::nullopt;
}

QString GraphCanvas::describe(QPointF position) const {
  const std::optional<int> node = nodeAt(position);
  if (!node) return {};
  if (scene_->foldedGraph.nodes[*node].closed) return scene_->captionOf(*node).title;
  const Box& box = scene_->boxOf(*node);
  QStringList lines{toQString(box.op), toQString(box.name), toQString(box.type)};
  if (const std::optional<int> kernel = kernelOf(*node); kernel && !scene_->choice.fused) {
    lines << tr("Fused into %1").arg(toQString(workspace_.snapshot().kernels[*kernel].kernel.name));
  }
  return lines.join('\n').trimmed();
}

void GraphCanvas::select(int node) {
  workspace_.select(kernelOf(node), scene_->foldedGraph.nodes[node].closed ? Detail() : scene_->boxOf(node));
  selected_ = node;
}

void GraphCanvas::goTo(int node) {
  select(node);
  if (view_.m11() < kReadableScale) zoom(kReadableScale / view_.m11(), {});
  if (!QRectF(rect()).contains(rectOf(node))) pan(QRectF(rect()).center() - rectOf(node).center());
}

void GraphCanvas::fit(bool whole) {
  moved_ = whole;
  update();
  if (!scene_) return;
  const QSizeF size = scene_->layout.size;
  const double fitting =
      std::min({(width() - 2 * kMarginPx) / size.width(), (height() - 2 * kMarginPx) / size.height(), 1.0});
  const double scale = std::max(fitting, whole ? kSmallestScale : kReadableScale);
  // A graph that is too wide opens on its first operator.
  const auto first =
      std::ranges::find_if(scene_->foldedGraph.edges, [](const FoldedGraph::Edge& edge) { return edge.from == 0; });
  const double middle = size.width() * scale <= width() || first == scene_->foldedGraph.edges.end()
                            ? size.width() / 2
                            : scene_->layout.nodes[first->to].center().x();
  view_ = QTransform(scale, 0, 0, scale, width() / 2.0 - middle * scale, kMarginPx);
}

void GraphCanvas::zoom(double factor, QPointF around) {
  factor = std::clamp(view_.m11() * factor, kSmallestScale, kLargestScale) / view_.m11();
  view_ *= QTransform(factor, 0, 0, factor, 0, 0);
  pan(around * (1 - factor));
}

void GraphCanvas::pan(QPointF by) {
  if (!scene_) return;
  // Some of the graph always stays in view.
  const QRectF shown = view_.mapRect(QRectF({}, scene_->layout.size));
  const QPointF middle = QRectF(rect()).center();
  view_ *=
      QTransform::fromTranslate(std::clamp(by.x(), -shown.right() + 0.5 * middle.x(), 1.5 * middle.x() - shown.left()),
                                std::clamp(by.y(), -shown.bottom() + 0.5 * middle.y(), 1.5 * middle.y() - shown.top()));
  moved_ = true;
  update();
}

void GraphCanvas::paintEvent(QPaintEvent*) {
  if (!scene_) return;
  const Snapshot& snapshot = workspace_.snapshot();
  std::vector<NodeLook> looks;
  for (int node = 0; node < std::ssize(shares_); ++node) {
    const std::optional<int> kernel = kernelOf(node);
    looks.push_back(
        {.share = shares_[node],
         .family = kernel ? snapshot.kernels[*kernel].kernel.family : std::nullopt,
         .accent = (selected_ ? node == selected_ : !snapshot.model->planSpace && kernel == workspace_.selectedKernel())
                       ? Accent::Selected
                       : Accent::None,
         .dimmed = !highlighted_.empty() && !std::ranges::binary_search(highlighted_, node)});
  }
  for (const FoldedGraph::Edge& edge : scene_->foldedGraph.edges) {
    if (edge.to == selected_) looks[edge.from].accent = Accent::Input;
    if (edge.from == selected_) looks[edge.to].accent = Accent::Output;
  }
  QPainter painter(this);
  painter.setTransform(view_, true);
  paintGraph(painter, *scene_, looks, view_.inverted().mapRect(QRectF(rect())), view_.m11());
}

void GraphCanvas::resizeEvent(QResizeEvent*) {
  if (!moved_) fit(false);
}

void GraphCanvas::wheelEvent(QWheelEvent* event) {
  const QPointF notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
  if (event->modifiers().testFlag(Qt::ControlModifier))
    return zoom(std::pow(kGraphZoomStep, notches.y()), event->position());
  pan(notches * kPanStepPx);
}

void GraphCanvas::keyPressEvent(QKeyEvent* event) {
  if (!scene_) return Canvas::keyPressEvent(event);
  const int last = static_cast<int>(shares_.size()) - 1;
  switch (event->key()) {
    case Qt::Key_W: return zoom(kGraphZoomStep, rect().center());
    case Qt::Key_S: return zoom(1 / kGraphZoomStep, rect().center());
    case Qt::Key_A: return pan({kPanStepPx, 0});
    case Qt::Key_D: return pan({-kPanStepPx, 0});
    case Qt::Key_F: return fit(true);
    case Qt::Key_Down: return goTo(std::min(selected_.value_or(-1) + 1, last));
    case Qt::Key_Up: return goTo(std::max(selected_.value_or(0) - 1, 0));
    case Qt::Key_Return:
      if (selected_ && scene_->foldedGraph.nodes[*selected_].repeat)
        emit repeatToggled(*scene_->foldedGraph.nodes[*selected_].repeat);
      return;
    default: Canvas::keyPressEvent(event);
  }
}

void GraphCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
  if (!scene_) return;
  if (const std::optional<int> node = nodeAt(event->position())) {
    if (scene_->foldedGraph.nodes[*node].closed) emit repeatToggled(*scene_->foldedGraph.nodes[*node].repeat);
    return;
  }
  for (const auto& [repeat, frame] : scene_->layout.frames) {
    if (view_.mapRect(frame).contains(event->position())) return emit repeatToggled(repeat);
  }
}

void GraphCanvas::clickAt(QPointF position) {
  const std::optional<int> node = nodeAt(position);
  node ? select(*node) : workspace_.select({});
}

void GraphCanvas::dragTo(const Drag& drag) { pan(drag.step); }

}  // namespace temper::gui
