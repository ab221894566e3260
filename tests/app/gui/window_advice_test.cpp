#include <QLineEdit>
#include <QPushButton>
#include <QSlider>
#include <QSpinBox>
#include <QTabWidget>
#include <QTextBlock>
#include <QTextBrowser>

#include "app/gui/models/grid_model.h"
#include "app/gui/support/application.h"
#include "app/gui/views/findings_list.h"
#include "app/gui/views/pages.h"
#include "app/gui/widgets/chart.h"
#include "search/strategy.h"
#include "tests/app/gui/run_writer.h"

using namespace temper;
using namespace temper::gui;
using namespace temper::test;

namespace {

class Engineer : public WindowDriver {
public:
  void profile() {
    const size_t before = snapshot().catalog.profiles.size();
    press("profile");
    confirm();
    TEMPER_AWAIT(snapshot().catalog.profiles.size() > before && idle() && snapshot().findings);
  }

  const Snapshot& snapshot() { return window().workspace().snapshot(); }

  void follow(const QString& step) {
    turnTo("Profile", "Findings");
    auto* button = find<FindingsList>("findings").findChild<QPushButton*>("next_" + step);
    QVERIFY2(button, qPrintable(everyText().join('\n')));
    button->click();
  }

  bool says(const QString& words) const { return everyText().join('\n').contains(words); }
};

}  // namespace

/// Why things are as they are, and what to do next.
class WindowAdviceTest : public QObject {
  Q_OBJECT

  std::optional<FreshUser> user_;

private slots:
  void initTestCase() { setUpApplication(); }
  void init() { user_.emplace(); }

  void aFindingLeadsToItsNextStep() {
    Engineer driver;
    driver.openBlock("encoder:seq=64,hidden=128,heads=2");
    driver.choose("target", "npu:tpu-v3");
    driver.profile();
    QTRY_VERIFY(driver.says("at stake"));
    const std::vector<jobs::Finding> findings = *driver.snapshot().findings;
    const auto tuned = std::ranges::find(findings, jobs::NextStep::TuneKernel, &jobs::Finding::next);
    QVERIFY(tuned != findings.end());
    driver.window().workspace().select(tuned->kernel);
    QTRY_VERIFY(driver.find<FindingsList>("kernelFindings").findChild<QPushButton*>());

    driver.choose("target", "cpu");
    driver.setTrialBudget(5);
    driver.follow("tune_kernel");
    TEMPER_AWAIT(driver.snapshot().run && driver.settled());
    const Project project(defaultProjectPath());
    QVERIFY(project.run(1).machine.target == TargetName("npu:tpu-v3"));
    QVERIFY(std::ranges::count(project.trials(1), tuned->kernel, &Trial::kernel) == 5);
  }

  void aNextStepTakesTheProfilesTarget() {
    Engineer driver;
    driver.openBlock("encoder:seq=512,hidden=256,heads=4");
    driver.choose("target", "npu:tpu-v3");
    driver.profile();
    driver.choose("target", "cpu");
    driver.follow("edit_npu");
    QCOMPARE(driver.currentTab(), "NPU");
    QCOMPARE(driver.find<QComboBox>("target").currentText(), "npu:tpu-v3");
  }

  void aSlowPinIsFoundAndTakenAway() {
    Engineer driver;
    driver.openBlock("matmul:m=128,n=256,k=128");
    driver.choose("target", "npu:edge");
    driver.tune(4);
    driver.turnTo("Schedule");
    TEMPER_AWAIT(driver.idle() && driver.window().findChild<QSlider*>("knob_tile_m"));
    driver.choose("compared", driver.find<QComboBox>("compared").itemText(1));
    driver.find<QSlider>("knob_tile_m").setValue(0);
    TEMPER_AWAIT(driver.idle() && driver.find<QLabel>("whySlower").text().contains("for each multiply-add"));
    driver.click("pin");
    TEMPER_AWAIT(driver.idle());
    driver.profile();
    QVERIFY(driver.snapshot().findings->end() !=
            std::ranges::find(*driver.snapshot().findings, jobs::Cause::SlowPin, &jobs::Finding::cause));
    const Device device = driver.snapshot().profile->record.machine.device;
    const std::string kernel = driver.snapshot().kernels.at(0).kernel.text;
    driver.follow("unpin");
    TEMPER_AWAIT(!Project(defaultProjectPath()).pinnedSchedule(kernel, device));
  }

