#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QListWidget>
#include <QXmlStreamReader>

#include "app/gui/support/application.h"
#include "app/gui/views/graph/graph_canvas.h"
#include "app/gui/views/tuning/convergence_plot.h"
#include "app/gui/views/tuning/parallel_plot.h"
#include "app/gui/widgets/chart.h"
#include "tests/app/gui/run_writer.h"
#include "tests/support/files.h"

using namespace temper;
using namespace temper::gui;
using namespace temper::test;

namespace {

QByteArray contentsOf(const QString& file) { return QByteArray::fromStdString(readFile(toPath(file))); }

void save(WindowDriver& driver, const QString& view, const QString& action, const QString& file) {
  driver.find<QWidget>(view).findChild<QAction*>(action)->trigger();
  driver.answerFile(file);
}

/// Every kernel gets trials 1 to 20, of which the later ones are faster, and the last fails.
RunId writeSearch(RunWriter& writer, double scale = 1) {
  const RunId run = writer.startRun();
  for (int kernel = 0; kernel < writer.kernelCount(); ++kernel) {
    for (int number = 1; number < 20; ++number)
      writer.addTrial(run, kernel, number, Timed{.ms = scale * (2.4 - 0.1 * number)});
    writer.addTrial(run, kernel, 20, Failed{.reason = "=cmd|'/c calc'"});
  }
  writer.finish(run);
  return run;
}

}  // namespace

/// Looking into stored runs, and taking things out of the window.
class WindowExploreTest : public QObject {
  Q_OBJECT

  std::optional<FreshUser> user_;

private slots:
  void initTestCase() { setUpApplication(); }
  void init() { user_.emplace(); }

  void graphFoldsSearchesAndSelects() {
    WindowDriver driver;
    driver.click("vit-base");
    auto& canvas = driver.find<GraphCanvas>();
    TEMPER_AWAIT(canvas.scene());
    const auto nodes = [&] { return static_cast<int>(canvas.scene()->foldedGraph.nodes.size()); };
    const int folded = nodes();
    QCOMPARE(canvas.scene()->repeats.at(0).copies, 12);
    QVERIFY(canvas.scene()->shapes.contains("1×197×3072"));
    double total = 0;
    for (int node = 0; node < folded; ++node) total += canvas.shareOf(node);
    QVERIFY(std::abs(total - 1) < 1e-9);

    driver.type("graphSearch", "LAYER.7.intermediate");
    QVERIFY(driver.find<QLabel>("graphStatus").text().startsWith("Match 1 of 1"));
    QVERIFY(driver.selectedKernel().endsWith("gelu"));
    driver.type("graphSearch", "");
    QTest::keyClick(&canvas, Qt::Key_F);
    const int attention = canvas.scene()->search("attention_12").at(0);
    QTest::mouseClick(&canvas, Qt::LeftButton, {}, canvas.rectOf(attention).center().toPoint());
    QVERIFY(driver.selectedKernel().startsWith("attention"));

    const int length = canvas.scene()->repeats[0].length;
    QTest::keyClick(&canvas, Qt::Key_Return);
    QTRY_COMPARE(nodes(), folded - length + 1);
    QTest::mouseDClick(&canvas, Qt::LeftButton, {},
                       canvas.rectOf(canvas.scene()->search("attention_12").at(0)).center().toPoint());
    QTRY_COMPARE(nodes(), folded);
    driver.click("fold");
    QTRY_COMPARE(nodes(), folded + 11 * length);
    driver.choose("graphForm", "As imported");
    QTRY_COMPARE(canvas.scene()->search("LayerNorm\n").size(), 25);
  }

  void graphFollowsAnotherProjectWhoseModelHasTheSameNumber() {
    const Workload other{"softmax:rows=4,cols=8"};
    Project(toPath(user_->file("other.temper"))).addModel(other, loadModel(other));
    WindowDriver driver;
    driver.open(sampleModel("vit"));
    const auto& canvas = driver.find<GraphCanvas>();
    TEMPER_AWAIT(canvas.scene() && !canvas.scene()->search("attention").empty());
    driver.chooseFile("openProject", user_->file("other.temper"));
    QTRY_VERIFY(canvas.scene() && canvas.scene()->search("attention").empty());
  }

  void aBaselineOfAnotherModelGivesNoGainForTheWhole() {
    RunWriter first;
    first.finish(first.startRun());
    RunWriter second{.workload = {"softmax:rows=4,cols=8"}};
    second.finish(second.startRun());
    WindowDriver driver;
    driver.focusOn(Focus::onRun(1));
    driver.press("useBaseline");
    driver.focusOn(Focus::onRun(2));
    QTRY_VERIFY(driver.everyText().join(' ').contains("of another model"));
    QVERIFY(!driver.window().workspace().snapshot().referenceMs(false));
  }

