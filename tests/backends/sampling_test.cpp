#include "backends/worker/sampling.h"

#include <QTest>
#include <thread>

using namespace temper;

namespace {

/// Takes `ms` times the machine's slowness, which changes with every run of any kernel.
class FakeRunner final : public KernelRunner {
public:
  FakeRunner(double ms, std::function<double()> slowness) : ms_(ms), slowness_(std::move(slowness)) {}
  double run() override { return ms_ * slowness_(); }

private:
  double ms_;
  std::function<double()> slowness_;
};

double steady() { return 1; }

}  // namespace

class SamplingTest : public QObject {
  Q_OBJECT

private slots:
  void aSlowMachineDoesNotChangeTheCost() {
    double slowness = 2;
    const auto drifting = [&slowness] { return slowness *= 1.01; };
    FakeRunner candidate(8, drifting);
    FakeRunner anchor(10, drifting);
    const Timed timed = worker::sample(candidate, &anchor, {.anchorMs = 10, .bestMs = 8}, 16);
    QVERIFY(std::abs(timed.ms - 8) < 0.1);
    QVERIFY(timed.samplesMs.front() > 16);
    QCOMPARE(timed.anchorMs.size(), timed.samplesMs.size());
  }

  void aClearlySlowCandidateGetsOneSample() {
    FakeRunner candidate(30, steady);
    FakeRunner anchor(10, steady);
    const Timed timed = worker::sample(candidate, &anchor, {.anchorMs = 10, .bestMs = 9}, 30);
    QCOMPARE(timed.samplesMs.size(), 1);
    QCOMPARE(timed.ms, 30.0);
  }

  void oneInterruptionDoesNotCondemnACandidate() {
    FakeRunner candidate(8, [first = true]() mutable { return std::exchange(first, false) ? 1.5 : 1.0; });
    FakeRunner anchor(10, steady);
    QVERIFY(worker::sample(candidate, &anchor, {.anchorMs = 10, .bestMs = 9}, 8).samplesMs.size() > 1);
  }

  void aShortSpellAgainstTheAnchorMakesNoNewBest() {
    FakeRunner candidate(10, steady);
    FakeRunner anchor(10, [runs = 0]() mutable {
      // Long enough that the count of samples decides when to stop, and not their time.
      std::this_thread::sleep_for(std::chrono::milliseconds(3));
      return ++runs <= 4 ? 2.0 : 1.0;
    });
    QCOMPARE(worker::sample(candidate, &anchor, {.anchorMs = 10, .bestMs = 9}, 10).ms, 10.0);
  }

  void withoutAnAnchorTheCostIsTheMedian() {
    FakeRunner candidate(8, [first = true]() mutable { return std::exchange(first, false) ? 5.0 : 1.0; });
    const Timed timed = worker::sample(candidate, nullptr, {}, 8);
    QCOMPARE(timed.ms, 8.0);
    QVERIFY(timed.anchorMs.empty());
  }
};

QTEST_APPLESS_MAIN(SamplingTest)
#include "sampling_test.moc"
