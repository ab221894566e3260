#pragma once

#include <QImage>
#include <functional>
#include <stop_token>

namespace temper::gui {

/// An animated GIF that loops, and holds its last frame a little. The frames are of one size, and share the 255 colours
/// that are commonest in the first and the last. Throws RunError or Interrupted.
QByteArray animatedGif(int frames, int frameMs, const std::function<QImage(int)>& frameAt, const std::stop_token& stop);

}  // namespace temper::gui
