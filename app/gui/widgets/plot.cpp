#include "app/gui/widgets/plot.h"

#include <qcustomplot.h>

#include <QBoxLayout>

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/labels.h"
#include "app/gui/widgets/layouts.h"
#include "app/gui/widgets/view_export.h"
#include "app/gui/widgets/zoom_steps.h"

namespace temper::gui {
namespace {

constexpr int kFewMarks = 500;

template <typename Base>
class TextTicker : public Base {
public:
  explicit TextTicker(Plot::TickText text) : text_(std::move(text)) { this->setTickCount(4); }

protected:
  QString getTickLabel(double tick, const QLocale&, QChar, int) override { return tick < 0 ? QString() : text_(tick); }

private:
  Plot::TickText text_;
};

/// Powers of ten would leave a short range with one tick or none, so it gets 2 and 5 too, or even all digits.
class LogTicker : public TextTicker<QCPAxisTickerLog> {
public:
  explicit LogTicker(Plot::TickText text) : TextTicker(std::move(text)) { setTickCount(6); }

protected:
  QVector<double> createTickVector(double step, const QCPRange& range) override {
    const double decades = std::log10(range.upper / range.lower);
    if (!(decades < 2.5)) return QCPAxisTickerLog::createTickVector(step, range);
    QVector<double> ticks;
    for (double power = std::pow(10, std::floor(std::log10(range.lower))); power < range.upper; power *= 10) {
      for (const double digit : decades < 0.8 ? QVector<double>{1, 1.5, 2, 3, 4, 5, 7} : QVector<double>{1, 2, 5})
        ticks << digit * power;
    }
    return ticks;
  }
};

/// Of the marks that fall on nearly the same pixel it draws one, and on a screen it stamps them.
class Marks : public QCPGraph {
public:
  using QCPGraph::QCPGraph;

protected:
  void drawScatterPlot(QCPPainter* painter, const QVector<QPointF>& marks,
                       const QCPScatterStyle& style) const override {
    if (marks.size() <= kFewMarks) return QCPGraph::drawScatterPlot(painter, marks, style);
    constexpr int kCellPx = 3;
    const QRect area = clipRect();
    const int columns = area.width() / kCellPx + 1;
    std::vector<bool> taken(static_cast<size_t>(columns) * (area.height() / kCellPx + 1));
    QVector<QPointF> distinct;
    for (const QPointF& mark : marks) {
      if (!QRectF(area).contains(mark)) continue;
      const QPoint place = mark.toPoint() - area.topLeft();
      const size_t cell = place.y() / kCellPx * columns + place.x() / kCellPx;
      if (!taken[cell]) distinct << mark;
      taken[cell] = true;
    }
    if (painter->modes().testFlag(QCPPainter::pmVectorized)) return QCPGraph::drawScatterPlot(painter, distinct, style);

    const double half = std::ceil(style.size() / 2) + 1;
    const double ratio = painter->device()->devicePixelRatioF();
    QPixmap stamp((QSizeF(2 * half, 2 * half) * ratio).toSize());
    stamp.setDevicePixelRatio(ratio);
    stamp.fill(Qt::transparent);
    {
      QCPPainter stamping(&stamp);
      QCPGraph::drawScatterPlot(&stamping, {{half, half}}, style);
    }
    painter->setAntialiasing(false);
    for (const QPointF& mark : distinct) painter->drawPixmap((mark - QPointF(half, half)).toPoint(), stamp);
  }
};

/// Into as few rows as fit.
void wrap(QCPLegend& legend, int widthPx) {
  for (int columns = legend.itemCount(); columns > 0; --columns) {
    legend.setWrap(columns);
    legend.setFillOrder(QCPLegend::foColumnsFirst, /*rearrange=*/true);
    if (legend.minimumOuterSizeHint().width() <= widthPx) return;
  }
}

}  // namespace

Plot::Plot(const QString& name) : title_(strongLabel()), plot_(new QCustomPlot) {
  setObjectName(name);
  ViewExport::offerPicture(this, [this](QPaintDevice& device) { drawOn(device); });
  heading_ = row({title_, nullptr, saveButton(this)});
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addLayout(heading_);
  layout->addWidget(plot_, 1);

  setFocusProxy(plot_);
  plot_->setFocusPolicy(Qt::WheelFocus);
  plot_->installEventFilter(this);
  plot_->setMinimumSize(120, 110);

  plot_->axisRect()->setMinimumMargins({0, 10, 12, 0});

  plot_->xAxis->grid()->setVisible(false);
  placeLegend();
  keepCurrent(this, [this] { showAppearance(); });

  plot_->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
  connect(plot_, &QCustomPlot::mouseWheel, this, [this] { following_ = false; });
  connect(plot_, &QCustomPlot::mouseMove, this, [this](const QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton)) following_ = false;
  });
  connect(plot_, &QCustomPlot::mouseDoubleClick, this, &Plot::follow);
}

void Plot::showAppearance() {
  setTitle(titleText_);
  for (const auto& [axis, label] : axisLabels_) axis->setLabel(label());
  plot_->setBackground(QBrush(baseColor()));
  plot_->legend->setTextColor(dimColor());
  for (QCPAxis* axis : {plot_->xAxis, plot_->yAxis, plot_->yAxis2}) styleAxis(axis);
  for (QCPAxis* axis : {plot_->yAxis, plot_->yAxis2}) {
    axis->setBasePen(Qt::NoPen);
    axis->setTickPen(Qt::NoPen);
  }
  // Queued, so it also shows what subclasses and owners change after this.
  if (isVisible()) plot_->replot(QCustomPlot::rpQueuedReplot);
}

