#pragma once

#include <QStandardItemModel>

#include "app/gui/state/workspace.h"
#include "app/gui/widgets/table.h"

namespace temper::gui {

/// The time of a pass by the model's own modules. A click selects the kernel of a module's longest call.
class LayerTree : public Table {
  Q_OBJECT

public:
  explicit LayerTree(Workspace& workspace);

  /// Whether layers that differ only in their numbers are added up.
  void setFolded(bool folded);

private:
  static GridColumn columnAt(int index);
  void showLayers();
  void addParts(QStandardItem& parent, const jobs::LayerTime& layer, const QString& prefix);

  Workspace& workspace_;
  QStandardItemModel layers_{this};
  bool folded_ = true;
  std::tuple<std::shared_ptr<const Profile>, bool> shown_;
};

}  // namespace temper::gui
