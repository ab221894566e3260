// The steps of a run, on a Space and a Measurer that have nothing to do with kernels.
#include <QTemporaryDir>
#include <QTest>
#include <set>
#include <thread>

#include "app/jobs/tuning/confirmation_step.h"
#include "app/jobs/tuning/finalist_selection.h"
#include "app/jobs/tuning/search_loop.h"
#include "core/tuning/knob_lists.h"

using namespace temper;
using namespace temper::jobs;

namespace {

constexpr int64_t kBestSize = 5;

Space bowlSpace() {
  Space space;
  addOrdinal(space, "size", "", {1, 2, 3, 4, 5, 6, 7, 8}, 1);
  return space;
}

class Bowl final : public Measurer {
public:
  Outcome measure(const Candidate& candidate) override {
    const int64_t size = std::get<int64_t>(candidate.schedule.at("size"));
    finalists += candidate.finalist ? 1 : 0;
    if (failsAll || (candidate.finalist && size == wrongAsFinalist))
      return Failed{Failed::Kind::WrongResult, "it is wrong"};
    const double ms = 1 + std::abs(static_cast<double>(size - kBestSize)) + 0.1 * static_cast<double>(size);
    return Timed{.ms = ms, .samplesMs = {ms}};
  }

  int finalists = 0;
  int64_t wrongAsFinalist = 0;
  bool failsAll = false;
};

const EvaluationPolicy& policyFor(bool simulated) { return simulated ? simulatedPolicy() : measuredPolicy(); }

}  // namespace

class TuningStepsTest : public QObject {
  Q_OBJECT

  std::optional<QTemporaryDir> folder_;
  std::optional<Project> project_;
  RunId run_ = 0;
  Bowl bowl_;

  void search(RunRecorder& recorder, const std::function<bool(const Trial&)>& afterTrial = {}) {
    Session session({{.space = bowlSpace()}}, recorder.run().settings);
    session.replay(project_->trials(run_), bowl_);
    recorder.record([&] {
      runSearch(session, bowl_, recorder, afterTrial);
      return "the message";
    });
  }

  KernelResult searchAndChoose(bool simulated) {
    const Control control;
    RunRecorder recorder(*project_, run_, control, {});
    search(recorder);
    const std::vector<Trial> trials = project_->trials(run_);
    std::vector<KernelResult> results = project_->results(run_);
    FinalistSelection(policyFor(simulated), bowl_, recorder, trials).choose(0, bowlSpace(), results);
    return results.front();
  }

  static void addPolicies() {
    QTest::addColumn<bool>("simulated");
    QTest::newRow("measured") << false;
    QTest::newRow("simulated") << true;
  }

private slots:
  void init() {
    project_.emplace(folder_.emplace().filePath("p.temper").toStdString());
    run_ = project_->addRun(project_->addRecordedSpace("/bowl", "bowl", "1"), {},
                            {.strategy = "random", .budget = {.trials = 8}}, std::vector{bowlSpace().defaults},
                            std::vector<std::vector<Hint>>(1));
    bowl_ = {};
  }
  void cleanup() { project_.reset(); }

  void whatIsReportedIsAlreadyStored_data() {
    QTest::addColumn<double>("batchSeconds");
    QTest::newRow("each") << 0.0;
    QTest::newRow("batched") << 1000.0;
  }

  void whatIsReportedIsAlreadyStored() {
    QFETCH(double, batchSeconds);
    std::set<int64_t> counts;
    const Control control{.report = [&](const Progress& progress) {
      QCOMPARE(progress.trials, project_->run(run_).trials);
      counts.insert(progress.trials);
    }};
    RunRecorder recorder(*project_, run_, control,
                         {.workerMemory = [] { return WorkerMemory{.deviceBytes = 7}; }, .batchSeconds = batchSeconds});
    search(recorder);
    const RunRecord run = project_->run(run_);
    QCOMPARE(counts.size(), batchSeconds > 0 ? 2 : 9);
    QCOMPARE(run.trials, 8);
    QCOMPARE(run.status, RunStatus::Done);
    QCOMPARE(run.message, "the message");
    QCOMPARE(run.search.value().stopReason, StopReason::Trials);
    QCOMPARE(project_->memorySamples(run_).back().deviceBytes, 7);
  }

