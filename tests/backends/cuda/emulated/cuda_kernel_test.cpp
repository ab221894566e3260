#include <QTest>
#include <set>

#include "backends/cuda/cuda_target.h"
#include "backends/cuda/mapping.h"
#include "core/graph/arithmetic.h"
#include "core/graph/blocks.h"
#include "core/graph/layers.h"
#include "core/graph/movement.h"
#include "core/kernel/check.h"
#include "core/kernel/operands.h"
#include "core/kernel/text.h"
#include "core/passes/pipeline.h"
#include "core/passes/random_kernel.h"
#include "core/tuning/capabilities.h"
#include "tests/backends/cuda/samples.h"
#include "tests/support/files.h"

using namespace temper;

class CudaKernelTest : public QObject {
  Q_OBJECT

  std::unique_ptr<Target> target_;
  Device device_;

  void use(int architecture) {
    qputenv("TEMPER_STAND_IN", "sm=" + QByteArray::number(architecture));
    target_ = cuda::makeTarget();
    device_ = target_->localDevice(0);
  }

  static void addArchitectures() {
    QTest::addColumn<int>("architecture");
    QTest::newRow("sm_86") << 86;
    QTest::newRow("sm_90") << 90;
  }

  void verify(const Kernel& kernel, const std::vector<Schedule>& schedules, const std::string& name) {
    for (const Schedule& schedule : schedules)
      capabilityOf<BackgroundCompiler>(*target_)->expect(kernel, schedule, device_);
    const KernelCheck check(target_->checkedForm(kernel), 1);
    for (const Schedule& schedule : schedules) {
      std::optional<std::string> flaw = target_->space(kernel, device_).whyIllegal(schedule);
      try {
        const auto runner = target_->compile(kernel, schedule, device_, check.arguments());
        // The second run shows that the first left its counters fit for use.
        for (int run = 0; !flaw && run <= (cuda::mappingOf(kernel, schedule, device_).counters > 0 ? 1 : 0); ++run)
          flaw = check.faultOf([&] { runner->run(); });
      } catch (const RunError& error) {
        flaw = error.what();
      }
      QVERIFY2(!flaw,
               fmt::format("{}\n{}, {}\n{}", flaw.value_or(""), name, textOf(schedule), canonicalText(kernel)).c_str());
    }
  }

private slots:
  void randomKernelsUnderRandomSchedules_data() { addArchitectures(); }

  /// TEMPER_SEEDS asks for a longer hunt.
  void randomKernelsUnderRandomSchedules() {
    QFETCH(int, architecture);
    use(architecture);
    const int count = std::max(qEnvironmentVariableIntValue("TEMPER_SEEDS"), 40);
    const int first = architecture == 86 ? 0 : count;
    for (int seed = first; seed < first + count && !QTest::currentTestFailed(); ++seed) {
      std::mt19937_64 random(seed);
      const Kernel kernel = randomKernel(seed);
      const Space space = target_->space(kernel, device_);
      verify(kernel, {space.defaults, space.scheduleAt(space.sample(random))}, fmt::format("seed {}", seed));
    }
  }

  void runTimeExtentsAndBlocksUnderRandomSchedules_data() { addArchitectures(); }

  void runTimeExtentsAndBlocksUnderRandomSchedules() {
    QFETCH(int, architecture);
    use(architecture);
    const int count = std::max(qEnvironmentVariableIntValue("TEMPER_SEEDS"), 28);
    const int first = architecture == 86 ? 0 : count;
    for (int seed = first; seed < first + count && !QTest::currentTestFailed(); ++seed) {
      std::mt19937_64 random(seed);
      const Kernel kernel = randomRunTimeKernel(seed);
      const Space space = target_->space(kernel, device_);
      verify(kernel, {space.defaults, space.scheduleAt(space.sample(random))}, fmt::format("seed {}", seed));
    }
  }

  void everyTypeOfBlocksInBytesAndInFloats() {
    use(86);
    std::mt19937_64 random(1);
    for (auto type = static_cast<int>(DType::Q4_0); type <= static_cast<int>(DType::Q4_B128); ++type) {
      const BlockFormat& format = formatOf(static_cast<DType>(type));
      const int64_t depth = roundUp(600, format.length());
      for (const auto& [rows, group] : {std::pair(2, format.group), {1, 0}, {19, format.group}}) {
        Builder builder;
        const Value weight = builder.constant(SeededTensor{{static_cast<DType>(type), {38, depth}}});
        builder.output("y", matmul(builder.input("x", {DType::F32, {rows, depth}}),
                                   moveAxis(cast(weight, DType::F32), -1, -2), op::MatMul{group}));
        const Kernel kernel = lower(builder.finish()).plan.kernels.back().kernel;
        QVERIFY(blockWeightsOf(kernel));
        QCOMPARE(cuda::roundsActivations(kernel), group > 0);
        const Space space = target_->space(kernel, device_);
        verify(kernel, {space.scheduleAt(space.sample(random))}, "blocks");
        if (QTest::currentTestFailed()) return;
      }
    }
  }

