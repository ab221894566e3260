#include <QTextDocumentFragment>

#include "app/gui/support/application.h"
#include "app/gui/support/text.h"
#include "app/gui/views/profile/timeline.h"
#include "app/gui/views/project_tree.h"
#include "app/gui/views/tuning/convergence_plot.h"
#include "app/gui/views/tuning/memory_plot.h"
#include "tests/app/gui/run_writer.h"

using namespace temper;
using namespace temper::gui;
using namespace temper::test;

namespace {

Timeline& showTimeline(WindowDriver& driver) {
  driver.turnTo("Profile");
  return driver.find<Timeline>();
}

}  // namespace

/// The window on projects whose contents are known.
class WindowViewsTest : public QObject {
  Q_OBJECT

  std::optional<FreshUser> user_;

private slots:
  void initTestCase() { setUpApplication(); }
  void init() { user_.emplace(); }

  void followsARunThatAnotherProgramMakes() {
    WindowDriver driver;
    RunWriter writer;
    const RunId run = writer.startRun();
    QTRY_COMPARE(driver.plottedTrials(), writer.kernelCount());
    QCOMPARE(driver.figure("latency"), Text::milliseconds(writer.model.plan.steps.size()));
    QCOMPARE(driver.figure("speedup"), "–");
    QVERIFY(!driver.canPress("resume"));
    QVERIFY(!driver.canPress("stop"));

    for (int kernel = 0; kernel < writer.kernelCount(); ++kernel) writer.addTrial(run, kernel, 1, Timed{.ms = 0.25});
    writer.project.addMemorySample(run, {.seconds = 1, .temperBytes = 2'000'000, .workerBytes = 3'000'000}, 5'000'000);
    QTRY_COMPARE(driver.figure("memory"), "5.00 MB");
    QTRY_COMPARE(driver.plottedTrials(), 2 * writer.kernelCount());
    QCOMPARE(driver.figure("speedup"), "4.00×");
    QCOMPARE(driver.find<MemoryPlot>().sampleCount(), 1);

    const auto& plot = driver.find<ConvergencePlot>("kernelPlot");
    QVERIFY(!plot.keptMs());

    writer.finish(run);
    QTRY_COMPARE(driver.figure("latency"), "1.50 ms");
    QVERIFY(plot.keptMs() == 0.25);
    QCOMPARE(driver.figure("speedup"), "2.00×");
    QTRY_VERIFY(driver.find<Timeline>().profile());
    QCOMPARE(driver.find<Timeline>().profile()->tracks.count(), 2);
  }

  void showsWhyATrialAndARunFailed() {
    RunWriter writer;
    const RunId good = writer.startRun();
    writer.finish(good);
    const RunId bad = writer.startRun();
    writer.addTrial(bad, 0, 1, Failed{.kind = Failed::Kind::WrongResult, .reason = "element 7 is nan"});
    writer.project.endRun(bad, RunStatus::Failed, "the worker has gone", 1);

    WindowDriver driver;
    QTRY_COMPARE(driver.error(), "the worker has gone");
    QVERIFY(driver.canPress("resume"));
    const auto& plot = driver.find<ConvergencePlot>("modelPlot");
    QVERIFY(plot.describe(plot.convergence().marks().back()).contains("Wrong result: element 7 is nan"));

    auto& tree = driver.find<ProjectTree>();
    WindowDriver::click(tree, tree.model()->index(0, 0, tree.model()->index(0, 0)));
    QTRY_COMPARE(driver.plottedTrials(), writer.kernelCount());
    QCOMPARE(driver.error(), QString());
    QCOMPARE(driver.figure("latency"), "1.50 ms");
    QVERIFY(!driver.canPress("resume"));
  }

  void saysWhyAFinishedRunHasNoTimeline() {
    RunWriter writer;
    const RunId run = writer.startRun();
    writer.project.conclude(run, writer.project.results(run), std::nullopt);
    writer.project.endRun(run, RunStatus::Done, "It did not fit.", 1);

    WindowDriver driver;
    driver.turnTo("Profile");
    QVERIFY(driver.everyText().contains("It did not fit."));
    QCOMPARE(driver.error(), QString());
    QVERIFY(driver.find<ConvergencePlot>("kernelPlot").keptMs() == 1.0);
  }

