#include <QTest>

#include "core/project/project.h"
#include "tests/app/shell.h"

using namespace temper;
using namespace temper::test;
using nlohmann::json;

namespace {

Words tuning(const std::string& worker, int64_t trials, const std::string& timeout = "10") {
  return {"tune",     modelFile("vit"), "--threads", "1",    "--trials", std::to_string(trials),
          "--worker", worker,           "--timeout", timeout};
}

int64_t kernelCount() {
  static const auto kCount = std::ssize(Shell().ask({"inspect", modelFile("vit")})["kernels"]);
  return kCount;
}

int64_t tunedKernels(const Shell& shell) {
  const Project project(shell.project());
  const Device device = project.run(1).machine.device;
  return std::ranges::count_if(project.results(1), [&](const KernelResult& result) {
    return project.bestSchedule(result.kernel.text, device).has_value();
  });
}

void addFaults() {
  QTest::addColumn<QString>("fault");
  QTest::addColumn<QString>("status");
  QTest::addColumn<QString>("reason");
  QTest::newRow("crash") << "crash" << "crashed" << "last words";
  QTest::newRow("wrong") << "wrong" << "wrong_result" << "element";
  QTest::newRow("idle") << "idle" << "wrong_result" << "element";
  QTest::newRow("refuse") << "refuse" << "compile_failed" << "no registers are left";
}

}  // namespace

class FaultsTest : public QObject {
  Q_OBJECT

private slots:
  void aFaultCostsOneTrial_data() {
    addFaults();
    QTest::newRow("hang") << "hang" << "timed_out" << "no answer within";
  }

  void aFaultCostsOneTrial() {
    QFETCH(QString, fault);
    QFETCH(QString, status);
    QFETCH(QString, reason);
    const Shell shell;
    const json run = shell.ask(tuning(faultyWorker(fault.toStdString(), "third"), kernelCount() + 4, "2"));
    QCOMPARE(run["trials"].get<int64_t>(), kernelCount() + 4);
    QCOMPARE(run["failed"].get<int>(), 1);
    QVERIFY(run["verified"].get<bool>());
    const json log = shell.ask({"show", "1", "--all"})["log"];
    const json& failure = log.at(kernelCount() + 2);
    QCOMPARE(failure["status"].get<std::string>(), status.toStdString());
    QVERIFY2(mentions(failure["message"], reason.toStdString()), failure.dump().c_str());
    QCOMPARE(log.back()["status"].get<std::string>(), "ok");
    QVERIFY(shell.processes().empty());
  }

  void aRunSaysWhyEveryTrialFailed_data() { addFaults(); }

  void aRunSaysWhyEveryTrialFailed() {
    QFETCH(QString, fault);
    QFETCH(QString, reason);
    const Shell shell;
    const Result result = shell.run(tuning(faultyWorker(fault.toStdString(), "all"), 3));
    QCOMPARE(result.status, 1);
    QVERIFY2(mentions(result.errors, "every trial failed"), result.errors.c_str());
    QVERIFY2(mentions(result.errors, reason.toStdString()), result.errors.c_str());
    QCOMPARE(shell.ask({"show", "1"})["status"].get<std::string>(), "failed");
    QCOMPARE(tunedKernels(shell), 0);
  }

