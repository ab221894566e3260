#include "core/project/database.h"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <sqlite3.h>

#include <algorithm>
#include <mutex>

#include "core/support/error.h"

namespace temper {
namespace {

constexpr int kBusyTimeoutMs = 30'000;

struct Hold {
  const Database* connection;
  int64_t run;
};

std::mutex holdsMutex;
std::vector<Hold> holds;

[[noreturn]] void explain(const std::filesystem::path& path, const SQLite::Exception& error) {
  if (error.getExtendedErrorCode() == SQLITE_READONLY_DBMOVED) {
    throw RunError("{}: the project was moved or deleted while it was open. Open it where it is now.", path.string());
  }
  switch (error.getErrorCode()) {
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
      throw InputError(
          "{}: the project cannot be opened or written. Check its permissions and its folder's, or work on a copy.",
          path.string());
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      throw InputError("{}: the project is damaged. Restore a copy, or salvage it as project.md in the manual says.",
                       path.string());
    case SQLITE_FULL: throw RunError("{}: the disk is full. Free some space, then resume.", path.string());
    case SQLITE_IOERR:
      throw RunError("{}: the disk refused a read or a write. Check it, your quota and `ulimit -f`, then resume.",
                     path.string());
    case SQLITE_BUSY: throw RunError("{}: another program keeps the project locked. Close it.", path.string());
    case SQLITE_NOMEM: throw std::bad_alloc();
    default: throw RunError("{}: the project is damaged, or Temper has a bug: {}", path.string(), error.what());
  }
}

Cell cellOf(const SQLite::Column& column) {
  if (column.isNull()) return {};
  if (column.isInteger()) return column.getInt64();
  if (column.isFloat()) return column.getDouble();
  return column.getString();
}

}  // namespace

void reportDamage(std::string_view what) {
  throw RunError("the project is damaged: {}. Restore a copy, or salvage it as project.md in the manual says.", what);
}

Database::Database(std::filesystem::path path, bool create) : path_(std::move(path)) {
  try {
    // An absolute path cannot be mistaken for ":memory:" or a URI.
    connection_ = std::make_unique<SQLite::Database>(
        std::filesystem::absolute(path_).string(),
        SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (create ? SQLITE_OPEN_CREATE : 0), kBusyTimeoutMs);
  } catch (const SQLite::Exception& error) {
    explain(path_, error);
  }
}

Database::~Database() {
  const std::lock_guard lock(holdsMutex);
  std::erase_if(holds, [this](const Hold& hold) { return hold.connection == this; });
}

void Database::hold(int64_t run) const {
  const std::lock_guard lock(holdsMutex);
  holds.push_back({this, run});
}

bool Database::isHeld(int64_t run) const {
  const std::lock_guard lock(holdsMutex);
  std::error_code ignored;
  return std::ranges::any_of(
      holds, [&](const Hold& hold) { return hold.run == run && equivalent(hold.connection->path_, path_, ignored); });
}

std::string Database::header(int bytes) const {
  // Through SQLite's own handle: closing one of ours would drop the locks of every connection in this process.
  sqlite3_file* file = nullptr;
  sqlite3_file_control(connection_->getHandle(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
  // SQLite itself calls a file of one byte empty.
  std::string text(std::min<uintmax_t>(file_size(path_), bytes), '\0');
  file->pMethods->xRead(file, text.data(), static_cast<int>(text.size()), 0);
  return text;
}

std::vector<Row> Database::query(const std::string& sql, const Row& parameters) const {
  try {
    SQLite::Statement statement(*connection_, sql);
    int position = 0;
    for (const Cell& parameter : parameters) {
      ++position;
      std::visit(
          [&]<typename T>(const T& value) {
            if constexpr (!std::is_same_v<T, std::monostate>) statement.bind(position, value);
          },
          parameter.value());
    }
    std::vector<Row> rows;
    while (statement.executeStep()) {
      Row& row = rows.emplace_back();
      row.reserve(statement.getColumnCount());
      for (int column = 0; column < statement.getColumnCount(); ++column) {
        row.push_back(cellOf(statement.getColumn(column)));
      }
    }
    return rows;
  } catch (const SQLite::Exception& error) {
    explain(path_, error);
  }
}

int64_t Database::number(const std::string& sql, const Row& parameters) const {
  return query(sql, parameters).at(0).at(0).as<int64_t>();
}

void Database::reportMissing(std::string_view what) const {
  if (query("PRAGMA integrity_check(1)").at(0).at(0).as<std::string>() != "ok")
    explain(path_, SQLite::Exception("a row is lost", SQLITE_CORRUPT));
  throw InputError("{}: there is no {}", path_.string(), what);
}

void Database::script(const std::string& sql) {
  try {
    connection_->exec(sql);
  } catch (const SQLite::Exception& error) {
    explain(path_, error);
  }
}

void Database::copyTo(const std::filesystem::path& copy) const {
  try {
    query("VACUUM INTO ?", {absolute(copy).string()});
  } catch (const Error&) {
    std::error_code ignored;
    remove(copy, ignored);
    if (query("PRAGMA quick_check(1)").at(0).at(0).as<std::string>() != "ok") throw;
    throw RunError("{}: the copy cannot be written. Check the folder's permissions and its free space.", copy.string());
  }
}

void Database::reading(const std::function<void()>& work) { within("BEGIN", work); }

// Taking the write lock first lets the busy timeout work; a reader that upgrades fails at once.
void Database::transaction(const std::function<void()>& work) { within("BEGIN IMMEDIATE", work); }

void Database::within(const char* begin, const std::function<void()>& work) {
  script(begin);
  try {
    work();
    script("COMMIT");
  } catch (...) {
    connection_->tryExec("ROLLBACK");
    throw;
  }
}

}  // namespace temper
