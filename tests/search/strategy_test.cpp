#include <QTest>

#include "core/support/error.h"
#include "tests/search/landscape.h"

using namespace temper;
using namespace temper::test;

namespace {

/// Kernels with their costs, and how many legal points they have in all if a test can try them all.
struct Problem {
  std::vector<Task> tasks;
  Cost cost;
  std::optional<size_t> points;
};

Space onePoint() { return {.knobs = {countingKnob("x", 1)}, .defaults = {{"x", 0}}}; }

/// Like a recorded space: no default, and only a few points of the grid.
Space sparse() {
  Space space = testSpace(16);
  space.defaults.clear();
  std::set<Point> points;
  for (std::mt19937_64 random; points.size() < 40;) points.insert(space.sample(random));
  space.listed = std::make_shared<const std::vector<Point>>(points.begin(), points.end());
  space.rule = [grid = space, points](const Schedule& schedule) -> std::optional<std::string> {
    if (points.contains(grid.pointOf(schedule).value())) return std::nullopt;
    return "it is not listed";
  };
  return space;
}

Space withFeatures(Space space) {
  space.features = [](const Schedule& schedule) {
    return std::vector<float>{static_cast<float>(valueOf(schedule, "x") * valueOf(schedule, "y")), NAN, 1};
  };
  return space;
}

const std::map<std::string, Problem>& problems() {
  const Cost flat = [](const Schedule&) { return 1.0; };
  const Cost broken = [](const Schedule&) { return std::nullopt; };
  const Cost mostFail = [](const Schedule& schedule) {
    const int64_t sum = valueOf(schedule, "x") + 3 * valueOf(schedule, "y") + valueOf(schedule, "z");
    return sum % 10 == 7 ? std::optional(bowlMs(schedule)) : std::nullopt;
  };
  static const std::map<std::string, Problem> kProblems{
      {"a bowl", {{{.space = testSpace(16)}}, bowlMs}},
      {"a plain", {{{.space = withFeatures(testSpace(16))}}, flat}},
      {"nine in ten fail", {{{.space = testSpace(16)}}, mostFail}},
      {"all fail", {{{.space = testSpace(16)}}, broken}},
      {"one point", {{{.space = onePoint()}}, flat, 1}},
      {"one point that fails", {{{.space = onePoint()}}, broken, 1}},
      {"no knobs", {{{.space = Space()}}, flat, 1}},
      {"a small space", {{{.space = testSpace(3)}}, bowlMs, 72}},
      {"a sparse list", {{{.space = sparse()}}, bowlMs, 40}},
      {"kernels of which one runs out",
       {{{.kernel = 0, .space = withFeatures(testSpace(16))},
         {.kernel = 1, .space = withFeatures(testSpace(2)), .weight = 3},
         {.kernel = 2,
          .space = withFeatures(testSpace(12)),
          .hints = {{{{"x", 7}, {"y", 5}, {"z", 9}, {"order", "ba"}}}}}},
        bowlMs}}};
  return kProblems;
}

/// Past the 100 trials that Ansor's preset draws at random.
constexpr int64_t kTrials = 120;

SearchSettings settingsWith(uint64_t seed) {
  QFETCH_GLOBAL(SearchSettings, settings);
  settings.seed = seed;
  settings.budget.trials = kTrials;
  return settings;
}

struct Run {
  std::vector<Trial> trials;
  StopReason stopReason = StopReason::Trials;
};

/// Begins by replaying `before`.
Run runOn(const Problem& problem, uint64_t seed, std::span<const Trial> before = {}) {
  Session session(problem.tasks, settingsWith(seed));
  for (const Trial& trial : before) session.replay(trial);
  FakeMeasurer measurer([&](const Candidate& candidate) { return problem.cost(candidate.schedule); });
  return {finish(session, measurer), session.stopReason()};
}

bool same(std::span<const Trial> first, std::span<const Trial> second) {
  const auto key = [](const Trial& trial) {
    const Reason& reason = trial.reason;
    return std::tie(trial.kernel, trial.number, trial.schedule, reason.move, reason.parent, reason.state,
                    trial.modelMs);
  };
  return std::ranges::equal(first, second, {}, key, key);
}

}  // namespace

