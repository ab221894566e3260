#pragma once

#include "app/gui/state/job_runner.h"

/// The queue, kept among the user's settings so that it outlasts the window. A project never holds it, so a project
/// from someone else starts no work.
namespace temper::gui {

/// What asks for a job again: the JobRunner's function, the user's choices, and the function's other arguments.
nlohmann::json recipeOf(const char* kind, const TuningChoices& choices, const Goal& goal, nlohmann::json more = {});
nlohmann::json recipeOfResuming(RunId run, const Budget& budget);

void saveQueue(const std::filesystem::path& project, const std::deque<Job>& jobs);

/// Asks for the project's saved jobs again, but for those whose model, run or study is gone.
void restoreQueue(const std::filesystem::path& project, const Catalog& catalog, JobRunner& runner);

}  // namespace temper::gui
