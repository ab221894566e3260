#include "app/gui/views/table.h"

#include <QHeaderView>
#include <QPainter>

#include "app/gui/support/theme.h"

namespace temper::gui {

Table::Table(const QString& accessibleName, QString hint, QWidget* parent) : QTreeView(parent), hint_(std::move(hint)) {
  setAccessibleName(accessibleName);
  setFrameShape(QFrame::NoFrame);
  setRootIsDecorated(false);
  setUniformRowHeights(true);
  setAllColumnsShowFocus(true);
  setStyleSheet(themed(R"(
    QTreeView { selection-background-color: @selection; selection-color: palette(text); outline: 0; }
    QTreeView::item { padding: 3px 4px; border: 0; }
    QTreeView::item:selected { background: @selection; color: palette(text); }
    QHeaderView::section {
      background: palette(base); color: @dim; padding: 4px 0 4px 7px; border: 0; border-bottom: 1px solid @faint;
    }
    QHeaderView::up-arrow, QHeaderView::down-arrow { subcontrol-position: top center; width: 7px; height: 4px; }
    QHeaderView::up-arrow { image: url(:/icons/ascending.svg); }
    QHeaderView::down-arrow { image: url(:/icons/descending.svg); }
  )"));
  header()->setStretchLastSection(false);
  header()->setSectionsMovable(false);
  header()->setSectionResizeMode(QHeaderView::ResizeToContents);
}

void Table::setModel(QAbstractItemModel* model) {
  QTreeView::setModel(model);
  header()->setSectionResizeMode(0, QHeaderView::Stretch);
}

void Table::paintEvent(QPaintEvent* event) {
  if (model()->rowCount() > 0) return QTreeView::paintEvent(event);
  QPainter painter(viewport());
  painter.setPen(dimColor());
  painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, hint_);
}

}  // namespace temper::gui
