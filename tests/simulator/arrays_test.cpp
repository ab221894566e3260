#include <QTest>

#include "tests/simulator/programs.h"
#include "tests/support/files.h"

using namespace temper::sim;
using namespace temper::test;

namespace {

Cycles arrayCycles(const ArraySpec& arrays, const MatMul& product) {
  Hardware hardware = plainHardware();
  hardware.arrays = arrays;
  std::get<SimpleDram>(hardware.dram) = {.bytesPerNs = 1e6};
  return simulate(hardware, programOf(product)).busy[static_cast<size_t>(Unit::Matrix)];
}

}  // namespace

class ArraysTest : public QObject {
  Q_OBJECT

private slots:
  void withoutOverlapTheyTakeScaleSimsCyclesPlusOne() {
    const QStringList lines =
        QString::fromStdString(readFile(dataPath("npu/scalesim_gemm_cycles.csv"))).trimmed().split('\n').mid(1);
    QCOMPARE(lines.size(), 168);
    for (const QString& line : lines) {
      const QStringList cells = line.trimmed().split(',');
      const auto number = [&](int column) { return int64_t{cells[column].toLongLong()}; };
      const ArraySpec arrays{.rows = number(1),
                             .columns = number(2),
                             .dataflow = static_cast<Dataflow>(QStringList{"ws", "is", "os"}.indexOf(cells[0])),
                             .overlap = false};
      QVERIFY2(
          arrayCycles(arrays, {.m = number(3), .n = number(4), .k = number(5), .tileK = number(5)}) == number(6) + 1,
          qPrintable(line));
    }
  }

  void aPassFillsWhileTheOneBeforeDrains() {
    // Six passes of 100 rows, the last of which also fills and drains.
    const MatMul product{.m = 100, .n = 16, .k = 24, .tileK = 24};
    QCOMPARE(arrayCycles({.rows = 8, .columns = 8}, product), 5 * 100 + (2 * 8 + 8 + 100 - 2));
    QCOMPARE(arrayCycles({.count = 2, .rows = 8, .columns = 8}, product), 2 * 100 + (2 * 8 + 8 + 100 - 2));
  }

  void passesOfDifferentInstructionsOverlapToo() {
    const ArraySpec arrays{.rows = 8, .columns = 8};
    QCOMPARE(arrayCycles(arrays, {.m = 100, .n = 16, .k = 24, .tileK = 8, .slotCount = 3}),
             arrayCycles(arrays, {.m = 100, .n = 16, .k = 24, .tileK = 24}));
  }

  void aShortPassWaitsForTheNextWeights() {
    QCOMPARE(arrayCycles({.rows = 8, .columns = 8}, {.m = 1, .n = 8, .k = 32, .tileK = 32}),
             3 * 8 + (2 * 8 + 8 + 1 - 2));
  }

  void aFasterTypeTakesFewerPasses() {
    QCOMPARE(arrayCycles({.rows = 8, .columns = 8, .speed = {2}}, {.m = 100, .n = 8, .k = 16, .tileK = 16}),
             2 * 8 + 8 + 100 - 2);
  }
};

QTEST_APPLESS_MAIN(ArraysTest)
#include "arrays_test.moc"
