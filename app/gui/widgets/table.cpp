#include "app/gui/widgets/table.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QPainter>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

#include "app/gui/dialogs/file_dialogs.h"
#include "app/gui/support/theme.h"
#include "app/gui/widgets/controls.h"
#include "app/gui/widgets/view_export.h"

namespace temper::gui {
namespace {

constexpr int kWidestColumnPx = 260;
constexpr int kNarrowestStretchPx = 64;
/// Figures further than this from their names are hard to match.
/// Below this, kernels cannot be told apart. A side panel has no room to scroll, and so cuts them further.
constexpr int kNarrowestNamesPx = 170;
constexpr int kMostColumnsOfPanel = 4;
constexpr int kWidestNamesPx = 440;
constexpr int kRowsToMeasure = 30;

/// A kernel's sizes and epilogue tell it from the others, and its colour says what it is, so its first word goes first.
/// A layer's name loses what comes before its number.
QString shortened(QString text, const QStyleOptionViewItem& item, int width) {
  static const QRegularExpression operation(R"(^([a-z]{2})[a-z_]+_(?=\d+x\d))");
  static const QRegularExpression modules(R"(^[A-Za-z_][\w.]*?\.(?=\d+\.[A-Za-z_]))");
  if (item.fontMetrics.horizontalAdvance(text) <= width) return text;
  if (!text.contains(operation)) return text.replace(modules, QStringLiteral("…"));
  return item.fontMetrics.elidedText(text.replace(operation, QStringLiteral("\\1…")), Qt::ElideRight, width);
}

class CellDelegate : public QStyledItemDelegate {
public:
  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    QStyleOptionViewItem item = option;
    initStyleOption(&item, index);
    const QStyle* style = item.widget->style();
    QRect line = style->subElementRect(QStyle::SE_ItemViewItemText, &item, item.widget).adjusted(3, 0, -2, 0);
    const QStringList lines = item.text.split(QChar::LineSeparator);
    item.text = lines.size() == 2 ? QString() : shortened(item.text, item, line.width() - 2);
    style->drawControl(QStyle::CE_ItemViewItem, &item, painter, item.widget);

    if (lines.size() == 2) {
      line.setHeight(item.fontMetrics.height());
      line.moveBottom(item.rect.center().y());
      for (int row = 0; row < 2; ++row, line.translate(0, line.height())) {
        painter->setPen(row == 0 ? item.palette.text().color() : dimColor());
        painter->drawText(
            line, static_cast<int>(Qt::TextSingleLine | item.displayAlignment),
            item.fontMetrics.elidedText(shortened(lines[row], item, line.width()), item.textElideMode, line.width()));
      }
    }
    if (const QVariant share = index.data(BarRole); share.isValid()) {
      QRectF bar = QRectF(option.rect).adjusted(7, 0, -7, 0);
      bar.setTop(bar.center().y() + option.fontMetrics.height() / 2.0);
      bar.setHeight(3);
      painter->fillRect(bar, faintColor());
      bar.setWidth(bar.width() * std::clamp(share.toDouble(), 0.0, 1.0));
      painter->fillRect(bar, index.data(ColorRole).value<QColor>());
    }
  }
};

}  // namespace

Table::Table(const QString& name, const LiveText& accessibleName, LiveText hint) : hint_(std::move(hint)) {
  setObjectName(name);
  bindText(this, &QWidget::setAccessibleName, accessibleName);
  setFrameShape(QFrame::NoFrame);
  setRootIsDecorated(false);
  setUniformRowHeights(true);
  setAllColumnsShowFocus(true);
  // A name begins with the operation and ends with what is fused into it, and both tell kernels apart.
  setTextElideMode(Qt::ElideMiddle);
  setItemDelegate(new CellDelegate(this));
  setThemedStyleSheet(this, R"(
    QTreeView { selection-background-color: @selection; selection-color: palette(text); outline: 0; }
    QTreeView::item { padding: 3px 4px; border: 0; }
    QTreeView::item:selected { background: @selection; color: palette(text); }
    QTreeView::item:selected:focus { background: @focus; }
    QHeaderView::section {
      background: palette(base); color: @dim; padding: 4px 0 4px 7px; border: 0; border-bottom: 1px solid @faint;
    }
    QHeaderView::up-arrow, QHeaderView::down-arrow { subcontrol-position: top center; width: 7px; height: 4px; }
    QHeaderView::up-arrow { image: url(:/icons/ascending.svg); }
    QHeaderView::down-arrow { image: url(:/icons/descending.svg); }
  )");
  header()->setStretchLastSection(false);
  header()->setSectionsMovable(false);
  header()->setResizeContentsPrecision(kRowsToMeasure);
  fitting_.setSingleShot(true);
  connect(&fitting_, &QTimer::timeout, this, &Table::fitColumns);

  onAppearanceChange(this, [this] {
    // Some models translate their headers as they are read, and send no signal.
    if (header()->count() > 0) header()->headerDataChanged(Qt::Horizontal, 0, header()->count() - 1);
    fitting_.start();
  });
  addActionTo(this, LIVE(tr("Copy Row")), QKeySequence::Copy, [this] {
    copyRow();
  })->setShortcutContext(Qt::WidgetShortcut);
  connect(ViewExport::offer(this, "saveTable", LIVE(tr("Save as CSV…"))), &QAction::triggered, this, [this] {
    FileDialogs::table(this, [this](const QString& path) {
      emit saving(true);
      ViewExport::writeCsv(this, path, *model());
      emit saving(false);
    });
  });
}

