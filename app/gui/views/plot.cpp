#include "app/gui/views/plot.h"

#include <qcustomplot.h>

#include <QBoxLayout>

#include "app/gui/support/theme.h"
#include "app/gui/views/parts.h"

namespace temper::gui {
namespace {

class TextTicker : public QCPAxisTicker {
public:
  explicit TextTicker(std::function<QString(double)> text) : text_(std::move(text)) { setTickCount(4); }

protected:
  QString getTickLabel(double tick, const QLocale&, QChar, int) override { return tick < 0 ? QString() : text_(tick); }

private:
  std::function<QString(double)> text_;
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

Plot::Plot(const QString& xLabel, QWidget* parent) : QWidget(parent), title_(strongLabel()), plot_(new QCustomPlot) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(title_);
  layout->addWidget(plot_, 1);

  plot_->setMinimumSize(120, 110);
  plot_->setBackground(palette().base());
  plot_->axisRect()->setMinimumMargins({0, 6, 12, 0});
  plot_->xAxis->setLabel(xLabel);
  plot_->xAxis->grid()->setVisible(false);
  styleAxis(plot_->xAxis);
  styleAxis(plot_->yAxis);
  plot_->yAxis->setBasePen(Qt::NoPen);
  plot_->yAxis->setTickPen(Qt::NoPen);
  placeLegend();

  plot_->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
  connect(plot_, &QCustomPlot::mouseWheel, this, [this] { following_ = false; });
  connect(plot_, &QCustomPlot::mouseMove, this, [this](const QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton)) following_ = false;
  });
  connect(plot_, &QCustomPlot::mouseDoubleClick, this, &Plot::follow);
}

void Plot::setTitle(const QString& title) {
  title_->setText(title);
  plot_->setAccessibleName(title);
}

void Plot::labelTicks(QCPAxis* axis, std::function<QString(double)> text) {
  axis->setTicker(QSharedPointer<TextTicker>::create(std::move(text)));
}

void Plot::redraw() {
  if (following_) fit();
  plot_->replot(QCustomPlot::rpQueuedReplot);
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
  legend->setTextColor(dimColor());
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
