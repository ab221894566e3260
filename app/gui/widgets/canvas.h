#pragma once

#include <QWidget>

#include "app/gui/support/appearance.h"

namespace temper::gui {

/// A picture that paints itself. It takes the keyboard, has tooltips, tells clicks from drags, and can be saved.
class Canvas : public QWidget {
  Q_OBJECT

public:
  /// The tooltip at a point, as plain text.
  virtual QString describe(QPointF /*position*/) const { return {}; }

protected:
  struct Drag {
    QPointF origin;
    QPointF position;
    QPointF step;          ///< Since the last time.
    bool shifted = false;  ///< With Shift, or with the middle button.
  };

  Canvas(const QString& name, const LiveText& accessibleName);

  virtual void clickAt(QPointF /*position*/) {}
  virtual void dragTo(const Drag& /*drag*/) {}

  bool event(QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

private:
  std::optional<Drag> drag_;
  bool dragged_ = false;
};

}  // namespace temper::gui
