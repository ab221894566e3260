#include "app/gui/widgets/heat_map.h"

#include <QApplication>
#include <QLocale>
#include <cmath>
#include <numbers>

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "core/tuning/plan_space.h"

namespace temper::gui {
namespace {

using State = Landscape::Cell::State;

/// From the fastest to the slowest. Lightness alone tells them apart.
constexpr std::array<QRgb, 5> kRamp{0xfdf6c9, 0xb9e0b0, 0x6bb8c0, 0x4676a8, 0x2b3566};
constexpr QRgb kInk = 0x1b1e23;
constexpr QRgb kOverLimit = 0xd01c1c;

QColor rampAt(double share) {
  const double place = std::clamp(share, 0.0, 1.0) * (kRamp.size() - 1);
  const size_t low = std::min(static_cast<size_t>(place), kRamp.size() - 2);
  return mixed(kRamp[low + 1], kRamp[low], static_cast<float>(place - low));
}

void paintStar(QPainter& painter, QPointF centre, double radius) {
  QPolygonF star;
  for (int corner = 0; corner < 10; ++corner) {
    const double angle = corner * std::numbers::pi / 5;
    star << centre + (corner % 2 == 0 ? 1 : 0.42) * radius * QPointF(std::sin(angle), -std::cos(angle));
  }
  painter.setPen(QPen(QColor(kInk), 1));
  painter.setBrush(QColor(0xf2b705));
  painter.drawPolygon(star);
}

void paintRing(QPainter& painter, QPointF centre, double radius, const QColor& color) {
  painter.setPen(QPen(color, radius / 6));
  painter.setBrush(Qt::NoBrush);
  painter.drawEllipse(centre, radius, radius);
}

}  // namespace

HeatMap::HeatMap(const Landscape& landscape, const QRectF& area, const QFontMetricsF& metrics)
    : landscape_(landscape),
      area_(area),
      complete_(std::ranges::count(landscape.cells, State::Unknown, &Landscape::Cell::state) == 0) {
  const auto widestOf = [&](const Knob& knob) {
    double widest = 0;
    for (const KnobValue& value : knob.values) widest = std::max(widest, metrics.horizontalAdvance(Text::of(value)));
    return widest;
  };
  const double line = metrics.height();
  grid_ = area.adjusted(std::min(widestOf(landscape.up), area.width() / 4) + line + 6, 0, 0, -line - 2);
  const double widest = widestOf(landscape.across);
  upright_ = widest + 4 > grid_.width() / landscape.columns() && widest > line;
  grid_.setBottom(grid_.bottom() - (upright_ ? std::min(widest, area.height() / 4) + 3 : line));
  if (const std::optional<int> best = landscape.optimum()) fastestMs_ = optimumMs_ = landscape.cells[*best].ms;
  for (const Landscape::Cell& cell : landscape.cells) {
    if (cell.state != State::Timed) continue;
    fastestMs_ = std::min(fastestMs_, cell.ms);
    slowestMs_ = std::max(slowestMs_, cell.ms);
  }
}

QRectF HeatMap::rectOf(int cell) const {
  const QSizeF size(grid_.width() / landscape_.columns(), grid_.height() / landscape_.rows());
  const auto [row, column] = std::div(cell, landscape_.columns());
  return {{grid_.left() + column * size.width(), grid_.bottom() - (row + 1) * size.height()}, size};
}

std::optional<int> HeatMap::cellAt(QPointF position) const {
  for (int cell = 0; cell < std::ssize(landscape_.cells); ++cell) {
    if (rectOf(cell).contains(position)) return cell;
  }
  return std::nullopt;
}

QString HeatMap::describe(int index) const {
  const Landscape::Cell& cell = landscape_.cells[index];
  const QString place = toQString(textOf(landscape_.placeOf(index))) + '\n';
  switch (cell.state) {
    case State::Unknown: return place + tr("Not measured");
    case State::Illegal:
      return place + (cell.why.empty() ? tr("Not in the space") : tr("Illegal: %1").arg(toQString(cell.why)));
    case State::Failed: return place + tr("Failed: %1").arg(toQString(cell.why));
    case State::Timed: break;
  }
  return place + tr("%1, %2 from the fastest").arg(Text::milliseconds(cell.ms), Text::change(optimumMs_, cell.ms)) +
         (cell.loss ? '\n' + tr("KL divergence %1").arg(Text::number(*cell.loss)) : QString());
}

QString HeatMap::viewOf(const Landscape& landscape) {
  if (!landscape.fixed) return tr("A projection: each cell has its best time over the other knobs");
  return landscape.fixed->empty() ? QString() : tr("A slice at %1").arg(toQString(textOf(*landscape.fixed)));
}

QColor HeatMap::colorOf(double ms) const {
  // The root spreads out the fast cells, whose differences a search is about.
  return rampAt(slowestMs_ > fastestMs_ && fastestMs_ > 0
                    ? std::sqrt(std::log(ms / fastestMs_) / std::log(slowestMs_ / fastestMs_))
                    : 0);
}

void HeatMap::paintCellsIn(QPainter& painter, const std::function<QColor(const Landscape::Cell&)>& fillOf) const {
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing, false);
  for (int index = 0; const Landscape::Cell& cell : landscape_.cells) {
    const QRectF box = rectOf(index++).adjusted(0, 0, -1, -1);
    const QColor blank = mixed(faintColor(), baseColor(), 0.5F);
    painter.fillRect(box, cell.state == State::Timed ? fillOf(cell) : blank);
    if (cell.state == State::Illegal) painter.fillRect(box, QBrush(mixed(dimColor(), blank, 0.5F), Qt::BDiagPattern));
    if (cell.state == State::Failed) painter.fillRect(box, QBrush(failureColor(), Qt::DiagCrossPattern));
  }
  paintAxes(painter);
  painter.restore();
}

