#include "app/gui/models/grid_model.h"

#include <QFont>

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"

namespace temper::gui {

QVariant GridColumn::data(int role) const {
  switch (role) {
    case Qt::DisplayRole: return title;
    case Qt::ToolTipRole: return plainToolTip(help.isEmpty() ? title : help);
    case Qt::TextAlignmentRole: return ((unit ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
    case UnitRole: return unit.value_or(QString());
    default: return {};
  }
}

GridCell GridCell::figure(const QString& text, std::optional<double> value) {
  return {text, value ? QVariant(*value) : QVariant(QString())};
}

GridCell GridCell::time(std::optional<double> ms) { return figure(Text::milliseconds(ms), ms); }
GridCell GridCell::bytes(double bytes) { return figure(Text::bytes(bytes), bytes); }
GridCell GridCell::count(int64_t count) { return figure(Text::count(count), count); }

GridCell GridCell::share(std::optional<double> share, const QColor& color) {
  GridCell cell = figure(Text::percent(share), share ? std::optional(100 * *share) : std::nullopt);
  cell.color = color;
  cell.bar = share.value_or(0);
  return cell;
}

GridCell GridCell::change(std::optional<double> beforeMs, std::optional<double> afterMs) {
  if (!(beforeMs > 0) || !afterMs) return figure(Text::percent({}), {});
  const double percent = 100 * (*afterMs / *beforeMs - 1);
  GridCell cell = figure(Text::change(beforeMs, afterMs), percent);
  if (std::abs(percent) >= 1) cell.textColor = percent < 0 ? gainColor() : failureColor();
  return cell;
}

QVariant GridCell::data(int role, const GridColumn& column) const {
  switch (role) {
    case Qt::DisplayRole: return text;
    case Qt::ToolTipRole:
      if (!help.isEmpty()) return plainToolTip(text + '\n' + help);
      return column.unit || text.isEmpty() ? QVariant() : plainToolTip(text);
    case Qt::TextAlignmentRole: return column.data(role);
    case Qt::DecorationRole: return color.isValid() && !bar ? swatch(color) : QVariant();
    case Qt::ForegroundRole: return textColor.isValid() ? textColor : QVariant();
    case ValueRole: return !value.isValid() ? text : value == QString() ? QVariant() : value;
    case BarRole: return bar ? *bar : QVariant();
    case ColorRole: return color;
    case Qt::FontRole: {
      QFont font;
      font.setBold(true);
      return bold ? font : QVariant();
    }
    default: return {};
  }
}

void GridModel::setGrid(std::vector<GridColumn> columns, std::vector<GridRow> rows) {
  for (GridRow& row : rows) row.resize(columns.size());
  if (!std::ranges::equal(columns, columns_, {}, &GridColumn::unit, &GridColumn::unit) || rows.size() != rows_.size()) {
    beginResetModel();
    columns_ = std::move(columns);
    rows_ = std::move(rows);
    return endResetModel();
  }
  if (columns != columns_) {
    columns_ = std::move(columns);
    emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
  }
  if (rows != rows_) {
    rows_ = std::move(rows);
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
  }
}

int GridModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int GridModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

QVariant GridModel::data(const QModelIndex& index, int role) const {
  return index.isValid() ? rows_[index.row()][index.column()].data(role, columns_[index.column()]) : QVariant();
}

QVariant GridModel::headerData(int section, Qt::Orientation orientation, int role) const {
  const bool known = orientation == Qt::Horizontal && section >= 0 && section < columnCount();
  return known ? columns_[section].data(role) : QVariant();
}

}  // namespace temper::gui