void Table::setModel(QAbstractItemModel* model) {
  QTreeView::setModel(model);
  const auto fitSoon = [this] { fitting_.start(); };
  connect(model, &QAbstractItemModel::modelReset, this, fitSoon);
  connect(model, &QAbstractItemModel::rowsInserted, this, fitSoon);
  connect(model, &QAbstractItemModel::dataChanged, this, fitSoon);
  connect(model, &QAbstractItemModel::headerDataChanged, this, fitSoon);
}

void Table::fitColumns() {
  const int count = header()->count();
  if (count == 0 || !isVisible()) return;
  const int stretched = stretchLast_ ? count - 1 : 0;
  const auto widthOf = [this](int column) {
    return std::min(std::max(sizeHintForColumn(column), header()->sectionSizeHint(column)), kWidestColumnPx);
  };
  int left = viewport()->width();
  for (int column = 0; column < count; ++column) {
    if (column == stretched) continue;
    setColumnWidth(column, widthOf(column));
    left -= columnWidth(column);
  }
  if (!stretchLast_) left = std::min(left, kWidestNamesPx);
  // Where the table must scroll anyway, nothing is gained by cutting the text.
  const int narrowest = count > kMostColumnsOfPanel ? kNarrowestNamesPx : kNarrowestStretchPx;
  setColumnWidth(stretched, left >= std::min(widthOf(stretched), narrowest) ? left : widthOf(stretched));
}

void Table::copyRow() const {
  QStringList cells;
  for (int column = 0; column < model()->columnCount(); ++column) {
    cells << currentIndex().siblingAtColumn(column).data().toString().section('\n', 0, 0);
  }
  QApplication::clipboard()->setText(cells.join('\t'));
}

void Table::resizeEvent(QResizeEvent* event) {
  QTreeView::resizeEvent(event);
  fitting_.start();
}

void Table::paintEvent(QPaintEvent* event) {
  if (model()->rowCount() > 0) return QTreeView::paintEvent(event);
  QPainter painter(viewport());
  painter.setPen(dimColor());
  painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, hint_());
}

GridTable::GridTable(const QString& name, const LiveText& accessibleName, LiveText hint)
    : Table(name, accessibleName, std::move(hint)) {
  sorted_.setSourceModel(&grid_);
  sorted_.setSortRole(ValueRole);
  setModel(&sorted_);
  header()->setSortIndicator(-1, Qt::AscendingOrder);
  setSortingEnabled(true);
}

void GridTable::setGrid(Grid grid) {
  const QScopedValueRollback following(following_, true);
  const int column = header()->sortIndicatorSection();
  const Qt::SortOrder order = header()->sortIndicatorOrder();
  grid_.setGrid(std::move(grid.columns), std::move(grid.rows));
  if (column < grid_.columnCount() && column != sorted_.sortColumn()) sortByColumn(column, order);
}

void GridTable::selectRow(int row) {
  const QScopedValueRollback following(following_, true);
  const QModelIndex index = sorted_.mapFromSource(grid_.index(row, 0));
  if (!selectionModel()->isSelected(index)) setCurrentIndex(index);
}

void GridTable::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
  QTreeView::selectionChanged(selected, deselected);
  if (!following_ && !selected.isEmpty()) emit rowChosen(sorted_.mapToSource(selected.first().topLeft()).row());
}

}  // namespace temper::gui
