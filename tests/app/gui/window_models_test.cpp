#include <QAbstractItemModelTester>
#include <QTemporaryDir>
#include <QTest>
#include <random>

#include "app/gui/models/convergence.h"
#include "app/gui/models/folded_graph.h"
#include "app/gui/models/project_model.h"
#include "app/gui/models/snapshot_tables.h"
#include "app/gui/models/timeline_tracks.h"
#include "app/gui/models/trial_model.h"
#include "app/gui/support/application.h"
#include "app/gui/support/text.h"
#include "core/project/model_time.h"
#include "tests/support/files.h"
#include "tests/support/onnx_writer.h"

using namespace temper;
using namespace temper::gui;

namespace {

KernelResult kernel(const std::string& name, int count, int64_t flops, std::optional<double> bestMs = {}) {
  return {.kernel = {.name = name, .count = count, .flops = flops, .text = name}, .bestMs = bestMs};
}

}  // namespace

class WindowModelsTest : public QObject {
  Q_OBJECT

private slots:
  void initTestCase() {
    QLocale::setDefault(QLocale("en_US"));
    setUpApplication();
  }

  void writesThreeDigitsAndAUnit() {
    QCOMPARE(Text::milliseconds(0.0123456), "12.3 µs");
    QCOMPARE(Text::milliseconds(0.9996), "1.00 ms");
    QCOMPARE(Text::milliseconds(9.996), "10.0 ms");
    QCOMPARE(Text::milliseconds(99.96), "100 ms");
    QCOMPARE(Text::milliseconds(std::nullopt), "–");
    QCOMPARE(Text::bytes(346e6), "346 MB");
    QCOMPARE(Text::flopRate(35e9, 250), "140 GFLOP/s");
    QCOMPARE(Text::flopRate(35e9, 0), "–");
    QCOMPARE(Text::speedup(Speedup{1.5}), "1.50×");
    QCOMPARE(Text::speedup(Speedup{1.05, Interval{0.9, 1.1}}), "no measurable gain");
    QCOMPARE(Text::interval(Speedup{2, Interval{0.9, 1.1}}), "1.80–2.20");
    QCOMPARE(Text::elapsed(185), "3 min 5 s");
    QCOMPARE(Text::trials(1), "1 trial");
    QCOMPARE(Text::trials(1200), "1,200 trials");
  }

  void readsANumberAsItIsTyped() {
    QVERIFY(numberIn(" 1.5 ") == 1.5);
    QVERIFY(numberIn("1e3") == 1000);
    QVERIFY(!numberIn("1,024"));
    QVERIFY(!numberIn("inf"));
    QLocale::setDefault(QLocale("es_ES"));
    QVERIFY(numberIn("1,5") == 1.5);
    QVERIFY(numberIn("1.5") == 1.5);
    QLocale::setDefault(QLocale("en_US"));
  }

  void sharesAreOfArithmeticUntilThereAreTimes() {
    Snapshot snapshot{.kernels = {kernel("a", 3, 100), kernel("b", 1, 100)}};
    QCOMPARE(SnapshotTables::kernels(snapshot).columns[2].title, "FLOPs");
    QCOMPARE(SnapshotTables::kernels(snapshot).rows[0][2].text, "75.0%");
    snapshot.kernels = {kernel("a", 3, 100, 1), kernel("b", 1, 100, 7)};
    QCOMPARE(SnapshotTables::kernels(snapshot).columns[2].title, "Time");
    QCOMPARE(SnapshotTables::kernels(snapshot).rows[0][2].text, "30.0%");
    snapshot.profile = std::make_shared<Profile>(Profile{{.kernelsMs = {2, 6}}});
    QCOMPARE(SnapshotTables::kernelsInPass(snapshot).rows[0][3].text, "150 kFLOP/s");
    QCOMPARE(SnapshotTables::kernelsInPass(snapshot).rows[0][4].text, "25.0%");
  }

