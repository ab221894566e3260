#include <QTest>

#include "search/moves.h"
#include "tests/search/landscape.h"

using namespace temper;
using namespace temper::test;

namespace {

using Settings = std::map<std::string, std::string>;
constexpr uint64_t kSeeds = 20;
constexpr int kTrials = 80;

Walk codsa(const Settings& settings, uint64_t seed) {
  return walk("codsa", settings, seed, testSpace(16), bowlMs, kTrials);
}

bool isStep(const Reason& reason) { return reason.move == "step" || reason.move == "repair"; }

/// Over all seeds, the steps for which `holds(walk, number)` is true.
int countSteps(const Settings& settings, const std::function<bool(const Walk&, int)>& holds) {
  int count = 0;
  for (uint64_t seed = 0; seed < kSeeds; ++seed) {
    const Walk walked = codsa(settings, seed);
    for (int number = 1; number < kTrials; ++number) count += isStep(walked.reasons[number]) && holds(walked, number);
  }
  return count;
}

double parentMs(const Walk& walked, int number) { return walked.history.msOf(walked.reasons[number].parent.value()); }

bool wasLoss(const Walk& walked, int number) {
  return isStep(walked.reasons[number]) && walked.history.msOf(number) > parentMs(walked, number);
}

Direction directionAt(const Walk& walked, int number) {
  const History& history = walked.history;
  return directionOf(history.space(), history.pointOf(walked.reasons[number].parent.value()), history.pointOf(number));
}

}  // namespace

class CodsaTest : public QObject {
  Q_OBJECT

private slots:
  void beatsRandomSearch() {
    double codsaMs = 0;
    double randomMs = 0;
    for (uint64_t seed = 0; seed < kSeeds; ++seed) {
      codsaMs += codsa({}, seed).history.bestMs().value() / kSeeds;
      randomMs += walk("random", {}, seed, testSpace(16), bowlMs, kTrials).history.bestMs().value() / kSeeds;
    }
    QVERIFY2(codsaMs - 1 < (randomMs - 1) / 3, fmt::format("{} against {}", codsaMs, randomMs).c_str());
  }

  void annealingMovesToSlowerPoints() {
    const auto fromALoss = [](const Walk& walked, int number) {
      return walked.reasons[number].parent == number - 1 && wasLoss(walked, number - 1);
    };
    const int hot = countSteps({{"temperature", "0.3"}}, fromALoss);
    const int cool = countSteps({{"temperature", "0.02"}}, fromALoss);
    QVERIFY(hot > 2 * cool);
    QVERIFY(cool > 2 * countSteps({{"temperature", "0.3"}, {"annealing", "off"}}, fromALoss));
  }

  void temperatureFallsWithProgressAndRisesInAStall() {
    const auto temperatures = [](const Cost& cost) {
      std::vector<double> values;
      for (const Reason& reason : walk("codsa", {}, 0, testSpace(16), cost, 100).reasons) {
        values.push_back(reason.state.at("temperature"));
      }
      return values;
    };
    const std::vector<double> gaining = temperatures([ms = 1000.0](const Schedule&) mutable { return --ms; });
    QCOMPARE(gaining[0], 0.02);
    QCOMPARE(gaining[50], 0.01);
    const std::vector<double> stalled = temperatures([](const Schedule&) { return 1.0; });
    QCOMPARE(stalled[20], 2 * gaining[20]);  // One `patience` after the 8 opening trials.
    QCOMPARE(stalled[50], 4 * gaining[50]);  // The limit.
  }

  void stepsAreLongOnlyIfAdaptive() {
    const auto isLong = [](const Walk& walked, int number) { return walked.reasons[number].state.at("step") > 1; };
    QVERIFY(countSteps({}, isLong) > 100);
    QCOMPARE(countSteps({{"adaptive_step", "off"}}, isLong), 0);
  }

  void explorationFallsAfterAGainAndRisesAfterALoss() {
    const auto breaksTheRule = [](const Walk& walked, int number) {
      if (!isStep(walked.reasons[number - 1])) return false;
      const double before = walked.reasons[number - 1].state.at("exploration");
      const double now = walked.reasons[number].state.at("exploration");
      const bool gained = walked.history.msOf(number - 1) < parentMs(walked, number - 1);
      return gained ? now != 0 : now <= before && now < 1;
    };
    QCOMPARE(countSteps({}, breaksTheRule), 0);
  }

  void diversityAvoidsDirectionsThatJustFailed() {
    const auto repeatsALoss = [](const Walk& walked, int number) {
      for (int earlier = std::max(number - 10, 0); earlier < number; ++earlier) {
        if (wasLoss(walked, earlier) && cosine(directionAt(walked, earlier), directionAt(walked, number)) > 0.9) {
          return true;
        }
      }
      return false;
    };
    const auto skipped = [](const Walk& walked, int number) { return walked.reasons[number].state.at("skipped") > 0; };
    QVERIFY(countSteps({{"memory", "8"}}, repeatsALoss) < countSteps({{"diversity", "off"}}, repeatsALoss));
    QVERIFY(countSteps({}, skipped) > 0);
    QCOMPARE(countSteps({{"diversity", "off"}}, skipped), 0);
  }

  void repairsAMoveAlongASecondAxis() {
    const History history(testSpace(16));
    QCOMPARE(repaired(history, {12, 8, 0, 0}, 0).value(), (Point{12, 4, 0, 0}));
  }
};

QTEST_APPLESS_MAIN(CodsaTest)
#include "codsa_test.moc"
