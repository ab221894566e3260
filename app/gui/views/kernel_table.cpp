#include "app/gui/views/kernel_table.h"

#include <QPainter>
#include <QStyledItemDelegate>
#include <algorithm>

#include "app/gui/views/parts.h"

namespace temper::gui {
namespace {

/// Underlines a share with a bar of that length.
class ShareDelegate : public QStyledItemDelegate {
public:
  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    QStyledItemDelegate::paint(painter, option, index);
    QRectF bar = QRectF(option.rect).adjusted(6, option.rect.height() - 3, -6, -1);
    bar.setLeft(bar.right() - bar.width() * index.data(KernelModel::SortRole).toDouble());
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    painter->fillRect(
        bar, selected ? option.palette.highlightedText().color() : index.data(KernelModel::ColorRole).value<QColor>());
  }
};

}  // namespace

KernelTable::KernelTable(Workspace& workspace, const std::vector<KernelModel::Column>& columns, QWidget* parent)
    : QTreeView(parent),
      workspace_(workspace),
      kernels_(new KernelModel(this)),
      sorted_(new QSortFilterProxyModel(this)) {
  sorted_->setSourceModel(kernels_);
  sorted_->setSortRole(KernelModel::SortRole);
  setUpTable(this, sorted_, tr("Kernels"));
  for (int column = 0; column < KernelModel::ColumnCount; ++column) {
    setColumnHidden(column, std::ranges::count(columns, column) == 0);
  }
  for (const int column : {KernelModel::ShareColumn, KernelModel::PassShareColumn}) {
    setItemDelegateForColumn(column, new ShareDelegate(this));
  }
  // A name begins with the operation and ends with what is fused into it, and both tell kernels apart.
  setTextElideMode(Qt::ElideMiddle);
  setSortingEnabled(true);
  sortByColumn(columns.back(), Qt::DescendingOrder);

  connect(&workspace_, &Workspace::changed, this, &KernelTable::showKernels);
  connect(&workspace_, &Workspace::kernelSelected, this, &KernelTable::showSelection);
}

void KernelTable::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
  QTreeView::selectionChanged(selected, deselected);
  if (!selected.isEmpty()) workspace_.selectKernel(sorted_->mapToSource(selected.first().topLeft()).row());
}

void KernelTable::showKernels() {
  const Snapshot& snapshot = workspace_.snapshot();
  kernels_->setKernels(snapshot.kernels, snapshot.profile ? snapshot.profile->record.kernelsMs : std::vector<double>());
  showSelection();
}

void KernelTable::showSelection() {
  const QModelIndex index = sorted_->mapFromSource(kernels_->index(workspace_.selectedKernel().value_or(-1), 0));
  if (!selectionModel()->isSelected(index)) setCurrentIndex(index);
}

}  // namespace temper::gui
