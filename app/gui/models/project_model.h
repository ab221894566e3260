#pragma once

#include <QAbstractItemModel>

#include "app/gui/state/project_reader.h"

namespace temper::gui {

/// A project's models, each with its runs beneath it.
class ProjectModel : public QAbstractItemModel {
  Q_OBJECT

public:
  enum Column : uint8_t { NameColumn, StatusColumn, TrialsColumn, LatencyColumn, ColumnCount };

  using QAbstractItemModel::QAbstractItemModel;

  /// Rows stay in place unless a model or a run has come or gone.
  void setCatalog(const Catalog& catalog);

  Focus focusAt(const QModelIndex& index) const;
  /// Invalid if there is no such row.
  QModelIndex indexOf(const Focus& focus) const;

  QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
  QModelIndex parent(const QModelIndex& child) const override;
  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
  struct Branch {
    ModelRecord model;
    std::vector<RunRecord> runs;
  };

  /// Null for a model's row.
  const RunRecord* runAt(const QModelIndex& index) const;
  static QVariant modelData(const ModelRecord& model, int column, int role);
  static QVariant runData(const RunRecord& run, int column, int role);

  std::vector<Branch> branches_;
};

}  // namespace temper::gui