/// What every strategy must do, under its defaults, each of its presets and each of its switches.
class StrategyTest : public QObject {
  Q_OBJECT

private slots:
  void initTestCase_data() {
    QTest::addColumn<SearchSettings>("settings");
    for (const StrategyKind& kind : strategyKinds()) {
      QTest::newRow(kind.name.c_str()) << SearchSettings{.strategy = kind.name};
      for (const Option& option : kind.options) {
        std::vector<OptionValue> others;
        if (const auto* on = std::get_if<bool>(&option.fallback)) others.emplace_back(!*on);
        for (const OptionChoice& choice : option.choices) others.emplace_back(choice.name);
        std::erase(others, option.fallback);
        for (const OptionValue& value : others) {
          QTest::addRow("%s:%s=%s", kind.name.c_str(), option.name.c_str(), textOf(value).c_str())
              << SearchSettings{.strategy = kind.name, .options = {{option.name, textOf(value)}}};
        }
      }
    }
  }

  void keepsTheContract_data() {
    QTest::addColumn<QString>("name");
    for (const auto& [name, problem] : problems()) QTest::newRow(name.c_str()) << QString::fromStdString(name);
  }

  void keepsTheContract() {
    QFETCH(QString, name);
    const Problem& problem = problems().at(name.toStdString());
    const auto seed = static_cast<uint64_t>(name.size());
    const auto [trials, stopReason] = runOn(problem, seed);

    // It spends the budget, tries everything, or says that it has converged.
    const size_t most = problem.points.value_or(kTrials);
    QVERIFY(!trials.empty());
    QVERIFY(trials.size() <= most);
    QVERIFY(stopReason == (trials.size() < most ? StopReason::Convergence
                           : problem.points     ? StopReason::Exhaustion
                                                : StopReason::Trials));
    const SearchSettings settings = settingsWith(seed);
    QVERIFY(stopReason != StopReason::Convergence || settings.strategy == "greedy" ||
            (settings.strategy == "droplet" && !settings.options.contains("restart")));

    std::set<std::pair<int, Schedule>> seen;
    for (const Trial& trial : trials) {
      QVERIFY(!problem.tasks.at(trial.kernel).space.whyIllegal(trial.schedule));
      QVERIFY(seen.emplace(trial.kernel, trial.schedule).second);
      QCOMPARE(moveNamed(nameOf(trial.reason.move)), trial.reason.move);
      QVERIFY(trial.reason.parent.value_or(-1) < trial.number);
      for (const auto& [variable, value] : trial.reason.state) QVERIFY2(std::isfinite(value), variable.c_str());
    }

    QVERIFY(same(runOn(problem, seed).trials, trials));
    for (const size_t cut : {trials.size() / 7, trials.size() * 9 / 10}) {
      QVERIFY(same(runOn(problem, seed, std::span(trials).first(cut)).trials, std::span(trials).subspan(cut)));
    }
  }

  void itsGuessesAreLegalOftenRightAndChangeNothing() {
    const Problem& problem = problems().at("a bowl");
    Session session(problem.tasks, settingsWith(1));
    FakeMeasurer measurer([&](const Candidate& candidate) { return problem.cost(candidate.schedule); });
    measurer.idle = 2;
    const std::vector<Trial> trials = finish(session, measurer);
    QVERIFY(same(trials, runOn(problem, 1).trials));
    for (const Candidate& guess : measurer.expected) QVERIFY(!problem.tasks[0].space.whyIllegal(guess.schedule));
    int foreseen = 0;
    for (size_t number = 1; number < trials.size(); ++number) {
      const auto earlier = std::span(measurer.expected).first(measurer.expectedBefore[number - 1]);
      foreseen += std::ranges::count(earlier, trials[number].schedule, &Candidate::schedule) > 0 ? 1 : 0;
    }
    QVERIFY2(foreseen >= 10 || settingsWith(1).options.contains("model"), qPrintable(QString::number(foreseen)));
  }

  void goesAnotherWayWithAnotherSeed() {
    QVERIFY(!same(runOn(problems().at("a bowl"), 1).trials, runOn(problems().at("a bowl"), 2).trials));
  }

  void doesNotGiveUpBeforeAnythingWorks() { QCOMPARE(runOn(problems().at("all fail"), 0).trials.size(), kTrials); }

  void readsItsOwnDefaultsAndRefusesNonsense() {
    const std::vector<Option>& options = strategyNamed(settingsWith(0).strategy).options;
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
