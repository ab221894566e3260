#pragma once

class QStyle;

namespace temper::gui {

/// Fusion, with fields and disabled icons that can be told apart in the dark too.
QStyle* makeStyle();

}  // namespace temper::gui