  void aHopelessRunEndsEarlyAndASoundWorkerResumesIt() {
    const Shell shell;
    QCOMPARE(shell.run(tuning(faultyWorker("refuse", "all"), 100'000)).status, 1);
    const auto failed = shell.ask({"show", "1"})["trials"].get<int64_t>();
    QVERIFY(failed < 25 * kernelCount());
    const json run = shell.ask({"resume", "1", "--trials", std::to_string(failed + 2)});
    QCOMPARE(run["status"].get<std::string>(), "done");
    QCOMPARE(run["failed"].get<int64_t>(), failed);
  }

  void withoutWorkingDefaultsTheReferenceVerifies() {
    const Shell shell;
    const json run = shell.ask(tuning(faultyWorker("refuse", "default"), 9 * kernelCount()));
    QVERIFY(run["default_ms"].is_null());
    QVERIFY(run["verified"].get<bool>());
    QCOMPARE(tunedKernels(shell), kernelCount());
  }

  void theWholeModelHasTheLastWord_data() {
    QTest::addColumn<QString>("fault");
    QTest::addColumn<QString>("note");
    QTest::newRow("slow") << "slow" << "slower in the whole model";
    QTest::newRow("wrong") << "wrong" << "outputs differed";
    QTest::newRow("crash") << "crash" << "died of signal 11";
  }

  void theWholeModelHasTheLastWord() {
    QFETCH(QString, fault);
    QFETCH(QString, note);
    const Shell shell;
    const json run = shell.ask(tuning(faultyWorker(fault.toStdString(), "model"), kernelCount() + 4));
    QVERIFY2(mentions(run["kernels"].dump(), note.toStdString()), run.dump().c_str());
    QCOMPARE(run["tuned_ms"].get<double>(), run["default_ms"].get<double>());
    QCOMPARE(tunedKernels(shell), 0);
  }

  void aShortRunDoesNotEraseWhatALongerOneFound() {
    const Shell shell;
    shell.ask(tuning(faultyWorker("none", "all"), kernelCount() + 4));
    const int64_t tuned = tunedKernels(shell);
    QVERIFY(tuned > 0);
    shell.ask(tuning(faultyWorker("none", "all"), 1));
    QCOMPARE(tunedKernels(shell), tuned);
    shell.ask(tuning(faultyWorker("none", "all"), kernelCount() + 1));
    QCOMPARE(shell.ask({"show", "3", "--all"})["log"].back()["move"].get<std::string>(), "hint");
  }

  void aCommandThatIsNoWorkerIsRefused_data() {
    QTest::addColumn<QString>("command");
    QTest::addColumn<QString>("reason");
    QTest::newRow("missing") << "./nothing-here" << "not found";
    QTest::newRow("quits") << "echo no licence >&2; exit 3" << "status 3: no licence";
    QTest::newRow("babbles") << "yes" << "is not a message";
    QTest::newRow("silent") << "sleep 600" << "no answer";
    QTest::newRow("newer") << R"(echo '{"protocol":99}')" << "protocol 99";
  }

  void aCommandThatIsNoWorkerIsRefused() {
    QFETCH(QString, command);
    QFETCH(QString, reason);
    const Shell shell;
    const Result result = shell.run(tuning(command.toStdString(), 1, "0.3"));
    QCOMPARE(result.status, 2);
    QVERIFY2(mentions(result.errors, reason.toStdString()), result.errors.c_str());
    QVERIFY(!exists(shell.project()));
    QTRY_VERIFY(shell.processes().empty());
  }

  void aSecondWorkerStandsInDespiteItsLoginBanner() {
    const json report = Shell().ask({"selftest", "--kernels", "1", "--schedules", "2", "--worker", "false", "--worker",
                                     "echo Welcome; " + faultyWorker("none", "all")});
    QCOMPARE(report["passed"].get<int>(), 2);
  }

  void theSelfTestRejectsWrongKernels() {
    const Result result = Shell().run(
        {"selftest", "--kernels", "8", "--schedules", "1", "--json", "--worker", faultyWorker("wrong", "all")});
    QCOMPARE(result.status, 1);
    QCOMPARE(json::parse(result.out)["failed"].get<int>(), 8);
  }

  void aCrashIsNotHeldAgainstAScheduleThatIsPinnedLater() {
    const Shell shell;
    Words words{"pin", "matmul:m=16,n=64,k=16", "--knob", "tile_m=2", "--worker", faultyWorker("crash", "others")};
    QVERIFY(mentions(shell.run(words).errors, "so it was not pinned"));
    words.resize(4);
    QVERIFY(shell.ask(words)["ms"] > 0);
    QVERIFY(shell.ask({"show", "1"})["failed"] == 1);
  }
};

QTEST_GUILESS_MAIN(FaultsTest)
#include "faults_test.moc"
