#include <QTest>

#include "backends/cpu/codegen/jit.h"
#include "backends/cpu/cpu_target.h"
#include "core/passes/random_kernel.h"

using namespace temper;

class CpuPackingTest : public QObject {
  Q_OBJECT

private slots:
  void anExportPacksAWeightAsTheGeneratedCodeDoes() {
    const std::unique_ptr<Target> target = cpu::makeTarget();
    const Device device = target->localDevice(1);
    int compared = 0;
    for (uint64_t seed = 0; compared < 40; ++seed) {
      const Kernel kernel = randomKernel(seed);
      if (kernel.family != Family::Contraction) continue;
      std::mt19937_64 random(seed);
      const Space space = target->space(kernel, device);
      const cpu::LoadedKernel code =
          cpu::loadKernel(cpu::generate(kernel, space.scheduleAt(space.sample(random)), device));
      if (!code.footprint.packed) continue;
      const TensorType type = kernel.arguments[code.footprint.packed->argument].type;
      // No byte is 0, which marks the places whose values have no meaning.
      const Tensor weight(type);
      std::ranges::generate(weight.bytes(), [&] { return static_cast<std::byte>(1 + random() % 63); });
      const Tensor ours = cpu::packedWeight(kernel, code.footprint.panels, weight);
      QCOMPARE(ours.type().bytes(), code.footprint.packed->bytes);
      const Tensor generated(ours.type());
      code.pack(weight.bytes().data(), generated.bytes().data());
      QVERIFY(std::ranges::any_of(ours.bytes(), [](std::byte own) { return own != std::byte{0}; }));
      QVERIFY2(std::ranges::equal(ours.bytes(), generated.bytes(),
                                  [](std::byte own, std::byte other) { return own == std::byte{0} || own == other; }),
               qPrintable(QString::number(seed)));
      ++compared;
    }
  }
};

QTEST_APPLESS_MAIN(CpuPackingTest)
#include "cpu_packing_test.moc"
