#pragma once

#include <QAbstractItemModel>

#include "app/gui/models/grid_model.h"
#include "app/gui/state/snapshot.h"

namespace temper::gui {

/// A project's models, each with its runs, comparisons and profiles beneath it. A comparison has its own runs.
class ProjectModel : public QAbstractItemModel {
  Q_OBJECT

public:
  /// The name, the status and the latency.
  static constexpr int kColumns = 3;

  using QAbstractItemModel::QAbstractItemModel;

  /// Rows stay in place unless something has come or gone.
  void setCatalog(const Catalog& catalog, std::optional<RunId> baseline = {});

  Focus focusAt(const QModelIndex& index) const { return nodes_[index.internalId()].focus; }
  /// Invalid if there is no such row.
  QModelIndex indexOf(const Focus& focus) const;

  QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
  QModelIndex parent(const QModelIndex& child) const override;
  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
  /// The first is the root.
  struct Node {
    Focus focus;
    std::array<GridCell, kColumns> cells;
    QString tip;
    size_t parent = 0;
    int row = 0;
    std::vector<size_t> children;
  };

  static GridColumn columnAt(int column);
  static Node nodeOf(const ModelRecord& model);
  static Node nodeOf(const RunRecord& run, bool isBaseline);
  static Node nodeOf(const ProfileRecord& profile);
  QModelIndex indexOfNode(size_t node, int column = 0) const;

  std::vector<Node> nodes_{1};
};

}  // namespace temper::gui
