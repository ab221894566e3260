#include <QTest>

#include "search/cost_model.h"
#include "tests/search/landscape.h"

using namespace temper;
using namespace temper::test;

namespace {

Space line(int64_t values) { return {.knobs = {countingKnob("x", values)}, .defaults = {{"x", 0}}}; }

/// The values of x that Droplet tries, from 0, where each is faster than the last and has these timings around its
/// time.
std::vector<int64_t> dropletOnASlope(const std::vector<double>& noiseMs, const OptionTexts& options) {
  class Slope final : public Measurer {
  public:
    explicit Slope(std::vector<double> noiseMs) : noiseMs_(std::move(noiseMs)) {}
    Outcome measure(const Candidate& candidate) override {
      Timed timed{.ms = 100.0 - static_cast<double>(valueOf(candidate.schedule, "x"))};
      for (const double ms : noiseMs_) timed.samplesMs.push_back(timed.ms + ms);
      return timed;
    }

  private:
    std::vector<double> noiseMs_;
  } slope(noiseMs);
  Session session({{.space = line(8)}}, {.strategy = "droplet", .options = options, .budget = {.trials = 99}});
  std::vector<int64_t> tried;
  for (const Trial& trial : finish(session, slope)) tried.push_back(valueOf(trial.schedule, "x"));
  return tried;
}

const CostModel::Settings kModel{.trees = {.depth = 4, .eta = 0.3, .trees = 30}, .warmUp = 10};

/// Teaches it a kernel's even values of x.
int teach(CostModel& model, const Space& space, const Cost& cost) {
  const int kernel = model.addKernel(space);
  History history(space);
  for (int x = 0; x < std::ssize(space.knobs.front().values); x += 2) {
    history.add(space.scheduleAt({x}), outcomeOf(cost(space.scheduleAt({x}))));
    model.learn(kernel, history);
  }
  return kernel;
}

}  // namespace

/// Droplet Search and evolution, which CoDSA is held against.
class BaselinesTest : public QObject {
  Q_OBJECT

private slots:
  void dropletMovesOnlyOnASignificantGain() {
    using Tried = std::vector<int64_t>;
    QCOMPARE(dropletOnASlope({-0.1, 0, 0.1}, {{"batch", "1"}}), (Tried{0, 1, 2, 3, 4, 5, 6, 7}));
    QCOMPARE(dropletOnASlope({-5, 0, 5}, {{"batch", "1"}}), (Tried{0, 1}));
    QCOMPARE(dropletOnASlope({-5, 0, 5}, {{"batch", "1"}, {"significance", "0.9"}}).size(), 8);
  }

  void dropletFillsItsBatchWithLongerSteps() {
    QCOMPARE(dropletOnASlope({-5, 0, 5}, {{"batch", "3"}}), (std::vector<int64_t>{0, 1, 2, 3}));
  }

  void dropletCanRestartWhereItWouldStop() {
    QCOMPARE(dropletOnASlope({-5, 0, 5}, {{"batch", "1"}, {"restart", "on"}}).size(), 8);
  }

  void evolutionBeatsRandomSearch() {
    const auto lossOf = [](const char* name, const OptionTexts& options, int trials, int seeds) {
      return meanBestMs(name, options, testSpace(24), bowlMs, trials, seeds) - 1;
    };
    QVERIFY(lossOf("evolutionary", {}, 80, 8) < lossOf("random", {}, 80, 8) / 2);
    QVERIFY(lossOf("evolutionary", {{"preset", "ansor"}}, 200, 3) < lossOf("random", {}, 200, 3) / 2);
  }

  void ansorsPresetDrawsAHundredAndThenMeasuresBatchesOf64() {
    const TileTraversal walked =
        traversal("evolutionary", {{"preset", "ansor"}, {"random_share", "0"}}, 0, testSpace(16), bowlMs, 164);
    const std::span<const Reason> reasons = walked.reasons;
    QCOMPARE(std::ranges::count(reasons.first(100), Move::Random, &Reason::move), 100);
    QCOMPARE(std::ranges::count(reasons.subspan(100), Move::Evolve, &Reason::move), 64);
    const auto predicted = [](const Reason& reason) { return reason.state.at("predicted"); };
    QVERIFY(std::ranges::is_sorted(reasons.subspan(100, 64), std::greater(), predicted));
  }

  void anOptionOverridesThePreset() {
    const Options options = parseOptions(strategyNamed("evolutionary").options, {{"preset", "ansor"}, {"batch", "8"}});
    QCOMPARE(countIn(options, "population"), 2048);
    QCOMPARE(countIn(options, "batch"), 8);
  }

  void theCostModelLearnsFromTheTargetsFeaturesAcrossKernels() {
    // The sizes that are fast differ between the kernels, and only the feature tells which they are.
    const auto spaceWith = [](int64_t fastBelow) {
      Space space = line(40);
      space.knobs.front().name = fmt::format("tile{}", fastBelow);
      space.features = [fastBelow](const Schedule& schedule) {
        return std::vector<float>{static_cast<float>(std::get<int64_t>(schedule.begin()->second) < fastBelow)};
      };
      return space;
    };
    const Space taught = spaceWith(30);
    const Space fresh = spaceWith(5);
    CostModel model(kModel);
    std::mt19937_64 random;
    QVERIFY(!model.update(random));
    teach(model, taught, [&](const Schedule& schedule) { return taught.features(schedule)[0] > 0 ? 1.0 : 4.0; });
    const int kernel = model.addKernel(fresh);
    QVERIFY(model.update(random));
    const std::vector<float> scores = model.predict(kernel, fresh, std::vector<Point>{{3}, {9}});
    QVERIFY(std::abs(scores[0] - 1) < 0.05);
    QVERIFY(std::abs(scores[1] - 0.25) < 0.05);
  }

  void theCostModelExpectsNothingWhereTrialsFail() {
    CostModel model(kModel);
    const int kernel = teach(model, line(40), [](const Schedule& schedule) {
      return valueOf(schedule, "x") < 20 ? std::optional(2.0) : std::nullopt;
    });
    std::mt19937_64 random;
    QVERIFY(model.update(random));
    const std::vector<float> scores = model.predict(kernel, line(40), std::vector<Point>{{7}, {33}});
    QVERIFY(scores[0] > 0.9);
    QVERIFY(scores[1] < 0.1);
  }
};

QTEST_APPLESS_MAIN(BaselinesTest)
#include "baselines_test.moc"
