#include <QTabWidget>
#include <QTextDocumentFragment>

#include "app/gui/support/application.h"
#include "app/gui/support/text.h"
#include "app/gui/views/tuning/convergence_plot.h"
#include "app/gui/views/tuning/memory_plot.h"
#include "app/gui/views/project_tree.h"
#include "app/gui/views/profile/timeline.h"
#include "tests/app/gui/window_driver.h"

using namespace temper;
using namespace temper::gui;
using namespace temper::test;

namespace {

constexpr int64_t kStepNs = 10'000;

/// Writes runs into the user's project, as the command line would, but with times that the test chooses.
struct Writer {
  Workload workload{.source = toPath(sampleModel("vit"))};
  Model model = loadModel(workload);
  Machine machine{.target = "cpu", .device = {.name = "Test", .isa = "avx2", .threads = 2}};
  Project project{defaultProjectPath()};

  int kernelCount() const { return static_cast<int>(model.plan.kernels.size()); }
  QString kernelName(int kernel) const { return QString::fromStdString(model.plan.kernels[kernel].name); }

  /// Each kernel's default has been tried, and took 1 ms.
  RunId startRun() {
    const std::vector<Schedule> defaults(kernelCount(), {{"tile", 0}});
    const RunId run = project.addRun(project.addModel(workload, model), machine, {}, defaults,
                                     std::vector<std::vector<Hint>>(kernelCount()));
    for (int kernel = 0; kernel < kernelCount(); ++kernel) addTrial(run, kernel, 0, Timed{.ms = 1});
    return run;
  }

  void addTrial(RunId run, int kernel, int number, const Outcome& outcome) {
    project.addTrial(run, {.kernel = kernel, .number = number, .schedule = {{"tile", number}}, .outcome = outcome});
  }

  /// Its trace has every step on both threads, each as long as the others.
  ProfileRecord finish(RunId run, const std::optional<PrecisionCost>& cost = {}) {
    ProfileRecord profile{.model = project.run(run).model, .run = run, .machine = machine, .latencyMs = 1.5};
    profile.kernelsMs.resize(kernelCount(), 0.25);
    for (int step = 0; step < std::ssize(model.plan.steps); ++step) {
      for (const int track : {0, 1})
        profile.trace.events.push_back({step, track, step * kStepNs, (step + 1) * kStepNs});
      profile.trace.durationNs += kStepNs;
    }
    project.addProfile(profile);
    project.conclude(run, project.results(run),
                     Confirmation{.defaultMs = 3, .tunedMs = 1.5, .verified = true, .precisionCost = cost});
    project.endRun(run, RunStatus::Done, "", 1);
    return profile;
  }
};

Timeline& showTimeline(WindowDriver& driver) {
  driver.find<QTabWidget>().setCurrentIndex(1);
  QApplication::processEvents();
  return driver.find<Timeline>();
}

void scroll(QWidget& widget, QPointF position, int notches) {
  QWheelEvent event(position, widget.mapToGlobal(position), {}, {0, notches * QWheelEvent::DefaultDeltasPerStep}, {},
                    {}, Qt::NoScrollPhase, false);
  QApplication::sendEvent(&widget, &event);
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
    Writer writer;
    const RunId run = writer.startRun();
    QTRY_COMPARE(driver.plottedTrials(), writer.kernelCount());
    QCOMPARE(driver.figure("latency"), Text::milliseconds(writer.model.plan.steps.size()));
    QCOMPARE(driver.figure("speedup"), "1.00×");
    QVERIFY(!driver.canPress("resume") && !driver.canPress("stop"));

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
    QTRY_COMPARE(driver.find<Timeline>().tracks().count(), 2);
  }

  void showsWhyATrialAndARunFailed() {
    Writer writer;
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
    Writer writer;
    const RunId run = writer.startRun();
    writer.project.conclude(run, writer.project.results(run), std::nullopt);
    writer.project.endRun(run, RunStatus::Done, "It did not fit.", 1);

    const WindowDriver driver;
    QTRY_VERIFY(driver.everyText().contains("It did not fit."));
    QCOMPARE(driver.error(), QString());
    QVERIFY(driver.find<ConvergencePlot>("kernelPlot").keptMs() == 1.0);
  }

