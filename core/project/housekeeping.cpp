#include <algorithm>

#include "core/project/project.h"
#include "core/project/schema.h"

namespace temper {
namespace {

/// Deletes a row and all that refers to it, unless one of the runs that would go with it is running.
void removeRow(const Project& project, Database& database, std::string_view table, int64_t id,
               const std::function<bool(const RunRecord&)>& goes) {
  database.transaction([&] {
    for (const RunRecord& run : project.runs()) {
      if (run.status != RunStatus::Running || !goes(run)) continue;
      throw InputError("{}: run {} is still running. Stop it first.", project.path().string(), run.id);
    }
    database.query(fmt::format("DELETE FROM {} WHERE id = ?", table), {id});
  });
}

}  // namespace

void Project::annotateRun(RunId id, const std::string& name, const std::string& note) {
  database_->query("UPDATE runs SET name = ?, note = ? WHERE id = ?", {name, note, run(id).id});
}

void Project::removeRun(RunId id) {
  removeRow(*this, *database_, "runs", id, [id](const RunRecord& run) { return run.id == id; });
}

void Project::removeModel(ModelId id) {
  removeRow(*this, *database_, "models", id, [id](const RunRecord& run) { return run.model == id; });
}

void Project::removeComparison(ComparisonId id) {
  removeRow(*this, *database_, "comparisons", id,
            [id](const RunRecord& run) { return run.comparisonSlot && run.comparisonSlot->comparison == id; });
}

void Project::removeProfile(ProfileId id) { database_->query("DELETE FROM profiles WHERE id = ?", {id}); }

void Project::saveCopy(const std::filesystem::path& copy) const {
  std::error_code ignored;
  if (exists(symlink_status(copy, ignored))) throw InputError("{} already exists. Choose another name.", copy.string());
  database_->copyTo(copy);
  try {
    // No process works on the copy's runs.
    Database(copy, false)
        .query("UPDATE runs SET status = ? WHERE status = ?", {nameOf(RunStatus::Stopped), nameOf(RunStatus::Running)});
  } catch (const Error&) {
    remove(copy, ignored);
    throw;
  }
}

}  // namespace temper
