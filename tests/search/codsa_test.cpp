#include <QTest>

#include "search/moves.h"
#include "search/surrogate.h"
#include "tests/search/landscape.h"

using namespace temper;
using namespace temper::test;

namespace {

constexpr int kSeeds = 20;
constexpr int kTrials = 60;

bool isStep(const Reason& reason) { return reason.state.contains("step"); }

/// Over a few seeds, the steps for which `holds(walk, number)` is true.
int countSteps(const OptionTexts& options, const std::function<bool(const TileTraversal&, int)>& holds) {
  int count = 0;
  for (int seed = 0; seed < kSeeds / 3; ++seed) {
    const TileTraversal walked = traversal("codsa", options, seed, testSpace(16), bowlMs, kTrials);
    for (int number = 1; number < kTrials; ++number) count += isStep(walked.reasons[number]) && holds(walked, number);
  }
  return count;
}

double parentMs(const TileTraversal& walked, int number) {
  return walked.history.msOf(walked.reasons[number].parent.value());
}

bool wasLoss(const TileTraversal& walked, int number) {
  return isStep(walked.reasons[number]) && walked.history.msOf(number) > parentMs(walked, number);
}

Direction directionAt(const TileTraversal& walked, int number) {
  const History& history = walked.history;
  return directionOf(history.space(), history.pointOf(walked.reasons[number].parent.value()), history.pointOf(number));
}

/// Of the seeds, those that get from the origin of a plane to a time under 1, with neither a model nor children.
int escapes(OptionTexts options, const std::function<double(int64_t, int64_t)>& msAt, int trials) {
  options.insert(
      {{"model", "off"}, {"global", "off"}, {"annealing", "off"}, {"adaptive_step", "off"}, {"diversity", "off"}});
  const Space plane{.knobs = {countingKnob("x", 40), countingKnob("y", 40)}, .defaults = {{"x", 0}, {"y", 0}}};
  int count = 0;
  for (uint64_t seed = 0; seed < kSeeds; ++seed) {
    Session session({{.space = plane}}, {"codsa", options, seed, {.trials = trials}});
    FakeMeasurer measurer(
        [&](const Candidate& at) { return msAt(valueOf(at.schedule, "x"), valueOf(at.schedule, "y")); });
    count += finish(session, measurer).back().modelMs < 1 ? 1 : 0;
  }
  return count;
}

double lossOf(const char* strategy, const OptionTexts& options) {
  return meanBestMs(strategy, options, testSpace(16), bowlMs, 40, kSeeds) - 1;
}

}  // namespace

class CodsaTest : public QObject {
  Q_OBJECT

private slots:
  void beatsRandomSearch() { QVERIFY(lossOf("codsa", {}) < lossOf("random", {}) / 3); }

  void theModelChoosesBetterThanChance() { QVERIFY(lossOf("codsa", {}) < lossOf("codsa", {{"model", "off"}}) / 2); }

  void theModelReadsTheTargetsFeatures() {
    // No knob tells which schedules are fast, but the feature does.
    const auto isFast = [](const Schedule& schedule) { return valueOf(schedule, "x") * 7 % 5 < 2; };
    Space space{.knobs = {countingKnob("x", 60)}, .defaults = {{"x", 0}}};
    space.features = [&](const Schedule& schedule) { return std::vector<float>{isFast(schedule) ? 1.0F : 0.0F}; };
    History history(space);
    Surrogate surrogate;
    for (int x = 0; x < 60; x += 3) {
      history.add(space.scheduleAt({x}), Timed{.ms = isFast(space.scheduleAt({x})) ? 1.0 : 2.0});
      surrogate.fit(history);
    }
    // 10 is fast between the slow 9 and 12, and 16 is slow between the fast 15 and 18.
    const std::vector<double> promise = surrogate.promise(history, std::vector<Point>{{10}, {16}});
    QVERIFY(promise[0] > 100 * promise[1]);
  }

  void theGlobalPhaseOpensTheSearchAndReturnsInAStall() {
    const auto movesOn = [](const OptionTexts& options, const Cost& cost) {
      std::string letters;
      for (const Reason& reason : traversal("codsa", options, 0, testSpace(16), cost, 40).reasons) {
        letters += isStep(reason) ? 's' : nameOf(reason.move).front();
      }
      return letters;
    };
    const Cost gaining = [ms = 1000.0](const Schedule&) mutable { return --ms; };
    const Cost flat = [](const Schedule&) { return 1.0; };
    QCOMPARE(movesOn({}, gaining), "rrrrrbbbbb" + std::string(30, 's'));
    QVERIFY(movesOn({}, flat).rfind('b') > 12);
    QCOMPARE(movesOn({{"global", "off"}}, flat), 'r' + std::string(39, 's'));
  }