  void layersDotsAndStallsAreNamed() {
    Engineer driver;
    driver.open(sampleModel("bert"));
    driver.choose("target", "npu:edge");
    driver.profile();
    const double passMs = driver.snapshot().profile->record.latencyMs;
    driver.turnTo("Profile", "Layers");
    auto& layers = driver.find<QTreeView>("layers");
    const auto named = [&](const QString& pattern) {
      return layers.model()->match(layers.model()->index(0, 0), Qt::DisplayRole, pattern, 1,
                                   Qt::MatchRecursive | Qt::MatchContains);
    };
    QTRY_COMPARE(named("layer.*").size(), 1);
    double totalMs = 0;
    for (int row = 0; row < driver.rows("layers"); ++row)
      totalMs += layers.model()->index(row, 2).data(ValueRole).toDouble();
    QVERIFY(std::abs(totalMs / passMs - 1) < 0.01);
    driver.click("foldLayers");
    QVERIFY(named("*").isEmpty());

    driver.turnTo("Profile", "Roofline");
    QTRY_VERIFY(!driver.find<Chart>("roofline").labels().empty());
    QCOMPARE(driver.find<Chart>("roofline").labels().front().text, driver.selectedKernel());
    driver.turnTo("Profile", "Stalls");
    const QAbstractItemModel& stalls = *driver.find<QTreeView>("stalls").model();
    QTRY_VERIFY(stalls.rowCount() > 2);
    for (int row = 1; row < stalls.rowCount(); ++row)
      QVERIFY(stalls.index(row - 1, 1).data(ValueRole).toDouble() >= stalls.index(row, 1).data(ValueRole).toDouble());
  }

  void compareStartsFromTheSameTargetAndNamesAHeadStart() {
    Engineer driver;
    driver.openBlock("matmul:m=197,n=200,k=200");
    for (const char* target : {"npu:tpu-v3", "npu:edge", "npu:edge"}) {
      driver.choose("target", target);
      driver.tune(30);
    }
    QVERIFY(driver.says("npu:tpu-v3"));
    driver.turnTo("Compare", "Runs");
    TEMPER_AWAIT(driver.idle() && driver.find<Chart>("runCurves").series().size() == 2);
    const std::vector<Series>& curves = driver.find<Chart>("runCurves").series();
    QCOMPARE(curves[0].y.last(), Project(defaultProjectPath()).trials(2).back().modelMs.value());
    QVERIFY(driver.find<QLabel>("warmStarts").text().contains("head start: " + curves[1].name + '.'));

    driver.turnTo("Trials");
    const QAbstractItemModel& trials = *driver.find<QTreeView>("trialTable").model();
    QTRY_VERIFY(trials.rowCount() > 0);
    const QString help = trials.headerData(trials.columnCount() - 2, Qt::Horizontal, Qt::ToolTipRole).toString();
    QVERIFY2(help.contains("Columns of a tile"), qPrintable(help));
  }

  void aRaceSaysHowLongItTakesAndWaitsWithItsVerdict() {
    Engineer driver;
    driver.openBlock("matmul:m=197,n=200,k=200");
    driver.choose("target", "npu:edge");
    driver.choose("budget", "Seconds");
    driver.find<QWidget>("amount").setProperty("value", 30);
    driver.press("compare");
    driver.find<QSpinBox>("seeds").setValue(10);
    QVERIFY2(driver.find<QLabel>("raceLength").text().contains(Text::elapsed(30.0 * 10 * strategyKinds().size())),
             qPrintable(driver.find<QLabel>("raceLength").text()));
    driver.confirm();
    TEMPER_AWAIT(driver.find<QLabel>("verdicts").text().contains("The verdict comes at the end"));
    QVERIFY(!driver.find<QLabel>("verdicts").text().contains("faster"));
    driver.press("stop");
    TEMPER_AWAIT(driver.settled());
  }

