#include <QTest>
#include <random>

#include "core/graph/layers.h"
#include "tests/backends/cpu/run_on_cpu.h"
#include "tests/support/samples.h"

using namespace temper;

namespace {

constexpr int64_t kKeys = 300;

/// Each query sees a random band of keys. With a float mask, the first sees none, which gives it all keys equally.
Tensor bandedMask(const TensorType& type, std::mt19937_64& random) {
  const bool added = isFloat(type.dtype);
  const int64_t queries = type.shape[2];
  std::vector<double> mask(type.count(), added ? std::numeric_limits<float>::lowest() : 0);
  for (int64_t start = 0; start < type.count(); start += queries * kKeys) {
    const int64_t first = start + static_cast<int64_t>(random() % 200);
    for (int64_t query = added && queries > 1 ? 1 : 0; query < queries; ++query)
      std::fill_n(&mask[query * kKeys + first + query], 1 + random() % 50, added ? 0 : 1);
  }
  return Tensor::fromDoubles(type, mask);
}

}  // namespace

class CpuAttentionTest : public QObject {
  Q_OBJECT

private slots:
  void skippingAndSplittingKeysChangeNoResult() {
    int skipped = 0;
    int split = 0;
    for (uint64_t seed = 0; seed < 24; ++seed) {
      std::mt19937_64 random(seed);
      const int64_t queries = std::array{1, 5, 41}[seed % 3];
      // The texts, or the heads, or both or neither have masks of their own.
      const Shape masks{seed / 2 % 2 == 0 ? 3 : 1, seed / 4 % 2 == 0 ? 1 : 2, queries, kKeys};
      std::vector inputs{materialise(SeededTensor{{DType::F32, {3, 2, queries, 16}}, 1}),
                         materialise(SeededTensor{{DType::F32, {3, 2, kKeys, 16}}, 2}),
                         materialise(SeededTensor{{DType::F32, {3, 2, kKeys, 16}}, 3}),
                         bandedMask({seed % 2 == 0 ? DType::Bool : DType::F32, masks}, random)};
      Builder builder;
      std::vector<Value> values;
      for (const Tensor& input : inputs) values.push_back(builder.input(std::to_string(values.size()), input.type()));
      builder.output("y", attention(values[0], values[1], values[2], {.masks = {values[3]}}).result);
      const Lowered lowered = lower(builder.finish());
      QCOMPARE(lowered.plan.kernels.size(), 1);

      const auto target = cpu::makeTarget();
      const Device device = target->localDevice(2);
      const Space space = target->space(lowered.plan.kernels[0].kernel, device);
      Schedule schedule = space.scheduleAt(space.sample(random));
      if (schedule.contains("skip_masked") && seed < 18) schedule["skip_masked"] = "yes";
      skipped += schedule.contains("skip_masked") && schedule.at("skip_masked") == KnobValue("yes");
      split += schedule.contains("split_keys") && schedule.at("split_keys") != KnobValue(1);
      const auto runner = target->load(lowered.plan, std::vector{schedule}, device);
      // The second mask shows that nothing of the first is remembered.
      for (int pass = 0; pass < 2; ++pass) {
        runner->setInputs(inputs);
        runner->run();
        QVERIFY2(test::largestDifference(runner->outputs()[0], interpret(lowered.graph, inputs)[0]) < 1e-5,
                 fmt::format("seed {}, {}", seed, textOf(schedule)).c_str());
        inputs[3] = bandedMask(inputs[3].type(), random);
      }
    }
    QVERIFY(skipped >= 10);
    QVERIFY(split >= 4);
  }
};

QTEST_GUILESS_MAIN(CpuAttentionTest)
#include "cpu_attention_test.moc"
