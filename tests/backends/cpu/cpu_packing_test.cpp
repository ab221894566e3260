#include <QTest>

#include "backends/cpu/codegen/jit.h"
#include "backends/cpu/cpu_target.h"
#include "core/kernel/operands.h"
#include "core/passes/random_kernel.h"

using namespace temper;

namespace {

/// Whether each element of the weight is where Panels says.
bool liesInPanels(const Kernel& kernel, const cpu::Panels& panels, const Tensor& weight, const Tensor& packed) {
  const Term& load = factorOf(kernel, Role::Inner, 1);
  Shape batches = extentsOf(kernel);
  for (size_t axis = 0; axis < batches.size(); ++axis) {
    if (kernel.axes[axis].role != Role::Batch) batches[axis] = 1;
  }
  const int64_t columns = extentOf(kernel, Role::Column);
  const int64_t stepStride = strideOver(kernel, load.layout, Role::Inner).value();
  const int64_t columnStride = strideOver(kernel, load.layout, Role::Column).value();
  const int64_t size = byteSize(load.type);
  int64_t firstPanel = 0;
  for (const int64_t start : offsetsOf(batches, load.layout)) {
    for (int64_t point = 0; point < columns * panels.depth; ++point) {
      const auto [step, column] = std::pair(point / columns, point % columns);
      const int64_t place = (firstPanel + column / panels.columns) * panels.size() +
                            (step / panels.group * panels.columns + column % panels.columns) * panels.group +
                            step % panels.group;
      if (!std::ranges::equal(weight.bytes().subspan((start + step * stepStride + column * columnStride) * size, size),
                              packed.bytes().subspan(place * size, size), {},
                              [&](std::byte stored) { return stored ^ std::byte(panels.flipped ? 128 : 0); }))
        return false;
    }
    firstPanel += ceilDiv(columns, panels.columns);
  }
  return true;
}

}  // namespace

class CpuPackingTest : public QObject {
  Q_OBJECT

private slots:
  void thisMachinePacksAWeightForAnyOther_data() {
    QTest::addColumn<QString>("isa");
    for (const std::string& isa : cpu::instructionSets()) QTest::newRow(isa.c_str()) << QString::fromStdString(isa);
  }

  void thisMachinePacksAWeightForAnyOther() {
    QFETCH(QString, isa);
    const std::unique_ptr<Target> target = cpu::makeTarget(isa.toStdString());
    const Device device = target->describedDevice(1);
    int compared = 0;
    for (uint64_t seed = 0; compared < 20; ++seed) {
      const Kernel kernel = randomKernel(seed);
      if (kernel.family != Family::Contraction) continue;
      std::mt19937_64 random(seed);
      const Space space = target->space(kernel, device);
      const cpu::Footprint footprint = cpu::generate(kernel, space.scheduleAt(space.sample(random)), device).footprint;
      if (!footprint.packed) continue;
      const Tensor weight(kernel.arguments[footprint.packed->argument].type);
      std::ranges::generate(weight.bytes(), [&] { return static_cast<std::byte>(1 + random() % 63); });
      const Tensor packed({DType::U8, {footprint.packed->bytes}});
      cpu::loadPacker(cpu::generatePacker(kernel, footprint)).pack(weight.bytes().data(), packed.bytes().data());
      QVERIFY2(liesInPanels(kernel, footprint.panels, weight, packed), qPrintable(QString::number(seed)));
      ++compared;
    }
  }
};

QTEST_APPLESS_MAIN(CpuPackingTest)
#include "cpu_packing_test.moc"
