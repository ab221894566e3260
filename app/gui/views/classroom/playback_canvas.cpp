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
  const std::shared_ptr<const SearchPlayback>& playback = classroom_.playback();
  setAccessibleDescription(playback ? Captions::everyLane(*playback, static_cast<int>(player_.position()))
                                    : classroom_.status());
  if (!awaitsTrial()) cursor_.reset();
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
  if (classroom_.playback()) {
    painter().paint(drawing, static_cast<int>(player_.position()));
    drawing.setPen(QPen(accentColor(), 3));
    if (cursor_) drawing.drawRect(painter().mapOf(0).rectOf(*cursor_));
    return;
  }
  drawing.setFont(type());
  drawing.setPen(dimColor());
  drawing.drawText(rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, classroom_.status());
}

bool PlaybackCanvas::awaitsTrial() const {
  return classroom_.playback() && classroom_.playback()->exercise == SearchPlayback::Exercise::Hidden;
}

bool PlaybackCanvas::moveCursor(int key) {
  const SearchPlayback& playback = *classroom_.playback();
  const Landscape& landscape = *playback.landscape;
  const int from = cursor_.value_or(playback.cellOf(playback.lanes.front().trials.back()));
  Point point{from % landscape.columns(), from / landscape.columns()};
  switch (key) {
    case Qt::Key_Left: point[0] = std::max(point[0] - 1, 0); break;
    case Qt::Key_Right: point[0] = std::min(point[0] + 1, landscape.columns() - 1); break;
    case Qt::Key_Down: point[1] = std::max(point[1] - 1, 0); break;
    case Qt::Key_Up: point[1] = std::min(point[1] + 1, landscape.rows() - 1); break;
    case Qt::Key_Enter:
    case Qt::Key_Return: classroom_.tryCell(from); break;
    default: return false;
  }
  cursor_ = landscape.cellAt(point);
  update();
  return true;
}

void PlaybackCanvas::keyPressEvent(QKeyEvent* event) {
  if (awaitsTrial() && moveCursor(event->key())) return;
  const bool canSearch = classroom_.playback() && !classroom_.playback()->run && !classroom_.busy();
  Classroom::Settings settings = classroom_.settings();
  switch (event->key()) {
    case Qt::Key_Space: return player_.setPlaying(!player_.playing());
    case Qt::Key_Left: return player_.step(-1);
    case Qt::Key_Right: return player_.step(1);
    case Qt::Key_PageUp: return emit lessonTurned(-1);
    case Qt::Key_PageDown: return emit lessonTurned(1);
    case Qt::Key_N: ++settings.seed; return canSearch ? classroom_.setSettings(settings) : void();
    case Qt::Key_T: return canSearch && !awaitsTrial() ? classroom_.seedStatistics() : void();
    default: Canvas::keyPressEvent(event);
  }
}

void PlaybackCanvas::clickAt(QPointF position) {
  const std::optional<int> cell = cellAt(position);
  if (!cell) return;
  if (classroom_.playback()->exercise != SearchPlayback::Exercise::None) return classroom_.tryCell(*cell);
  if (!classroom_.playback()->landscape->allows(*cell)) return;
  Classroom::Settings settings = classroom_.settings();
  settings.start = settings.start == cell ? std::nullopt : cell;
  classroom_.setSettings(settings);
}

}  // namespace temper::gui
