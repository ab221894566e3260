#include "core/tuning/significance.h"

#include <QTest>

#include "search/moves.h"

using namespace temper;

namespace {

using Values = std::vector<double>;

bool near(double value, double expected) { return std::abs(value / expected - 1) < 1e-4; }

Values rising(int count, double start, double step) {
  Values values(count);
  for (int index = 0; index < count; ++index) values[index] = start + step * index;
  return values;
}

}  // namespace

/// The expected values are SciPy's.
class SignificanceTest : public QObject {
  Q_OBJECT

private slots:
  void givesTheIntervalOfAMean() {
    QVERIFY(near(marginOf(sampleOf(Values{1, 2, 3, 6})), 3.43743));
    QCOMPARE(marginOf(sampleOf(Values{3})), 0.0);
  }

  void welchsTestAllowsUnequalVariances() {
    QVERIFY(near(welchTest(sampleOf(Values{1, 2, 3, 6}), sampleOf(Values{6, 7, 6.5})), 0.0436038));
    QCOMPARE(welchTest(sampleOf(Values{1}), sampleOf(Values{2})), 0.0);
    QCOMPARE(welchTest(sampleOf(Values{2, 2}), sampleOf(Values{2, 2})), 1.0);
  }

  void theRankTestIsExactForFewValuesAndNormalForMany() {
    QVERIFY(near(rankTest(rising(5, 0, 1), rising(5, 10, 1)), 2.0 / 252));
    QVERIFY(near(rankTest(Values{1, 2, 2, 4}, Values{2, 4, 5, INFINITY}), 0.2));
    QVERIFY(near(rankTest(rising(40, 0, 1), rising(40, 7, 1)), 0.0141193));
    QCOMPARE(rankTest(Values(30, 1), Values(30, 1)), 1.0);
  }

  void equalStrategiesSeldomDiffer() {
    std::mt19937_64 random;
    int alarms = 0;
    for (int trial = 0; trial < 400; ++trial) {
      Values values(16);
      for (double& value : values) value = below(6, random);
      alarms += rankTest(std::span(values).first(8), std::span(values).last(8)) <= 0.05 ? 1 : 0;
    }
    QVERIFY(alarms > 4);
    QVERIFY(alarms < 30);
  }

  void holmsCorrectionKeepsTheOrder() { QCOMPARE(holmAdjusted({0.5, 0.0625, 0.375}), (Values{0.75, 0.1875, 0.75})); }
};

QTEST_APPLESS_MAIN(SignificanceTest)
#include "significance_test.moc"
