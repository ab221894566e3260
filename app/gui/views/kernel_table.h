#pragma once

#include "app/gui/state/workspace.h"
#include "app/gui/support/appearance.h"
#include "app/gui/widgets/table.h"

namespace temper::gui {

/// A table with a row for each of the focus's kernels. Its selection is the workspace's.
class KernelTable : public GridTable {
  Q_OBJECT

public:
  /// It is sorted at first by `sortColumn`, the largest first, unless that is negative.
  KernelTable(Workspace& workspace, const QString& name, const LiveText& accessibleName,
              std::function<Grid(const Snapshot&)> gridOf, int sortColumn);
};

}  // namespace temper::gui