  void helpOpensAtTheViewInFront() {
    Engineer driver;
    driver.openBlock("matmul:m=8,n=8,k=8");
    auto& comparisons = driver.find<QTabWidget>("comparisons");
    QTabWidget& views = driver.find<Pages>().tabs();
    for (int view = 0; view < views.count(); ++view) {
      views.setCurrentIndex(view);
      for (int inner = 0; inner < (views.currentWidget() == &comparisons ? comparisons.count() : 1); ++inner) {
        comparisons.setCurrentIndex(inner);
        driver.press("manual");
        const QString page = driver.find<Pages>().manualPage();
        const QString heading =
            driver.find<QTextBrowser>("manual").textCursor().block().text().toLower().replace(' ', '-');
        QVERIFY2(page.contains('#') ? page.endsWith('#' + heading) : !heading.isEmpty(),
                 qPrintable(page + ' ' + heading));
      }
    }
    driver.click("manualContents");
    QCOMPARE(driver.find<QTextBrowser>("manual").textCursor().block().text(), "Documentation");
  }

  void anErrorNamesTheControlAndTheSizesThatWork() {
    Engineer driver;
    driver.open(sampleModel("bert"));
    driver.press("dimensions");
    QApplication::activeModalWidget()->findChildren<QLineEdit*>().at(1)->setText("65");
    driver.confirm();
    TEMPER_AWAIT(driver.error().endsWith("It takes \"sequence\" from 1 to 64. Check File → Dimensions"));
    const QString usersOwn = "no input \"a --dim b\" in /x/--data. `temper tune --precision mixed` finds one";
    QCOMPARE(Text::withControls(usersOwn), usersOwn);
    QCOMPARE(Text::withControls("Use --precision int8. Give --data first"),
             "Use int8 as the toolbar's precision. Give File → Sample Data first");
  }

  void deletingARunStaysInItsModelAndEnterCancels() {
    RunWriter writer;
    for (int run = 0; run < 2; ++run) writer.finish(writer.startRun());
    Engineer driver;
    driver.openBlock("matmul:m=8,n=8,k=8");
    driver.focusOn(Focus::onRun(2));
    TEMPER_AWAIT(driver.idle());
    driver.press("delete");
    QTest::keyClick(QApplication::activeModalWidget(), Qt::Key_Return);
    QTRY_VERIFY(!QApplication::activeModalWidget());
    TEMPER_AWAIT(driver.idle());
    QVERIFY(writer.project.runs().size() == 2);
    driver.press("delete");
    driver.confirm();
    TEMPER_AWAIT(driver.idle() && driver.snapshot().catalog.runs.size() == 1);
    QVERIFY(driver.snapshot().model.value().id == writer.project.run(1).model);
  }

  void theQueueSurvivesClosing() {
    {
      Engineer driver;
      driver.openBlock("encoder:seq=64,hidden=128,heads=2");
      driver.setTrialBudget(900'000);
      driver.press("tune");
      driver.choose("target", "npu:edge");
      driver.choose("strategy", "Random");
      driver.setTrialBudget(12);
      driver.press("tune");
      TEMPER_AWAIT(driver.plottedTrials() > 0);
      driver.window().close();
      TEMPER_AWAIT(!driver.window().isVisible());
    }
    const int64_t before = Project(defaultProjectPath()).run(1).trials;
    Engineer driver;
    TEMPER_AWAIT(driver.rows("queue") == 2);
    QVERIFY(driver.note().contains("Press Resume"));
    QVERIFY(Project(defaultProjectPath()).run(1).status != RunStatus::Running);
    driver.press("resume");
    TEMPER_AWAIT(Project(defaultProjectPath()).run(1).trials > before);
    driver.press("stop");
    TEMPER_AWAIT(driver.settled() && driver.snapshot().catalog.runs.size() == 2);
    const RunRecord second = Project(defaultProjectPath()).run(2);
    QVERIFY(second.settings.strategy == "random");
    QVERIFY(second.machine.target == TargetName("npu:edge"));
    QVERIFY(second.trials == 12);
  }

  void theStartPageOffersTasks() {
    Engineer driver;
    driver.click("startNpu");
    QCOMPARE(driver.currentTab(), "NPU");
    driver.press("start");
    driver.click("startSchedule");
    TEMPER_AWAIT(driver.window().findChild<QSlider*>("knob_tile_m"));
    QCOMPARE(driver.currentTab(), "Schedule");
  }
};

QTEST_MAIN(WindowAdviceTest)
#include "window_advice_test.moc"