  void aBatchedRunsClockStandsStillWhileItStoresAndReports() {
    const RunRecorder* watched = nullptr;
    int reports = 0;
    const auto standsStill = [&] {
      const double before = watched->seconds();
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      QCOMPARE(watched->seconds(), before);
    };
    const Control control{.report = [&](const Progress&) {
      standsStill();
      ++reports;
    }};
    const auto memory = [&] {
      standsStill();
      return WorkerMemory();
    };
    RunRecorder recorder(*project_, run_, control, {.workerMemory = memory, .batchSeconds = 1e-9});
    watched = &recorder;
    search(recorder);
    QCOMPARE_GE(reports, 3);
    QCOMPARE_GT(project_->run(run_).seconds, 0);
  }

  void aRunIsReportedBeforeItCanFail() {
    std::optional<RunId> reported;
    const Control control{.report = [&](const Progress& progress) { reported = progress.run; }};
    RunRecorder recorder(*project_, run_, control, {});
    QVERIFY_THROWS_EXCEPTION(RunError, recorder.record([]() -> std::string { throw RunError("the disk is full"); }));
    QCOMPARE(reported, run_);
    QCOMPARE(project_->run(run_).status, RunStatus::Failed);
    QCOMPARE(project_->run(run_).message, "the disk is full");
  }

  void aStoppedSearchKeepsItsTrialsAndGoesOn() {
    std::stop_source stop;
    const Control stopping{.stop = stop.get_token()};
    RunRecorder first(*project_, run_, stopping, {});
    QVERIFY_THROWS_EXCEPTION(
        Interrupted, search(first, [&](const Trial& trial) { return trial.number < 2 || stop.request_stop(); }));
    QCOMPARE(project_->run(run_).status, RunStatus::Stopped);
    QCOMPARE(project_->run(run_).trials, 4);

    const Control control;
    project_->claimRun(run_, {.trials = 8});
    RunRecorder second(*project_, run_, control, {});
    search(second);
    std::set<Schedule> tried;
    for (const Trial& trial : project_->trials(run_)) tried.insert(trial.schedule);
    QCOMPARE(tried.size(), 8);
  }

  void aSearchThatIsGivenUpHasNoStopReason() {
    const Control control;
    RunRecorder recorder(*project_, run_, control, {});
    search(recorder, [](const Trial&) { return false; });
    QCOMPARE(project_->run(run_).trials, 1);
    QVERIFY(!project_->run(run_).search);
  }

  void theFastestFinalistWins_data() { addPolicies(); }

  void theFastestFinalistWins() {
    QFETCH(bool, simulated);
    QCOMPARE(std::get<int64_t>(searchAndChoose(simulated).schedule.at("size")), kBestSize);
    QCOMPARE(bowl_.finalists == 1, simulated);
  }

  void aFinalistThatFailsItsCheckIsPassedOver() {
    bowl_.wrongAsFinalist = kBestSize;
    QCOMPARE(std::get<int64_t>(searchAndChoose(true).schedule.at("size")), kBestSize - 1);
  }

  void failuresAreSummedUp_data() { addPolicies(); }

  void failuresAreSummedUp() {
    QFETCH(bool, simulated);
    bowl_.failsAll = true;
    std::string message;
    try {
      searchAndChoose(simulated);
    } catch (const RunError& error) {
      message = error.what();
    }
    QCOMPARE(message, "every trial failed, 8 of 8 with the status wrong_result: it is wrong");
  }

  void onlyAnExactTimeIsKeptWithoutFinalists_data() { addPolicies(); }

  void onlyAnExactTimeIsKeptWithoutFinalists() {
    QFETCH(bool, simulated);
    const Control control;
    RunRecorder recorder(*project_, run_, control, {});
    search(recorder);
    KernelResult result = project_->results(run_).front();
    QCOMPARE(FinalistSelection(policyFor(simulated), bowl_, recorder, {}).settleUnmeasured(result), simulated);
    QCOMPARE(result.isDefault(), !simulated);
  }

  void aSlowSpellDuringTheDefaultsTrialIsSeen() {
    const std::vector<Trial> trials(3, {.outcome = Timed{.ms = 9, .samplesMs = {9}, .anchorMs = {10}}});
    const auto withDefault = [](double ms) {
      return std::vector<KernelResult>{{.kernel = {.count = 1}, .defaultMs = ms}};
    };
    QVERIFY(!searchWasDisturbed(trials, withDefault(11)));
    QVERIFY(searchWasDisturbed(trials, withDefault(20)));
  }
};

QTEST_APPLESS_MAIN(TuningStepsTest)
#include "tuning_steps_test.moc"
