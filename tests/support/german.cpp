#include "tests/support/german.h"

#include <QProcess>
#include <stdexcept>

namespace temper::test {

GermanLocale::GermanLocale() {
  if (QProcess::execute("localedef", {"--inputfile=de_DE", "--charmap=UTF-8", folder_.filePath(kName)}) != 0)
    throw std::runtime_error("localedef cannot make a German locale. Install the package locales.");
}

}  // namespace temper::test