void HeatMap::paintCells(QPainter& painter) const {
  paintCellsIn(painter, [this](const Landscape::Cell& cell) { return colorOf(cell.ms); });
  for (int index = 0; index < std::ssize(landscape_.cells); ++index) {
    if (landscape_.cells[index].state == State::Timed && !landscape_.allows(index))
      painter.fillRect(rectOf(index).adjusted(0, 0, -1, -1), QBrush(QColor(kOverLimit), Qt::FDiagPattern));
  }
}

/// The colour is at half its strength at the limit.
void HeatMap::paintLosses(QPainter& painter) const {
  const double limit = landscape_.lossLimit.value_or(kDefaultLossLimit);
  paintCellsIn(painter,
               [&](const Landscape::Cell& cell) { return heatColor(1 - limit / (limit + cell.loss.value_or(0))); });
  painter.setPen(textColor());
  for (int index = 0; const Landscape::Cell& cell : landscape_.cells) {
    const QRectF box = rectOf(index++);
    const QString text = QLocale().toString(cell.loss.value_or(0), 'f', 3);
    if (cell.loss && painter.fontMetrics().horizontalAdvance(text) < box.width() &&
        painter.fontMetrics().ascent() < box.height())
      painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
  }
}

void HeatMap::paint(QPainter& painter) const {
  paintCells(painter);
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  const double radius = 0.42 * std::min({rectOf(0).width(), rectOf(0).height(), 2.0 * painter.fontMetrics().height()});
  for (const int cell : complete_ ? landscape_.minima() : std::vector<int>()) {
    const double ms = landscape_.cells[cell].ms;
    if (ms > optimumMs_)
      paintRing(painter, rectOf(cell).center(), radius, qGray(colorOf(ms).rgb()) < 110 ? Qt::white : QColor(kInk));
  }
  for (int index = 0; const Landscape::Cell& cell : landscape_.cells) {
    if (landscape_.allows(index) && cell.ms == optimumMs_) paintStar(painter, rectOf(index).center(), 1.15 * radius);
    ++index;
  }
  painter.restore();
}