  void trialsStaySortedAndSelectedAsTheyGrow() {
    Snapshot snapshot;
    TrialModel model(snapshot);
    const QAbstractItemModelTester tester(&model);
    std::mt19937 random(5);
    std::vector<size_t> listed;
    QPersistentModelIndex first;
    for (int number = 0; number < 60; ++number) {
      const Outcome outcome = number % 7 == 3 ? Outcome(Failed{}) : Timed{.ms = 1.0 + random() % 100};
      snapshot.trials.push_back(
          {.id = number + 1, .number = number, .schedule = {{"tile", int64_t(random() % 20)}}, .outcome = outcome});
      listed.push_back(number);
      model.setTrials(listed, 1);
      if (number == 0) first = model.index(0, 0);
      const int column = number < 30 ? TrialModel::TimeColumn : TrialModel::FirstKnobColumn;
      if (number == 30) model.sort(column, Qt::AscendingOrder);
      std::vector<double> values;
      for (int row = 0; row <= number; ++row) {
        const QVariant value = model.index(row, column).data(ValueRole);
        values.push_back(value.isValid() ? value.toDouble() : INFINITY);
      }
      QVERIFY(std::ranges::is_sorted(values));
      QCOMPARE(first.row(), model.rowOf(1));
    }
  }

  void foldsTheLayersOfRealModels_data() {
    QTest::addColumn<QString>("model");
    QTest::addColumn<int>("copies");
    QTest::newRow("ViT") << "vit-base" << 12;
    QTest::newRow("GPT-2") << "gpt2" << 12;
    QTest::newRow("BERT") << "bert-large" << 24;
    QTest::newRow("Swin, whose blocks come in pairs") << "swin-small" << 9;
  }

  void foldsTheLayersOfRealModels() {
    QFETCH(QString, model);
    QFETCH(int, copies);
    const Diagram diagram = structureOf(loadModel({model.toStdString()})).fused;
    const std::vector<Repeat> repeats = repeatsIn(diagram);
    QCOMPARE(std::ranges::max(repeats, {}, &Repeat::copies).copies, copies);
    for (const std::set<int>& closed : {std::set<int>(), std::set{0}}) {
      const FoldedGraph foldedGraph = foldGraph(diagram, repeats, closed);
      size_t boxes = 0;
      for (const FoldedGraph::Node& node : foldedGraph.nodes) boxes += node.boxes.size();
      QCOMPARE(boxes, diagram.size());
      QVERIFY(
          std::ranges::all_of(foldedGraph.edges, [](const FoldedGraph::Edge& edge) { return edge.from < edge.to; }));
    }
  }

  void aDecodersCachesFoldWithTheirLayers() {
    using namespace test::onnx;
    const auto nodesDrawn = [](int layers) {
      std::string graph = input("x0", DType::F32, {1, 8});
      for (int layer = 0; layer < layers; ++layer) {
        const auto own = [layer](const char* name, int later = 0) { return fmt::format("{}{}", name, layer + later); };
        graph += input(own("past"), DType::F32, {7, 8}) +
                 node("Concat", {own("past"), own("x")}, {own("present")}, attribute("axis", 0)) +
                 node("Gemm", {own("x"), own("present")}, {own("x", 1)}, attribute("transB", 1)) +
                 output(own("present"));
      }
      const QTemporaryDir folder;
      const std::string file = folder.filePath("m.onnx").toStdString();
      test::writeFile(file, model(graph + output(fmt::format("x{}", layers))));
      const Structure structure = structureOf(loadModel({file}));
      std::vector<size_t> counts;
      for (const Diagram& diagram : {structure.imported, structure.fused})
        counts.push_back(foldGraph(diagram, repeatsIn(diagram), {}).nodes.size());
      return counts;
    };
    QCOMPARE(nodesDrawn(30), nodesDrawn(6));
  }

  void levelsHaveAMeanAndAPeak() {
    const Levels levels{{10, 4}, {20, 8}, {30, 0}};
    QCOMPARE(summaryOf(levels, {0, 40}).mean, 3.0);
    QCOMPARE(summaryOf(levels, {15, 25}).mean, 6.0);
    QCOMPARE(summaryOf(levels, {12, 20}).peak, 4);
    QCOMPARE(summaryOf(levels, {0, 21}).peak, 8);
  }

