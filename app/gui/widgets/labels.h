#pragma once

#include <QLabel>

#include "app/gui/support/appearance.h"

class QHelpEvent;

namespace temper::gui {

/// One line of plain text. It never widens its window: what does not fit is elided, and shown in a tooltip.
class LineLabel : public QLabel {
  Q_OBJECT

public:
  explicit LineLabel(const QString& text = {}, QWidget* parent = nullptr);

  QSize minimumSizeHint() const override;

protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
};

LineLabel* dimLabel(const LiveText& text = {});
LineLabel* strongLabel(const LiveText& text = {}, double scale = 1);
/// Dim plain text that wraps.
QLabel* paragraph(const LiveText& text = {});

/// Of plain text. An empty one hides the tooltip.
void showToolTip(const QHelpEvent& event, const QString& text, QWidget* widget);

/// A headline value, with a caption above it and a remark below.
class Figure : public QWidget {
  Q_OBJECT

public:
  Figure(const QString& name, const LiveText& caption, QWidget* parent = nullptr);

  void setValue(const QString& value, const QString& remark = {});
  QString value() const { return value_->text(); }

private:
  LineLabel* value_;
  LineLabel* remark_;
};

}  // namespace temper::gui
