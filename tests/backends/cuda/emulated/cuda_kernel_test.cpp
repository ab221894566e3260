#include <QTest>
#include <set>

#include "backends/cuda/cuda_target.h"
#include "backends/cuda/mapping.h"
#include "core/kernel/check.h"
#include "core/kernel/text.h"
#include "core/passes/random_kernel.h"
#include "tests/backends/cuda/samples.h"

using namespace temper;

class CudaKernelTest : public QObject {
  Q_OBJECT

  std::unique_ptr<Target> target_ = cuda::makeTarget();
  Device device_ = target_->localDevice(0);

  void verify(const Kernel& kernel, const std::vector<Schedule>& schedules, const std::string& name) {
    for (const Schedule& schedule : schedules) target_->expect(kernel, schedule, device_);
    const KernelCheck check(kernel, 1);
    for (const Schedule& schedule : schedules) {
      std::optional<std::string> flaw = target_->space(kernel, device_).whyIllegal(schedule);
      try {
        const auto runner = target_->compile(kernel, schedule, device_, check.arguments());
        // The second run shows that the first left its counters fit for use.
        for (int run = 0; !flaw && run <= (cuda::mappingOf(kernel, schedule).counters > 0 ? 1 : 0); ++run) {
          check.poison();
          runner->run();
          flaw = check.mismatch();
        }
      } catch (const RunError& error) {
        flaw = error.what();
      }
      QVERIFY2(!flaw,
               fmt::format("{}\n{}, {}\n{}", flaw.value_or(""), name, textOf(schedule), canonicalText(kernel)).c_str());
    }
  }

private slots:
  /// TEMPER_SEEDS asks for a longer hunt.
  void randomKernelsUnderRandomSchedules() {
    const int count = std::max(qEnvironmentVariableIntValue("TEMPER_SEEDS"), 80);
    for (int seed = 0; seed < count && !QTest::currentTestFailed(); ++seed) {
      std::mt19937_64 random(seed);
      const Kernel kernel = randomKernel(seed);
      const Space space = target_->space(kernel, device_);
      verify(kernel, {space.defaults, space.scheduleAt(space.sample(random))}, fmt::format("seed {}", seed));
    }
  }

  void everyPathInEveryPrecision() {
    std::set<cuda::Path> paths;
    std::mt19937_64 random(1);
    for (const auto& [name, kernel] : test::kernelsOfEveryPath()) {
      const Space space = target_->space(kernel, device_);
      verify(kernel, {space.scheduleAt(space.sample(random)), space.scheduleAt(space.sample(random))}, name);
      if (QTest::currentTestFailed()) return;
      paths.insert(cuda::pathOf(kernel));
    }
    QCOMPARE(paths.size(), 6);
  }
};

QTEST_GUILESS_MAIN(CudaKernelTest)
#include "cuda_kernel_test.moc"
