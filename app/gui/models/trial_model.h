#pragma once

#include "app/gui/models/grid_model.h"
#include "app/gui/state/snapshot.h"

namespace temper::gui {

/// Some trials of one kernel, with a column for each knob. It makes a cell only when that is asked for, and sorts by
/// itself, so that it can hold a hundred thousand.
class TrialModel : public QAbstractTableModel {
  Q_OBJECT

public:
  enum Column : uint8_t { NumberColumn, TimeColumn, ChangeColumn, MoveColumn, FirstKnobColumn };

  /// The snapshot must outlive it, and it must be cleared when that is of another focus.
  explicit TrialModel(const Snapshot& snapshot, QObject* parent = nullptr)
      : QAbstractTableModel(parent), snapshot_(snapshot) {}

  /// `trials` are ascending indexes into the snapshot's. Rows stay in place if they have only grown.
  void setTrials(std::vector<size_t> trials, std::optional<double> referenceMs);
  const Trial& trialAt(int row) const { return snapshot_.trials[rows_[row]]; }
  /// Negative if it is not listed.
  int rowOf(int64_t id) const;

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
  void sort(int column, Qt::SortOrder order) override;

private:
  GridCell cell(const Trial& trial, int column) const;
  GridColumn columnAt(int column) const;
  std::vector<size_t> sorted() const;
  /// Of a column from FirstKnobColumn on.
  std::optional<double> figureOf(const Trial& trial, int column) const;

  const Snapshot& snapshot_;
  std::vector<size_t> trials_;
  std::vector<size_t> rows_;  ///< The same, in order.
  size_t kernel_ = 0;
  std::vector<std::string> knobs_;  ///< After the names of the trials' figures,
  int figures_ = 0;                 ///< of which there are this many.
  std::optional<double> referenceMs_;
  int sortColumn_ = TimeColumn;
  Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
};

}  // namespace temper::gui
