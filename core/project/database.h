#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace SQLite {  // NOLINT(readability-identifier-naming): the library's name.
class Database;
}

namespace temper {

/// Throws RunError: what was read cannot be what Temper stored.
[[noreturn]] void reportDamage(std::string_view what);

/// One SQL value. The conversions are implicit so that parameters can be written as a plain list.
class Cell {
public:
  Cell() = default;
  Cell(int value) : value_(int64_t{value}) {}
  Cell(int64_t value) : value_(value) {}
  Cell(double value) : value_(value) {}
  Cell(std::string value) : value_(std::move(value)) {}
  Cell(std::string_view value) : value_(std::string(value)) {}
  template <typename T>
  Cell(const std::optional<T>& value) : Cell(value ? Cell(*value) : Cell()) {}

  const std::variant<std::monostate, int64_t, double, std::string>& value() const { return value_; }
  bool isNull() const { return std::holds_alternative<std::monostate>(value_); }

  /// Throws RunError if the cell holds another type, which only a damaged project does.
  template <typename T>
  T as() const {
    using Stored = std::conditional_t<std::is_integral_v<T>, int64_t, T>;
    const auto* held = std::get_if<Stored>(&value_);
    if (!held) reportDamage("a stored value has the wrong type");
    return static_cast<T>(*held);
  }

  template <typename T>
  std::optional<T> maybe() const {
    return isNull() ? std::nullopt : std::optional<T>(as<T>());
  }

private:
  std::variant<std::monostate, int64_t, double, std::string> value_;
};

using Row = std::vector<Cell>;

/// A project's SQLite file, with errors in a user's words. Results are read whole, so no lock outlives a call.
class Database {
public:
  Database(std::filesystem::path path, bool create);
  ~Database();

  const std::filesystem::path& path() const { return path_; }

  /// The file's first bytes, read without letting SQLite recover or otherwise touch it.
  std::string header(int bytes) const;

  std::vector<Row> query(const std::string& sql, const Row& parameters = {}) const;
  /// The one value of a query that gives at least one row.
  int64_t number(const std::string& sql, const Row& parameters = {}) const;
  /// Any number of statements.
  void script(const std::string& sql);
  /// Commits all that `work` writes, or nothing if it throws.
  void transaction(const std::function<void()>& work);
  /// No other connection commits while `work` reads.
  void reading(const std::function<void()>& work);
  /// Throws InputError: there is no `what`, or the file is damaged, which can hide a row without any other sign.
  [[noreturn]] void reportMissing(std::string_view what) const;
  /// Writes the file as it stands to a new one. Throws RunError, and leaves none, if that cannot be written.
  void copyTo(const std::filesystem::path& copy) const;

  /// Says that this process works on a run, until this connection closes. So a run whose end cannot be written, as on a
  /// full disk, does not stay running for as long as the window is open.
  void hold(int64_t run) const;
  /// By any of this process's connections to the file.
  bool isHeld(int64_t run) const;

private:
  void within(const char* begin, const std::function<void()>& work);

  std::filesystem::path path_;
  std::unique_ptr<SQLite::Database> connection_;
};

}  // namespace temper
