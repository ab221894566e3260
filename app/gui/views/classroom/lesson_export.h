#pragma once

#include <QCoreApplication>
#include <QFont>
#include <stop_token>

#include "app/gui/models/search_playback.h"

namespace temper::gui {

/// A playback as a file that needs no Temper. Any thread may make one. They throw Interrupted.
class LessonExport {
  Q_DECLARE_TR_FUNCTIONS(LessonExport)

public:
  static QByteArray animation(const SearchPlayback& playback, const QFont& font, const std::stop_token& stop);
  /// One HTML page with a player, which loads nothing else.
  static QByteArray page(const SearchPlayback& playback, const QFont& font, const std::stop_token& stop);
};

}  // namespace temper::gui
