#include "app/gui/support/style.h"

#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

#include "app/gui/support/theme.h"

namespace temper::gui {
namespace {

class Style : public QProxyStyle {
public:
  Style() : QProxyStyle("Fusion") {}

  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
    if (element != PE_FrameLineEdit && element != PE_IndicatorCheckBox) {
      return QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
    // Fusion outlines these in a darker shade of the window, which is no outline on a dark one.
    const auto draw = [&](auto lighter) {
      lighter.palette.setColor(QPalette::Window,
                               mixed(lighter.palette.text().color(), lighter.palette.window().color(), 0.4F));
      QProxyStyle::drawPrimitive(element, option->palette.window().color().lightness() < 128 ? &lighter : option,
                                 painter, widget);
    };
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
    button ? draw(*button) : draw(QStyleOption(*option));
  }

  QPixmap generatedIconPixmap(QIcon::Mode mode, const QPixmap& pixmap, const QStyleOption* option) const override {
    QPixmap made = QProxyStyle::generatedIconPixmap(mode, pixmap, option);
    if (mode != QIcon::Disabled) return made;
    QPainter painter(&made);
    painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
    painter.fillRect(made.rect(), QColor(0, 0, 0, 110));
    painter.end();
    return made;
  }

  int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                QStyleHintReturn* data) const override {
    return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0 : QProxyStyle::styleHint(hint, option, widget, data);
  }
};

}  // namespace

QStyle* makeStyle() { return new Style; }

}  // namespace temper::gui