  void theGlobalPhaseFindsABasinThatNoAxisCrosses() {
    const auto msAt = [](int64_t x, int64_t y) {
      return std::min(x, y) > 25 ? 0.5 : 1 + 0.1 * static_cast<double>(x + y);
    };
    QCOMPARE(escapes({}, msAt, 12), 0);
    QVERIFY(escapes({{"global", "on"}}, msAt, 12) >= kSeeds / 3);
  }

  void annealingClimbsOverARidge() {
    const auto msAt = [](int64_t x, int64_t y) { return x + y > 5 ? 0.5 : 1 + 0.01 * static_cast<double>(x + y); };
    QCOMPARE(escapes({}, msAt, 12), 0);
    QVERIFY(escapes({{"annealing", "on"}}, msAt, 12) >= kSeeds / 2);
  }

  void annealingAcceptsMoreLossesWhenHot() {
    const auto fromALoss = [](const TileTraversal& walked, int number) {
      return walked.reasons[number].parent == number - 1 && wasLoss(walked, number - 1);
    };
    const int cool = countSteps({{"temperature", "0.02"}}, fromALoss);
    QVERIFY(countSteps({{"temperature", "0.3"}}, fromALoss) > 2 * cool);
    QVERIFY(cool > 2 * countSteps({{"temperature", "0.3"}, {"annealing", "off"}}, fromALoss));
  }

  void temperatureFallsWithProgressAndRisesInAStall() {
    const auto temperatures = [](const Cost& cost) {
      std::vector<double> values;
      for (const Reason& reason : traversal("codsa", {}, 0, testSpace(16), cost, 100).reasons) {
        values.push_back(reason.state.at("temperature"));
      }
      return values;
    };
    const std::vector<double> gaining = temperatures([ms = 1000.0](const Schedule&) mutable { return --ms; });
    QCOMPARE(gaining[0], 0.1);
    QCOMPARE(gaining[50], 0.05);
    const std::vector<double> stalled = temperatures([](const Schedule&) { return 1.0; });
    QCOMPARE(stalled[13], 2 * gaining[13]);  // One `patience` after the first trial.
    QCOMPARE(stalled[50], 4 * gaining[50]);  // The limit.
  }

  void longStepsCrossAWall() {
    const auto msAt = [](int64_t x, int64_t y) { return std::max(x, y) > 20 ? 0.5 : 1 + static_cast<double>(x + y); };
    QCOMPARE(escapes({}, msAt, 12), 0);
    QCOMPARE(escapes({{"adaptive_step", "on"}}, msAt, 12), kSeeds);
  }

  void explorationFallsAfterAGainRisesAfterALossAndLimitsTheStep() {
    const auto breaksTheRule = [](const TileTraversal& walked, int number) {
      const double now = walked.reasons[number].state.at("exploration");
      if (walked.reasons[number].state.at("step") > 1 + now * 15) return true;
      if (!isStep(walked.reasons[number - 1])) return false;
      const double before = walked.reasons[number - 1].state.at("exploration");
      const bool gained = walked.history.msOf(number - 1) < parentMs(walked, number - 1);
      return now != (gained ? before / 2 : std::min(before + 0.25, 1.0));
    };
    QCOMPARE(countSteps({}, breaksTheRule), 0);
  }

  void diversityAvoidsADirectionThatJustFailed() {
    const auto repeatsALoss = [](const TileTraversal& walked, int number) {
      return wasLoss(walked, number - 1) && cosine(directionAt(walked, number - 1), directionAt(walked, number)) > 0.9;
    };
    const auto skipped = [](const TileTraversal& walked, int number) {
      return walked.reasons[number].state.at("skipped") > 0;
    };
    QVERIFY(10 * countSteps({}, repeatsALoss) < countSteps({{"diversity", "off"}}, repeatsALoss));
    QVERIFY(countSteps({}, skipped) > 0);
    QCOMPARE(countSteps({{"diversity", "off"}}, skipped), 0);
  }

  void diversityTurnsToTheAxisThatGains() {
    const auto msAt = [](int64_t x, int64_t y) { return x > 0 ? 9 : y > 0 ? 0.5 : 1; };
    QVERIFY(escapes({{"adaptive_step", "on"}}, msAt, 3) < kSeeds);
    QCOMPARE(escapes({{"adaptive_step", "on"}, {"diversity", "on"}}, msAt, 3), kSeeds);
  }

  void repairsAMoveAlongASecondAxis() {
    const History history(testSpace(16));
    QCOMPARE(repaired(history, {12, 8, 0, 0}, 0).value(), (Point{12, 4, 0, 0}));
  }
};

QTEST_APPLESS_MAIN(CodsaTest)
#include "codsa_test.moc"
