#include "app/gui/views/profile/layer_tree.h"

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"

namespace temper::gui {
namespace {

constexpr int kKernelRole = ColorRole + 1;

/// An item that shows a cell or a column's header as a Grid does.
class GridItem : public QStandardItem {
public:
  explicit GridItem(std::function<QVariant(int role)> dataOf) : dataOf_(std::move(dataOf)) { setEditable(false); }

  QVariant data(int role) const override {
    const QVariant own = dataOf_(role);
    return own.isValid() ? own : QStandardItem::data(role);
  }

private:
  std::function<QVariant(int)> dataOf_;
};

}  // namespace

LayerTree::LayerTree(Workspace& workspace) : Table("layers", LIVE(tr("Time by layer"))), workspace_(workspace) {
  setModel(&layers_);
  setRootIsDecorated(true);
  setIndentation(14);
  workspace_.follow(this, [this] { showLayers(); });
  connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
    if (index.isValid() && hasFocus()) workspace_.select(index.siblingAtColumn(0).data(kKernelRole).toInt());
  });
}

void LayerTree::setFolded(bool folded) {
  folded_ = folded;
  showLayers();
}

void LayerTree::showLayers() {
  const std::shared_ptr<const Profile>& profile = workspace_.snapshot().profile;
  const std::vector<GridColumn> columns{{tr("Layer")},
                                        {tr("Calls"), "", tr("In one forward pass")},
                                        {tr("Time"), "ms", tr("Of all its calls in one forward pass")},
                                        {tr("Share"), "%", tr("Of the time of one forward pass")}};
  const decltype(shown_) wanted{profile, folded_, columns[0].title + textColor().name()};
  if (std::exchange(shown_, wanted) == wanted) return;
  layers_.clear();
  for (int index = 0; const GridColumn& column : columns)
    layers_.setHorizontalHeaderItem(index++, new GridItem([column](int role) { return column.data(role); }));
  if (!profile) return;
  addParts(*layers_.invisibleRootItem(), folded_ ? profile->foldedLayers : profile->layers, columns);
  folded_ ? expandAll() : expandToDepth(1);
}

void LayerTree::addParts(QStandardItem& parent, const jobs::LayerTime& layer, const std::vector<GridColumn>& columns) {
  const Snapshot& snapshot = workspace_.snapshot();
  for (const jobs::LayerTime& part : layer.parts) {
    const QColor color = part.parts.empty() ? colorOf(snapshot.kernels.at(part.kernel).kernel.family) : dimColor();
    const GridRow cells{{toQString(part.name)},
                        GridCell::count(part.calls),
                        GridCell::time(part.ms),
                        GridCell::share(part.ms / snapshot.profile->layers.ms, color)};
    QList<QStandardItem*> items;
    for (const GridCell& cell : cells)
      items << new GridItem([cell, column = columns[items.size()]](int role) { return cell.data(role, column); });
    items.front()->setData(part.kernel, kKernelRole);
    addParts(*items.front(), part, columns);
    parent.appendRow(items);
  }
}

}  // namespace temper::gui
