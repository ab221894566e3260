#pragma once

#include <QLabel>
#include <QStackedWidget>

/// Small widgets that several views are made of.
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

LineLabel* dimLabel(const QString& text = {});
LineLabel* strongLabel(const QString& text = {}, double scale = 1);
/// Dim plain text that wraps.
QLabel* paragraph(const QString& text = {});

/// A headline value, with a caption above it and a remark below.
class Figure : public QWidget {
  Q_OBJECT

public:
  Figure(const QString& name, const QString& caption, QWidget* parent = nullptr);

  void setValue(const QString& value, const QString& remark = {});
  QString value() const { return value_->text(); }

private:
  LineLabel* value_;
  LineLabel* remark_;
};

/// Shows a view, or in its place a sentence that says what to do next.
class ViewOrHint : public QStackedWidget {
  Q_OBJECT

public:
  explicit ViewOrHint(QWidget* parent = nullptr);

protected:
  QWidget* content() const { return widget(1); }
  /// An empty hint brings the view back.
  void setHint(const QString& hint);

private:
  QLabel* hint_;
};

}  // namespace temper::gui
