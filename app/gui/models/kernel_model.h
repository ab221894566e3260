#pragma once

#include <QAbstractTableModel>

#include "core/project/records.h"

namespace temper::gui {

/// One row for each kernel of a model, in the model's order. A view shows the columns that suit it.
class KernelModel : public QAbstractTableModel {
  Q_OBJECT

public:
  enum Column : uint8_t {
    NameColumn,
    FamilyColumn,
    CallsColumn,
    SpeedupColumn,
    ShareColumn,  ///< Of the search's times, or of the arithmetic until there are any.
    PassTimeColumn,
    PassRateColumn,
    PassShareColumn,
    ColumnCount,
  };
  enum Role : uint16_t {
    SortRole = Qt::UserRole,  ///< In a column of shares, a fraction of 1.
    ColorRole,
    SummaryRole,  ///< "12 calls of 4.09 ms"
  };

  using QAbstractTableModel::QAbstractTableModel;

  /// `passMs` is ProfileRecord::kernelsMs, or empty. Rows stay in place if the kernels are the same ones.
  void setKernels(std::vector<KernelResult> kernels, std::vector<double> passMs);

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
  struct Cell {
    QString text;
    QVariant order;
  };

  Cell cell(int row, Column column) const;
  std::optional<double> weightOf(const KernelResult& result) const;

  std::vector<KernelResult> kernels_;
  std::vector<double> passMs_;
  bool timed_ = false;
  double totalWeight_ = 0;
  double totalPassMs_ = 0;
};

}  // namespace temper::gui