  void graphSaysWhenGraphvizIsMissing() {
    WindowDriver driver;
    qputenv("PATH", QFile::encodeName(user_->file("nothing")));
    driver.open(sampleModel("vit"));
    QTRY_VERIFY(driver.find<QLabel>("graphStatus").text().contains("Install the package graphviz"));
  }

  void trialsAreSortedBrushedAndSelected() {
    RunWriter writer;
    writeSearch(writer);
    WindowDriver driver;
    driver.turnTo("Trials");
    QCOMPARE(driver.rows("trialTable"), 21);
    QCOMPARE(driver.cell("trialTable", 0, 1), "500 µs");
    QCOMPARE(driver.cell("trialTable", 0, 2), "−50.0%");
    QCOMPARE(driver.cell("trialTable", 20, 1), "failed");
    QTRY_COMPARE(driver.cell("importance", 0, 0), "tile");

    auto& parallel = driver.find<ParallelPlot>();
    WindowDriver::drag(parallel, *parallel.positionOf("tile", 3), *parallel.positionOf("tile", 9));
    QCOMPARE(driver.find<QLabel>("trialCount").text(), "7 of 21 trials");
    auto& table = driver.find<QTreeView>("trialTable");
    WindowDriver::click(table, table.model()->index(0, 0));
    QCOMPARE(driver.find<QLabel>("detail").text(), "Trial 10");
    QCOMPARE(driver.cell("schedule", 0, 1), "9");

    driver.press("trialBaseline");
    QTRY_COMPARE(driver.cell("trialTable", 0, 2), "0.0%");
    QTest::keyClick(&parallel, Qt::Key_Escape);
    QCOMPARE(driver.cell("trialTable", 0, 2), "−66.7%");
    QCOMPARE(table.currentIndex().data().toString(), "10");

    driver.turnTo("Tuning");
    auto& plot = driver.find<ConvergencePlot>("kernelPlot");
    QCOMPARE(plot.referenceLabels(), QStringList{"Baseline 1.50 ms"});
    QCOMPARE(plot.placeOf(4), 5.0);
    driver.choose("axis", "By time");
    QCOMPARE(plot.placeOf(4), 40.0);
    QTest::qWait(20);
    QTest::mouseClick(plot.focusProxy(), Qt::LeftButton, {}, plot.positionOf(20)->toPoint());
    QCOMPARE(driver.find<QLabel>("detail").text(), "Trial 21");
  }

  void runsAreComparedAgainstABaseline() {
    RunWriter writer;
    writeSearch(writer);
    writer.finish(writer.startRun());
    writeSearch(writer, 0.5);
    WindowDriver driver;
    driver.turnTo("Compare", "Runs");
    QTRY_COMPARE(driver.rows("runTimes"), writer.kernelCount() + 1);
    QCOMPARE(driver.cell("runTimes", 1, 3), "+100.0%");
    QCOMPARE(driver.cell("runTimes", 1, 5), "−50.0%");
    QCOMPARE(driver.cell("runSchedules", 0, 1) + ' ' + driver.cell("runSchedules", 0, 2), "19 0");

    auto& runs = driver.find<QListWidget>("comparedRuns");
    driver.choose("baseline", runs.item(1)->text());
    QTRY_COMPARE(driver.cell("runTimes", 1, 5), "−75.0%");
    QCOMPARE(driver.cell("kernels", 0, 1), "4.00×");
    runs.setCurrentRow(2);
    QTest::keyClick(&runs, Qt::Key_Space);
    QTRY_COMPARE(driver.cell("runTimes", 1, 3), "−75.0%");

    driver.focusOn(Focus::onRun(1));
    driver.press("useBaseline");
    driver.focusOn(Focus::onRun(3));
    QTRY_COMPARE(driver.cell("kernels", 0, 1), "2.00×");
    driver.click("dropBaseline");
    QTRY_COMPARE(driver.cell("kernels", 0, 1), "4.00×");
  }

