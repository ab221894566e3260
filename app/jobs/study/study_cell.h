#pragma once

#include "app/jobs/target_connection.h"

/// The measurements of one cell of a study, besides its run.
namespace temper::jobs {

/// One of a study's targets, and what follows its "@" if it names a worker.
std::pair<TargetName, std::string> splitTarget(const std::string& target);

/// `common`, on one of the plan's targets. Throws InputError if it lacks that target's worker.
Setup setupFor(Setup common, const StudyPlan& plan, const std::string& target);

/// With those of the plan's dimensions that it has. Throws InputError if it does not load.
Workload workloadOf(const StudyPlan& plan, const StudiedWorkload& workload);

/// Of a run that is done. `expected` gives the reference's outputs for the sample inputs. Gives a note too, if some
/// figure is missing.
std::pair<CellFigures, std::string> figuresOf(const Project& project, RunId run, const Model& model,
                                              TargetConnection& connection,
                                              const std::function<const std::vector<Tensor>&()>& expected);

/// Why the rest of a study would not be measured on the same devices and models as what it has. Throws InputError if a
/// target or a model is not there at all.
std::optional<std::string> whyStale(const Project& project, const StudyRecord& study, const Setup& common,
                                    const std::stop_token& stop);

/// Times the model under `own` and `foreign` in turns.
Transfer transferOf(const Model& model, TargetConnection& connection, const std::vector<Schedule>& own,
                    const std::vector<Schedule>& foreign);

}  // namespace temper::jobs
