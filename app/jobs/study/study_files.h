#pragma once

#include "core/project/study.h"

/// A study as files. What has not been measured is left empty.
namespace temper::jobs {

/// A line for each cell.
std::string csvOf(const StudyRecord& study);

/// One page with its tables and plots, which needs no other file and runs no script.
std::string htmlOf(const StudyRecord& study);

/// Then its tuned time is the default's, and is not shown as tuned.
inline bool keptDefaults(const CellFigures& figures) { return figures.defaultMs == figures.tunedMs; }

std::string titleOf(const StudyRow& row);
/// Its short name, marked if it is simulated.
std::string targetOf(const StudyRecord& study, size_t target);

}  // namespace temper::jobs
