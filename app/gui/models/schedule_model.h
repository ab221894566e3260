#pragma once

#include <QAbstractTableModel>

#include "core/tuning/space.h"

namespace temper::gui {

/// A kernel's best schedule beside its default, knob by knob. Values that differ stand out.
class ScheduleModel : public QAbstractTableModel {
  Q_OBJECT

public:
  enum Column : uint8_t { KnobColumn, BestColumn, DefaultColumn, ColumnCount };

  using QAbstractTableModel::QAbstractTableModel;

  /// `best` is empty while no trial has worked.
  void setSchedules(const Schedule& best, const Schedule& defaults);

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
  using Row = std::array<QString, ColumnCount>;

  std::vector<Row> rows_;
};

}  // namespace temper::gui
