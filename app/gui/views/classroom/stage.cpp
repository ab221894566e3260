#include "app/gui/views/classroom/stage.h"

#include <QKeyEvent>

#include "app/gui/support/theme.h"
#include "app/gui/views/classroom/captions.h"

namespace temper::gui {
namespace {

constexpr double kLinesWhenPresenting = 34;

}  // namespace

Stage::Stage(Classroom& classroom, Player& player, Use use)
    : Canvas(use == Use::Work ? "stage" : "presentation", tr("Strategies on a landscape")),
      classroom_(classroom),
      player_(player),
      use_(use) {
  setBackgroundRole(QPalette::Base);
  setAutoFillBackground(true);
  connect(&classroom_, &Classroom::changed, this, &Stage::follow);
  connect(&player_, &Player::moved, this, &Stage::follow);
}

void Stage::follow() {
  QStringList said;
  for (const RaceShow::Lane& lane :
       classroom_.show() ? std::span(classroom_.show()->lanes) : std::span<const RaceShow::Lane>()) {
    said << Captions::name(lane) + ": " + Captions::of(lane, static_cast<int>(player_.position()));
    if (lane.seedStatistics) said << Captions::of(*lane.seedStatistics);
  }
  setAccessibleDescription(classroom_.show() ? said.join('\n') : classroom_.status());
  update();
}

QFont Stage::type() const {
  QFont type = font();
  if (use_ == Use::Present)
    type.setPointSizeF(type.pointSizeF() * std::max(height() / kLinesWhenPresenting / fontMetrics().height(), 1.0));
  return type;
}

StagePainter Stage::painter() const { return {*classroom_.show(), size(), type()}; }

std::optional<int> Stage::cellAt(QPointF position) const {
  for (size_t lane = 0; classroom_.show() && lane < classroom_.show()->lanes.size(); ++lane) {
    if (const std::optional<int> cell = painter().mapOf(lane).cellAt(position)) return cell;
  }
  return std::nullopt;
}

QString Stage::describe(QPointF position) const {
  const std::optional<int> cell = cellAt(position);
  return cell ? painter().mapOf(0).describe(*cell) : QString();
}

void Stage::paintEvent(QPaintEvent*) {
  QPainter drawing(this);
  if (classroom_.show()) return painter().paint(drawing, static_cast<int>(player_.position()));
  drawing.setFont(type());
  drawing.setPen(dimColor());
  drawing.drawText(rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, classroom_.status());
}

void Stage::keyPressEvent(QKeyEvent* event) {
  const bool racing = classroom_.show() && !classroom_.show()->run && !classroom_.busy();
  Classroom::Rules rules = classroom_.rules();
  switch (event->key()) {
    case Qt::Key_Space: return player_.setPlaying(!player_.playing());
    case Qt::Key_Left: return player_.step(-1);
    case Qt::Key_Right: return player_.step(1);
    case Qt::Key_PageUp: return emit lessonTurned(-1);
    case Qt::Key_PageDown: return emit lessonTurned(1);
    case Qt::Key_N: ++rules.seed; return racing ? classroom_.setRules(rules) : void();
    case Qt::Key_T: return racing ? classroom_.seedStatistics() : void();
    case Qt::Key_Escape: return use_ == Use::Present ? void(close()) : void();
    default: Canvas::keyPressEvent(event);
  }
}

void Stage::clickAt(QPointF position) {
  const std::optional<int> cell = cellAt(position);
  if (!cell || classroom_.show()->landscape->cells[*cell].state != Landscape::Cell::State::Timed) return;
  Classroom::Rules rules = classroom_.rules();
  rules.start = rules.start == cell ? std::nullopt : cell;
  classroom_.setRules(rules);
}

}  // namespace temper::gui
