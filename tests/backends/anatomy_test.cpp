#include <QTest>

#include "backends/targets.h"
#include "core/passes/random_kernel.h"
#include "core/tuning/walk.h"

using namespace temper;

namespace {

int64_t volumeOf(const TileBox& box, const Operand& operand) {
  const auto along = [&](Role role) {
    return box.end[static_cast<size_t>(role)] - box.begin[static_cast<size_t>(role)];
  };
  return along(operand.down) * along(operand.across);
}

}  // namespace

class AnatomyTest : public QObject {
  Q_OBJECT

private slots:
  void initTestCase_data() {
    QTest::addColumn<QString>("name");
    for (const TargetInfo& target : listTargets()) {
      if (target.name == "cpu:avx2" || target.name == "npu:edge")
        QTest::newRow(target.name.c_str()) << target.name.c_str();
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
      const Walk walk(target->anatomy(kernel, space.scheduleAt(space.sample(random)), device));
      const Anatomy& anatomy = walk.anatomy();
      QVERIFY(!anatomy.sets.empty() && !loopNestOf(anatomy).empty());
      if (walk.size() > 50'000) continue;
      ++walked;
      int64_t products = 0;
      for (std::optional<Visit> visit = walk.seek(0); visit; visit = walk.seek(visit->number + 1)) {
        QVERIFY(visit->owner >= 0 && visit->owner < anatomy.ownerCount);
        QCOMPARE(walk.containing(visit->stage, visit->tile.begin).number, visit->number);
        products += volumeOf(visit->tile, {'C', Role::Row, Role::Column}) *
                    volumeOf(visit->tile, {'K', Role::Batch, Role::Inner});
      }
      if (kernel.family != Family::Contraction) continue;
      const TileBox whole{{}, anatomy.extents};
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
      for (const WorkingSet& set : target->anatomy(kernel, schedule, device).sets) {
        const bool hard = set.registers || set.memory == "Scratchpad" || set.memory == "Shared memory";
        QVERIFY2(set.capacity > 0 && (!hard || set.used <= set.capacity),
                 (set.what + " of " + textOf(schedule)).c_str());
      }
    }
  }
};

QTEST_GUILESS_MAIN(AnatomyTest)
#include "anatomy_test.moc"
