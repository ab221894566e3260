#pragma once

#include <QTreeView>

namespace temper::gui {

/// The look of all our tables: flat, with a first column that takes the room that the others leave.
class Table : public QTreeView {
  Q_OBJECT

public:
  /// `hint` says what to do next while there are no rows.
  explicit Table(const QString& accessibleName, QString hint = {}, QWidget* parent = nullptr);

  void setModel(QAbstractItemModel* model) override;

protected:
  void paintEvent(QPaintEvent* event) override;

private:
  QString hint_;
};

}  // namespace temper::gui
