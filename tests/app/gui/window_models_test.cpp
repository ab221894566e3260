#include <QAbstractItemModelTester>
#include <QSignalSpy>
#include <QTest>
#include <random>

#include "app/gui/models/convergence.h"
#include "app/gui/models/kernel_model.h"
#include "app/gui/models/project_model.h"
#include "app/gui/models/schedule_model.h"
#include "app/gui/models/timeline_tracks.h"
#include "app/gui/support/application.h"
#include "app/gui/support/text.h"
#include "core/project/model_time.h"

using namespace temper;
using namespace temper::gui;

namespace {

KernelResult kernel(const std::string& name, int count, int64_t flops, std::optional<double> bestMs = {}) {
  return {.kernel = {.name = name, .count = count, .flops = flops, .text = name}, .bestMs = bestMs};
}

QString cell(const QAbstractItemModel& model, int row, int column) {
  return model.index(row, column).data().toString();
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
    QCOMPARE(Text::speedup(3, 2), "1.50×");
    QCOMPARE(Text::elapsed(185), "3 min 5 s");
    QCOMPARE(Text::trials(1), "1 trial");
    QCOMPARE(Text::trials(1200), "1,200 trials");
  }

  void sharesAreOfArithmeticUntilThereAreTimes() {
    KernelModel model;
    const QAbstractItemModelTester tester(&model);
    model.setKernels({kernel("a", 3, 100), kernel("b", 1, 100)}, {});
    QCOMPARE(model.headerData(KernelModel::ShareColumn, Qt::Horizontal, Qt::DisplayRole), "FLOPs");
    QCOMPARE(cell(model, 0, KernelModel::ShareColumn), "75.0%");

    const QSignalSpy resets(&model, &KernelModel::modelReset);
    model.setKernels({kernel("a", 3, 100, 1), kernel("b", 1, 100, 7)}, {2, 6});
    QCOMPARE(resets.count(), 0);
    QCOMPARE(model.headerData(KernelModel::ShareColumn, Qt::Horizontal, Qt::DisplayRole), "Time");
    QCOMPARE(cell(model, 0, KernelModel::ShareColumn), "30.0%");
    QCOMPARE(cell(model, 0, KernelModel::PassShareColumn), "25.0%");
    QCOMPARE(cell(model, 0, KernelModel::PassRateColumn), "150 kFLOP/s");

    model.setKernels({}, {});
    QCOMPARE(model.rowCount(), 0);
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
        catalog.runs.back().trials = id;
      }
      model.setCatalog(catalog);
      for (const RunRecord& run : catalog.runs) {
        const QModelIndex index = model.indexOf(Focus::onRun(run.id));
        QVERIFY(model.focusAt(index.parent()) == Focus::onModel(run.model));
        QCOMPARE(index.siblingAtColumn(ProjectModel::TrialsColumn).data(), Text::count(run.trials));
      }
    }
    QVERIFY(!model.indexOf(Focus::onRun(41)).isValid());
  }

  void scheduleMarksWhatChanged() {
    ScheduleModel model;
    const QAbstractItemModelTester tester(&model);
    model.setSchedules({{"order", "mn"}, {"tile", 6}}, {{"order", "mn"}, {"tile", 4}});
    QCOMPARE(cell(model, 1, ScheduleModel::BestColumn), "6");
    QCOMPARE(cell(model, 1, ScheduleModel::DefaultColumn), "4");
    QVERIFY(model.index(1, ScheduleModel::BestColumn).data(Qt::FontRole).value<QFont>().bold());
    QVERIFY(!model.index(0, ScheduleModel::BestColumn).data(Qt::FontRole).isValid());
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
