#pragma once

#include <fmt/format.h>

#include <source_location>
#include <stdexcept>
#include <string_view>

namespace temper {

/// An error whose message is written for the user: it names the cause and, where there is one, the next step.
class Error : public std::runtime_error {
public:
  template <typename... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// A bad file, option or value. Exit status 2.
class InputError : public Error {
public:
  using Error::Error;
};

/// The input was fine, but the work failed. Exit status 1.
class RunError : public Error {
public:
  using Error::Error;
};

/// The user stopped the work. Exit status 130.
class Interrupted : public Error {
public:
  Interrupted() : Error("interrupted") {}
};

/// Reports a bug of our own, as a std::logic_error.
[[noreturn]] void bug(std::string_view what, std::source_location where = std::source_location::current());

inline void ensure(bool holds, std::string_view what, std::source_location where = std::source_location::current()) {
  if (!holds) bug(what, where);
}

}  // namespace temper
