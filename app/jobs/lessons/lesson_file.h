#pragma once

#include "app/jobs/lessons/lessons.h"

namespace temper::jobs {

/// These two throw InputError, which names the key at fault.
Lesson lessonIn(std::string_view text);
Lesson readLesson(const std::filesystem::path& path);
/// Likewise, unless the kernel of a lesson without a stored landscape has the two knobs that it names.
void requireAxes(const Lesson& lesson, const MeasuredLandscape& measured);

/// Of a lesson with a landscape of its own, which then needs neither the model nor the device.
std::string fileTextOf(const Lesson& lesson);

}  // namespace temper::jobs
