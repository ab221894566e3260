#pragma once

#include <QLabel>
#include <QStackedWidget>

class QBoxLayout;
class QSplitter;

namespace temper::gui {

/// Parts one above the other, which start in these proportions.
QSplitter* splitter(std::initializer_list<std::pair<QWidget*, int>> parts);

/// Side by side. A null one is a stretch.
QBoxLayout* row(std::initializer_list<QWidget*> widgets);
/// With no margins. `rest` gets the room that `top` leaves.
QWidget* stacked(QWidget* top, QWidget* rest);
/// A column with the margins of a page.
QBoxLayout* pageLayout(QWidget* page);
/// The widget, under its title and its button for saving.
QWidget* titled(QWidget* title, QWidget* widget, QWidget* control = nullptr);

/// Scrolls a panel up and down. It is wider by `marginPx` than the panel needs in the current language.
QWidget* sidePanel(QWidget* panel, int marginPx, int leastWidthPx = 0);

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
