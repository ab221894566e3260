#include <QTest>

#include "backends/targets.h"
#include "core/passes/random_kernel.h"
#include "core/tuning/tile_traversal.h"

using namespace temper;

namespace {

int64_t volumeOf(const TileBox& box, const Operand& operand) {
  const auto along = [&](Role role) {
    return box.end[static_cast<size_t>(role)] - box.begin[static_cast<size_t>(role)];
  };
  return along(operand.down) * along(operand.across);
}

}  // namespace

class LoopNestTest : public QObject {
  Q_OBJECT

private slots:
  void initTestCase_data() {
    QTest::addColumn<QString>("name");
    for (const TargetInfo& target : listTargets()) {
      if (target.name == "cpu:avx2" || target.name == "npu:edge")
        QTest::newRow(target.name.text().c_str()) << target.name.text().c_str();
    }
    if (!architectureTargets().empty()) QTest::newRow("cuda") << "cuda:sm_80";
  }

  void theTilesOfAnyScheduleAreInOrderAndLeaveNoGap() {
    QFETCH_GLOBAL(QString, name);
    const std::unique_ptr<Target> target = makeTarget(name.toStdString());
    const Device device = target->describedDevice(3);
    std::mt19937_64 random(1);
    int walked = 0;
    for (uint64_t seed = 0; seed < 60; ++seed) {
      const Kernel kernel = randomKernel(seed);
      const Space space = target->space(kernel, device);
      const TileTraversal traversal(target->loopNest(kernel, space.scheduleAt(space.sample(random)), device));
      const LoopNest& loopNest = traversal.loopNest();
      QVERIFY(!loopNest.sets.empty());
      QVERIFY(!textOf(loopNest).empty());
      if (traversal.size() > 50'000) continue;
      ++walked;
      int64_t products = 0;
      for (std::optional<TileVisit> visit = traversal.seek(0); visit; visit = traversal.seek(visit->number + 1)) {
        QVERIFY(visit->owner >= 0);
        QVERIFY(visit->owner < loopNest.ownerCount);
        QCOMPARE(traversal.containing(visit->stage, visit->tile.begin).number, visit->number);
        products += volumeOf(visit->tile, {'C', Role::Row, Role::Column}) *
                    volumeOf(visit->tile, {'K', Role::Batch, Role::Inner});
      }
      if (kernel.family != Family::Contraction) continue;
      const TileBox whole{{}, loopNest.extents};
      QCOMPARE(products,
               volumeOf(whole, {'C', Role::Row, Role::Column}) * volumeOf(whole, {'K', Role::Batch, Role::Inner}));
    }
    QVERIFY(walked > 30);
  }

  void aLegalScheduleFitsWhatCannotOverflow() {
    QFETCH_GLOBAL(QString, name);
    const std::unique_ptr<Target> target = makeTarget(name.toStdString());
    const Device device = target->describedDevice(2);
    std::mt19937_64 random(2);
    for (uint64_t seed = 0; seed < 200; ++seed) {
      const Kernel kernel = randomKernel(seed);
      const Space space = target->space(kernel, device);
      const Schedule schedule = space.scheduleAt(space.sample(random));
      if (space.whyIllegal(schedule)) continue;
      for (const WorkingSet& set : target->loopNest(kernel, schedule, device).sets) {
        const bool hard = set.registers || set.memory == "Scratchpad" || set.memory == "Shared memory";
        QVERIFY2(set.capacity > 0, (set.what + " of " + textOf(schedule)).c_str());
        QVERIFY2((!hard || set.used <= set.capacity), (set.what + " of " + textOf(schedule)).c_str());
      }
    }
  }
};

QTEST_GUILESS_MAIN(LoopNestTest)
#include "loop_nest_test.moc"
