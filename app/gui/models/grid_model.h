#pragma once

#include <QAbstractTableModel>
#include <QColor>
#include <optional>

namespace temper::gui {

/// What every table's model may offer, besides Qt's roles.
enum TableRole : uint16_t {
  ValueRole = Qt::UserRole,  ///< To sort by and to export: a number in the column's unit, or text. Invalid if missing.
  UnitRole,                  ///< Of a header, such as "ms". It is not translated.
  BarRole,                   ///< A share from 0 to 1, which is drawn beneath the text,
  ColorRole,                 ///< in this colour.
};

struct GridColumn {
  QString title;
  std::optional<QString> unit;  ///< A column with one, even an empty one, holds figures and is aligned to the right.
  QString help;

  QVariant data(int role) const;
  bool operator==(const GridColumn&) const = default;
};

struct GridCell {
  QString text;
  QVariant value;  ///< The text, if it is left out.
  QColor color;    ///< Of the bar if there is one, and otherwise of a swatch before the text.
  std::optional<double> bar;
  QColor textColor;
  bool bold = false;
  QString help;  ///< Follows the text in its tooltip.

  static GridCell figure(const QString& text, std::optional<double> value);
  static GridCell time(std::optional<double> ms);
  static GridCell bytes(double bytes);
  static GridCell count(int64_t count);
  static GridCell share(std::optional<double> share, const QColor& color);
  /// From one time to another, coloured by whether that is better.
  static GridCell change(std::optional<double> beforeMs, std::optional<double> afterMs);

  QVariant data(int role, const GridColumn& column) const;
  bool operator==(const GridCell&) const = default;
};

using GridRow = std::vector<GridCell>;

struct Grid {
  std::vector<GridColumn> columns;
  std::vector<GridRow> rows;
};

/// A table that is small enough to be made whole each time.
class GridModel : public QAbstractTableModel {
  Q_OBJECT

public:
  using QAbstractTableModel::QAbstractTableModel;

  /// Rows stay in place if there are as many as before, under columns of the same units. A short row ends in empty
  /// cells.
  void setGrid(std::vector<GridColumn> columns, std::vector<GridRow> rows);

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
  std::vector<GridColumn> columns_;
  std::vector<GridRow> rows_;
};

}  // namespace temper::gui
