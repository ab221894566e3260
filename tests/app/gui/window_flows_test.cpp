#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolBar>
#include <QToolButton>
#include <algorithm>

#include "app/gui/dialogs/form_dialog.h"
#include "app/gui/dialogs/strategy_dialog.h"
#include "app/gui/support/application.h"
#include "app/gui/support/text.h"
#include "app/gui/views/profile/size_chart.h"
#include "app/gui/views/profile/timeline.h"
#include "app/gui/views/project_tree.h"
#include "app/gui/views/start_page.h"
#include "app/gui/views/tuning/convergence_plot.h"
#include "app/gui/views/tuning/memory_plot.h"
#include "tests/app/gui/window_driver.h"
#include "tests/support/files.h"

using namespace temper;
using namespace temper::gui;
using namespace temper::test;

namespace {

constexpr int kEndlessTrials = 900'000;

Project stored() { return Project(defaultProjectPath(), Project::Missing::Refuse); }

void setEveryDimension(WindowDriver& driver, const QString& value) {
  driver.press("dimensions");
  for (QLineEdit* field : driver.find<FormDialog>().findChildren<QLineEdit*>()) field->setText(value);
  driver.confirm();
}

bool showsEntry(WindowDriver& driver, int row) {
  return driver.settled() && driver.find<ProjectTree>().currentIndex().row() == row;
}

bool finished(WindowDriver& driver) {
  return driver.settled() && (driver.status().contains("finished") || !driver.error().isEmpty());
}

}  // namespace

/// The window with real jobs behind it, and a real worker.
class WindowFlowsTest : public QObject {
  Q_OBJECT

  std::optional<FreshUser> user_;

private slots:
  void initTestCase() { setUpApplication(); }
  void init() { user_.emplace(); }

  void opensTunesClosesAndReopens() {
    constexpr int kTrials = 40;
    QStringList before;
    {
      WindowDriver driver;
      QVERIFY(driver.find<StartPage>().isVisible());
      QVERIFY(!driver.canPress("tune"));

      driver.chooseFile("openModel", sampleModel("vit"));
      TEMPER_AWAIT(driver.canPress("tune"));
      QCOMPARE(driver.kernelRows(), loadModel({.source = toPath(sampleModel("vit"))}).plan.kernels.size());

      driver.setTrialBudget(kTrials);
      driver.press("tune");
      QVERIFY(driver.canPress("stop"));
      QVERIFY(!driver.canPress("newProject"));
      TEMPER_AWAIT(finished(driver));
      QCOMPARE(driver.error(), QString());

      const RunRecord run = stored().run(1);
      QCOMPARE(run.trials, kTrials);
      QCOMPARE(driver.plottedTrials(), kTrials);
      QVERIFY(run.confirmation);
      QVERIFY(run.confirmation->verified);
      QCOMPARE(driver.figure("latency"), Text::milliseconds(run.confirmation->tunedMs));
      QVERIFY(driver.find<MemoryPlot>().sampleCount() > 0);
      QCOMPARE(driver.currentTab(), "Profile");
      driver.turnTo("Profile", "Kernels");
      QCOMPARE(driver.rows("passKernels"), driver.kernelRows());
      QVERIFY(driver.find<Timeline>().isVisible());
      QCOMPARE(driver.find<Timeline>().profile()->tracks.count(), run.machine.device.threads);
      before = driver.everyText();
      QVERIFY(driver.window().close());
    }

    WindowDriver driver;
    driver.turnTo("Profile", "Kernels");
    QTRY_COMPARE(driver.everyText(), before);
    QCOMPARE(driver.plottedTrials(), kTrials);
    QCOMPARE(driver.find<MemoryPlot>().sampleCount(), stored().memorySamples(1).size());
    QVERIFY(driver.find<Timeline>().profile()->tracks.count() > 0);
  }

