#include "search/importance.h"

#include <QTest>

using namespace temper;

class ImportanceTest : public QObject {
  Q_OBJECT

private slots:
  void ranksKnobsByWhatTheyDo() {
    for (uint32_t seed = 0; seed < 5; ++seed) {
      std::mt19937 random(seed);
      std::vector<Trial> trials;
      for (int number = 0; number < 200; ++number) {
        const auto large = static_cast<int64_t>(random() % 8);
        const bool small = random() % 2 == 0;
        trials.push_back({.schedule = {{"large", large}, {"small", small ? "a" : "b"}, {"idle", int64_t(random() % 8)}},
                          .outcome = Timed{.ms = (1 + std::abs(large - 4.0)) * (small ? 1 : 1.4)}});
        if (number % 10 == 0) trials.back().outcome = Failed{};
      }
      const std::map<std::string, double> shares = knobImportance(trials);
      QVERIFY(shares.at("large") > 0.8);
      QVERIFY(shares.at("small") > 0.04);
      QVERIFY(shares.at("idle") < 0.01);
      QVERIFY(knobImportance(std::span(trials).first(kFewestTrialsForImportance)).empty());
      for (Trial& trial : trials) trial.outcome = Timed{.ms = 2};
      QVERIFY(knobImportance(trials).empty());
    }
  }
};

QTEST_APPLESS_MAIN(ImportanceTest)
#include "importance_test.moc"