void HeatMap::paintAxes(QPainter& painter) const {
  const QFontMetricsF metrics(painter.font());
  const double line = metrics.height();
  painter.setPen(dimColor());
  double freeFrom = area_.left();
  for (int column = 0; column < landscape_.columns(); ++column) {
    const QString text = Text::of(landscape_.across.values[column]);
    const double width = upright_ ? 0.72 * line : metrics.horizontalAdvance(text);
    const double left = std::min(rectOf(column).center().x() - width / 2, area_.right() - width);
    if (left < freeFrom) continue;
    freeFrom = left + width + (upright_ ? 0 : 4);
    if (!upright_) {
      painter.drawText(QPointF(left, grid_.bottom() + metrics.ascent() + 1), text);
      continue;
    }
    const double length = area_.bottom() - line - grid_.bottom() - 3;
    painter.save();
    painter.translate(left + width / 2, grid_.bottom() + 2);
    painter.rotate(-90);
    painter.drawText(QRectF(-length, -line / 2, length, line), Qt::AlignRight,
                     metrics.elidedText(text, Qt::ElideRight, length));
    painter.restore();
  }
  for (int row = 0; row < landscape_.rows(); row += qCeil(0.72 * line / std::max(rectOf(0).height(), 1.0))) {
    const QRectF first = rectOf(row * landscape_.columns());
    const QRectF box(area_.left() + line, first.top(), grid_.left() - area_.left() - line - 4, first.height());
    painter.drawText(box, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                     metrics.elidedText(Text::of(landscape_.up.values[row]), Qt::ElideRight, box.width() + 1));
  }
  painter.setPen(textColor());
  painter.drawText(QRectF(grid_.left(), area_.bottom() - line, grid_.width(), line), Qt::AlignCenter,
                   toQString(landscape_.across.name));
  painter.save();
  painter.translate(area_.left(), grid_.bottom());
  painter.rotate(-90);
  painter.drawText(QRectF(0, 0, grid_.height(), line), Qt::AlignCenter, toQString(landscape_.up.name));
  painter.restore();
}

void HeatMap::paintKey(QPainter& painter, const QRectF& line) const {
  if (fastestMs_ == 0) return;
  painter.save();
  const double size = line.height();
  double x = line.left();
  const auto write = [&](const QString& text) {
    painter.setPen(dimColor());
    painter.drawText(QRectF(x, line.top(), line.right() - x, size), Qt::AlignVCenter, text);
    x += painter.fontMetrics().horizontalAdvance(text) + size / 3;
  };
  const auto mark = [&] {
    return QRectF(std::exchange(x, x + 1.7 * size) + 0.6 * size, line.top() + 0.1 * size, 0.8 * size, 0.8 * size);
  };
  write(Text::milliseconds(fastestMs_));
  constexpr int kShades = 12;
  for (int shade = 0; shade < kShades; ++shade, x += size / 3) {
    painter.fillRect(QRectF(x, line.top() + 0.2 * size, size / 3 + 1, 0.6 * size), rampAt(shade / (kShades - 1.0)));
  }
  x += size / 3;
  write(Text::milliseconds(slowestMs_));
  painter.setRenderHint(QPainter::Antialiasing);
  paintStar(painter, mark().center(), size / 2);
  write(complete_ ? tr("optimum") : tr("fastest"));
  if (complete_) {
    paintRing(painter, mark().center(), 0.36 * size, dimColor());
    write(tr("local minimum"));
  }
  if (std::ranges::count(landscape_.cells, State::Illegal, &Landscape::Cell::state) > 0) {
    painter.fillRect(mark(), QBrush(dimColor(), Qt::BDiagPattern));
    write(tr("illegal"));
  }
  if (landscape_.lossLimit) {
    painter.fillRect(mark(), QBrush(QColor(kOverLimit), Qt::FDiagPattern));
    write(tr("KL over %1").arg(Text::number(*landscape_.lossLimit)));
  }
  if (std::ranges::count(landscape_.cells, State::Failed, &Landscape::Cell::state) > 0) {
    painter.fillRect(mark(), QBrush(failureColor(), Qt::DiagCrossPattern));
    write(tr("failed"));
  }
  painter.restore();
}

}  // namespace temper::gui
