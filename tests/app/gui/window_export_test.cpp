#include <QListWidget>
#include <QPlainTextEdit>
#include <QSignalSpy>
#include <QSpinBox>
#include <QStandardItemModel>

#include "app/gui/support/application.h"
#include "app/gui/support/text.h"
#include "app/gui/widgets/chart.h"
#include "app/gui/widgets/view_export.h"
#include "app/jobs/export/schedule_file.h"
#include "tests/app/gui/window_driver.h"
#include "tests/support/files.h"

using namespace temper;
using namespace temper::gui;
using namespace temper::test;

namespace {

constexpr auto kBlock = "matmul:m=200,n=256,k=192";

Project stored() { return Project(defaultProjectPath(), Project::Missing::Refuse); }

QString awaitReport(WindowDriver& driver) {
  const auto told = [&] { return driver.window().findChild<QPlainTextEdit*>("report") || !driver.error().isEmpty(); };
  if (!QTest::qWaitFor(told, kPatienceMs) || !driver.error().isEmpty()) return driver.error();
  const QString text = driver.find<QPlainTextEdit>("report").toPlainText();
  driver.confirm();
  return text;
}

void checkOnly(WindowDriver& driver, const QString& list, const QStringList& texts) {
  auto& widget = driver.find<QListWidget>(list);
  for (int row = 0; row < widget.count(); ++row) {
    if (texts.contains(widget.item(row)->text()) == (widget.item(row)->checkState() == Qt::Checked)) continue;
    widget.setCurrentRow(row);
    QTest::keyClick(&widget, Qt::Key_Space);
  }
}

}  // namespace

/// Exports, the portability study, and workers elsewhere.
class WindowExportTest : public QObject {
  Q_OBJECT

  std::optional<FreshUser> user_;
  std::optional<WindowDriver> driver_;

private slots:
  void initTestCase() { setUpApplication(); }
  void init() {
    user_.emplace();
    driver_.emplace();
  }
  void cleanup() { driver_.reset(); }

  void aHuggingFaceFolderIsTunedOnItsDataAndSeededWeightsAreMarked() {
    WindowDriver& driver = *driver_;
    const QString folder = toQString(dataPath("checkpoints/gpt2"));
    const auto facts = [&] { return driver.find<QLabel>("modelFacts").text(); };
    driver.open(folder);
    QVERIFY(driver.modelName() == "gpt2");
    QVERIFY(!facts().contains("seeded"));
    driver.press("sampleData");
    driver.type("data", folder + "/data");
    driver.confirm();
    TEMPER_AWAIT(driver.settled() && facts().contains("data from data"));
    driver.choose("precision", "INT8");
    TEMPER_AWAIT(driver.settled() && facts().contains("INT8"));
    driver.tune(1);
    QVERIFY(driver.find<QLabel>("precisionCost").text().contains("on your data: KL"));

    driver.openBlock(kBlock);
    QVERIFY(facts().contains("of seeded weights"));
  }

  void nothingIsSavedOverTheProject() {
    WindowDriver& driver = *driver_;
    driver.openBlock(kBlock);
    QVERIFY(!ViewExport::writeJson(&driver.window(), toQString(defaultProjectPath()), {}));
    QVERIFY(driver.error().contains("is the project"));
    QVERIFY(stored().models().size() == 1);
  }

  void exportsAModelOrAKernelAndReplacesOnlyWhenAsked() {
    WindowDriver& driver = *driver_;
    driver.open(sampleModel("vit"));
    driver.press("exportCode");
    driver.choose("exportedTarget", "cpu:neon");
    driver.type("out", user_->file("code"));
    driver.confirm();
    QVERIFY(awaitReport(driver).contains("temper_vit.h"));
    QVERIFY(readFile(toPath(user_->file("code/README.md"))).find("aarch64") != std::string::npos);

    driver.press("exportCode");
    const QString kernel = driver.find<QComboBox>("exportedKernel").itemText(2);
    driver.choose("exportedKernel", kernel);
    driver.choose("exportedTarget", "cuda:sm_90");
    driver.type("out", user_->file("code"));
    driver.confirm();
    QVERIFY(driver.find<QLabel>("formError").text().contains("already holds an export"));
    driver.click("replace");
    driver.type("exportedName", "my kernel");
    driver.confirm();
    QVERIFY(driver.find<QLabel>("formError").text().contains("my kernel"));
    driver.type("exportedName", "mine");
    driver.confirm();
    const QString report = awaitReport(driver);
    QVERIFY2(report.contains("temper_mine.h"), qPrintable(report));
    QVERIFY2(report.contains(kernel + ".cu"), qPrintable(report));
    QVERIFY2(report.count("kernels/") == 1, qPrintable(report));
  }

