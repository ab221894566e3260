#pragma once

#include <QCoreApplication>

#include "app/gui/models/grid_model.h"
#include "app/gui/state/snapshot.h"

namespace temper::gui {

struct TitledSchedule {
  QString title;
  Schedule schedule;
};

/// The tables that are made from a snapshot. Those of kernels have a row for each, in the model's order.
class SnapshotTables {
  Q_DECLARE_TR_FUNCTIONS(SnapshotTables)

public:
  /// For a narrow table: the name above its calls and time, its gain, and its share.
  static Grid kernels(const Snapshot& snapshot);
  /// These two are empty without a profile, and the second unless that is simulated.
  static Grid kernelsInPass(const Snapshot& snapshot);
  static Grid stalls(const Snapshot& snapshot);
  static Grid energy(const Snapshot& snapshot);
  /// The activations that are alive in one step, the largest first.
  static Grid buffersAt(const Snapshot& snapshot, int step);

  /// A row for each knob. Values that differ from those of schedule number `reference` stand out.
  static Grid schedules(const std::vector<TitledSchedule>& schedules, size_t reference,
                        const std::function<QString(const std::string& knob)>& helpOn);
};

}  // namespace temper::gui
