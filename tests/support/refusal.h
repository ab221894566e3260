#pragma once

#include <QTest>
#include <string>

#include "core/support/error.h"

namespace temper::test {

/// The message of the InputError that `work` throws, or nothing if it throws none.
template <typename Work>
std::string refusalOf(Work work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

}  // namespace temper::test

/// Checks that an expression throws an InputError whose message holds `words`.
#define VERIFY_REFUSED(words, ...)                                                     \
  do {                                                                                 \
    const std::string refusal = temper::test::refusalOf([&] { (void)(__VA_ARGS__); }); \
    QVERIFY2(refusal.find(words) != std::string::npos, refusal.c_str());               \
  } while (false)
