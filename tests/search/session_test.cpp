#include "search/session.h"

#include <QTest>

#include "search/finalists.h"
#include "tests/search/landscape.h"

using namespace temper;
using namespace temper::test;

namespace {

const Schedule kHint{{"x", 8}, {"y", 5}, {"z", 12}, {"order", "ba"}};

std::vector<Task> tasks() {
  return {{.kernel = 0, .space = testSpace(16), .weight = 12},
          {.kernel = 2, .space = testSpace(16), .weight = 1, .hints = {{kHint}}}};
}

std::optional<double> patchyCost(const Candidate& candidate) {
  return valueOf(candidate.schedule, "z") == 7 ? std::nullopt : std::optional(bowlMs(candidate.schedule));
}

std::vector<Trial> search(std::vector<Task> work, const SearchSettings& settings) {
  Session session(std::move(work), settings);
  FakeMeasurer measurer(patchyCost);
  return finish(session, measurer);
}

/// The default at 10 ms, then x = 1, 2 and so on at the given times.
std::vector<Trial> trialsTimed(const std::vector<double>& timesMs) {
  std::vector<Trial> trials{{.schedule = testSpace(16).defaults, .outcome = Timed{.ms = 10}}};
  for (const double ms : timesMs) {
    Trial trial{.number = static_cast<int>(trials.size()), .schedule = trials[0].schedule, .outcome = Timed{.ms = ms}};
    trial.schedule["x"] = trial.number;
    trials.push_back(trial);
  }
  return trials;
}

Choice choose(const std::vector<double>& firstMs, const std::vector<std::optional<double>>& againMs) {
  FakeMeasurer measurer([&](const Candidate& candidate) { return againMs.at(valueOf(candidate.schedule, "x") - 1); });
  return chooseFinalist(trialsTimed(firstMs), testSpace(16), measurer, [](const Trial&, const Outcome&) {}).value();
}

}  // namespace

class SessionTest : public QObject {
  Q_OBJECT

private slots:
  void tellsAMeasurerWhatComesNextAndStillReplays() {
    const SearchSettings settings{.budget = {.trials = 41}};
    Session session(tasks(), settings);
    FakeMeasurer measurer(patchyCost);
    measurer.ahead = 8;
    const std::vector<Trial> trials = finish(session, measurer);
    QVERIFY(trials.size() == 41);
    QVERIFY(measurer.expected.size() == 41);
    for (size_t i = 0; i < trials.size(); ++i) {
      QVERIFY(measurer.expected[i].kernel == trials[i].kernel);
      QVERIFY(measurer.expected[i].schedule == trials[i].schedule);
      // One for each of the two kernels.
      QCOMPARE(measurer.expectedBefore[i], std::min(i + 2, trials.size()));
    }

    for (const size_t cut : {1, 7, 20, 40}) {
      Session resumed(tasks(), settings);
      resumed.replay(std::span(trials).first(cut), measurer);
      const auto key = [](const Trial& trial) { return std::tie(trial.kernel, trial.number, trial.schedule); };
      QVERIFY(std::ranges::equal(finish(resumed, measurer), std::span(trials).subspan(cut), {}, key, key));
    }
  }

  void opensWithDefaultsAndThenHints() {
    Session session(tasks(), {.budget = {.trials = 4}});
    FakeMeasurer measurer(patchyCost);
    const std::vector<Trial> trials = finish(session, measurer);
    const double defaultMs = bowlMs(testSpace(16).defaults);
    QCOMPARE(trials.size(), 4);
    QCOMPARE(trials[0].reason.move, Move::Default);
    QCOMPARE(trials[1].reason.move, Move::Default);
    QVERIFY(trials[2].schedule == kHint);
    QVERIFY(!trials[0].modelMs);
    QCOMPARE(trials[1].modelMs.value(), 13 * defaultMs);
    QCOMPARE(trials[2].modelMs.value(), 12 * defaultMs + bowlMs(kHint));
    QVERIFY(!measurer.asked[1].anchorMs);
    QCOMPARE(measurer.asked[2].anchorMs.value(), defaultMs);
  }

  void spendsTheBudgetWhereMostIsToBeGained() {
    const std::vector<Trial> trials = search(tasks(), {.budget = {.trials = 200}});
    QCOMPARE(trials.size(), 200);
    QVERIFY(std::ranges::any_of(trials, [](const Trial& trial) { return !msOf(trial.outcome); }));
    const auto onTheLightKernel = std::ranges::count(trials, 2, &Trial::kernel);
    QVERIFY(onTheLightKernel >= 8);
    QVERIFY(onTheLightKernel <= 32);
  }

