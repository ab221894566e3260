#include "core/project/project.h"

#include <sys/wait.h>
#include <unistd.h>

#include <QTemporaryDir>
#include <QTest>

#include "core/graph/layers.h"
#include "core/passes/pipeline.h"
#include "core/project/database.h"
#include "core/support/error.h"
#include "tests/support/files.h"

using namespace temper;
using namespace temper::test;

namespace {

const std::string kAwkwardName = "o'brien\"); DROP TABLE runs; -- 模型";
const Machine kMachine{.target = "cpu", .device = {"Chip", "avx2", 2, {{"l1", 32768}}}, .generatorVersion = 3};
const Schedule kDefaults{{"tile", 4}, {"order", "mn"}};

Model softmaxModel() {
  Builder builder;
  builder.output("y", softmax(builder.input("x", {DType::F32, {3, 5}})));
  Model model{.name = kAwkwardName, .precision = "fp32", .dimensions = {{"batch", 3, true}}, .graph = builder.finish()};
  Lowered lowered = lower(model.graph);
  model.rewritten = std::move(lowered.graph);
  model.plan = std::move(lowered.plan);
  return model;
}

RunId addRun(Project& project) {
  const ModelId model = project.addModel({.source = kAwkwardName}, softmaxModel());
  const std::vector<std::vector<Hint>> hints(1);
  return project.addRun(model, kMachine, {.seed = 7, .budget = {.trials = 50}}, std::vector{kDefaults}, hints);
}

Trial trialOf(int number, const Outcome& outcome) {
  return {.number = number, .schedule = {{"tile", 4 + number}, {"order", "mn"}}, .outcome = outcome};
}

/// Runs `work` in another process, which then ends without tidying up.
pid_t inAnotherProcess(const std::function<void()>& work) {
  const pid_t process = fork();
  if (process != 0) return process;
  try {
    work();
  } catch (const std::exception&) {
    _exit(1);
  }
  _exit(0);
}

bool succeeds(pid_t process) {
  int status = -1;
  waitpid(process, &status, 0);
  return status == 0;
}

}  // namespace

class ProjectTest : public QObject {
  Q_OBJECT

  std::unique_ptr<QTemporaryDir> folder_;
  std::filesystem::path path_;

  void expectRefused(const std::string& contents, const std::string& words) {
    writeFile(path_, contents);
    std::string message;
    try {
      Project(path_).runs();
    } catch (const InputError& error) {
      message = error.what();
    }
    QVERIFY2(message.starts_with(path_.string()), message.c_str());
    QVERIFY2(message.find(words) != std::string::npos, message.c_str());
    QVERIFY(readFile(path_) == contents);
    QCOMPARE(std::distance(std::filesystem::directory_iterator(path_.parent_path()), {}), 1);
  }

  std::string freshProjectBytes() {
    const Project project(path_);
    return readFile(path_);
  }

private slots:
  void init() {
    folder_ = std::make_unique<QTemporaryDir>();
    path_ = folder_->filePath("my projé?.temper").toStdString();
  }

  void keepsEverythingAcrossOpenings() {
    Trial timed = trialOf(1, Timed{.ms = 0.1 + 0.2, .samplesMs = {0.3, 1e-7}, .anchorMs = {0.5, 0.6}});
    timed.reason = {.move = Move::Step, .detail = "tile 4 → 5", .parent = 0, .state = {{"temperature", 1.0 / 3}}};
    RunId run = 0;
    {
      Project project(path_);
      run = addRun(project);
      project.addTrials(run, std::array{trialOf(0, Timed{.ms = 0.5}), timed,
                                        trialOf(2, Failed{Failed::Kind::TimedOut, kAwkwardName})});
      project.addMemorySample(run, {.seconds = 1, .temperBytes = 10, .workerBytes = 20}, 35);
      project.endRun(run, RunStatus::Done, "", 2.5);
    }
    const Project project(path_);
    const RunRecord record = project.run(run);
    QCOMPARE(project.model(record.model).name, kAwkwardName);
    QCOMPARE(record.status, RunStatus::Done);
    QVERIFY(record.machine.device == kMachine.device);
    QVERIFY(std::tie(record.trials, record.failed, record.peakRssBytes) == std::tuple(3, 1, 35));
    const std::vector<Trial> trials = project.trials(run);
    QVERIFY(msOf(trials.at(1).outcome) == 0.1 + 0.2);
    QCOMPARE(std::get<Timed>(trials[1].outcome).samplesMs, (std::vector{0.3, 1e-7}));
    QVERIFY(trials[1].reason.state == timed.reason.state);
    QCOMPARE(statusOf(trials.at(2).outcome), "timed_out");
    QCOMPARE(std::get<Failed>(trials[2].outcome).reason, kAwkwardName);
    QCOMPARE(project.trials(run, trials[1].id).size(), 1);
    const KernelResult result = project.results(run).at(0);
    QVERIFY(result.defaultMs == 0.5);
    QVERIFY(result.schedule == timed.schedule);
    QCOMPARE(project.memorySamples(run).at(0).workerBytes, 20);
  }

  void keepsABestScheduleForItsOwnDeviceOnly() {
    Project project(path_);
    const RunId run = addRun(project);
    const std::string text = project.results(run).at(0).kernel.text;
    project.setBestSchedule(text, kMachine.device, run, BestSchedule{kDefaults, 1.5, 3});
    QVERIFY(project.bestSchedule(text, kMachine.device).value().schedule == kDefaults);
    for (const Device& other : {Device{"Other", "avx2", 2}, Device{"Chip", "avx512", 2}, Device{"Chip", "avx2", 1}}) {
      QVERIFY(!project.bestSchedule(text, other));
    }
    project.setBestSchedule(text, kMachine.device, run, std::nullopt);
    QVERIFY(!project.bestSchedule(text, kMachine.device));
  }