  void stopsAndResumes() {
    constexpr int kTrials = 200;
    WindowDriver driver;
    driver.open(sampleModel("gpt2"));
    driver.setTrialBudget(kTrials);
    driver.press("tune");
    TEMPER_AWAIT(driver.plottedTrials() > 0);
    driver.press("stop");
    TEMPER_AWAIT(driver.canPress("resume"));
    QCOMPARE(driver.error(), QString());
    const std::vector<Trial> early = stored().trials(1);
    QCOMPARE(driver.plottedTrials(), early.size());

    driver.press("resume");
    TEMPER_AWAIT(finished(driver));
    QCOMPARE(driver.error(), QString());
    QCOMPARE(stored().runs().size(), 1);
    QCOMPARE(driver.plottedTrials(), kTrials);
    const std::vector<Trial> all = stored().trials(1);
    QVERIFY(std::ranges::equal(early, std::span(all).first(early.size()), {}, &Trial::schedule, &Trial::schedule));
    QVERIFY(!driver.canPress("resume"));
  }

  void tunesForAnNpuFromAFileAndShowsItsUnits() {
    WindowDriver driver;
    if (driver.find<QComboBox>("target").findText("npu:edge") < 0) QSKIP("Temper was built without the NPU");
    driver.open(sampleModel("vit"));
    writeFile(toPath(user_->file("mine.json")), R"({"base": "edge", "core": 2})");
    driver.chooseFile("openNpu", user_->file("mine.json"));
    QVERIFY(driver.error().contains("\"core\" is not a key"));
    writeFile(toPath(user_->file("mine.json")), R"({"base": "edge", "cores": 2})");
    driver.chooseFile("openNpu", user_->file("mine.json"));
    QCOMPARE(driver.find<QSpinBox>("threads").value(), 2);
    driver.find<QSpinBox>("threads").setValue(3);

    driver.setTrialBudget(30);
    driver.press("tune");
    TEMPER_AWAIT(finished(driver) && driver.find<Timeline>().profile());
    QCOMPARE(driver.error(), QString());
    QCOMPARE(driver.find<Timeline>().profile()->tracks.count(), 3 * 4 + 1);
    QVERIFY(driver.everyText().join('\n').contains("Simulated pass"));
    const auto& timeline = driver.find<Timeline>();
    const std::vector<TimelineFrame::Gauge> gauges = timeline.frame().gauges();
    QVERIFY(timeline.describe(gauges.at(0).area.topLeft() + QPointF(0, 1)).contains("being launched"));
    QVERIFY(timeline.describe(gauges.at(1).area.center()).endsWith("in use"));
    QVERIFY(timeline.describe(gauges.at(2).area.center()).endsWith("live activations"));

    // The stalls on the timeline are the same ones as in the table.
    const Profile& profile = *timeline.profile();
    const Simulation& simulation = profile.record.trace.simulation.value();
    for (const auto& [cause, cycles] : simulation.total().stalls) {
      const double drawn = summaryOf(simulation.stalls.at(cause), profile.tracks.whole()).mean / 1000;
      QVERIFY2(std::abs(drawn - cycles / simulation.total().cycles) < 0.002, cause.c_str());
    }
    driver.turnTo("Profile", "Stalls");
    QCOMPARE(driver.rows("stalls"), driver.kernelRows() + 1);
    QCOMPARE(driver.cell("stalls", 0, 0), "Total");
    driver.turnTo("Tuning");
    QVERIFY(driver.everyText().contains("simulated, verified"));
  }

  void everyButtonFitsTheSmallestWindow() {
    WindowDriver driver;
    driver.setTrialBudget(20);
    QTest::qWait(0);
    QVERIFY(driver.find<QToolBar>().widgetForAction(&driver.find<QAction>("stop"))->isVisible());
  }