  void profileHasARooflineAndTheBuffersAtThePeak() {
    RunWriter writer;
    const RunId run = writer.startRun();
    writer.project.setReferences(run, {.roofline = Roofline{{{"fp32", 1e9}}, 1e8},
                                       .kernels = std::vector<ReferenceTimes>(writer.kernelCount())});
    writer.finish(run);
    WindowDriver driver;
    driver.turnTo("Profile", "Roofline");
    QTest::qWait(20);
    auto& chart = driver.find<Chart>("roofline");
    QCOMPARE(chart.series().back().x.at(1), 10.0);
    QTest::mouseClick(chart.focusProxy(), Qt::LeftButton, {}, chart.positionOf(0, 0).toPoint());
    QVERIFY(chart.series()[0].tips[0].startsWith(driver.selectedKernel() + '\n'));

    driver.turnTo("Profile", "Memory peak");
    double bytes = 0;
    const auto& table = *driver.find<QTreeView>("buffers").model();
    for (int row = 0; row < table.rowCount(); ++row) bytes += table.index(row, 3).data(Qt::UserRole).toDouble();
    QCOMPARE(bytes, std::ranges::max(liveBytesOf(structureOf(writer.model), writer.model.plan.steps.size())));
  }

  void plotsTablesAndTimelinesAreSaved() {
    RunWriter writer;
    writeSearch(writer);
    WindowDriver driver;
    for (const auto& [tab, view] :
         {std::pair("Tuning", "modelPlot"), {"Trials", "parallel"}, {"Profile", "timeline"}, {"Graph", "graph"}}) {
      driver.turnTo(tab);
      if (tab == QString("Graph")) TEMPER_AWAIT(driver.find<GraphCanvas>().scene());
      for (const char* suffix : {"", ".svg", ".pdf"}) save(driver, view, "savePicture", user_->file(view) + suffix);
      const QImage image(user_->file(view) + ".png");
      QCOMPARE(image.size(), 2 * driver.find<QWidget>(view).size());
      QVERIFY(!image.allGray());
      QVERIFY(contentsOf(user_->file(view) + ".pdf").startsWith("%PDF"));
      QXmlStreamReader svg(contentsOf(user_->file(view) + ".svg"));
      int texts = 0;
      while (!svg.atEnd()) texts += svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text" ? 1 : 0;
      QVERIFY2(!svg.hasError(), view);
      QVERIFY2(texts > 4, view);
    }

    save(driver, "trialTable", "saveTable", user_->file("trials"));
    const QByteArrayList lines = contentsOf(user_->file("trials.csv")).split('\n');
    QCOMPARE(lines.at(0), "\xef\xbb\xbfTrial,Time (ms),Change (%),Move,tile,Detail\r");
    QCOMPARE(lines.at(7), "1,1,0,default,0,\r");
    QCOMPARE(lines.at(21), "21,,,default,20,Crashed: =cmd|'/c calc'\r");

    save(driver, "timeline", "saveTrace", user_->file("pass"));
    TEMPER_AWAIT(driver.settled());
    QMap<QString, int> phases;
    for (const QJsonValue event :
         QJsonDocument::fromJson(contentsOf(user_->file("pass.json")))["traceEvents"].toArray()) {
      ++phases[event["ph"].toString()];
    }
    QCOMPARE(phases["X"], 2 * writer.model.plan.steps.size());
    QCOMPARE(phases["C"], writer.model.plan.steps.size());

    QCOMPARE(driver.error(), QString());
    save(driver, "graph", "savePicture", user_->file("graph.doc"));
    QVERIFY(driver.error().contains(".png, .svg or .pdf"));
    QVERIFY(!QFile::exists(user_->file("graph.doc")));
  }

  void runsAreRenamedCopiedAndDeleted() {
    RunWriter writer;
    writeSearch(writer);
    const RunId second = writer.startRun();
    WindowDriver driver;
    driver.press("annotate");
    driver.type("runName", " <b>día</b> &1 ");
    driver.type("runNote", "fan was loud");
    driver.confirm();
    QTRY_VERIFY(driver.everyText().contains("<b>día</b> &1  ·  cpu") && driver.everyText().contains("fan was loud"));
    driver.press("details");
    QVERIFY(driver.everyText().contains("Seed"));
    driver.confirm();

    driver.press("delete");
    driver.confirm();
    QTRY_VERIFY(driver.error().contains("still running"));
    writer.project.endRun(second, RunStatus::Stopped, "", 1);
    driver.chooseFile("saveCopy", user_->file("copy"));
    driver.press("delete");
    driver.confirm();
    QTRY_VERIFY(driver.window().workspace().snapshot().focus == Focus::onRun(1));
    QCOMPARE(driver.plottedTrials(), 21 * writer.kernelCount());
    QCOMPARE(Project(toPath(user_->file("copy.temper"))).run(second).name, "<b>día</b> &1");

    driver.focusOn(Focus::onModel(1));
    driver.press("delete");
    driver.confirm();
    QTRY_COMPARE(driver.kernelRows(), 0);
    QVERIFY(writer.project.runs().empty());
  }
};

QTEST_MAIN(WindowExploreTest)
#include "window_explore_test.moc"