  /// The emulated GPU has one multiprocessor, so one block takes every tile.
  void wgmmaUnderRandomSchedules() {
    use(90);
    std::mt19937_64 random(1);
    std::vector<Kernel> kernels;
    for (const char* precision : {"bf16", "fp16", "int8"})
      kernels.push_back(test::kernelOf("matmul:m=150,n=200,k=208", Family::Contraction, precision));
    const Workload experts{.source = test::dataPath("checkpoints/mixtral"), .dims = {{"sequence", 24}}};
    for (const PlannedKernel& planned : loadModel(experts, {}, "bf16").plan.kernels) {
      if (hasUsualExtents(planned.kernel) && cuda::suitsWgmma(planned.kernel)) kernels.push_back(planned.kernel);
    }
    QCOMPARE(kernels.size(), 4);
    const size_t count = kernels.size() + std::max(qEnvironmentVariableIntValue("TEMPER_SEEDS") / 4, 6);
    for (uint64_t seed = 0; kernels.size() < count; seed += 4) {
      if (const Kernel kernel = randomKernel(seed); cuda::suitsWgmma(kernel)) kernels.push_back(kernel);
    }
    std::set<KnobValue> teams;
    for (const Kernel& kernel : kernels) {
      const Space space = target_->space(kernel, device_);
      const std::vector schedules{space.otherPresets().at(0), test::randomWgmma(space, random),
                                  test::randomWgmma(space, random)};
      for (const Schedule& schedule : schedules) teams.insert(schedule.at("teams"));
      verify(kernel, schedules, "wgmma");
      if (QTest::currentTestFailed()) return;
    }
    QCOMPARE(teams.size(), 2);
  }

  void theGradientsOfAttentionUnderRandomSchedules() {
    use(86);
    std::mt19937_64 random(1);
    std::set<std::pair<cuda::Path, size_t>> kinds;
    for (const auto& [precision, length] : {std::pair("fp32", 37), {"bf16", 37}, {"fp32", 2}}) {
      const Workload workload{.source = test::dataPath("checkpoints/qwen3"),
                              .dims = {{"sequence", length}},
                              .variant = {.optimiser = Optimiser::Sgd}};
      for (const auto& [name, kernel, count] : loadModel(workload, {}, precision).plan.kernels) {
        if (kernel.family != Family::Attention || !isAttentionGradient(kernel)) continue;
        kinds.emplace(cuda::pathOf(kernel), scoresOf(kernel).size());
        const Space space = target_->space(kernel, device_);
        verify(kernel, {space.scheduleAt(space.sample(random))}, name);
        if (QTest::currentTestFailed()) return;
      }
    }
    QCOMPARE(kinds.size(), 4);
  }

  /// Each query sees a window of keys, but one sees none, so its block must read them all.
  void maskedTilesAreSkipped() {
    use(86);
    constexpr int64_t kLength = 192;
    Builder builder;
    const auto input = [&](const char* name) { return builder.input(name, {DType::F32, {1, 1, kLength, 16}}); };
    const Value query = input("query");
    const Value key = input("key");
    builder.output(
        "y", attention(query, key, input("value"), {.masks = {builder.input("mask", {DType::F32, {kLength, kLength}})}})
                 .result);
    const Kernel kernel = lower(builder.finish()).plan.kernels.back().kernel;
    Schedule schedule = test::changed(target_->space(kernel, device_),
                                      {{"block_m", 16}, {"warp_m", 16}, {"warps_keys", 1}, {"warp_keys", 16}});
    std::vector<Tensor> arguments = KernelCheck(kernel, 1).arguments();
    const auto mask = std::ranges::find(arguments, kLength * kLength, &Tensor::count)->as<float>();
    for (int64_t place = 0; place < std::ssize(mask); ++place) {
      const int64_t row = place / kLength;
      mask[place] = row != 70 && std::abs(row - place % kLength) < 10 ? 0 : std::numeric_limits<float>::lowest();
    }
    const auto resultWith = [&](const char* skips) {
      schedule["skip_masked"] = skips;
      target_->compile(kernel, schedule, device_, arguments)->run();
      return arguments.back().doubles();
    };
    const std::vector<double> whole = resultWith("no");
    QCOMPARE(resultWith("yes"), whole);
    // Only a block that reads the last value, though it is masked, can be spoilt by it.
    arguments[factorOf(kernel, Role::Inner, 1).argument].as<float>().back() = NAN;
    const auto spoilt = [](const std::vector<double>& result) {
      return std::ranges::count_if(result, [](double element) { return std::isnan(element); });
    };
    QCOMPARE(spoilt(resultWith("no")), kLength);
    QCOMPARE(spoilt(resultWith("yes")), 3 * 16);
  }