  void tunesARecordedSpaceWithOptionsFromTheFormAndExtendsIt() {
    std::string rows = "tile,unroll,time_ms\n";
    for (int row = 0; row < 100; ++row) rows += fmt::format("{},{},{}\n", row / 10, row % 10, 1 + row % 7);
    writeFile(toPath(user_->file("kernel.csv")), rows);
    WindowDriver driver;
    driver.open(user_->file("kernel.csv"));
    driver.choose("strategy", "Evolution");
    QTest::mouseClick(&driver.find<QToolButton>("strategyOptions"), Qt::LeftButton);
    auto& dialog = driver.find<StrategyDialog>();
    const std::vector<Option>& declared = strategyNamed("evolutionary").options;
    QVERIFY(parseOptions(declared, dialog.options()) == parseOptions(declared, {}));
    QTest::keyClick(&driver.find<QComboBox>("preset"), Qt::Key_Down);
    QVERIFY(parseOptions(declared, dialog.options()) == parseOptions(declared, {{"preset", "ansor"}}));
    driver.find<QSpinBox>("batch").setValue(7);
    driver.type("seed", "41");
    dialog.accept();

    driver.setTrialBudget(20);
    driver.press("tune");
    TEMPER_AWAIT(finished(driver));
    QCOMPARE(driver.error(), QString());
    const RunRecord run = stored().run(1);
    QVERIFY(run.settings.options.at("batch") == "7");
    QVERIFY(run.settings.options.at("population") == "2048");
    QCOMPARE(run.settings.seed, 41);
    QCOMPARE(driver.plottedTrials(), 20);
    QCOMPARE(driver.currentTab(), "Tuning");
    QVERIFY(driver.everyText().contains("replayed"));
    QVERIFY(driver.everyText().contains("unroll"));
    QVERIFY(driver.everyText().contains("Run 1, Evolution, preset=ansor, batch=7  ·  recorded"));
    QVERIFY(!driver.find<QComboBox>("target").isEnabled());
    QVERIFY(!driver.find<QSpinBox>("threads").isEnabled());

    driver.press("extend");
    TEMPER_AWAIT(driver.plottedTrials() == 40 && finished(driver));
    driver.choose("budget", "Patience");
    driver.press("tune");
    TEMPER_AWAIT(driver.everyText().contains("converged"));
  }

  void closingDuringARunKeepsIt() {
    int shown = 0;
    {
      WindowDriver driver;
      driver.open(sampleModel("vit"));
      driver.setTrialBudget(kEndlessTrials);
      driver.press("tune");
      TEMPER_AWAIT(driver.plottedTrials() > 0);
      shown = driver.plottedTrials();
      driver.window().close();
      TEMPER_AWAIT(!driver.window().isVisible());
    }

    WindowDriver driver;
    QTRY_VERIFY(driver.canPress("resume"));
    const int kept = driver.plottedTrials();
    QVERIFY(kept >= shown);
    driver.press("resume");
    TEMPER_AWAIT(driver.plottedTrials() > kept);
  }

  void opensABuiltInModel() {
    WindowDriver driver;
    QTest::mouseClick(driver.find<StartPage>().findChild<QPushButton*>("vit-base"), Qt::LeftButton);
    TEMPER_AWAIT(driver.settled() && driver.canPress("tune"));
    QCOMPARE(driver.modelName(), "vit-base");
    QCOMPARE(driver.kernelRows(), loadModel({.source = "vit-base"}).plan.kernels.size());
    QVERIFY(!driver.selectedKernel().isEmpty());
  }

  void otherDimensionsMakeAnotherEntry() {
    WindowDriver driver;
    driver.drop(sampleModel("bert"));
    TEMPER_AWAIT(driver.canPress("dimensions"));
    setEveryDimension(driver, "3");

    TEMPER_AWAIT(showsEntry(driver, 1));
    const std::vector<Dimension> dimensions = stored().models().at(1).dimensions;
    QVERIFY(!dimensions.empty());
    for (const Dimension& dimension : dimensions) QCOMPARE(dimension.value, 3);
    QVERIFY(driver.everyText().contains(Text::of(dimensions)));
  }

