#pragma once

#include "app/gui/models/project_model.h"
#include "app/gui/state/workspace.h"
#include "app/gui/widgets/table.h"

namespace temper::gui {

/// The project's models and runs. Its selection is the workspace's focus.
class ProjectTree : public Table {
  Q_OBJECT

public:
  explicit ProjectTree(Workspace& workspace);

signals:
  /// By the user.
  void chosen(temper::gui::Focus::Kind kind);

protected:
  void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
  void showCatalog();
  void arrangeRows();

  Workspace& workspace_;
  ProjectModel* catalog_;
  std::map<std::pair<Focus::Kind, int64_t>, bool> expanded_;
  bool following_ = false;  ///< The selection is being changed for the user, and not by them.
};

}  // namespace temper::gui
