#pragma once

#include <QColor>
#include <QIcon>

#include "app/gui/support/preferences.h"
#include "core/kernel/kernel.h"

class QWidget;

/// The window's colours. The frame takes its own from the palette; these carry meaning, and are told apart by
/// colour-blind readers (Okabe and Ito's set).
namespace temper::gui {

/// Sets the application's palette.
void applyScheme(Scheme scheme);

/// In the order in which a simulator tells them apart.
inline constexpr std::array kStallCauses{"vector", "load", "store", "sync", "launch", "idle"};

QColor colorOf(std::optional<Family> family);
QColor colorOfStrategy(const std::string& name);
QColor colorOfStall(const std::string& cause);
/// For things that have no colour of their own, such as tenants.
QColor colorOfSeries(size_t index);
/// From the background at 0 to a strong red at 1, with text readable on all of it.
QColor heatColor(double share);
/// From the fastest at 0 to the slowest at 1.
QColor rankColor(double share);
QColor textColor();
/// Behind the views.
QColor baseColor();
QColor accentColor();
QColor gainColor();
QColor failureColor();
QColor libraryColor();
QColor temperMemoryColor();
QColor deviceMemoryColor();
QColor workerMemoryColor();

/// `share` of `color` over `background`. It is opaque, since translucent paint is slow.
QColor mixed(const QColor& color, const QColor& background, float share);
/// For captions and axes.
QColor dimColor();
/// For grids and borders.
QColor faintColor();
/// Sets a style sheet that follows the colours. It may name @dim, @faint, @focus and @selection.
void setThemedStyleSheet(QWidget* widget, const QString& styleSheet);

/// From resources/icons.
QIcon iconNamed(const QString& name);
/// A small square of one colour.
QIcon swatch(const QColor& color);

/// Each is a role of the application's palette, so a label follows a change of colours by itself.
enum class TextColor : uint8_t { Normal, Dim, Accent, Failure };

void setTextColor(QWidget* widget, TextColor color);
void setStrongFont(QWidget* widget, double scale = 1);

}  // namespace temper::gui