void Plot::setTitle(const LiveText& title) {
  titleText_ = title;
  title_->setText(title());
  plot_->setAccessibleName(title_->text());
}

void Plot::setAxisLabel(QCPAxis* axis, const LiveText& label) {
  axisLabels_[axis] = label;
  axis->setLabel(label());
}

QString Plot::wholeTick(double value) { return value == std::floor(value) ? Text::number(value) : QString(); }

void Plot::addControl(QWidget* control) { heading_->insertWidget(heading_->count() - 1, control); }

void Plot::labelTicks(QCPAxis* axis, TickText text, bool logarithmic) {
  axis->setScaleType(logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
  if (logarithmic) return axis->setTicker(QSharedPointer<LogTicker>::create(std::move(text)));
  axis->setTicker(QSharedPointer<TextTicker<QCPAxisTicker>>::create(std::move(text)));
}

QCPGraph* Plot::addMarks(QCPAxis* valueAxis) {
  auto* graph = new Marks(plot_->xAxis, valueAxis);
  graph->setLineStyle(QCPGraph::lsNone);

  graph->setAdaptiveSampling(false);
  return graph;
}

void Plot::redraw() {
  if (!isVisible()) return;
  if (following_) fit();
  plot_->replot(QCustomPlot::rpQueuedReplot);
}

void Plot::showEvent(QShowEvent* /*event*/) { redraw(); }

bool Plot::eventFilter(QObject* /*watched*/, QEvent* event) {
  const auto position = [event] { return static_cast<QMouseEvent*>(event)->position(); };
  switch (event->type()) {
    case QEvent::KeyPress: {
      const auto* key = static_cast<QKeyEvent*>(event);
      return key->modifiers() == Qt::NoModifier && press(key->key());
    }
    case QEvent::ToolTip: {
      const auto* help = static_cast<QHelpEvent*>(event);
      showToolTip(*help, describeAt(help->pos()), plot_);
      return true;
    }
    case QEvent::FocusIn: setTextColor(title_, TextColor::Accent); break;
    case QEvent::FocusOut: setTextColor(title_, TextColor::Normal); break;
    case QEvent::MouseButtonPress: pressedAt_ = position(); break;
    case QEvent::MouseButtonRelease:
      if ((position() - pressedAt_).manhattanLength() < QApplication::startDragDistance()) clickAt(position());
      break;
    default: break;
  }
  return false;
}

bool Plot::press(int key) {
  QCPAxis& axis = *plot_->xAxis;
  const double byPx = (key == Qt::Key_A ? -kPanStep : kPanStep) * axis.axisRect()->width();
  switch (key) {
    case Qt::Key_W: axis.scaleRange(1 / kZoomStep); break;
    case Qt::Key_S: axis.scaleRange(kZoomStep); break;
    case Qt::Key_A:
    case Qt::Key_D:
      axis.setRange(axis.pixelToCoord(axis.coordToPixel(axis.range().lower) + byPx),
                    axis.pixelToCoord(axis.coordToPixel(axis.range().upper) + byPx));
      break;
    case Qt::Key_F: break;
    default: return false;
  }
  following_ = key == Qt::Key_F;
  redraw();
  return true;
}

void Plot::drawOn(QPaintDevice& device) {
  if (following_) fit();
  QCPPainter painter(&device);
  painter.setMode(QCPPainter::pmVectorized, device.devType() != QInternal::Image);
  painter.fillRect(rect(), palette().base());
  painter.setFont(title_->font());
  painter.setPen(palette().text().color());
  painter.drawText(QRect(4, 0, width(), plot_->y()), Qt::AlignVCenter, title_->text());
  painter.translate(plot_->pos());
  plot_->toPainter(&painter);
}

void Plot::follow() {
  following_ = true;
  redraw();
}

void Plot::styleAxis(QCPAxis* axis) {
  axis->setBasePen(QPen(dimColor(), 0));
  axis->setTickPen(QPen(dimColor(), 0));
  axis->setTickLength(0, 3);
  axis->setSubTicks(false);
  axis->setTickLabelFont(font());
  axis->setTickLabelColor(dimColor());
  axis->setLabelFont(font());
  axis->setLabelColor(dimColor());
  axis->setLabelPadding(2);
  axis->grid()->setPen(QPen(faintColor(), 0));
  axis->grid()->setZeroLinePen(Qt::NoPen);
}

/// Above the axes, where it hides no data.
void Plot::placeLegend() {
  QCPLegend* legend = plot_->legend;
  legend->setVisible(true);
  legend->setFont(font());
  legend->setBorderPen(Qt::NoPen);
  legend->setBrush(Qt::NoBrush);
  legend->setIconSize(16, 12);
  legend->setIconTextPadding(4);
  legend->setColumnSpacing(10);
  legend->setMargins({0, 4, 0, 2});
  legend->setRowSpacing(0);
  legend->setFillOrder(QCPLegend::foColumnsFirst);
  connect(plot_, &QCustomPlot::beforeReplot, this, [this] { wrap(*plot_->legend, plot_->width()); });

  auto* row = new QCPLayoutGrid;
  plot_->plotLayout()->insertRow(0);
  plot_->plotLayout()->addElement(0, 0, row);
  plot_->plotLayout()->setRowStretchFactor(0, 0.001);
  plot_->plotLayout()->setRowSpacing(0);
  row->addElement(0, 0, legend);
  row->addElement(0, 1, new QCPLayoutElement(plot_));
  row->setColumnStretchFactor(0, 0.001);
}

}  // namespace temper::gui
