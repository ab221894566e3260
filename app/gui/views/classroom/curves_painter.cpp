#include "app/gui/views/classroom/curves_painter.h"

#include <QLocale>
#include <cmath>

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"
#include "app/gui/views/classroom/lane_painter.h"

namespace temper::gui {
namespace {

std::optional<double> stateOf(const SearchPlayback::Lane& lane, int trial, const char* name) {
  if (trial >= std::ssize(lane.trials) || !lane.trials[trial].reason.state.contains(name)) return std::nullopt;
  return lane.trials[trial].reason.state.at(name);
}

/// Long runs are drawn from every so many trials.
int strideFor(int trials) { return 1 + trials / 2000; }

}  // namespace

CurvesPainter::CurvesPainter(QPainter& painter, const SearchPlayback& playback, int trial)
    : painter_(painter), playback_(playback), trial_(trial), metrics_(painter.font()), line_(metrics_.height()) {}

void CurvesPainter::paint(const QRectF& area) const {
  if (playback_.lanes.empty()) return;
  double hottest = 0;
  for (const SearchPlayback::Lane& lane : playback_.lanes) {
    for (int trial = 0; trial < std::ssize(lane.trials); ++trial)
      hottest = std::max(hottest, stateOf(lane, trial, "temperature").value_or(0));
  }
  painter_.save();
  if (hottest == 0 || playback_.lanes.back().seedStatistics) {
    paintProgress(area);
  } else {
    const double pitch = (area.width() + line_) / 3;
    const QRectF first(area.topLeft(), QSizeF(pitch - line_, area.height()));
    paintProgress(first);
    paintCooling(first.translated(pitch, 0), hottest);
    paintAcceptance(first.translated(2 * pitch, 0));
  }
  painter_.restore();
}

CurvesPainter::Placing CurvesPainter::paintAxes(const QRectF& area, const QString& title, const Ticks& across,
                                                const Ticks& up) const {
  double widest = 0;
  for (const auto& [share, label] : up) widest = std::max(widest, metrics_.horizontalAdvance(label));
  const QRectF inside = area.adjusted(widest + line_ / 3, 1.5 * line_, 0, -1.1 * line_);
  const auto place = [inside](double x, double y) {
    return QPointF(inside.left() + x * inside.width(), inside.bottom() - y * inside.height());
  };
  painter_.setRenderHint(QPainter::Antialiasing, false);
  painter_.setPen(textColor());
  painter_.drawText(area, Qt::TextSingleLine, metrics_.elidedText(title, Qt::ElideRight, area.width()));
  for (const auto& [share, label] : up) {
    painter_.setPen(dimColor());
    painter_.drawText(QRectF(area.left(), place(0, share).y() - line_ / 2, widest + 1, line_), Qt::AlignRight, label);
    painter_.setPen(faintColor());
    painter_.drawLine(QLineF(place(0, share), place(1, share)));
  }
  painter_.setPen(dimColor());
  for (const auto& [share, label] : across)
    painter_.drawText(
        QPointF(place(share, 0).x() - share * metrics_.horizontalAdvance(label), area.bottom() - metrics_.descent()),
        label);
  painter_.setRenderHint(QPainter::Antialiasing);
  return place;
}

CurvesPainter::Ticks CurvesPainter::trialTicks() const {
  return {{0, Text::count(1)}, {0.5, tr("trial %1").arg(trial_ + 1)}, {1, Text::count(playback_.budget)}};
}

void CurvesPainter::paintLine(size_t lane, const QPolygonF& line) const {
  painter_.setPen(QPen(colorOfLane(playback_, lane), line_ / 7));
  painter_.drawPolyline(line);
}

/// On the heat map's scale, in which the last few per cent can be seen.
void CurvesPainter::paintProgress(const QRectF& area) const {
  const double optimumMs = playback_.optimumMs();
  const bool ofSeeds = playback_.lanes.back().seedStatistics.has_value();
  std::vector<std::vector<double>> curves;
  double worst = 1.01;
  for (const SearchPlayback::Lane& lane : playback_.lanes) {
    std::vector<double>& curve = curves.emplace_back();
    for (double best = INFINITY; const Trial& trial : lane.trials) {
      const bool allowed = playback_.landscape->allows(playback_.cellOf(trial));
      curve.push_back(best = std::min(best, allowed ? msOf(trial.outcome).value_or(INFINITY) / optimumMs : INFINITY));
    }
    if (lane.seedStatistics) curve = lane.seedStatistics->meanBest;
    for (const double value : curve) worst = std::isfinite(value) ? std::max(worst, value) : worst;
  }
  const Placing place =
      paintAxes(area, ofSeeds ? tr("The mean best over all seeds, with its 95% band") : tr("The best so far"),
                trialTicks(), {{0, Text::change(1, 1)}, {1, Text::change(1, worst)}});
  const auto pointOf = [&](int trial, double value) {
    return place(shareOfBudget(trial), std::sqrt(std::log(std::clamp(value, 1.0, worst)) / std::log(worst)));
  };
  for (size_t lane = 0; lane < curves.size(); ++lane) {
    const std::optional<jobs::SeedStatistics>& seeds = playback_.lanes[lane].seedStatistics;
    QPolygonF line;
    QPolygonF band;
    for (int trial = 0; trial <= (ofSeeds ? playback_.budget - 1 : trial_); trial += strideFor(playback_.budget)) {
      const double value = curves[lane][std::min<size_t>(trial, curves[lane].size() - 1)];
      line << pointOf(trial, value);
      if (!seeds) continue;
      band.append(pointOf(trial, value + seeds->margin[trial]));
      band.prepend(pointOf(trial, value - seeds->margin[trial]));
    }
    QColor translucent = colorOfLane(playback_, lane);
    translucent.setAlphaF(0.2F);
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(translucent);
    painter_.drawPolygon(band);
    paintLine(lane, line);
  }
}

void CurvesPainter::paintCooling(const QRectF& area, double hottest) const {
  const Placing place =
      paintAxes(area, tr("Temperature"), trialTicks(), {{0, Text::count(0)}, {1, Text::number(hottest)}});
  for (size_t lane = 0; lane < playback_.lanes.size(); ++lane) {
    QPolygonF line;
    for (int trial = 0; trial <= trial_; trial += strideFor(playback_.budget)) {
      if (const std::optional<double> temperature = stateOf(playback_.lanes[lane], trial, "temperature"))
        line << place(shareOfBudget(trial), *temperature / hottest);
    }
    paintLine(lane, line);
  }
}

/// The dot is the latest step, and is filled if that was accepted.
void CurvesPainter::paintAcceptance(const QRectF& area) const {
  constexpr int kPoints = 100;
  const Placing place = paintAxes(area, tr("Chance to accept a step"),
                                  {{0, Text::count(0)}, {0.5, tr("slower by")}, {1, "100" + QLocale().percent()}},
                                  {{0, Text::count(0)}, {1, Text::count(1)}});
  for (size_t index = 0; index < playback_.lanes.size(); ++index) {
    const SearchPlayback::Lane& lane = playback_.lanes[index];
    const std::optional<double> temperature = stateOf(lane, trial_, "temperature");
    if (!temperature) continue;
    QPolygonF line{place(0, 1)};
    for (int point = 0; point <= kPoints; ++point) {
      const double slower = static_cast<double>(point) / kPoints;
      line << place(slower, *temperature > 0 ? std::pow(1 + slower, -1 / *temperature) : 0);
    }
    paintLine(index, line);
    const std::optional<double> chance = stateOf(lane, trial_, "chance");
    if (!chance) continue;
    painter_.setBrush(stateOf(lane, trial_, "accepted") == 1 ? colorOfLane(playback_, index) : baseColor());
    painter_.drawEllipse(place(std::min(stateOf(lane, trial_, "change").value_or(0), 1.0), *chance), line_ / 4,
                         line_ / 4);
  }
}

}  // namespace temper::gui