  void drawsTheReferencesOfTheModelAndOfEachKernel() {
    RunWriter writer;
    const RunId run = writer.startRun();
    WindowDriver driver;
    QTRY_COMPARE(driver.plottedTrials(), writer.kernelCount());
    const auto& model = driver.find<ConvergencePlot>("modelPlot");
    const auto& kernel = driver.find<ConvergencePlot>("kernelPlot");
    QCOMPARE(model.referenceLabels(), QStringList());

    References references{.library = "Blas 1.2", .roofline = Roofline{}};
    references.kernels.resize(writer.kernelCount(), {.rooflineMs = 0.5});
    references.kernels[0].libraryMs = 3;
    writer.project.setReferences(run, references);
    const auto calls = static_cast<double>(writer.model.plan.steps.size());
    const double libraryMs = calls + 2 * writer.model.plan.kernels[0].count;
    QTRY_COMPARE(model.referenceLabels(),
                 QStringList({"Blas " + Text::milliseconds(libraryMs), "Roofline " + Text::milliseconds(calls / 2)}));

    auto& table = driver.find<QTreeView>("kernels");
    for (int row = 0; row < driver.kernelRows(); ++row) {
      WindowDriver::click(table, table.model()->index(row, 0));
      QCOMPARE(kernel.referenceLabels().join(", "),
               kernel.convergence().kernel() == 0 ? "Blas 3.00 ms, Roofline 500 µs" : "Roofline 500 µs");
    }

    auto& tree = driver.find<ProjectTree>();
    WindowDriver::click(tree, tree.model()->index(0, 0));
    QTRY_COMPARE(model.referenceLabels() + kernel.referenceLabels(), QStringList());
  }

  void showsWhatAPrecisionCost() {
    const std::vector<std::pair<PrecisionCost, QString>> cases{
        {{.outputs = {{"a", {0.25, 0.9999, 0.01}}, {"b", {0.125, 0.99, 0.02}}}},
         "no measure of accuracy: relative error 2%, largest error 0.25"},
        {{.outputs = {{"a", {0.25, 0.9999, 0.01}, Divergence{0.5, 0.58}}}, .samples = 2},
         "on your data: KL 0.5, top-1 agreement 58.0%"},
        {{.outputs = {{"a", {}}}}, "finite in only one of the two"},
        {{.failure = "no memory"}, "is unknown: no memory."}};
    RunWriter writer;
    for (const auto& [cost, stopReason] : cases) {
      const RunId run = writer.startRun();
      const WindowDriver driver;
      const auto& line = driver.find<QLabel>("precisionCost");
      QTRY_COMPARE(driver.plottedTrials(), writer.kernelCount());
      QVERIFY(!line.isVisible());
      writer.finish(run, cost);
      QTRY_VERIFY(line.isVisible());
      QVERIFY2(line.text().endsWith(stopReason), qPrintable(line.text()));
    }
  }

  void everyViewSharesOneSelection() {
    RunWriter writer;
    const ProfileRecord profile = writer.finish(writer.startRun());
    WindowDriver driver;
    QTRY_COMPARE(driver.kernelRows(), writer.kernelCount());
    auto& table = driver.find<QTreeView>("kernels");
    const auto& plot = driver.find<ConvergencePlot>("kernelPlot");

    for (int row = 0; row < driver.kernelRows(); ++row) {
      WindowDriver::click(table, table.model()->index(row, 0));
      QCOMPARE(driver.selectedKernel(), driver.cell("kernels", row, 0));
      QCOMPARE(writer.kernelName(plot.convergence().kernel().value()), driver.selectedKernel());
      QCOMPARE(plot.convergence().marks().size(), 1);
    }

    Timeline& timeline = showTimeline(driver);
    for (const TraceEvent& event : profile.trace.events) {
      const QString name = writer.kernelName(writer.model.plan.steps[event.step].kernel);
      QTest::mouseClick(&timeline, Qt::LeftButton, {}, timeline.frame().rectOf(event).center().toPoint());
      QCOMPARE(driver.selectedKernel(), name);
      QVERIFY(timeline.describe(timeline.frame().rectOf(event).center()).startsWith(name + '\n'));
      QCOMPARE(driver.cell("kernels", table.currentIndex().row(), 0), name);
    }
  }

