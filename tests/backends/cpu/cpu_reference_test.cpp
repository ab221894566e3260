#include <fmt/ranges.h>

#include <QTest>
#include <cmath>

#include "backends/cpu/cpu_target.h"
#include "backends/cpu/reference/onednn.h"
#include "core/graph/layers.h"
#include "core/passes/pipeline.h"
#include "core/passes/random_kernel.h"

using namespace temper;

namespace {

Kernel productOf(const Shape& left, const Shape& right, Precision precision = Precision::Own) {
  Builder builder;
  builder.output("y",
                 matmul(builder.input("x", {DType::F32, left}), builder.constant(SeededTensor{{DType::F32, right}})));
  return lower(builder.finish(), precision).plan.kernels.back().kernel;
}

Shape sizesOf(const Kernel& kernel) {
  const auto [batch, rows, columns, depth] = cpu::productShapeOf(kernel);
  return {batch, rows, columns, depth};
}

}  // namespace

class CpuReferenceTest : public QObject {
  Q_OBJECT

private slots:
  void batchesThatShareAWeightAreOneProduct() {
    QCOMPARE(sizesOf(productOf({3, 5, 20}, {20, 7})), (Shape{1, 15, 7, 20}));
    QCOMPARE(sizesOf(productOf({3, 5, 20}, {3, 20, 7})), (Shape{3, 5, 7, 20}));
  }

  void theLibraryHasOnlySomePrecisions() {
    const auto target = cpu::makeTarget();
    const auto has = [&](Precision precision) {
      return target->libraryKernel(productOf({9, 64}, {64, 48}, precision), target->localDevice(2)) != nullptr;
    };
    QVERIFY(target->library().starts_with("oneDNN "));
    QVERIFY(has(Precision::Fp32));
    QVERIFY(!has(Precision::Int32));
  }

  void theLibraryRunsAnyProductInFp32AndNoOtherFamily() {
    const auto target = cpu::makeTarget();
    for (uint64_t seed = 0; seed < 96; ++seed) {
      const Kernel kernel = randomKernel(seed);
      const auto runner = target->libraryKernel(kernel, target->localDevice(1));
      if (kernel.family != Family::Contraction) {
        QVERIFY(!runner);
        continue;
      }
      QVERIFY(runner || precisionOf(kernel, kernel.terms[productOver(kernel, Role::Inner)]) != "fp32");
      QVERIFY(!runner || runner->run() > 0);
    }
  }

  void everyInstructionSetHasEveryPeak() {
    const std::vector<std::string> precisions(kPrecisionNames.begin(), kPrecisionNames.end());
    for (const std::string& isa : cpu::instructionSets()) {
      const auto target = cpu::makeTarget(isa);
      Device device;
      try {
        device = target->localDevice(1);
      } catch (const InputError&) {
        continue;
      }
      const Roofline roofline = target->roofline(precisions, device).value();
      QVERIFY(std::isnormal(roofline.bytesPerSecond));
      for (const std::string& precision : precisions) QVERIFY(std::isnormal(roofline.flopsPerSecond.at(precision)));
      qInfo("%s", fmt::format("{}: {}, {:.3g} B/s", isa, roofline.flopsPerSecond, roofline.bytesPerSecond).c_str());
    }
  }
};

QTEST_GUILESS_MAIN(CpuReferenceTest)
#include "cpu_reference_test.moc"