  void aRangeIsPlottedAgainstSize() {
    WindowDriver driver;
    driver.drop(sampleModel("bert"));
    TEMPER_AWAIT(driver.canPress("dimensions"));
    setEveryDimension(driver, "2..8");
    TEMPER_AWAIT(showsEntry(driver, 1));
    driver.press("profile");
    driver.confirm();
    TEMPER_AWAIT(driver.settled() && driver.window().workspace().snapshot().profile);
    driver.turnTo("Profile", "Sizes");
    const std::vector<Series>& curves = driver.find<SizeChart>().series();
    QCOMPARE(curves.size(), 2);
    QCOMPARE(curves[1].x, QList<double>({2, 4, 8}));
  }

  void aDecoderGeneratesAndShowsPrefillBesideDecode() {
    WindowDriver driver;
    driver.drop(toQString(dataPath("checkpoints/qwen3")));
    TEMPER_AWAIT(driver.canPress("dimensions"));
    driver.press("dimensions");
    driver.find<QLineEdit>("context").setText("32");
    driver.confirm();
    TEMPER_AWAIT(showsEntry(driver, 1));
    driver.press("profile");
    driver.confirm();
    TEMPER_AWAIT(driver.settled() && driver.window().workspace().snapshot().profile);
    driver.turnTo("Profile");
    QVERIFY(driver.figure("decodeRate").endsWith("tokens/s"));
    QVERIFY(driver.everyText().join(" ").contains("KV cache"));

    driver.press("generate");
    driver.find<QPlainTextEdit>("prompt").setPlainText("[1, 2,\n3]");
    driver.find<QSpinBox>("tokens").setValue(4);
    driver.confirm();
    TEMPER_AWAIT(driver.settled());
    QCOMPARE(driver.error(), "");
    QVERIFY(driver.find<FormDialog>().findChild<QPlainTextEdit*>()->toPlainText().contains("Decode: "));
  }

  void aPrecisionLastsThroughOtherDimensionsAndTuning() {
    WindowDriver driver;
    const auto& precision = driver.find<QComboBox>("precision");
    QVERIFY(!precision.isEnabled());
    driver.drop(sampleModel("bert"));
    TEMPER_AWAIT(showsEntry(driver, 0));
    QCOMPARE(precision.currentText(), "FP32");
    driver.choose("precision", "INT8");
    TEMPER_AWAIT(showsEntry(driver, 1));
    setEveryDimension(driver, "3");
    TEMPER_AWAIT(showsEntry(driver, 2));
    driver.setTrialBudget(20);
    driver.press("tune");
    TEMPER_AWAIT(finished(driver));
    QCOMPARE(driver.error(), QString());

    const RunRecord run = stored().run(1);
    QCOMPARE(stored().models().size(), 3);
    QCOMPARE(stored().model(run.model).precision, "int8");
    QCOMPARE(precision.currentText(), "INT8");
    QCOMPARE(driver.find<QLabel>("precisionCost").text(), Text::of(run.confirmation.value().precisionCost.value()));
    QVERIFY(driver.find<ConvergencePlot>("modelPlot").referenceLabels().join(' ').contains("Roofline"));
  }

  void aModelOpensInItsOwnPrecisionAndReturnsToIt() {
    WindowDriver driver;
    const auto& precision = driver.find<QComboBox>("precision");
    driver.drop(sampleModel("vit"));
    TEMPER_AWAIT(showsEntry(driver, 0));
    driver.choose("precision", "BF16");
    TEMPER_AWAIT(showsEntry(driver, 1));
    driver.drop(sampleModel("vit_fp16"));
    TEMPER_AWAIT(showsEntry(driver, 2));
    QCOMPARE(precision.currentText(), "FP16");
    driver.choose("precision", "FP32");
    TEMPER_AWAIT(showsEntry(driver, 3));
    driver.choose("precision", "Model's own");
    TEMPER_AWAIT(showsEntry(driver, 2));
    QCOMPARE(precision.currentText(), "FP16");
  }

