#include "app/gui/views/classroom/lesson_export.h"

#include <QBuffer>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLocale>

#include "app/gui/support/theme.h"
#include "app/gui/views/classroom/captions.h"
#include "app/gui/views/classroom/playback_painter.h"
#include "app/gui/widgets/animated_gif.h"

namespace temper::gui {
namespace {

constexpr int kFrameMs = 700;

QImage frameImage(const SearchPlayback& playback, int step, QFont font, bool withHeading) {
  constexpr QSize kSize(960, 600);
  constexpr QSize kMargin(12, 10);
  // A page has its heading as text, and is sharp when it fills a screen.
  const double scale = withHeading ? 1 : 2;
  font.setPointSizeF(11);
  QImage image(kSize * scale, QImage::Format_RGB32);
  image.setDevicePixelRatio(scale);
  image.fill(baseColor());
  QPainter painter(&image);
  painter.translate(kMargin.width(), kMargin.height());
  PlaybackPainter(playback, kSize - 2 * kMargin, font, withHeading).paint(painter, step);
  return image;
}

/// Most of a frame is as in the first, and what is transparent takes almost no room.
QImage changesFrom(const QImage& first, const QImage& frame) {
  QImage changes = frame.convertToFormat(QImage::Format_ARGB32);
  for (int y = 0; y < changes.height(); ++y) {
    const auto* before = reinterpret_cast<const QRgb*>(first.constScanLine(y));
    for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(changes.scanLine(y)), changes.width()))
      pixel = pixel == *before++ ? 0 : pixel;
  }
  return changes;
}

QString dataUrlOf(const QImage& image) {
  QBuffer buffer;
  image.save(&buffer, "PNG");
  return "data:image/png;base64," + buffer.data().toBase64();
}

}  // namespace

QByteArray LessonExport::animation(const SearchPlayback& playback, const QFont& font, const std::stop_token& stop) {
  const std::vector<int> steps = stepsToSave(playback);
  return animatedGif(
      static_cast<int>(steps.size()), kFrameMs,
      [&](int frame) { return frameImage(playback, steps[frame], font, true); }, stop);
}

QByteArray LessonExport::page(const SearchPlayback& playback, const QFont& font, const std::stop_token& stop) {
  const QImage first = frameImage(playback, 0, font, false);
  QJsonArray frames;
  for (const int step : stepsToSave(playback)) {
    if (stop.stop_requested()) throw Interrupted();
    frames.append(QJsonObject{{"changes", dataUrlOf(changesFrom(first, frameImage(playback, step, font, false)))},
                              {"said", Captions::everyLane(playback, step)}});
  }
  const QJsonObject lesson{{"title", Captions::title(playback)},
                           {"text", Captions::text(playback)},
                           {"language", QLocale().bcp47Name()},
                           {"paper", baseColor().name()},
                           {"ink", textColor().name()},
                           {"frameMs", kFrameMs},
                           {"first", dataUrlOf(first)},
                           {"frames", frames},
                           {"labels", QJsonObject{{"back", tr("Step back")},
                                                  {"forward", tr("Step forward")},
                                                  {"play", tr("Play")},
                                                  {"pause", tr("Pause")},
                                                  {"position", tr("Step")}}}};
  QFile page(":/lesson_page.html");
  ensure(page.open(QIODevice::ReadOnly), "the page's template is built in");
  // Without a <, no text can end the element that holds it.
  return page.readAll().replace("@LESSON@",
                                QJsonDocument(lesson).toJson(QJsonDocument::Compact).replace('<', "\\u003c"));
}

}  // namespace temper::gui
