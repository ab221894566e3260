#include <QTest>
#include <csignal>
#include <set>

#include "core/project/project.h"
#include "tests/app/shell.h"
#include "tests/support/files.h"

using namespace temper;
using namespace temper::test;
using nlohmann::json;

namespace {

constexpr int kPatienceMs = 120'000;

Words endlessTuning(const std::string& model) { return {"tune", model, "--threads", "1", "--trials", "1000000"}; }

int64_t storedTrials(const Shell& shell) {
  if (!exists(shell.project())) return 0;
  const std::vector<RunRecord> runs = Project(shell.project()).runs();
  return runs.empty() ? 0 : runs.front().trials;
}

void send(const QProcess& process, int signal) { kill(static_cast<pid_t>(process.processId()), signal); }

void addSignals() {
  QTest::addColumn<int>("signal");
  QTest::addColumn<int>("status");
  QTest::newRow("SIGINT") << SIGINT << 130;
  QTest::newRow("SIGKILL") << SIGKILL << -1;
}

}  // namespace

class InterruptionTest : public QObject {
  Q_OBJECT

private slots:
  void resumeContinuesWithNothingLost_data() { addSignals(); }

  void resumeContinuesWithNothingLost() {
    QFETCH(int, signal);
    QFETCH(int, status);
    const Shell shell;
    const auto process = shell.start(endlessTuning(modelFile("bert")));
    QTRY_VERIFY_WITH_TIMEOUT(storedTrials(shell) >= 25, kPatienceMs);
    QCOMPARE(shell.processes().size(), 2);
    QVERIFY(mentions(shell.run({"resume", "1"}).errors, "still running"));
    const json shown = shell.ask({"show", "1", "--all"})["log"];
    send(*process, signal);
    QCOMPARE(Shell::finish(*process).status, status);
    QTRY_VERIFY_WITH_TIMEOUT(shell.processes().empty(), kPatienceMs);

    const json stopped = shell.ask({"runs"})["runs"].at(0);
    QCOMPARE(stopped["status"].get<std::string>(), "stopped");
    const int total = stopped["trials"].get<int>() + 5;
    const json done = shell.ask({"resume", "1", "--trials", std::to_string(total)});
    QCOMPARE(done["trials"].get<int>(), total);
    QCOMPARE(done["failed"].get<int>(), 0);
    QVERIFY(signal == SIGKILL ||
            stopped["peak_rss_bytes"] <= Project(shell.project()).run(1).search.value().peakRssBytes);
    QVERIFY(done["verified"].get<bool>());
    const json log = shell.ask({"show", "1", "--all"})["log"];
    QVERIFY(std::equal(shown.begin(), shown.end(), log.begin()));
    std::set<std::string> distinct;
    for (const json& trial : log) distinct.insert(trial["kernel"].dump() + trial["schedule"].dump());
    QCOMPARE(std::ssize(distinct), total);
    QVERIFY(shell.ask({"resume", "1"}) == done);
  }

  void aHungWorkerEndsWithItsParent_data() { addSignals(); }

  void aHungWorkerEndsWithItsParent() {
    QFETCH(int, signal);
    QFETCH(int, status);
    const Shell shell;
    const auto kernels = std::ssize(shell.ask({"inspect", modelFile("vit")})["kernels"]);
    Words words = endlessTuning(modelFile("vit"));
    // The shell stays between the two, as ssh would.
    words.insert(words.end(), {"--timeout", "1000", "--worker", "(" + faultyWorker("hang", "others") + "); true"});
    const auto process = shell.start(words);
    QTRY_COMPARE_WITH_TIMEOUT(storedTrials(shell), kernels, kPatienceMs);
    QTest::qWait(300);
    send(*process, signal);
    QCOMPARE(Shell::finish(*process).status, status);
    QTRY_VERIFY_WITH_TIMEOUT(shell.processes().empty(), kPatienceMs);
  }

  void aKilledWorkerCostsAtMostOneTrial() {
    const Shell shell;
    const auto process = shell.start(endlessTuning(modelFile("vit")));
    QTRY_VERIFY_WITH_TIMEOUT(storedTrials(shell) >= 3, kPatienceMs);
    for (const int id : shell.processes()) {
      if (id != process->processId()) kill(id, SIGKILL);
    }
    const int64_t before = storedTrials(shell);
    QTRY_VERIFY_WITH_TIMEOUT(storedTrials(shell) >= before + 4, kPatienceMs);
    send(*process, SIGTERM);
    QCOMPARE(Shell::finish(*process).status, 130);
    QVERIFY(shell.ask({"show", "1"})["failed"].get<int>() <= 1);
  }

  void resumeRefusesAModelThatHasChanged() {
    const Shell shell;
    writeFile(shell.path("m.onnx"), readFile(modelFile("bert")));
    shell.ask({"tune", "m.onnx", "--trials", "1", "--threads", "1"});
    writeFile(shell.path("m.onnx"), readFile(modelFile("gpt2")));
    const Result result = shell.run({"resume", "1", "--trials", "2"});
    QCOMPARE(result.status, 2);
    QVERIFY2(mentions(result.errors, "kernels are no longer those that were tuned"), result.errors.c_str());
    writeFile(shell.path("m.onnx"), "no model");
    QVERIFY(mentions(shell.run({"resume", "1", "--trials", "2"}).errors, "has changed since it was tuned"));
    QCOMPARE(shell.ask({"show", "1"})["status"].get<std::string>(), "done");
  }
};

QTEST_GUILESS_MAIN(InterruptionTest)
#include "interruption_test.moc"