  void drawsTheReferencesOfTheModelAndOfEachKernel() {
    Writer writer;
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
        {{.outputs = {{"a", {0.25, 0.9999}}, {"b", {0.125, 0.99}}}}, "largest error 0.25, cosine similarity 0.990000"},
        {{.outputs = {{"a", {}}}}, "finite in only one of the two"},
        {{.failure = "no memory"}, "did not run in FP32: no memory"}};
    Writer writer;
    for (const auto& [cost, ending] : cases) {
      const RunId run = writer.startRun();
      const WindowDriver driver;
      const auto& line = driver.find<QLabel>("precisionCost");
      QTRY_COMPARE(driver.plottedTrials(), writer.kernelCount());
      QVERIFY(!line.isVisible());
      writer.finish(run, cost);
      QTRY_VERIFY(line.isVisible());
      QVERIFY2(line.text().endsWith(ending), qPrintable(line.text()));
    }
  }

  void everyViewSharesOneSelection() {
    Writer writer;
    const ProfileRecord profile = writer.finish(writer.startRun());
    WindowDriver driver;
    QTRY_COMPARE(driver.kernelRows(), writer.kernelCount());
    auto& table = driver.find<QTreeView>("kernels");
    const auto& plot = driver.find<ConvergencePlot>("kernelPlot");

    for (int row = 0; row < driver.kernelRows(); ++row) {
      WindowDriver::click(table, table.model()->index(row, 0));
      QCOMPARE(driver.selectedKernel(), table.model()->index(row, 0).data().toString());
      QCOMPARE(writer.kernelName(plot.convergence().kernel().value()), driver.selectedKernel());
      QCOMPARE(plot.convergence().marks().size(), 1);
    }

    Timeline& timeline = showTimeline(driver);
    for (const TraceEvent& event : profile.trace.events) {
      const QString name = writer.kernelName(writer.model.plan.steps[event.step].kernel);
      QTest::mouseClick(&timeline, Qt::LeftButton, {}, timeline.rectOf(event).center().toPoint());
      QCOMPARE(driver.selectedKernel(), name);
      QVERIFY(timeline.describe(timeline.rectOf(event).center()).startsWith(name + '\n'));
      QCOMPARE(table.currentIndex().siblingAtColumn(0).data().toString(), name);
    }
  }

  void timelineZoomsAtTheCursorAndStaysInRange() {
    Writer writer;
    const ProfileRecord profile = writer.finish(writer.startRun());
    WindowDriver driver;
    QTRY_COMPARE(driver.kernelRows(), writer.kernelCount());
    Timeline& timeline = showTimeline(driver);
    const TimeRange whole = timeline.tracks().whole();

    const TraceEvent& event = profile.trace.events[profile.trace.events.size() / 3];
    const QRectF before = timeline.rectOf(event);
    scroll(timeline, before.center(), 4);
    QVERIFY(timeline.rectOf(event).width() > 2 * before.width());
    QVERIFY(timeline.rectOf(event).contains(before.center()));

    std::mt19937 random(1);
    for (int move = 0; move < 500; ++move) {
      if (random() % 2) {
        QTest::keyClick(&timeline, "wsad"[random() % 4]);
      } else {
        scroll(timeline, QPointF(random() % timeline.width(), 40), static_cast<int>(random() % 31) - 14);
      }
      const TimeRange range = timeline.visibleRange();
      QVERIFY(range.startNs >= 0 && range.lengthNs() > 0 && range.endNs <= whole.endNs + 1e-6);
      if (move % 25 == 0) timeline.repaint();
    }
    QTest::keyClick(&timeline, Qt::Key_F);
    QVERIFY(timeline.visibleRange() == whole);
  }

  void namesStayTextAndWidenNothing() {
    const QString markup = "<img src=x> &amp; <b>%1</b>" + QString(400, 'w');
    Writer writer;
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
    QApplication::processEvents();
    QCOMPARE(driver.window().width(), width);
  }
};

QTEST_MAIN(WindowViewsTest)
#include "window_views_test.moc"
