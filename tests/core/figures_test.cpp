#include <QTest>
#include <cmath>
#include <random>

#include "core/graph/builder.h"
#include "core/tuning/precision_cost.h"
#include "core/tuning/speedup.h"
#include "core/tuning/statistics.h"
#include "core/tuning/tolerance.h"

using namespace temper;

namespace {

/// A model of three tokens with two logits each, whose last token is padding.
Model paddedModel() {
  Builder builder;
  builder.input("attention_mask", {DType::I64, {1, 3}});
  builder.output("logits", builder.input("x", {DType::F32, {1, 3, 2}}));
  Model model{.graph = builder.finish()};
  model.inputs = {Tensor::fromDoubles({DType::I64, {1, 3}}, std::vector{1.0, 1.0, 0.0})};
  return model;
}

std::vector<Tensor> logits(const std::vector<double>& values) {
  return {Tensor::fromDoubles({DType::F32, {1, 3, 2}}, values)};
}

}  // namespace

/// What reports say of speed and of accuracy.
class FiguresTest : public QObject {
  Q_OBJECT

private slots:
  void anIntervalCoversTheTrueRatio19TimesIn20() {
    std::mt19937_64 random(1);
    std::lognormal_distribution noise(0.0, 0.1);
    for (const size_t count : {3, 5, 6, 11, 40}) {
      int covered = 0;
      for (int round = 0; round < 1000; ++round) {
        std::vector<double> before(count);
        std::vector<double> after(count);
        for (size_t turn = 0; turn < count; ++turn) {
          before[turn] = 3 * noise(random);
          after[turn] = 2 * noise(random);
        }
        const Speedup speedup =
            speedupOf({1, Interval()}, {medianRatio(after, before), intervalOfRatio(after, before)}).value();
        covered += speedup.low() <= 1.5 && 1.5 <= speedup.high() ? 1 : 0;
      }
      QVERIFY2(covered >= 925, fmt::format("{} of {} turns", covered, count).c_str());
      QVERIFY2(covered <= 995, fmt::format("{} of {} turns", covered, count).c_str());
    }
  }

  void aGainWithinTheNoiseIsNoGain() {
    QCOMPARE(textOf(Speedup{1.05, Interval{0.8, 1.2}}), "no measurable gain (0.84 to 1.26×)");
    QCOMPARE(textOf(Speedup{2, Interval{0.8, 1.2}}), "2.00× (1.60 to 2.40)");
    QCOMPARE(textOf(Speedup{2}), "2.00×");
  }

  void logitsAreJudgedByTheirChoicesAndNotTheirCosine() {
    PrecisionMeter meter;
    meter.add(paddedModel(), logits({-100, -101, -101, -100, 5, 0}), logits({-100, -101, -100, -101, -900, 0}));
    const PrecisionCost cost = meter.cost();
    QVERIFY(cost.realData());
    QVERIFY(cost.overall().cosine > 0.9999);
    QCOMPARE(cost.overall().largestError, 1.0);
    QCOMPARE(cost.overallDivergence()->top1Agreement, 0.5);
    // Swapping two logits that lie 1 apart costs tanh(1/2) nats, in one of the two rows.
    QVERIFY(std::abs(cost.overallDivergence()->kl - std::tanh(0.5) / 2) < 1e-9);
  }

  void roundingNoisePassesAndABiasOfItsSizeDoesNot() {
    std::mt19937_64 random(1);
    std::normal_distribution noise;
    const auto noisy = [&](double size, double bias) {
      std::vector<double> values(size_t{64} * 32);
      for (size_t i = 0; i < values.size(); ++i) values[i] = size * noise(random) + (i % 2 == 0 ? bias : -bias);
      return Tensor::fromDoubles({DType::F32, {64, 32}}, values);
    };
    const Tensor exact = noisy(0, 0);
    const Tolerance tolerance = withNoiseOf({}, exact, std::vector{noisy(1, 0), noisy(1, 0)});
    for (int round = 0; round < 20; ++round) {
      QVERIFY(isWithin(noisy(1, 0), exact, tolerance));
      QVERIFY(!isWithin(noisy(1, 1), exact, tolerance));
      QVERIFY(!isWithin(noisy(5, 0), exact, tolerance));
    }
  }

  void randomTokenIdsSayNothingOfATrainedModel() {
    QVERIFY(!generatedInputsTell(importModel({TEMPER_TEST_DATA "/checkpoints/gpt2"})));
    QVERIFY(generatedInputsTell(importModel({TEMPER_TEST_DATA "/checkpoints/vit_backbone"})));
  }
};

QTEST_GUILESS_MAIN(FiguresTest)
#include "figures_test.moc"
