#include "core/support/output.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <ranges>
#include <utility>

#include "core/support/error.h"

namespace temper {
namespace {

namespace fs = std::filesystem;

constexpr const char* kWritten = "new";
constexpr const char* kReplaced = "old";

fs::file_status statusOf(const fs::path& path) {
  std::error_code ignored;
  return symlink_status(path, ignored);
}

/// The path itself, or the nearest one above it, that exists.
fs::path nearestExisting(fs::path path) {
  while (!path.empty() && !exists(statusOf(path))) path = path.parent_path();
  return path.empty() ? "." : path;
}

void requireFolder(const fs::path& path) {
  if (std::error_code ignored; is_directory(path, ignored)) return;
  throw InputError("{}: this is not a folder, and it was left as it is. Choose another place.", path.string());
}

/// Changes to files, which are taken back unless all succeed.
class Changes {
public:
  void makeFolders(const fs::path& folder) {
    if (folder.empty() || exists(statusOf(folder))) return;
    makeFolders(folder.parent_path());
    if (create_directory(folder)) made_.emplace_back(fs::path(), folder);
  }

  void move(const fs::path& from, const fs::path& to) {
    rename(from, to);
    made_.emplace_back(from, to);
  }

  /// Says whether every file is back.
  bool undo() const {
    bool whole = true;
    for (const auto& [from, to] : std::views::reverse(made_)) {
      std::error_code error;
      from.empty() ? static_cast<void>(remove(to, error)) : rename(to, from, error);
      whole &= from.empty() || !error;
    }
    return whole;
  }

private:
  std::vector<std::pair<fs::path, fs::path>> made_;
};

}  // namespace

bool replacesInput(const fs::path& path, const std::vector<fs::path>& inputs) {
  std::error_code ignored;
  const auto isPath = [&](const fs::path& input) { return equivalent(path, input, ignored); };
  if (!exists(path, ignored)) {
    return std::ranges::any_of(inputs, [&](const fs::path& input) {
      return input.has_filename() && input.filename() == path.filename() &&
             equivalent(absolute(input).parent_path(), absolute(path).parent_path(), ignored);
    });
  }
  return std::ranges::any_of(inputs, [&](const fs::path& input) {
    return isPath(input) || std::ranges::any_of(fs::directory_iterator(input, ignored), isPath);
  });
}

OutputFolder::OutputFolder(const fs::path& folder, Overwrite overwrite, std::stop_token stop)
    : folder_(folder), overwrite_(std::move(overwrite)), stop_(std::move(stop)) {
  // On the same file system, so that moving a file cannot stop halfway.
  const fs::path home = nearestExisting(folder);
  requireFolder(home);
  std::string hidden = home / ".temper-XXXXXX";
  if (!mkdtemp(hidden.data())) {
    throw InputError("{}: nothing can be written there: {}. Choose another place.", home.string(),
                     std::generic_category().message(errno));
  }
  hidden_ = hidden;
}

OutputFolder::~OutputFolder() {
  std::error_code ignored;
  if (!hidden_.empty()) remove_all(hidden_, ignored);
}

void OutputFolder::check(const fs::path& name) const {
  const fs::path path = folder_ / name;
  requireFolder(nearestExisting(path.parent_path()));
  const fs::file_status status = statusOf(path);
  if (exists(status) && !is_regular_file(status)) {
    throw InputError("{}: this is not a plain file, and it was left as it is. Choose another place.", path.string());
  }
  if (replacesInput(path, overwrite_.inputs)) {
    throw InputError("{} is one of the inputs, so it was left as it is. Choose another place for the output.",
                     path.string());
  }
  if (exists(status) && overwrite_.existing == Existing::Refuse) {
    throw InputError("{} already exists, and nothing was written. Choose another place, or replace it with --force.",
                     path.string());
  }
}

void OutputFolder::write(const fs::path& name, std::string_view bytes) {
  stream(name, [&](std::ostream& file) { file << bytes; });
}

void OutputFolder::stream(const fs::path& name, const std::function<void(std::ostream&)>& contents) {
  if (stop_.stop_requested()) throw Interrupted();
  check(name);
  const fs::path path = hidden_ / kWritten / name;
  std::error_code ignored;  // Opening the file reports the same fault.
  create_directories(path.parent_path(), ignored);
  std::ofstream file(path, std::ios::binary);
  if (file) contents(file);
  if (file) file.close();
  if (!file) {
    throw RunError("{} cannot be written: {}. Nothing was changed.", (folder_ / name).string(),
                   std::generic_category().message(errno));
  }
  names_.push_back(name);
}

std::vector<fs::path> OutputFolder::commit() {
  std::ranges::sort(names_);
  std::vector<fs::path> paths;
  Changes changes;
  const auto undo = [&] {
    if (changes.undo()) return;
    throw RunError("{} was written only in part. The files that it replaced are in {}.", folder_.string(),
                   (std::exchange(hidden_, {}) / kReplaced).string());
  };
  try {
    for (const fs::path& name : names_) {
      const fs::path& path = paths.emplace_back(folder_ / name);
      changes.makeFolders(path.parent_path());
      check(name);  // Only now does a path such as new/../old lead anywhere.
      if (exists(statusOf(path))) {
        create_directories((hidden_ / kReplaced / name).parent_path());
        changes.move(path, hidden_ / kReplaced / name);
      }
      changes.move(hidden_ / kWritten / name, path);
    }
  } catch (const fs::filesystem_error& error) {
    undo();
    throw RunError("{} cannot be written: {}. Nothing was changed.", paths.back().string(), error.code().message());
  } catch (const InputError&) {
    undo();
    throw;
  }
  return paths;
}

void checkOutputFile(const fs::path& path, const Overwrite& overwrite) {
  if (!path.has_filename()) throw InputError("{}: this names a folder. Add the name of a file.", path.string());
  OutputFolder(path.parent_path(), overwrite).check(path.filename());
}

void writeOutputFile(const fs::path& path, std::string_view bytes, const Overwrite& overwrite) {
  writeOutputFile(path, [bytes](std::ostream& file) { file << bytes; }, overwrite);
}

void writeOutputFile(const fs::path& path, const std::function<void(std::ostream&)>& contents,
                     const Overwrite& overwrite) {
  checkOutputFile(path, overwrite);
  OutputFolder folder(path.parent_path(), overwrite);
  folder.stream(path.filename(), contents);
  folder.commit();
}

}  // namespace temper