  /// The room that one pass gets for its rounding must not hide a fault.
  void aKeyThatIsLeftOutOfBfloatAttentionIsNoticed() {
    use(86);
    const Kernel kernel = test::kernelOf("attention:heads=1,seq=512,dim=16", Family::Attention, "bf16");
    QVERIFY(!cuda::reweighs(kernel));
    const KernelCheck check(target_->checkedForm(kernel), 1);
    Kernel shorter = kernel;
    --shorter.axes[lastAxis(kernel, Role::Inner)].extent;
    for (const Kernel* own : {&kernel, &std::as_const(shorter)}) {
      const auto runner = target_->compile(*own, target_->space(*own, device_).defaults, device_, check.arguments());
      QCOMPARE(check.faultOf([&] { runner->run(); }).has_value(), own == &shorter);
    }
  }

  void everyPathInEveryPrecision_data() { addArchitectures(); }

  void everyPathInEveryPrecision() {
    QFETCH(int, architecture);
    use(architecture);
    std::set<cuda::Path> paths;
    std::mt19937_64 random(architecture);
    for (const auto& [name, kernel] : test::kernelsOfEveryPath()) {
      const Space space = target_->space(kernel, device_);
      verify(kernel, {space.scheduleAt(space.sample(random))}, name);
      if (QTest::currentTestFailed()) return;
      paths.insert(cuda::pathOf(kernel));
    }
    QCOMPARE(paths.size(), 7);
  }

  void theKeysOfOneQueryAreSplitOverBlocks_data() { addArchitectures(); }

  /// Its mask hides whole splits from the first query.
  void theKeysOfOneQueryAreSplitOverBlocks() {
    QFETCH(int, architecture);
    use(architecture);
    Builder builder;
    const auto input = [&](const char* name, int64_t length) {
      return builder.input(name, {DType::F32, {1, 3, length, 20}});
    };
    const Value query = input("query", 2);
    const Value key = input("key", 131);
    const Value visible =
        apply(ScalarOp::Less, positions(builder, {2, 131}, 1), positions(builder, {2, 131}, 0) * 200 + 20);
    builder.output("y", attention(query, key, input("value", 131), {.masks = {visible}}).result);
    const Plan plan = lower(builder.finish()).plan;
    const Kernel& kernel = plan.kernels.back().kernel;
    const Space space = target_->space(kernel, device_);
    const Schedule many = test::changed(space, {{"split_keys", 8}});
    QCOMPARE(cuda::mappingOf(kernel, many, device_).launch.blocks, 3 * 2 * 8);
    verify(kernel, {many, test::changed(space, {{"split_keys", 2}, {"lanes", 2}, {"vector", 1}, {"warps", 1}})},
           "split");
  }

  void splitsJoinInMemoryOrInTheirCluster_data() { addArchitectures(); }

  void splitsJoinInMemoryOrInTheirCluster() {
    QFETCH(int, architecture);
    use(architecture);
    for (const char* precision : {"fp32", "bf16"}) {
      const Kernel kernel = test::kernelOf("matmul:m=70,n=40,k=760", Family::Contraction, precision);
      const Schedule schedule = test::changed(target_->space(kernel, device_),
                                              {{"split_k", 3}, {"stages", 2}, {"block_k", 64}, {"warps_k", 1}});
      QCOMPARE(cuda::mappingOf(kernel, schedule, device_).launch.cluster, architecture == 90 ? 3 : 1);
      verify(kernel, {schedule}, precision);
    }
  }
};

QTEST_GUILESS_MAIN(CudaKernelTest)
#include "cuda_kernel_test.moc"
