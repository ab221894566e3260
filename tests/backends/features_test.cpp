#include <fmt/ranges.h>

#include <QTest>
#include <set>

#include "backends/targets.h"
#include "core/passes/random_kernel.h"

using namespace temper;

class FeaturesTest : public QObject {
  Q_OBJECT

private slots:
  void areEquallyManyAndFollowTheSchedule() {
    std::vector<TargetName> names = architectureTargets();
    for (const TargetInfo& target : listTargets()) {
      if (target.name == "cpu") names.push_back(target.name);
    }
    for (const TargetName& name : names) {
      const std::unique_ptr<Target> target = makeTarget(name);
      const Device device = target->describedDevice(0);
      std::set<size_t> counts;
      std::set<Family> followed;
      for (uint64_t seed = 0; seed < 40; ++seed) {
        const Kernel kernel = randomKernel(seed);
        const Space space = target->space(kernel, device);
        std::mt19937_64 random(seed);
        std::set<std::string> distinct;
        for (int draw = 0; draw < 8; ++draw) {
          const std::vector<float> features = target->features(kernel, space.scheduleAt(space.sample(random)), device);
          QVERIFY2(std::ranges::none_of(features, [](float value) { return std::isinf(value); }), name.text().c_str());
          counts.insert(features.size());
          distinct.insert(fmt::to_string(fmt::join(features, " ")));
        }
        if (distinct.size() > 1) followed.insert(kernel.family);
      }
      QVERIFY2(counts.size() == 1, name.text().c_str());
      QVERIFY2(followed.size() == 4, name.text().c_str());
    }
  }
};

QTEST_APPLESS_MAIN(FeaturesTest)
#include "features_test.moc"
