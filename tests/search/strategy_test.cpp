#include <QTest>

#include "core/support/error.h"
#include "tests/search/landscape.h"

using namespace temper;
using namespace temper::test;

namespace {

std::vector<Point> pointsOf(const Walk& walked) {
  std::vector<Point> points;
  for (const History::Entry& entry : walked.history.entries()) points.push_back(entry.point.value());
  return points;
}

std::string strategy() {
  QFETCH_GLOBAL(QString, name);
  return name.toStdString();
}

}  // namespace

/// What every strategy must do.
class StrategyTest : public QObject {
  Q_OBJECT

private slots:
  void initTestCase_data() {
    QTest::addColumn<QString>("name");
    for (const StrategyKind& kind : strategyKinds()) QTest::newRow(kind.name.c_str()) << QString(kind.name.c_str());
  }

  void triesEveryLegalPointOnceAndThenStops() {
    constexpr size_t kLegalPoints = size_t{13} * 4 * 3;  // Of 16 pairs of x and y, 3 add up to more than 4.
    const Space space = testSpace(4);
    const Cost someFail = [](const Schedule& schedule) {
      return valueOf(schedule, "z") == 2 ? std::nullopt : std::optional(bowlMs(schedule));
    };
    for (uint64_t seed = 0; seed < 10; ++seed) {
      const std::vector<Point> points = pointsOf(walk(strategy(), {}, seed, space, someFail, 1000));
      QCOMPARE(points.size(), kLegalPoints);
      QCOMPARE(std::set(points.begin(), points.end()).size(), kLegalPoints);
      for (const Point& point : points) QVERIFY(!space.whyIllegal(space.scheduleAt(point)));
    }
  }

  void dependsOnlyOnItsSeed() {
    const auto pointsFor = [](uint64_t seed) {
      return pointsOf(walk(strategy(), {}, seed, testSpace(16), bowlMs, 60));
    };
    QVERIFY(pointsFor(1) == pointsFor(1));
    QVERIFY(pointsFor(1) != pointsFor(2));
  }

  void goesOnWhenEverythingFails() {
    const Cost broken = [](const Schedule&) { return std::nullopt; };
    QCOMPARE(walk(strategy(), {}, 0, testSpace(16), broken, 40).history.size(), 40);
  }

  void triesASpaceWithoutKnobsOnce() {
    QCOMPARE(walk(strategy(), {}, 0, Space(), [](const Schedule&) { return 1.0; }, 20).history.size(), 1);
  }

  void givesReasonsThatPointBackwards() {
    const Walk walked = walk(strategy(), {}, 3, testSpace(16), bowlMs, 60);
    for (int number = 0; number < std::ssize(walked.reasons); ++number) {
      QVERIFY(!walked.reasons[number].move.empty());
      QVERIFY(walked.reasons[number].parent.value_or(-1) < number);
    }
  }

  void readsItsOwnDefaultsAndRefusesNonsense() {
    const std::vector<Option>& options = strategyNamed(strategy()).options;
    QVERIFY_THROWS_EXCEPTION(InputError, parseOptions(options, {{"colour", "1"}}));
    for (const Option& option : options) {
      QVERIFY(parseOptions(options, {{option.name, textOf(option.fallback)}}) == parseOptions(options, {}));
      for (const char* nonsense : {"", "maybe", "-1", "nan", "1e99"}) {
        QVERIFY_THROWS_EXCEPTION(InputError, parseOptions(options, {{option.name, nonsense}}));
      }
    }
  }
};

QTEST_APPLESS_MAIN(StrategyTest)
#include "strategy_test.moc"
