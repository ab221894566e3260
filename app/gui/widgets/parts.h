#pragma once

#include <QLabel>
#include <QStackedWidget>

class QBoxLayout;
class QComboBox;
class QHelpEvent;
class QPushButton;
class QSplitter;
class QTabWidget;

/// Small widgets that several views are made of.
namespace temper::gui {

/// What one key press does to an axis: the factor by which it zooms, and the share of what is shown by which it pans.
constexpr double kZoomStep = 1.3;
constexpr double kPanStep = 0.15;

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

/// Of plain text. An empty one hides the tooltip.
void showToolTip(const QHelpEvent& event, const QString& text, QWidget* widget);

QComboBox* comboBox(const QString& name, const QString& accessibleName, const QStringList& items = {});
QPushButton* pushButton(const QString& name, const QString& text, const std::function<void()>& pressed);
/// A small button for the widget's action of saving it.
QWidget* saveButton(QWidget* widget);
/// Flat tabs, with the current one underlined.
QTabWidget* tabWidget(const QString& name, const QString& accessibleName);
/// Parts one above the other, which start in these proportions.
QSplitter* splitter(std::initializer_list<std::pair<QWidget*, int>> parts);

/// Side by side. A null one is a stretch.
QBoxLayout* row(std::initializer_list<QWidget*> widgets);
/// With no margins. `rest` gets the room that `top` leaves, and may be null.
QWidget* stacked(QWidget* top, QWidget* rest);
/// A column with the margins of a page.
QBoxLayout* pageLayout(QWidget* page);
/// The widget, under its title and its button for saving.
QWidget* titled(QWidget* title, QWidget* widget, QWidget* control = nullptr);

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
