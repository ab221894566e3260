#include "app/gui/views/project_tree.h"

#include <QScopedValueRollback>

namespace temper::gui {

ProjectTree::ProjectTree(Workspace& workspace)
    : Table("project", tr("Models and runs"), tr("The models that you open, and their runs, are kept here.")),
      workspace_(workspace),
      catalog_(new ProjectModel(this)) {
  setModel(catalog_);
  setRootIsDecorated(true);
  setIndentation(12);
  setTextElideMode(Qt::ElideRight);
  connect(catalog_, &ProjectModel::modelReset, this, &ProjectTree::arrangeRows);
  connect(&workspace_, &Workspace::changed, this, &ProjectTree::showCatalog);
}

void ProjectTree::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
  QTreeView::selectionChanged(selected, deselected);
  if (following_ || selected.isEmpty()) return;
  const Focus focus = catalog_->focusAt(selected.first().topLeft());
  workspace_.setFocus(focus);
  emit chosen(focus.kind);
}

void ProjectTree::showCatalog() {
  const QScopedValueRollback following(following_, true);
  const Snapshot& snapshot = workspace_.snapshot();
  const bool byRun = snapshot.baseline && !snapshot.baseline->trial;
  catalog_->setCatalog(snapshot.catalog, byRun ? std::optional(snapshot.baseline->run.id) : std::nullopt);
  const QModelIndex index = snapshot.focus ? catalog_->indexOf(*snapshot.focus) : QModelIndex();
  if (!selectionModel()->isSelected(index)) setCurrentIndex(index);
}

void ProjectTree::arrangeRows() {
  expandToDepth(0);
  for (int row = 0; row < catalog_->rowCount(); ++row) setFirstColumnSpanned(row, {}, true);
}

}  // namespace temper::gui