  void exportsARunsProgramsTrialsAndSchedules() {
    WindowDriver& driver = *driver_;
    driver.choose("target", "npu:edge");
    driver.openBlock(kBlock);
    driver.tune(60);
    driver.choose("target", "cpu");
    driver.press("exportCode");
    driver.type("out", user_->file("programs"));
    driver.confirm();
    QVERIFY(awaitReport(driver).startsWith("Kernels with tuned schedules: 1 of 1."));
    driver.chooseFile("rerun", user_->file("programs"));
    const QString again = awaitReport(driver);
    QVERIFY2(again.startsWith(Text::milliseconds(stored().run(1).confirmation->tunedMs)), qPrintable(again));
    QVERIFY2(again.contains("are right"), qPrintable(again));

    driver.press("exportTrials");
    driver.choose("trialFormat", "T4");
    driver.confirm();
    driver.answerFile(user_->file("trials.json"));
    QVERIFY(awaitReport(driver).endsWith(": 60"));
    QCOMPARE(nlohmann::json::parse(readFile(toPath(user_->file("trials.json"))))["results"].size(), 60);

    const QString file = user_->file("best.json");
    driver.chooseFile("exportSchedules", file);
    QVERIFY(awaitReport(driver).endsWith(": 1"));
    std::vector<StoredSchedule> schedules = jobs::readScheduleFile(toPath(file));
    schedules.at(0).best.schedule = stored().results(1).at(0).defaults;
    writeFile(toPath(file), jobs::scheduleFileOf(schedules));
    driver.chooseFile("importSchedules", file);
    TEMPER_AWAIT(driver.window().findChild<QLabel*>("formError"));
    QVERIFY(stored().storedSchedules().at(0).best.schedule != schedules[0].best.schedule);
    driver.confirm();
    QCOMPARE(awaitReport(driver), "Imported: 1. Already there: 0.");
    QVERIFY(stored().storedSchedules().at(0).best.schedule == schedules[0].best.schedule);
  }

