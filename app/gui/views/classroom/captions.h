#pragma once

#include <QCoreApplication>

#include "app/gui/models/search_playback.h"

namespace temper::gui {

/// What a SearchPlayback says. It is all made from the trials.
class Captions {
  Q_DECLARE_TR_FUNCTIONS(Captions)

public:
  static QString title(const SearchPlayback& playback);
  /// The lesson's, and what an exercise asks or has come to.
  static QString text(const SearchPlayback& playback);
  static QString name(const SearchPlayback::Lane& lane);
  /// Where the times come from, and which slice or projection they are.
  static QString source(const SearchPlayback& playback);
  /// What happened at a step.
  static QString of(const SearchPlayback& playback, const SearchPlayback::Lane& lane, SearchPlayback::Frame frame);
  static QString everyLane(const SearchPlayback& playback, int step);
  static QString strategySummary(const SearchPlayback& playback, const SearchPlayback::Lane& lane, int trial);
  static QString of(const jobs::SeedStatistics& seedStatistics);

private:
  static QString breeding(const Insight& insight, size_t generation);
  static QString moveOf(const SearchPlayback::Lane& lane, int number);
  static QString resultOf(const SearchPlayback& playback, const SearchPlayback::Lane& lane, int number);
};

}  // namespace temper::gui
