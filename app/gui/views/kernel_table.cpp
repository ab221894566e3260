#include "app/gui/views/kernel_table.h"

#include <QPainter>
#include <QStyledItemDelegate>
#include <algorithm>

#include "app/gui/support/theme.h"

namespace temper::gui {
namespace {

/// Underlines a share with a bar of that length.
class ShareDelegate : public QStyledItemDelegate {
public:
  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    QStyledItemDelegate::paint(painter, option, index);
    QRectF bar = QRectF(option.rect).adjusted(7, 0, -7, 0);
    bar.setTop(bar.center().y() + option.fontMetrics.height() / 2.0);
    bar.setHeight(3);
    painter->fillRect(bar, faintColor());
    bar.setWidth(bar.width() * index.data(KernelModel::SortRole).toDouble());
    painter->fillRect(bar, index.data(KernelModel::ColorRole).value<QColor>());
  }
};

/// Writes a kernel's summary beneath its name.
class SummaryDelegate : public QStyledItemDelegate {
public:
  using QStyledItemDelegate::QStyledItemDelegate;

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    return QStyledItemDelegate::sizeHint(option, index) + QSize(0, option.fontMetrics.height());
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    QStyleOptionViewItem item = option;
    initStyleOption(&item, index);
    const QStyle* style = item.widget->style();
    QRect line = style->subElementRect(QStyle::SE_ItemViewItemText, &item, item.widget).adjusted(3, 0, 0, 0);
    const QString name = std::exchange(item.text, {});
    style->drawControl(QStyle::CE_ItemViewItem, &item, painter, item.widget);

    line.setHeight(item.fontMetrics.height());
    line.moveBottom(item.rect.center().y());
    const auto write = [&](const QString& text, const QColor& color) {
      painter->setPen(color);
      painter->drawText(line, Qt::TextSingleLine, item.fontMetrics.elidedText(text, item.textElideMode, line.width()));
      line.translate(0, line.height());
    };
    write(name, item.palette.text().color());
    write(index.data(KernelModel::SummaryRole).toString(), dimColor());
  }
};

}  // namespace

KernelTable::KernelTable(Workspace& workspace, const std::vector<KernelModel::Column>& columns, QWidget* parent)
    : Table(tr("Kernels"), tr("Open a model to see its kernels."), parent),
      workspace_(workspace),
      kernels_(new KernelModel(this)),
      sorted_(new QSortFilterProxyModel(this)) {
  sorted_->setSourceModel(kernels_);
  sorted_->setSortRole(KernelModel::SortRole);
  setModel(sorted_);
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

void KernelTable::showSummaries() { setItemDelegateForColumn(KernelModel::NameColumn, new SummaryDelegate(this)); }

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