  void projectListsEachRunUnderItsModel() {
    ProjectModel model;
    const QAbstractItemModelTester tester(&model);
    std::mt19937 random(2);
    Catalog catalog;
    for (int64_t id = 1; id <= 40; ++id) {
      if (catalog.models.empty() || random() % 4 == 0) {
        catalog.models.push_back({.id = id});
      } else if (catalog.runs.empty() || random() % 2 == 0) {
        catalog.runs.push_back({.id = id, .model = catalog.models[random() % catalog.models.size()].id});
      } else {
        catalog.runs.back().name = std::to_string(id);
      }
      model.setCatalog(catalog);
      for (const RunRecord& run : catalog.runs) {
        const QModelIndex index = model.indexOf(Focus::onRun(run.id));
        QVERIFY(model.focusAt(index.parent()) == Focus::onModel(run.model));
        QCOMPARE(index.data(), Text::joined({Text::runName(run), Text::target(run.machine.target)}));
      }
    }
    QVERIFY(!model.indexOf(Focus::onRun(41)).isValid());
  }

  void scheduleMarksWhatChanged() {
    const Grid grid = SnapshotTables::schedules(
        {{"best", {{"order", "mn"}, {"tile", 6}}}, {"default", {{"order", "mn"}, {"tile", 4}}}}, 1,
        [](const std::string&) { return QString(); });
    QVERIFY(grid.rows[1][1].text == "6");
    QVERIFY(grid.rows[1][2].text == "4");
    QVERIFY(grid.rows[1][1].bold);
    QVERIFY(!grid.rows[1][2].bold);
    QVERIFY(!grid.rows[0][1].bold);
  }

  void aMarkIsTheModelWithOneScheduleSwapped() {
    const std::vector<KernelResult> kernels{kernel("a", 3, 0), kernel("b", 1, 0), kernel("c", 12, 0)};
    std::mt19937 random(3);
    std::vector<KernelResult> best = kernels;
    std::vector<Trial> trials;
    Convergence whole;
    Convergence first(0);
    for (int number = 0; number < 300; ++number) {
      Trial trial{.kernel = static_cast<int>(random() % kernels.size()), .outcome = Failed{}};
      std::optional<double> expectedMs;
      if (random() % 5 != 0) {
        const double ms = 1 + static_cast<double>(random() % 1000);
        trial.outcome = Timed{.ms = ms};
        std::vector<KernelResult> swapped = best;
        swapped[trial.kernel].bestMs = ms;
        expectedMs = modelTime(swapped, &KernelResult::bestMs);
        best[trial.kernel].bestMs = std::min(ms, best[trial.kernel].bestMs.value_or(ms));
      }
      trial.modelMs = modelTime(best, &KernelResult::bestMs);
      trials.push_back(trial);
      whole.extend(trials, kernels);
      first.extend(trials, kernels);

      QCOMPARE(whole.marks().size(), trials.size());
      QVERIFY(whole.marks().back().ms == expectedMs);
      QCOMPARE(whole.marks().back().failed, !msOf(trial.outcome));
      QCOMPARE(std::ssize(first.marks()), std::ranges::count(trials, 0, &Trial::kernel));
      if (trial.kernel == 0) QVERIFY(first.marks().back().bestMs == best[0].bestMs);
    }
  }

  void tracksFindExactlyTheEventsInRange() {
    std::mt19937 random(4);
    Trace trace;
    for (int track = 0; track < 3; ++track) {
      int64_t now = 0;
      for (int step = 0; step < 100; ++step) {
        const int64_t start = now + 1 + static_cast<int64_t>(random() % 20);
        now = start + static_cast<int64_t>(random() % 50);
        trace.events.push_back({step, track, start, now});
      }
    }
    std::ranges::shuffle(trace.events, random);
    const TimelineTracks tracks(trace);
    QCOMPARE(tracks.count(), 3);

    for (int query = 0; query < 300; ++query) {
      const auto startNs = static_cast<double>(random() % 4000);
      const TimeRange range{startNs, startNs + static_cast<double>(random() % 300)};
      const auto touches = [&](const TraceEvent& event) {
        return event.track == query % 3 && event.endNs >= range.startNs && event.startNs <= range.endNs;
      };
      const std::span<const TraceEvent> found = tracks.within(query % 3, range);
      QVERIFY(std::ranges::all_of(found, touches));
      QCOMPARE(std::ssize(found), std::ranges::count_if(trace.events, touches));
    }
  }
};

QTEST_MAIN(WindowModelsTest)
#include "window_models_test.moc"
