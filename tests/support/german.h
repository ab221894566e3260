#pragma once

#include <QTemporaryDir>
#include <string>

namespace temper::test {

/// A locale with decimal commas, compiled into a folder of its own for LOCPATH. It needs Debian's package `locales`.
class GermanLocale {
public:
  static constexpr const char* kName = "de_DE.UTF-8";

  GermanLocale();

  std::string folder() const { return folder_.path().toStdString(); }

private:
  QTemporaryDir folder_;
};

}  // namespace temper::test
