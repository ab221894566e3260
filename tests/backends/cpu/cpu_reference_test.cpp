#include <fmt/ranges.h>

#include <QTest>
#include <cmath>

#include "backends/cpu/cpu_target.h"
#include "backends/cpu/reference/onednn.h"
#include "core/graph/layers.h"
#include "core/passes/pipeline.h"
#include "core/passes/random_kernel.h"
#include "core/tuning/capabilities.h"

using namespace temper;

namespace {

Kernel matMulOf(const Shape& left, const Shape& right, Precision precision = Precision::Own) {
  Builder builder;
  builder.output("y",
                 matmul(builder.input("x", {DType::F32, left}), builder.constant(SeededTensor{{DType::F32, right}})));
  return lower(builder.finish(), precision).plan.kernels.back().kernel;
}

Shape sizesOf(const Kernel& kernel) {
  const auto [batch, rows, columns, depth] = cpu::matMulShapeOf(kernel);
  return {batch, rows, columns, depth};
}

/// Over the sum of the products' sizes, at the worst element.
double relativeErrorOf(const cpu::MatMulOperands& operands) {
  const std::vector<double> left = operands.left.doubles();
  const std::vector<double> right = operands.right.doubles();
  const std::vector<double> result = operands.result.doubles();
  const auto [rows, depth, columns] =
      std::tuple(operands.left.shape()[1], operands.left.shape()[2], operands.right.shape()[2]);
  double worst = 0;
  for (int64_t place = 0; place < std::ssize(result); ++place) {
    const int64_t row = place / columns;
    double exact = 0;
    double size = 1e-30;
    for (int64_t step = 0; step < depth; ++step) {
      const double product = left[row * depth + step] * right[(row / rows * depth + step) * columns + place % columns];
      exact += product;
      size += std::abs(product);
    }
    worst = std::max(worst, std::isfinite(result[place]) ? std::abs(result[place] - exact) / size : INFINITY);
  }
  return worst;
}

}  // namespace

class CpuReferenceTest : public QObject {
  Q_OBJECT

private slots:
  void batchesThatShareAWeightAreOneMatMul() {
    QCOMPARE(sizesOf(matMulOf({3, 5, 20}, {20, 7})), (Shape{1, 15, 7, 20}));
    QCOMPARE(sizesOf(matMulOf({3, 5, 20}, {3, 20, 7})), (Shape{3, 5, 7, 20}));
  }

  void theLibraryHasOnlySomePrecisions() {
    const auto target = cpu::makeTarget();
    const auto has = [&](Precision precision) {
      return capabilityOf<VendorLibrary>(*target)->libraryKernel(matMulOf({9, 64}, {64, 48}, precision),
                                                                 target->localDevice(2)) != nullptr;
    };
    QVERIFY(capabilityOf<VendorLibrary>(*target)->libraryName().starts_with("oneDNN "));
    QVERIFY(has(Precision::Fp32));
    QVERIFY(!has(Precision::Int32));
  }

  void theLibraryRunsAnyMatMulInFp32AndNoOtherFamily() {
    const auto target = cpu::makeTarget();
    for (uint64_t seed = 0; seed < 96; ++seed) {
      const Kernel kernel = randomKernel(seed);
      const auto runner = capabilityOf<VendorLibrary>(*target)->libraryKernel(kernel, target->localDevice(1));
      if (kernel.family != Family::Contraction) {
        QVERIFY(!runner);
        continue;
      }
      QVERIFY(runner || precisionOf(kernel, kernel.terms[matMulOver(kernel, Role::Inner)]) != "fp32");
      QVERIFY(!runner || runner->run() > 0);
    }
  }

  void theLibraryComputesTheWholeMatMul() {
    const Device device = cpu::makeTarget()->localDevice(0);
    std::vector kernels{matMulOf({70, 300}, {300, 130}), matMulOf({3, 5, 20}, {3, 20, 7}),
                        matMulOf({33, 128}, {128, 48}, Precision::Int8)};
    for (uint64_t seed = 0; seed < 96; ++seed) kernels.push_back(randomKernel(seed));
    int checked = 0;
    for (const Kernel& kernel : kernels) {
      const std::optional<cpu::MatMulOperands> operands = cpu::oneDnnOperandsOf(kernel, device);
      if (!operands) continue;
      QVERIFY(std::ranges::any_of(operands->result.doubles(), [](double value) { return value != 0; }));
      QCOMPARE_LT(relativeErrorOf(*operands), 1e-5);
      ++checked;
    }
    QCOMPARE_GE(checked, 6);
  }

  void everyInstructionSetHasEveryPeak() {
    const std::vector<std::string> precisions(kPlainPrecisionNames.begin(), kPlainPrecisionNames.end());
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
