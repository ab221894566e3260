#include "app/gui/views/classroom/playback_canvas.h"

#include <QKeyEvent>

#include "app/gui/support/appearance.h"
#include "app/gui/support/theme.h"
#include "app/gui/views/classroom/captions.h"

namespace temper::gui {
namespace {

constexpr double kLinesWhenPresenting = 34;

}  // namespace

PlaybackCanvas::PlaybackCanvas(Classroom& classroom, Player& player, Use use)
    : Canvas(use == Use::Work ? "playback" : "presentation", LIVE(tr("Strategies on a landscape"))),
      classroom_(classroom),
      player_(player),
      use_(use) {
  setBackgroundRole(QPalette::Base);
  setAutoFillBackground(true);
  connect(&classroom_, &Classroom::changed, this, &PlaybackCanvas::follow);
  connect(&player_, &Player::moved, this, &PlaybackCanvas::follow);
  onAppearanceChange(this, &PlaybackCanvas::follow);
}

void PlaybackCanvas::follow() {
  QStringList said;
  for (const SearchPlayback::Lane& lane :
       classroom_.playback() ? std::span(classroom_.playback()->lanes) : std::span<const SearchPlayback::Lane>()) {
    said << Captions::name(lane) + ": " + Captions::of(lane, static_cast<int>(player_.position()));
    if (lane.seedStatistics) said << Captions::of(*lane.seedStatistics);
  }
  setAccessibleDescription(classroom_.playback() ? said.join('\n') : classroom_.status());
  update();
}

QFont PlaybackCanvas::type() const {
  QFont type = font();
  if (use_ == Use::Present)
    type.setPointSizeF(type.pointSizeF() * std::max(height() / kLinesWhenPresenting / fontMetrics().height(), 1.0));
  return type;
}

PlaybackPainter PlaybackCanvas::painter() const { return {*classroom_.playback(), size(), type()}; }

std::optional<int> PlaybackCanvas::cellAt(QPointF position) const {
  for (size_t lane = 0; classroom_.playback() && lane < classroom_.playback()->lanes.size(); ++lane) {
    if (const std::optional<int> cell = painter().mapOf(lane).cellAt(position)) return cell;
  }
  return std::nullopt;
}

QString PlaybackCanvas::describe(QPointF position) const {
  const std::optional<int> cell = cellAt(position);
  return cell ? painter().mapOf(0).describe(*cell) : QString();
}

void PlaybackCanvas::paintEvent(QPaintEvent*) {
  QPainter drawing(this);
  if (classroom_.playback()) return painter().paint(drawing, static_cast<int>(player_.position()));
  drawing.setFont(type());
  drawing.setPen(dimColor());
  drawing.drawText(rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, classroom_.status());
}

void PlaybackCanvas::keyPressEvent(QKeyEvent* event) {
  const bool canSearch = classroom_.playback() && !classroom_.playback()->run && !classroom_.busy();
  Classroom::Settings settings = classroom_.settings();
  switch (event->key()) {
    case Qt::Key_Space: return player_.setPlaying(!player_.playing());
    case Qt::Key_Left: return player_.step(-1);
    case Qt::Key_Right: return player_.step(1);
    case Qt::Key_PageUp: return emit lessonTurned(-1);
    case Qt::Key_PageDown: return emit lessonTurned(1);
    case Qt::Key_N: ++settings.seed; return canSearch ? classroom_.setSettings(settings) : void();
    case Qt::Key_T: return canSearch ? classroom_.seedStatistics() : void();
    case Qt::Key_Escape: return use_ == Use::Present ? void(close()) : void();
    default: Canvas::keyPressEvent(event);
  }
}

void PlaybackCanvas::clickAt(QPointF position) {
  const std::optional<int> cell = cellAt(position);
  if (!cell || classroom_.playback()->landscape->cells[*cell].state != Landscape::Cell::State::Timed) return;
  Classroom::Settings settings = classroom_.settings();
  settings.start = settings.start == cell ? std::nullopt : cell;
  classroom_.setSettings(settings);
}

}  // namespace temper::gui
