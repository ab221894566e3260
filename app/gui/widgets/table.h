#pragma once

#include <QSortFilterProxyModel>
#include <QTimer>
#include <QTreeView>

#include "app/gui/models/grid_model.h"
#include "app/gui/support/appearance.h"

namespace temper::gui {

/// The look of all our tables: flat, with one column that takes the room that the others leave. It draws BarRole, dims
/// a cell's second line, and saves as CSV.
class Table : public QTreeView {
  Q_OBJECT

public:
  /// `hint` says what to do next while there are no rows.
  Table(const QString& name, const LiveText& accessibleName, LiveText hint = {});

  void setModel(QAbstractItemModel* model) override;
  /// Otherwise it is the first.
  void stretchLastColumn() { stretchLast_ = true; }

signals:
  /// The model must not change while this holds, though events are handled.
  void saving(bool under);

protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

private:
  void fitColumns();
  void copyRow() const;

  LiveText hint_;
  bool stretchLast_ = false;
  QTimer fitting_;
};

/// A Table of a Grid, which the user can sort.
class GridTable : public Table {
  Q_OBJECT

public:
  GridTable(const QString& name, const LiveText& accessibleName, LiveText hint = {});

  void setGrid(Grid grid);
  /// Rows count in the grid's own order.
  void selectRow(int row);
  /// Negative if there is none.
  int selectedRow() const { return sorted_.mapToSource(currentIndex()).row(); }

signals:
  void rowChosen(int row);

protected:
  void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
  GridModel grid_{this};
  QSortFilterProxyModel sorted_{this};
  bool following_ = false;  ///< The selection is being changed for the user, and not by them.
};

}  // namespace temper::gui
