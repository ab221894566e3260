#include <QTest>

#include "backends/cuda/codegen/generate.h"
#include "tests/app/exports.h"
#include "tests/support/files.h"

using namespace temper;
using namespace temper::test;
namespace fs = std::filesystem;

/// Runs cute_layouts.cu on the device headers, as they are and with a fault.
class CuteTest : public QObject {
  Q_OBJECT

private slots:
  void theLayoutsAreThoseOfCute_data() {
    QTest::addColumn<QStringList>("change");
    QTest::addColumn<QString>("printed");
    QTest::newRow("as they are") << QStringList{"tile.cuh", "", ""} << "\n0 of 53800 differ";
    QTest::newRow("swizzle") << QStringList{"tile.cuh", "row % 8", "row % 4"} << "a swizzled place";
    QTest::newRow("descriptor") << QStringList{"wgmma_matmul.cuh", "1ULL << 62", "1ULL << 63"} << "a left descriptor";
    QTest::newRow("fragment") << QStringList{"multiply.cuh", "lane / 8 % 2", "lane / 16"} << "a right element";
  }

  void theLayoutsAreThoseOfCute() {
    QFETCH(QStringList, change);
    QFETCH(QString, printed);
    const fs::path cute = TEMPER_BIN "/../tests/cutlass/cutlass_library/source/include";
    if (!exists(cute)) QSKIP("scripts/test has not fetched CuTe");
    const fs::path sources = TEMPER_TEST_DATA "/../backends/cuda";
    const Shell shell;
    for (auto [name, text] : cuda::deviceHeaders()) {
      if (name == change[0].toStdString())
        text.replace(text.find(change[1].toStdString()), change[1].size(), change[2].toStdString());
      writeFile(shell.path(name), text);
    }
    for (const char* name : {"ptx.cuh", "ptx_wgmma.cuh", "hooks.h"})
      writeFile(shell.path(name), readFile(sources / "stand_in" / name));
    const std::string toolkit = "-I" TEMPER_CUDA_HEADERS;
    succeed(shell.path(""), {"g++", "-std=c++17", "-w", "-x", "c++", sources / "emulated/cute_layouts.cu", "-I.",
                             "-I" + cute.string(), toolkit, toolkit + "/cccl", "-o", "check"});
    const Result result = execute(shell.path(""), {"./check"});
    QVERIFY2(mentions(result.out, printed.toStdString()), result.out.c_str());
  }
};

QTEST_GUILESS_MAIN(CuteTest)
#include "cute_test.moc"
