#include <QPlainTextEdit>
#include <QProcess>

#include "app/gui/dialogs/form_dialog.h"
#include "app/gui/support/application.h"
#include "app/gui/support/text.h"
#include "app/gui/widgets/chart.h"
#include "tests/app/gui/window_driver.h"

using namespace temper;
using namespace temper::gui;
using namespace temper::test;

namespace {

constexpr auto kBlock = "matmul:m=96,n=128,k=64";

Project stored() { return Project(defaultProjectPath(), Project::Missing::Refuse); }

QString awaitReport(WindowDriver& driver) {
  driver.confirm();
  if (!QTest::qWaitFor([&] { return driver.settled(); }, kPatienceMs) || !driver.error().isEmpty())
    return driver.error();
  const QString text = driver.find<QPlainTextEdit>("report").toPlainText();
  driver.confirm();
  return text;
}

}  // namespace

/// The queue, and the jobs besides a single tuning. Each test runs on the CPU and on an NPU.
class WindowJobsTest : public QObject {
  Q_OBJECT

  std::optional<FreshUser> user_;
  std::optional<WindowDriver> driver_;
  QString target_;

private slots:
  void initTestCase_data() {
    QTest::addColumn<QString>("target");
    QTest::newRow("CPU") << "cpu";
    QTest::newRow("NPU") << "npu:edge";
  }
  void initTestCase() { setUpApplication(); }
  void init() {
    QFETCH_GLOBAL(QString, target);
    user_.emplace();
    driver_.emplace().choose("target", target_ = target);
  }
  void cleanup() { driver_.reset(); }

