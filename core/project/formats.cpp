#include "core/project/formats.h"

#include "core/support/error.h"

namespace temper {
namespace {

namespace fs = std::filesystem;

constexpr int64_t kApplicationId = 0x546d7072;
constexpr std::string_view kApplicationTag = "Tmpr";  // The same, as it stands in the file's header.
constexpr int kApplicationTagOffset = 68;

[[noreturn]] void refuse(const Database& database) {
  throw InputError("{}: this is not a Temper project, and it was left as it is. Choose another file with --project.",
                   database.path().string());
}

/// 0 for an empty file.
int64_t formatOf(const Database& database, bool create, Upgrades steps) {
  const int64_t newest = steps.back().format;
  const int64_t format = database.number("PRAGMA user_version");
  if (format > newest) {
    throw InputError("{}: a newer Temper wrote this project (format {}; this one reads {}). Update Temper.",
                     database.path().string(), format, newest);
  }
  if (format < 0 || (format == 0 && database.number("SELECT count(*) FROM sqlite_schema") > 0)) refuse(database);
  if (format > 0 && format < steps.front().format) {
    throw InputError(
        "{}: no release of Temper wrote this project (format {}), and it was left as it is. Choose another file "
        "with --project.",
        database.path().string(), format);
  }
  if (format == 0 && !create) {
    throw InputError("{}: the project is empty. Check --project, or tune first.", database.path().string());
  }
  return format;
}

/// An earlier backup is never replaced.
fs::path backupOf(const fs::path& project, int64_t format) {
  std::error_code ignored;
  for (int count = 1;; ++count) {
    const std::string again = count > 1 ? fmt::format("-{}", count) : "";
    fs::path path = fs::path(project).replace_extension(fmt::format(".format-{}{}.temper", format, again));
    if (!exists(symlink_status(path, ignored))) return path;
  }
}

/// The caller holds the write lock, so nothing changes meanwhile. A connection cannot copy within its own transaction.
fs::path backUp(const fs::path& project, int64_t format) {
  fs::path backup = backupOf(project, format);
  const fs::path partial = fs::path(backup) += ".partial";
  std::error_code error;
  remove(partial, error);
  try {
    Database(project, false).copyTo(partial);
    rename(partial, backup);
  } catch (const InputError&) {
    throw;
  } catch (const std::runtime_error&) {
    throw RunError(
        "{}: this project has the older format {}, and is backed up before it is upgraded, but {} cannot be written. "
        "Free some space, or copy the project to a folder that you can write to.",
        project.string(), format, backup.filename().string());
  }
  return backup;
}

}  // namespace

void prepareFormat(Database& database, bool create, Upgrades steps) {
  const std::string header = database.header(kApplicationTagOffset + static_cast<int>(kApplicationTag.size()));
  if (!header.empty() && !(header.starts_with("SQLite format 3") && header.ends_with(kApplicationTag)))
    refuse(database);

  const int64_t newest = steps.back().format;
  // One transaction, or another process could make the tables between the format and the look at them.
  int64_t format = 0;
  database.reading([&] { format = formatOf(database, create, steps); });
  // With a rollback journal, a commit outlasts a power cut only once the journal's removal is on the disk too.
  database.script("PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA");
  if (format == newest) return;
  fs::path backup;
  try {
    database.transaction([&] {
      format = formatOf(database, create, steps);  // Another process may have been quicker.
      if (format > 0 && format < newest) backup = backUp(database.path(), format);
      for (const Upgrade& step : steps) {
        if (step.format <= format) continue;
        database.script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}", kApplicationId,
                                    step.format, step.sql));
      }
    });
  } catch (const Error&) {
    // The project is as it was, and each attempt would leave another copy.
    if (std::error_code ignored; !backup.empty() && formatOf(database, create, steps) == format)
      remove(backup, ignored);
    throw;
  }
}

}  // namespace temper
