#pragma once

#include "app/jobs/lessons/lessons.h"

namespace temper::jobs {

/// These two throw InputError, which names the key at fault.
Lesson lessonIn(std::string_view text);
Lesson readLesson(const std::filesystem::path& path);

/// Of a lesson with a landscape of its own, which then needs neither the model nor the device.
std::string fileTextOf(const Lesson& lesson);

}  // namespace temper::jobs