  void runsAreQueuedPausedAndStopped() {
    WindowDriver& driver = *driver_;
    driver.openBlock("encoder:seq=64,hidden=128,heads=2");
    driver.setTrialBudget(900'000);
    driver.press("tune");
    for (const char* strategy : {"Droplet", "Random"}) {
      driver.choose("strategy", strategy);
      driver.setTrialBudget(12);
      driver.press("tune");
    }
    auto& queue = driver.find<QTreeView>("queue");
    QVERIFY(queue.isVisible());
    QCOMPARE(driver.rows("queue"), 3);
    WindowDriver::click(queue, queue.model()->index(1, 0));
    driver.press("unqueue");

    TEMPER_AWAIT(driver.plottedTrials() > 0);
    driver.press("pause");
    TEMPER_AWAIT(driver.status().contains("Paused"));
    const RunRecord paused = stored().run(1);
    QTest::qWait(300);
    QVERIFY(stored().runs().size() == 1);
    QVERIFY(stored().run(1).seconds == paused.seconds);
    QCOMPARE(driver.cell("queue", 0, 1), "paused");

    driver.press("resume");
    TEMPER_AWAIT(driver.plottedTrials() > paused.trials);
    QCOMPARE(stored().runs().size(), 1);
    driver.press("stop");
    TEMPER_AWAIT(driver.settled() && driver.status().startsWith("Run 2 finished"));
    const std::vector<RunRecord> runs = stored().runs();
    QVERIFY(runs.size() == 2);
    QVERIFY(runs[0].status == RunStatus::Stopped);
    QVERIFY(runs[1].settings.strategy == "random");
    QCOMPARE(driver.error(), QString());
  }

  void strategiesShowTheirState() {
    WindowDriver& driver = *driver_;
    driver.openBlock(kBlock);
    const auto& plot = driver.find<Chart>("strategyPlot");
    driver.tune(20);
    driver.turnTo("Tuning");
    QCOMPARE(plot.series().at(0).y.back(), stored().trials(1).back().reason.state.at("temperature"));
    QCOMPARE(plot.series().at(1).name, "Step");
    driver.choose("strategy", "Evolution");
    driver.tune(30);
    driver.turnTo("Tuning");
    const Series& population = plot.series().at(0);
    QVERIFY(population.name == "Population");
    QVERIFY(population.low.back() <= population.high.back());
  }

  void strategiesAreComparedOverSeeds() {
    WindowDriver& driver = *driver_;
    driver.openBlock(kBlock);
    driver.setTrialBudget(4);
    driver.turnTo("Compare", "Strategies");
    driver.click("newComparison");
    for (const char* strategy : {"evolutionary", "droplet", "greedy", "codsa"}) driver.click(strategy);
    driver.type("seeds", "2");
    driver.type("variants", "codsa:anealing=off");
    driver.confirm();
    QVERIFY(driver.find<QLabel>("formError").text().contains("anealing"));
    driver.type("variants", "codsa:annealing=off");
    driver.confirm();

    TEMPER_AWAIT(!stored().runs().empty());
    driver.press("stop");
    TEMPER_AWAIT(driver.settled() && driver.canPress("resume"));
    driver.press("resume");
    TEMPER_AWAIT(driver.settled() && driver.find<QLabel>("verdicts").text().startsWith("No difference can be"));
    QCOMPARE(stored().runs().size(), 4);
    QCOMPARE(driver.cell("standings", 1, 0), "CoDSA, annealing=off");
    const Series& curve = driver.find<Chart>("comparisonPlot").series().at(0);
    QVERIFY(curve.x.back() == 4);
    QVERIFY(curve.low.back() <= curve.y.back());
    QVERIFY(curve.y.back() <= curve.high.back());
    QVERIFY(!driver.canPress("resume"));
  }

  void profilesComputesAndTests() {
    WindowDriver& driver = *driver_;
    driver.open(sampleModel("vit"));
    driver.press("profile");
    driver.choose("schedules", target_ == "cpu" ? "Default" : "Vendor-like");
    driver.confirm();
    TEMPER_AWAIT(driver.settled() && driver.currentTab() == "Profile");
    const ProfileRecord profile = stored().profile(1);
    QVERIFY(profile.roofline);
    QVERIFY(nameOf(profile.schedules) == (target_ == "cpu" ? "default" : "vendor-like"));
    QCOMPARE(driver.figure("passLatency"), Text::milliseconds(profile.latencyMs));

    for (const auto& [tolerance, verdict] : {std::pair("1e-3", "are as expected"), {"0", "are NOT as expected"}}) {
      driver.press("compute");
      driver.type("data", QFileInfo(sampleModel("vit")).path() + "/test_data_set_0");
      driver.type("out", user_->file("outputs"));
      driver.type("tolerance", tolerance);
      const QString report = awaitReport(driver);
      QVERIFY2(report.contains(verdict), qPrintable(report));
      QVERIFY2(QFile::exists(user_->file("outputs/output_0.pb")), qPrintable(report));
    }

    driver.press("selfTest");
    driver.type("testKernels", "2");
    QVERIFY(awaitReport(driver).startsWith("Passed: 8. Failed: 0."));
    driver.press("listTargets");
    QCOMPARE(driver.rows("targets"), knownTargets().size());
  }

  void usesTheWorkersThatItIsGiven() {
    WindowDriver& driver = *driver_;
    driver.openBlock(kBlock);
    driver.press("workers");
    driver.type("workerCommands", QString("touch '%1' && temper worker").arg(user_->file("started")));
    driver.confirm();
    driver.tune(2);
    QVERIFY(QFile::exists(user_->file("started")));
  }

  void watchesARunOfTheCommandLine() {
    WindowDriver& driver = *driver_;
    QProcess command;
    command.start(TEMPER_BIN "/temper", {"tune", sampleModel("vit"), "--target", target_, "--trials", "900000"});
    TEMPER_AWAIT(driver.plottedTrials() > 0);
    QVERIFY(driver.status().startsWith("Watching run 1"));
    command.kill();
    QVERIFY(command.waitForFinished());
    TEMPER_AWAIT(driver.canPress("resume"));
    QCOMPARE(driver.plottedTrials(), stored().run(1).trials);
  }
};

QTEST_MAIN(WindowJobsTest)
#include "window_jobs_test.moc"
