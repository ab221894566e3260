#include "app/gui/views/project_tree.h"

namespace temper::gui {

ProjectTree::ProjectTree(Workspace& workspace, QWidget* parent)
    : Table(tr("Models and runs"), tr("The models that you open, and their runs, are kept here."), parent),
      workspace_(workspace),
      catalog_(new ProjectModel(this)) {
  setModel(catalog_);
  setRootIsDecorated(true);
  setIndentation(14);
  connect(catalog_, &ProjectModel::modelReset, this, &ProjectTree::arrangeRows);
  connect(&workspace_, &Workspace::changed, this, &ProjectTree::showCatalog);
}

void ProjectTree::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
  QTreeView::selectionChanged(selected, deselected);
  if (!selected.isEmpty()) workspace_.setFocus(catalog_->focusAt(selected.first().topLeft()));
}

void ProjectTree::showCatalog() {
  catalog_->setCatalog(workspace_.snapshot().catalog);
  const std::optional<Focus> focus = workspace_.focus();
  const QModelIndex index = focus ? catalog_->indexOf(*focus) : QModelIndex();
  if (!selectionModel()->isSelected(index)) setCurrentIndex(index);
}

void ProjectTree::arrangeRows() {
  expandAll();
  for (int row = 0; row < catalog_->rowCount(); ++row) setFirstColumnSpanned(row, {}, true);
}

}  // namespace temper::gui