  void refusesWhatIsNotAModelOrAProject_data() {
    QTest::addColumn<QString>("action");
    QTest::addColumn<QByteArray>("contents");
    const QByteArray model = QByteArray::fromStdString(readFile(toPath(sampleModel("vit"))));
    QTest::newRow("empty model") << "openModel" << QByteArray();
    QTest::newRow("web page as model") << "openModel" << QByteArray("<!DOCTYPE html><html>Not found</html>");
    QTest::newRow("half a model") << "openModel" << model.left(model.size() / 2);
    QTest::newRow("text as project") << "openProject" << QByteArray("Notes that took all week.\n");
    QTest::newRow("model as project") << "openProject" << model;
    QTest::newRow("new project over a file") << "newProject" << QByteArray("Notes that took all week.\n");
  }

  void refusesWhatIsNotAModelOrAProject() {
    QFETCH(QString, action);
    QFETCH(QByteArray, contents);
    const QString file = user_->file("my file é.bin");
    writeFile(toPath(file), contents.toStdString());
    WindowDriver driver;
    driver.open(sampleModel("vit"));
    const int kernels = driver.kernelRows();

    driver.chooseFile(action, file);
    TEMPER_AWAIT(!driver.error().isEmpty());
    QVERIFY2(driver.error().contains("my file é.bin"), qPrintable(driver.error()));
    QCOMPARE(QByteArray::fromStdString(readFile(toPath(file))), contents);
    QCOMPARE(driver.kernelRows(), kernels);
    TEMPER_AWAIT(driver.canPress("tune"));

    driver.drop(sampleModel("gpt2"));
    QCOMPARE(driver.error(), QString());
  }

  void saysWhenTheModelHasMoved() {
    const QString copy = user_->file("moved.onnx");
    QVERIFY(QFile::copy(sampleModel("vit"), copy));
    WindowDriver driver;
    driver.open(copy);
    QVERIFY(QFile::remove(copy));
    driver.press("tune");
    TEMPER_AWAIT(!driver.error().isEmpty());
    QVERIFY2(driver.error().contains("moved.onnx"), qPrintable(driver.error()));

    TEMPER_AWAIT(driver.canPress("tune"));
    driver.choose("precision", "INT8");
    TEMPER_AWAIT(!driver.error().isEmpty());
    QCOMPARE(driver.find<QComboBox>("precision").currentText(), "FP32");
  }

  void saysWhenThereIsNoWorker() {
    WindowDriver driver;
    driver.open(sampleModel("vit"));
    qputenv("PATH", QFile::encodeName(user_->file("nothing")));
    driver.press("tune");
    TEMPER_AWAIT(!driver.error().isEmpty());
    QVERIFY2(driver.error().contains("worker"), qPrintable(driver.error()));
    TEMPER_AWAIT(driver.canPress("tune"));
  }

  void returnsToTheLastProject() {
    {
      WindowDriver driver;
      driver.chooseFile("newProject", user_->file("thesis"));
      TEMPER_AWAIT(driver.settled());
      driver.open(sampleModel("vit"));
    }
    QCOMPARE(Project(toPath(user_->file("thesis.temper")), Project::Missing::Refuse).models().size(), 1);

    WindowDriver driver;
    QCOMPARE(driver.window().windowTitle(), "thesis.temper");
    QTRY_VERIFY(driver.kernelRows() > 0);
    driver.press("defaultProject");
    QTRY_VERIFY(driver.find<StartPage>().isVisible());
    QCOMPARE(driver.kernelRows(), 0);
    QTRY_VERIFY(driver.find<QPushButton>("recentProject").isVisible());
    driver.click("recentProject");
    QTRY_VERIFY(driver.kernelRows() > 0);
  }
};

QTEST_MAIN(WindowFlowsTest)
#include "window_flows_test.moc"
