#pragma once

#include <QPainter>

#include "app/gui/state/workspace.h"
#include "app/gui/views/profile/timeline_frame.h"

namespace temper::gui {

/// Its cost goes by the pixels, and not by the events. `measured` is a stretch to mark with its length.
void paintTimeline(QPainter& painter, const TimelineFrame& frame, const Workspace& workspace,
                   std::optional<TimeRange> measured);

}  // namespace temper::gui