  void queuedExportsStudiesAndDesignsSurviveClosing() {
    const QString programs = user_->file("programs");
    const QString scenario = user_->file("scenario.json");
    {
      WindowDriver& driver = *driver_;
      driver.openBlock(kBlock);
      driver.setTrialBudget(900'000);
      driver.press("tune");
      TEMPER_AWAIT(driver.plottedTrials() > 0);
      driver.press("pause");
      TEMPER_AWAIT(!driver.window().jobs().queue().busy());
      driver.setTrialBudget(6);

      driver.press("exportCode");
      driver.choose("exportedTarget", "npu:edge");
      driver.type("out", programs);
      driver.confirm();
      QVERIFY(QDir().mkpath(programs));
      driver.chooseFile("rerun", programs);

      driver.press("study");
      checkOnly(driver, "studyWorkloads", {});
      driver.type("otherWorkloads", kBlock);
      checkOnly(driver, "studyTargets", {"npu:edge"});
      checkOnly(driver, "studyPrecisions", {"INT8"});
      driver.confirm();

      driver.turnTo("Compare", "Serving");
      driver.click("newScenario");
      driver.choose("scenarioNpu", "npu:edge");
      driver.type("tenant_1_2", "7");
      driver.confirm();
      driver.answerFile(scenario);

      driver.turnTo("NPU");
      driver.choose("target", "npu:edge");
      driver.type("/arrays/columns", "4, 8, 16");
      driver.type("limit_latency", "90");
      driver.click("explore");
      QCOMPARE(driver.rows("queue"), 6);
      driver.window().close();
      TEMPER_AWAIT(!driver.window().isVisible());
    }
    WindowDriver& driver = driver_.emplace();
    TEMPER_AWAIT(driver.rows("queue") == 6);
    QVERIFY(QDir(programs).isEmpty());
    const QSignalSpy reports(&driver.window().jobs(), &JobRunner::reported);
    driver.press("stop");
    TEMPER_AWAIT(driver.settled());
    QCOMPARE(driver.error(), "");

    QCOMPARE(reports.size(), 2);
    QVERIFY(reports[0][1].toString().contains(programs));
    QVERIFY(reports[1][1].toString().contains("are right"));
    const StudyRecord study = stored().study(1);
    QVERIFY(study.finished());
    QVERIFY(study.plan.precisions == std::vector<std::string>{"int8"});
    const RunRecord designs = stored().runs().back();
    QVERIFY(designs.trials == 3);
    QVERIFY(designs.settings.goal.limits.at("latency") == 90);
    driver.turnTo("Compare", "Serving");
    QCOMPARE(driver.cell("tenants", 0, 1), "7");
  }

  void aStudyIsStoppedResumedSavedAndDeleted() {
    WindowDriver& driver = *driver_;
    driver.setTrialBudget(20);
    driver.press("study");
    checkOnly(driver, "studyWorkloads", {});
    driver.confirm();
    QVERIFY(driver.find<QLabel>("formError").text().contains("at least one workload"));
    driver.type("otherWorkloads", kBlock);
    checkOnly(driver, "studyTargets", {"cpu", "npu:edge", "npu:tpu-v3"});
    checkOnly(driver, "studyPrecisions", {"FP32", "INT8"});
    driver.confirm();
    TEMPER_AWAIT(!stored().runs().empty());
    driver.press("stop");
    TEMPER_AWAIT(driver.settled() && driver.find<QWidget>("resumeStudy").isEnabled());
    QCOMPARE(driver.cell("studyCells", 5, 10), "not measured yet");
    driver.click("resumeStudy");
    TEMPER_AWAIT(driver.settled() && driver.rows("studyTransfers") == 4);

    const StudyRecord study = stored().study(1);
    QVERIFY(study.finished());
    QVERIFY(stored().runs().size() == 6);
    QVERIFY(driver.currentTab() == "Compare");
    QCOMPARE(driver.cell("studyCells", 4, 4), Text::milliseconds(study.rows[1].cells[1].figures->tunedMs));
    QCOMPARE(driver.cell("studyCells", 4, 6), Text::percent(study.rows[1].portability()));
    QCOMPARE(driver.cell("studyCells", 4, 10), Text::joined({"simulated", "seeded weights"}));
    QVERIFY(driver.find<Chart>("studyPlot").series().at(1).x.contains(study.rows[0].portability().value()));
    for (const auto& [name, words] : {std::pair("study.html", "<svg"), {"study.csv", "roofline_share"}}) {
      driver.click("saveStudy");
      driver.answerFile(user_->file(name));
      QVERIFY(readFile(toPath(user_->file(name))).find(words) != std::string::npos);
    }
    driver.click("deleteStudy");
    driver.confirm();
    TEMPER_AWAIT(driver.rows("studyCells") == 0);
    QCOMPARE(stored().runs().size(), 6);
  }

  void workersOfferWhatThisMachineLacksAndShareARun() {
    WindowDriver& driver = *driver_;
    driver.openBlock("encoder:seq=24,hidden=64,heads=2");
    const auto& targets = driver.find<QComboBox>("target");
    const auto offersAll = [&] {
      const auto* model = static_cast<QStandardItemModel*>(targets.model());
      return model->item(targets.findText("cpu:neon"))->isEnabled() &&
             model->item(targets.findText("cpu:avx2"))->isEnabled();
    };
    QVERIFY(!offersAll());
    driver.press("workers");
    driver.find<QPlainTextEdit>("workerCommands")
        .setPlainText(QString("tee -a '%1' | temper worker\ntee -a '%2' | temper worker")
                          .arg(user_->file("a"), user_->file("b")));
    driver.confirm();
    QVERIFY(offersAll());
    QCOMPARE(driver.find<QSpinBox>("threads").text(), "All");
    driver.type("threads", "1");
    driver.tune(24);
    for (const char* log : {"a", "b"})
      QVERIFY(readFile(toPath(user_->file(log))).find("\"measure\"") != std::string::npos);
    driver.press("exportCode");
    driver.choose("exportedTarget", "cpu:neon");
    driver.type("out", user_->file("code"));
    driver.confirm();
    QVERIFY(awaitReport(driver).contains("weights.bin"));
  }
};

QTEST_MAIN(WindowExportTest)
#include "window_export_test.moc"
