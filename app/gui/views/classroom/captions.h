#pragma once

#include <QCoreApplication>

#include "app/gui/models/race_show.h"

namespace temper::gui {

/// What a RaceShow says. It is all made from the trials.
class Captions {
  Q_DECLARE_TR_FUNCTIONS(Captions)

public:
  static QString title(const RaceShow& show);
  static QString name(const RaceShow::Lane& lane);
  /// Where the times come from, and which slice or projection they are.
  static QString source(const RaceShow& show);
  /// What happened at a step.
  static QString of(const RaceShow::Lane& lane, int step);
  static QString strategySummary(const RaceShow& show, const RaceShow::Lane& lane, int step);
  static QString of(const jobs::SeedStatistics& seedStatistics);

private:
  static QString moveOf(const Trial& trial);
  static QString resultOf(const RaceShow::Lane& lane, int step);
};

}  // namespace temper::gui
