#include "app/gui/support/theme.h"

#include <QApplication>
#include <QPainter>
#include <QPixmapCache>
#include <QToolTip>
#include <QWidget>
#include <cmath>

#include "app/gui/support/appearance.h"
#include "search/strategy.h"

namespace temper::gui {

namespace {

bool isDark() { return baseColor().lightness() < 128; }

QColor blue(bool dark = isDark()) { return dark ? QColor(0x3d9bd9) : QColor(0x0072b2); }

QColor vermilion(bool dark = isDark()) { return dark ? QColor(0xf0762b) : QColor(0xd55e00); }
constexpr QRgb kOrange = 0xe69f00;
constexpr QRgb kGreen = 0x009e73;
constexpr QRgb kPink = 0xcc79a7;
constexpr QRgb kSky = 0x56b4e9;
constexpr QRgb kViolet = 0x8a6bbd;
constexpr QRgb kGrey = 0x888888;

QPalette paletteOf(bool dark) {
  const QColor text(dark ? 0xe4e6ea : 0x1b1e23);
  const QColor frame(dark ? 0x2a2d32 : 0xf0f1f3);
  QPalette palette(dark ? QColor(0x383c43) : frame, frame);
  palette.setColor(QPalette::Base, dark ? 0x1d1f23 : 0xffffff);
  palette.setColor(QPalette::AlternateBase, frame);
  palette.setColor(QPalette::Highlight, dark ? 0x3d8fd1 : 0x2878b8);
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::ToolTipBase, frame);
  palette.setColor(QPalette::PlaceholderText, mixed(text, palette.base().color(), 0.6F));
  palette.setColor(QPalette::Link, blue(dark));
  palette.setColor(QPalette::BrightText, vermilion(dark));
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, text);
    palette.setColor(QPalette::Disabled, role, mixed(text, frame, 0.4F));
  }
  palette.setColor(QPalette::Disabled, QPalette::Highlight, mixed(text, frame, 0.3F));
  return palette;
}

}  // namespace

void applyScheme(Scheme scheme) {
  static const bool systemIsDark = isDark();
  QApplication::setPalette(paletteOf(scheme == Scheme::System ? systemIsDark : scheme == Scheme::Dark));
  QToolTip::setPalette(QApplication::palette());
  // Disabled icons are cached with the old colours mixed in.
  QPixmapCache::clear();
}

QColor colorOf(std::optional<Family> family) {
  if (!family) return kViolet;
  switch (*family) {
    case Family::Contraction: return blue();
    case Family::Attention: return kOrange;
    case Family::RowReduce: return kGreen;
    case Family::Map: return kPink;
    case Family::Fallback: break;
  }
  return kGrey;
}

QColor colorOfStrategy(const std::string& name) {
  return colorOfSeries(std::ranges::find(strategyKinds(), name, &StrategyKind::name) - strategyKinds().begin());
}

QColor colorOfStall(const std::string& cause) {
  const std::array<QColor, kStallCauses.size() + 1> colors{kGreen, failureColor(), kViolet, kPink, kSky, kGrey, kGrey};
  return colors[std::find(kStallCauses.begin(), kStallCauses.end(), cause) - kStallCauses.begin()];
}

QColor colorOfSeries(size_t index) {
  const std::array<QColor, 8> colors{blue(), kOrange, kGreen, kPink, kViolet, kSky, failureColor(), kGrey};
  return colors[index % colors.size()];
}

QColor heatColor(double share) { return mixed(failureColor(), baseColor(), 0.6F * static_cast<float>(share)); }

QColor rankColor(double share) {
  const auto part = static_cast<float>(2 * std::clamp(share, 0.0, 1.0));
  const QColor middle = mixed(kGrey, baseColor(), 0.4F);
  return part < 1 ? mixed(middle, blue(), part) : mixed(kOrange, middle, part - 1);
}

QColor textColor() { return QApplication::palette().text().color(); }

QColor baseColor() { return QApplication::palette().base().color(); }

QColor accentColor() { return blue(); }
QColor gainColor() { return isDark() ? QColor(0x2fbf94) : QColor(0x00805d); }
QColor failureColor() { return vermilion(); }
QColor libraryColor() { return kSky; }
QColor temperMemoryColor() { return textColor(); }
QColor deviceMemoryColor() { return kGreen; }
QColor workerMemoryColor() { return kSky; }

QColor mixed(const QColor& color, const QColor& background, float share) {
  return QColor::fromRgbF(std::lerp(background.redF(), color.redF(), share),
                          std::lerp(background.greenF(), color.greenF(), share),
                          std::lerp(background.blueF(), color.blueF(), share));
}

QColor dimColor() { return QApplication::palette().placeholderText().color(); }

QColor faintColor() { return mixed(textColor(), baseColor(), 0.1F); }

void setThemedStyleSheet(QWidget* widget, const QString& styleSheet) {
  // Under a style sheet, a widget and its children keep their palettes until the sheet is set again.
  keepCurrent(widget, [widget, styleSheet] {
    const QColor highlight = QApplication::palette().highlight().color();
    widget->setStyleSheet(QString(styleSheet)
                              .replace("@dim", dimColor().name())
                              .replace("@faint", faintColor().name())
                              .replace("@focus", mixed(highlight, baseColor(), 0.35F).name())
                              .replace("@selection", mixed(highlight, baseColor(), 0.2F).name()));
  });
}

QIcon iconNamed(const QString& name) { return QIcon(":/icons/" + name + ".svg"); }

QIcon swatch(const QColor& color) {
  static QHash<QRgb, QIcon> made;
  QIcon& icon = made[color.rgb()];
  if (!icon.isNull()) return icon;
  QPixmap pixmap(32, 32);
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(color);
  painter.drawRoundedRect(6, 6, 20, 20, 4, 4);
  painter.end();

  icon.addPixmap(pixmap);
  icon.addPixmap(pixmap, QIcon::Selected);
  return icon;
}

void setTextColor(QWidget* widget, TextColor color) {
  constexpr std::array kRoles{QPalette::WindowText, QPalette::PlaceholderText, QPalette::Link, QPalette::BrightText};
  const QPalette::ColorRole role = kRoles.at(static_cast<size_t>(color));
  if (widget->foregroundRole() != role) widget->setForegroundRole(role);
}

void setStrongFont(QWidget* widget, double scale) {
  QFont font = widget->font();
  font.setBold(true);
  font.setPointSizeF(font.pointSizeF() * scale);
  widget->setFont(font);
}

}  // namespace temper::gui