  void timelineZoomsAtTheCursorAndStaysInRange() {
    RunWriter writer;
    const ProfileRecord profile = writer.finish(writer.startRun());
    WindowDriver driver;
    QTRY_COMPARE(driver.kernelRows(), writer.kernelCount());
    Timeline& timeline = showTimeline(driver);
    const TimeRange whole = timeline.profile()->tracks.whole();

    const TraceEvent& event = profile.trace.events[profile.trace.events.size() / 3];
    const QRectF before = timeline.frame().rectOf(event);
    WindowDriver::scroll(timeline, before.center(), 4);
    QVERIFY(timeline.frame().rectOf(event).width() > 2 * before.width());
    QVERIFY(timeline.frame().rectOf(event).contains(before.center()));

    std::mt19937 random(1);
    for (int move = 0; move < 500; ++move) {
      if (random() % 2) {
        QTest::keyClick(&timeline, "wsad"[random() % 4]);
      } else {
        WindowDriver::scroll(timeline, QPointF(random() % timeline.width(), 40), static_cast<int>(random() % 31) - 14);
      }
      const TimeRange range = timeline.frame().visible();
      QVERIFY(range.startNs >= 0);
      QVERIFY(range.lengthNs() > 0);
      QVERIFY(range.endNs <= whole.endNs + 1e-6);
      if (move % 25 == 0) timeline.repaint();
    }
    QTest::keyClick(&timeline, Qt::Key_F);
    QVERIFY(timeline.frame().visible() == whole);

    const QRectF slice = timeline.frame().rectOf(event);
    WindowDriver::drag(timeline, slice.center(), slice.center() + QPointF(100, 0));
    QVERIFY(std::abs(timeline.measured().value().lengthNs() / timeline.frame().nsPerPixel() - 100) < 1);
    QTest::mouseClick(&timeline, Qt::LeftButton, {}, slice.center().toPoint());
    QVERIFY(!timeline.measured());
    QTest::keyClick(&timeline, Qt::Key_Right);
    QCOMPARE(std::get<TraceEvent>(driver.window().workspace().detail()).step, event.step + 1);
  }

  void namesStayTextAndWidenNothing() {
    const QString markup = "<img src=x> &amp; <b>%1</b>" + QString(400, 'w');
    RunWriter writer;
    writer.model.name = markup.toStdString();
    for (PlannedKernel& kernel : writer.model.plan.kernels) kernel.name = markup.toStdString() + kernel.name;

    WindowDriver driver;
    const int width = driver.window().width();
    writer.project.endRun(writer.startRun(), RunStatus::Failed, markup.toStdString(), 1);
    QTRY_COMPARE(driver.error(), markup);
    QCOMPARE(driver.modelName(), markup);
    for (const QLabel* label : driver.window().findChildren<QLabel*>()) {
      if (label->text().contains(markup)) QCOMPARE(label->textFormat(), Qt::PlainText);
    }
    const QString tip = driver.find<QTreeView>("kernels").model()->index(0, 0).data(Qt::ToolTipRole).toString();
    QVERIFY(QTextDocumentFragment::fromHtml(tip).toPlainText().startsWith(markup));
    for (const char* tab : {"Graph", "Trials", "Profile", "Compare", "NPU"}) driver.turnTo(tab);
    QCOMPARE(driver.window().width(), width);
  }

  void aWideViewDoesNotSqueezeTheDocksBesideTheOthers() {
    WindowDriver driver;
    driver.window().resize(1280, 720);
    driver.open(sampleModel("vit"));
    driver.tune(12);
    for (const char* view :
         {"Graph", "Schedule", "Tuning", "Classroom", "Trials", "Profile", "Compare", "NPU", "Schedule", "start"}) {
      qstrcmp(view, "start") == 0 ? driver.press(view) : driver.turnTo(view);
      TEMPER_AWAIT(driver.idle());
      QTest::qWait(20);
      const QWidget& inspector = driver.find<QWidget>("inspectorDock");
      QVERIFY2(driver.window().width() == 1280, view);
      QVERIFY2((inspector.isHidden() || inspector.width() >= 220), view);
      QVERIFY2(driver.find<QWidget>("projectDock").width() >= 350, view);
    }
  }
};

QTEST_MAIN(WindowViewsTest)
#include "window_views_test.moc"
