#include "app/gui/views/project_tree.h"

#include <QHeaderView>
#include <QScopedValueRollback>

#include "app/gui/support/appearance.h"

namespace temper::gui {

ProjectTree::ProjectTree(Workspace& workspace)
    : Table("project", LIVE(tr("Models and runs")),
            LIVE(tr("The models that you open, and their runs, are kept here."))),
      workspace_(workspace),
      catalog_(new ProjectModel(this)) {
  setModel(catalog_);
  setRootIsDecorated(true);
  setIndentation(12);
  // A comparison's runs would otherwise be all that a column is fitted to.
  constexpr int kMeasuredRuns = 200;
  header()->setResizeContentsPrecision(kMeasuredRuns);
  const auto remember = [this](const QModelIndex& index) {
    const Focus focus = catalog_->focusAt(index);
    expanded_[{focus.kind, focus.id}] = isExpanded(index);
  };
  connect(this, &QTreeView::expanded, this, remember);
  connect(this, &QTreeView::collapsed, this, remember);
  connect(&workspace_, &Workspace::opened, this, [this] { expanded_.clear(); });
  connect(catalog_, &ProjectModel::modelReset, this, &ProjectTree::arrangeRows);
  connect(&workspace_, &Workspace::changed, this, &ProjectTree::showCatalog);
  onAppearanceChange(this, &ProjectTree::showCatalog);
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
  const auto restore = [this](const QModelIndex& index, bool usual) {
    const Focus focus = catalog_->focusAt(index);
    setExpanded(index, expanded_.try_emplace({focus.kind, focus.id}, usual).first->second);
  };
  for (int row = 0; row < catalog_->rowCount(); ++row) {
    const QModelIndex model = catalog_->index(row, 0);
    setFirstColumnSpanned(row, {}, true);
    restore(model, true);
    for (int child = 0; child < catalog_->rowCount(model); ++child) restore(catalog_->index(child, 0, model), false);
  }
}

}  // namespace temper::gui
