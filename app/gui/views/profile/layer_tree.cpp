#include "app/gui/views/profile/layer_tree.h"

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"

namespace temper::gui {
namespace {

constexpr int kLayerColumns = 4;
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
  onAppearanceChange(this, [this] {
    if (layers_.columnCount() > 0) emit layers_.headerDataChanged(Qt::Horizontal, 0, kLayerColumns - 1);
  });
  workspace_.follow(this, [this] { showLayers(); });
  connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
    if (index.isValid() && hasFocus()) workspace_.select(index.siblingAtColumn(0).data(kKernelRole).toInt());
  });
}

void LayerTree::setFolded(bool folded) {
  folded_ = folded;
  showLayers();
}

GridColumn LayerTree::columnAt(int index) {
  switch (index) {
    case 0: return {tr("Layer")};
    case 1: return {tr("Calls"), "", tr("In one forward pass")};
    case 2: return {tr("Time"), "ms", tr("Of all its calls in one forward pass")};
    default: return {tr("Share"), "%", tr("Of the time of one forward pass")};
  }
}

void LayerTree::showLayers() {
  const std::shared_ptr<const Profile>& profile = workspace_.snapshot().profile;
  const decltype(shown_) wanted{profile, folded_};
  if (std::exchange(shown_, wanted) == wanted) return;
  layers_.clear();
  for (int column = 0; column < kLayerColumns; ++column)
    layers_.setHorizontalHeaderItem(column, new GridItem([column](int role) { return columnAt(column).data(role); }));
  if (!profile) return;
  addParts(*layers_.invisibleRootItem(), folded_ ? profile->foldedLayers : profile->layers, {});
  folded_ ? expandAll() : expandToDepth(1);
}

void LayerTree::addParts(QStandardItem& parent, const jobs::LayerTime& layer, const QString& prefix) {
  const Snapshot& snapshot = workspace_.snapshot();
  for (const jobs::LayerTime& part : layer.parts) {
    // The cells are made when they are asked for, in the language and the colours of that moment.
    const auto cellAt = [prefix, name = toQString(part.name), calls = part.calls, ms = part.ms,
                         leaf = part.parts.empty(), share = part.ms / snapshot.profile->layers.ms,
                         family = snapshot.kernels.at(part.kernel).kernel.family](int column) -> GridCell {
      switch (column) {
        case 0: return {name, prefix + name};
        case 1: return GridCell::count(calls);
        case 2: return GridCell::time(ms);
        default: return GridCell::share(share, leaf ? colorOf(family) : dimColor());
      }
    };
    QList<QStandardItem*> items;
    for (int column = 0; column < kLayerColumns; ++column)
      items << new GridItem([cellAt, column](int role) { return cellAt(column).data(role, columnAt(column)); });
    items.front()->setData(part.kernel, kKernelRole);
    addParts(*items.front(), part, prefix + toQString(part.name) + '.');
    parent.appendRow(items);
  }
}

}  // namespace temper::gui