  void aSlowFirstMeasurementDoesNotDrawTheBudget() {
    Session session(tasks(), {.budget = {.trials = 100}});
    const Schedule defaults = testSpace(16).defaults;
    session.replay({.kernel = 0, .schedule = defaults, .outcome = Timed{.ms = 2}});
    session.replay({.kernel = 2, .schedule = defaults, .outcome = Timed{.ms = 2000}});
    session.replay({.kernel = 2, .schedule = kHint, .outcome = Timed{.ms = 1000, .samplesMs = {1}, .anchorMs = {2}}});
    FakeMeasurer measurer([](const Candidate& candidate) { return candidate.anchorMs; });
    QVERIFY(std::ranges::count(finish(session, measurer), 2, &Trial::kernel) < 16);
  }

  void stopsOnTime() {
    Session session(tasks(), {.budget = {.trials = 100, .seconds = 7}});
    FakeMeasurer measurer(patchyCost);
    while (session.step(measurer, [&] { return static_cast<double>(measurer.asked.size()); })) {
    }
    QCOMPARE(measurer.asked.size(), 7);
    QVERIFY(session.stopReason() == StopReason::Time);
  }

  void leavesTheReservedTimeButKeepsHalf() {
    for (const auto& [reserved, expected] : {std::pair(6.0, 14), std::pair(100.0, 10)}) {
      Session session(tasks(), {.budget = {.seconds = 20}});
      session.reserve(reserved);
      FakeMeasurer measurer(patchyCost);
      while (session.step(measurer, [&] { return static_cast<double>(measurer.asked.size()); })) {
      }
      QCOMPARE(measurer.asked.size(), expected);
    }
  }

  void replayDoesNotDependOnTheReserve() {
    const SearchSettings settings{.budget = {.seconds = 200}};
    Session original(tasks(), settings);
    Session replayed(tasks(), settings);
    FakeMeasurer measurer(patchyCost);
    for (int second = 0; second < 120; ++second) {
      const auto clock = [&] { return static_cast<double>(second); };
      original.reserve(second < 80 ? second % 7 * 10 : 0);
      const Trial trial = original.step(measurer, clock).value();
      if (second < 80) {
        replayed.replay(trial);
      } else {
        QVERIFY(replayed.step(measurer, clock).value().schedule == trial.schedule);
      }
    }
  }

  void aKernelNearItsRooflineGetsLess() {
    const auto trialsOfTheFirst = [](double floorMs) {
      Session session({{.kernel = 0, .space = testSpace(16)}, {.kernel = 1, .space = testSpace(16)}},
                      {.strategy = "random", .budget = {.trials = 160}});
      session.setFloor(0, floorMs);
      FakeMeasurer measurer([](const Candidate&) { return 1.0; });
      return std::ranges::count(finish(session, measurer), 0, &Trial::kernel);
    };
    QCOMPARE(trialsOfTheFirst(0), 80);
    QCOMPARE(trialsOfTheFirst(0.75), 32);  // A quarter of the other's room, and so of its trials.
  }

  void stopsWhenEveryKernelHasConverged() {
    Session session(tasks(), {.budget = {.converge = 10}});
    // The first kernel gains 2% with each of its first 20 trials, and too little to count after that.
    FakeMeasurer measurer([ms = 1.0, made = 0](const Candidate& candidate) mutable {
      return candidate.kernel != 0 ? 1 : ms *= ++made <= 20 ? 0.98 : 0.9999;
    });
    const std::vector<Trial> trials = finish(session, measurer);
    QCOMPARE(std::ranges::count(trials, 0, &Trial::kernel), 30);
    QCOMPARE(std::ranges::count(trials, 2, &Trial::kernel), 11);
    QVERIFY(session.stopReason() == StopReason::Convergence);

    Session extended(tasks(), {.budget = {.converge = 15}});
    for (const Trial& trial : trials) extended.replay(trial);
    QCOMPARE(finish(extended, measurer).size(), 10);
  }

  void passesOverAHintThatIsIllegalHere() {
    const Schedule illegal{{"x", 15}, {"y", 15}, {"z", 0}, {"order", "ab"}};
    const std::vector<Trial> trials =
        search({{.space = testSpace(16), .hints = {{illegal, "a larger chip"}, {kHint, "a like kernel"}}}},
               {.budget = {.trials = 2}});
    QVERIFY(trials[1].schedule == kHint);
    QCOMPARE(trials[1].reason.detail, "a like kernel");
  }

  void aLuckyTimingDoesNotWin() {
    const Choice choice = choose({5, 8, 11}, {9.5, 8.2});
    QCOMPARE(valueOf(choice.schedule, "x"), 2);
    QCOMPARE(choice.ms, 8.2);
  }

  void aFinalistThatFailsIsPassedOver() { QCOMPARE(valueOf(choose({5, 8}, {std::nullopt, 9}).schedule, "x"), 2); }

  void theDefaultStaysUnlessClearlyBeaten() {
    const Choice choice = choose({9}, {9.99});
    QVERIFY(choice.schedule == testSpace(16).defaults);
    QCOMPARE(choice.ms, 10.0);
  }
};

QTEST_APPLESS_MAIN(SessionTest)
#include "session_test.moc"