  void leavesOtherFilesUntouched() {
    std::string otherDatabase = freshProjectBytes();
    otherDatabase.replace(68, 4, "Else");
    for (const std::string& contents : {std::string("x"), std::string(5000, 'a'), otherDatabase}) {
      expectRefused(contents, "not a Temper project");
    }
  }

  void refusesAFormatFromBeforeTheFirstRelease() {
    constexpr int kLastVersionByte = 63;
    std::string contents = freshProjectBytes();
    contents[kLastVersionByte] = 4;
    expectRefused(contents, "no release of Temper wrote");
  }

  void keepsATraceAndALongRunExactly() {
    Project project(path_);
    const RunId run = addRun(project);
    std::vector<Trial> trials;
    ProfileRecord profile{.model = 1, .machine = kMachine};
    for (int number = 0; number < 2501; ++number) {
      trials.push_back(trialOf(number, Timed{.ms = 1}));
      profile.trace.events.push_back({number, 0, int64_t{number} << 33, (int64_t{number} << 33) + 255});
    }
    project.addTrials(run, trials);
    QVERIFY(std::ranges::equal(project.trials(run), trials, {}, &Trial::schedule, &Trial::schedule));
    QCOMPARE(project.trials(run, 10, 5).back().number, 14);
    const Trace trace = project.profile(project.addProfile(profile)).trace;
    QVERIFY(std::ranges::equal(trace.events, profile.trace.events, {}, &TraceEvent::endNs, &TraceEvent::endNs));
  }

  void deletesOnlyWhatHasStoppedAndKeepsTheBestSchedules() {
    Project project(path_);
    const RunId run = addRun(project);
    const std::string kernel = project.kernels(1).at(0).text;
    project.setBestSchedule(kernel, kMachine.device, run, BestSchedule{kDefaults, 1, 3});
    QVERIFY_THROWS_EXCEPTION(InputError, project.removeRun(run));
    QVERIFY_THROWS_EXCEPTION(InputError, project.removeModel(1));

    const std::filesystem::path copy = path_.parent_path() / kAwkwardName;
    project.annotateRun(run, kAwkwardName, "two\nlines");
    project.saveCopy(copy);
    QVERIFY_THROWS_EXCEPTION(InputError, project.saveCopy(copy));
    QVERIFY_THROWS_EXCEPTION(RunError, project.saveCopy(path_.parent_path() / "missing" / "copy"));
    const RunRecord copied = Project(copy, Project::Missing::Refuse).run(run);
    QVERIFY(copied.name == kAwkwardName);
    QVERIFY(copied.note == "two\nlines");
    QVERIFY(copied.status == RunStatus::Stopped);

    project.endRun(run, RunStatus::Done, "", 1);
    project.removeModel(1);
    QVERIFY(project.runs().empty());
    QVERIFY(project.models().empty());
    QVERIFY(project.bestSchedule(kernel, kMachine.device));
  }

  void refusesANewerProject() {
    std::string bytes = freshProjectBytes();
    ++bytes.at(63);  // The last byte of user_version.
    expectRefused(bytes, "newer Temper");
  }

  void refusesADamagedProject() { expectRefused(freshProjectBytes().substr(0, 6000), "damaged"); }

  void makesNoFileWhenOnlyReading() {
    QVERIFY_THROWS_EXCEPTION(InputError, Project(path_, Project::Missing::Refuse));
    QVERIFY(!exists(path_));
  }

  void processesShareOneFile() {
    constexpr int kTrials = 25;
    const auto work = [this] {
      Project project(path_);
      const RunId run = addRun(project);
      for (int number = 0; number < kTrials; ++number)
        project.addTrials(run, std::array{trialOf(number, Timed{.ms = 1})});
    };
    const std::array processes{inAnotherProcess(work), inAnotherProcess(work), inAnotherProcess(work)};
    QCOMPARE(std::ranges::count_if(processes, succeeds), 3);
    const Project project(path_);
    QCOMPARE(project.models().size(), 1);
    QCOMPARE(project.runs().size(), 3);
    for (const RunRecord& run : project.runs()) QCOMPARE(project.trials(run.id).size(), kTrials);
  }

  void aRunStopsWithTheProjectThatOwnsIt() {
    std::optional<Project> owner(path_);
    addRun(*owner);
    QCOMPARE(Project(path_).run(1).status, RunStatus::Running);
    owner.reset();
    QCOMPARE(Project(path_).run(1).status, RunStatus::Stopped);
  }

  void aRunCanBeClaimedOnlyOnceItsProcessHasDied() {
    QVERIFY(succeeds(inAnotherProcess([this] {
      Project project(path_);
      addRun(project);
    })));
    Project project(path_);
    QCOMPARE(project.run(1).status, RunStatus::Stopped);
    project.claimRun(1, {.trials = 80});
    QCOMPARE(project.run(1).status, RunStatus::Running);
    QVERIFY_THROWS_EXCEPTION(InputError, Project(path_).claimRun(1, {}));
    QCOMPARE(project.run(1).settings.budget.trials.value(), 80);
  }
};

QTEST_APPLESS_MAIN(ProjectTest)
#include "project_test.moc"
