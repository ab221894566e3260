#pragma once

#include "app/jobs/job.h"

namespace temper::jobs {

constexpr size_t kMostStudyCells = 10'000;

struct Preset {
  std::string name;
  std::string group;
  std::string source;
};

/// One block of each of BERT's and GPT-2's sizes, at 384 tokens.
const std::vector<Preset>& studyPresets();

/// By a preset's name, a group's, or "paper" for all. Throws InputError.
std::vector<StudiedWorkload> presetsNamed(const std::string& name);

/// A workload as the user names it, from any folder.
StudiedWorkload studiedWorkload(const std::string& source);

/// Spells out its options and names. Throws InputError for what is wrong with it, without loading or starting anything.
StudyPlan completed(StudyPlan plan);

/// Makes sure that each workload loads and each target is there, and stores the study. Gives the project's unfinished
/// one instead if that has this very plan. Both take only the project and the workers from `setup`.
StudyId planStudy(const Setup& setup, const StudyPlan& plan, const Control& control);

/// Measures what the study lacks, with the cells that failed. A cell that fails keeps its reason, and the others go on.
void carryOutStudy(const Setup& setup, StudyId study, const Control& control);

}  // namespace temper::jobs
