#pragma once

namespace temper::gui {

/// What one key press does to an axis: the factor by which it zooms, and the share of what is shown by which it pans.
constexpr double kZoomStep = 1.3;
constexpr double kPanStep = 0.15;

}  // namespace temper::gui
