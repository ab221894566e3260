#include <QTest>
#include <future>

#include "backends/cuda/architecture.h"
#include "backends/cuda/codegen/generate.h"
#include "backends/cuda/cuda_target.h"
#include "backends/cuda/runtime/instruments.h"
#include "core/kernel/operands.h"
#include "core/passes/random_kernel.h"
#include "tests/backends/cuda/samples.h"

using namespace temper;

namespace {

bool hasNvrtc() {
  try {
    return cuda::compilerVersion() > 0;
  } catch (const InputError&) {
    return false;
  }
}

/// What the PTX of a kernel whose operands are dense must hold.
std::vector<std::string> instructionsOf(const Kernel& kernel) {
  const cuda::Path path = cuda::pathOf(kernel);
  if (path != cuda::Path::TiledMatMul && path != cuda::Path::FlashAttention) return {};
  if (cuda::roundsActivations(kernel)) return {"mma.sync.aligned.m16n8k32.row.col.s32.s8.u8.s32"};
  const std::string precision = precisionOf(kernel, kernel.terms[matMulOver(kernel, Role::Inner)]);
  const std::map<std::string, std::string> multiplies{{"fp32", "fma.rn.f32"},
                                                      {"int32", "mad.lo.s32"},
                                                      {"bf16", "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32"},
                                                      {"fp16", "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32"},
                                                      {"int8", "mma.sync.aligned.m16n8k32.row.col.s32.u8.s8.s32"}};
  const std::string& multiply = multiplies.at(precision);
  return {multiply, "cp.async.cg.shared.global", multiply.starts_with("mma") ? "ldmatrix.sync" : "ld.shared.v4"};
}

}  // namespace

/// All that needs neither a GPU nor an emulated one.
class CudaCompileTest : public QObject {
  Q_OBJECT

  static void addArchitectures() {
    QTest::addColumn<QString>("isa");
    for (const char* isa : {"sm_80", "sm_90"}) QTest::newRow(isa) << isa;
  }

private slots:
  void moreSourcesThanCompilersEachGetTheirOwnResult() {
    if (!hasNvrtc()) QSKIP("NVRTC is not installed");
    cuda::CompilerPool compilers;
    std::vector<std::shared_future<cuda::Binary>> results;
    for (int number = 0; number < compilers.count() + 3; ++number)
      results.push_back(compilers.start(fmt::format("extern \"C\" __global__ void entry{}() {{}}", number), "sm_80"));
    for (size_t number = 0; number < results.size(); ++number)
      QVERIFY(results[number].get().ptx.find(fmt::format("entry{}", number)) != std::string::npos);
  }

  void defaultsAreLegalOnEveryArchitecture() {
    std::vector<Kernel> kernels;
    for (uint64_t seed = 0; seed < 300; ++seed)
      kernels.insert(kernels.end(), {randomKernel(seed), randomRunTimeKernel(seed)});
    for (const char* workload :
         {"attention:heads=1,seq=300,dim=256", "attention:heads=1,seq=300,dim=5000",
          "matmul:m=200000,n=200000,k=100000", "matmul:m=5,n=1,k=1", "softmax:rows=1,cols=16000000",
          "layernorm:rows=16000000,cols=2", "decoder:seq=1,past=100000,hidden=8192,heads=64"}) {
      for (const PlannedKernel& planned : loadModel({workload}).plan.kernels) kernels.push_back(planned.kernel);
    }
    for (const Device& device : cuda::typicalDevices()) {
      for (const Kernel& kernel : kernels) {
        const Space space = cuda::makeTarget()->space(kernel, device);
        std::vector<Schedule> schedules = space.otherPresets();
        schedules.push_back(space.defaults);
        for (const Schedule& schedule : schedules) {
          const auto why = space.whyIllegal(schedule);
          QVERIFY2(!why, fmt::format("{} on {}: {}", shortName(kernel), device.isa, why.value_or("")).c_str());
        }
      }
    }
  }

  void theDevicesLimitsRuleSchedulesOut() {
    const Kernel kernel = test::kernelOf("matmul:m=512,n=512,k=512", Family::Contraction);
    const auto why = [&](const char* isa, Schedule changes) {
      const Space space = cuda::makeTarget()->space(kernel, cuda::makeArchitectureTarget(isa)->describedDevice(0));
      changes.merge(Schedule{{"warp_m", 64},
                             {"warp_n", 32},
                             {"warps_m", 2},
                             {"warps_n", 4},
                             {"warps_k", 1},
                             {"block_k", 32},
                             {"stages", 2},
                             {"split_k", 1}});
      return space.whyIllegal(test::changed(space, changes)).value_or("legal");
    };
    QCOMPARE(why("sm_90", {{"stages", 4}}), "legal");
    QCOMPARE(why("sm_86", {{"stages", 4}}), "a block needs 147456 bytes of shared memory, and may have 101376");
    QCOMPARE(why("sm_90", {{"warps_m", 4}, {"warps_k", 4}}), "a block needs 2048 threads, and may have 1024");
    QVERIFY(why("sm_90", {{"warps_m", 4}, {"warp_m", 48}, {"warp_n", 64}})
                .ends_with("registers, and in a block of 512 may have 128"));
    QVERIFY(why("sm_90", {{"warps_k", 8}}).starts_with("a stage 32 deep"));
    QVERIFY(why("sm_90", {{"block_k", 64}, {"split_k", 6}}).ends_with("without work"));
  }

  void everyPathCompilesToItsInstructions_data() { addArchitectures(); }

  void everyPathCompilesToItsInstructions() {
    if (!hasNvrtc()) QSKIP("NVRTC is not installed");
    QFETCH(QString, isa);
    const auto target = cuda::makeArchitectureTarget(isa.toStdString());
    const Device device = target->describedDevice(0);
    std::mt19937_64 random(qHash(isa, 0));
    for (const auto& [name, kernel] : test::kernelsOfEveryPath()) {
      const Space space = target->space(kernel, device);
      Schedule schedule = space.scheduleAt(space.sample(random));
      while (cuda::mappingOf(kernel, schedule, device).path == cuda::Path::WgmmaMatMul)
        schedule = space.scheduleAt(space.sample(random));
      const Explanation code = target->explain(kernel, schedule, device);
      QVERIFY2(code.assembly.find(".target " + device.isa) != std::string::npos, name.c_str());
      QVERIFY2(code.registers > 0, name.c_str());
      QVERIFY2(code.registers * code.threads <= cuda::kRegistersOfBlock, name.c_str());
      for (const std::string& instruction : instructionsOf(kernel)) {
        QVERIFY2(code.assembly.find(instruction) != std::string::npos, (name + " lacks " + instruction).c_str());
      }
    }
  }

  void wgmmaIsNoDefaultAndItsNameAloneSelectsItsOwn() {
    const Kernel kernel = test::kernelOf("matmul:m=4096,n=4096,k=4096", Family::Contraction, "bf16");
    for (const Device& device : cuda::typicalDevices()) {
      const Space space = cuda::makeTarget()->space(kernel, device);
      QCOMPARE(cuda::mappingOf(kernel, space.defaults, device).path, cuda::Path::TiledMatMul);
      QCOMPARE(space.otherPresets().size(), device.isa == "sm_90" ? 1 : 0);
      if (device.isa != "sm_90") continue;
      const Schedule wgmma = space.changed(space.defaults, {{"path", "wgmma"}});
      QCOMPARE(wgmma, space.otherPresets().front());
      QCOMPARE(cuda::mappingOf(kernel, wgmma, device).launch.blocks, device.limits.at(cuda::kMultiprocessors));
      QCOMPARE(space.changed(wgmma, {{"path", "mma"}}), space.defaults);
      QCOMPARE(space.changed(space.defaults, {{"path", "wgmma"}, {"stages", 2}}),
               space.changed(wgmma, {{"stages", 2}}));
    }
  }

  void defaultsDoNotSpill_data() {
    QTest::addColumn<QString>("isa");
    for (const char* isa : {"sm_80", "sm_89", "sm_90", "sm_120"}) QTest::newRow(isa) << isa;
  }

  /// At the sizes of real models.
  void defaultsDoNotSpill() {
    if (!hasNvrtc()) QSKIP("NVRTC is not installed");
    QFETCH(QString, isa);
    const Device device = cuda::makeArchitectureTarget(isa.toStdString())->describedDevice(0);
    std::vector<Kernel> kernels;
    for (const char* precision : {"fp32", "bf16", "fp16", "int8", "int4"}) {
      for (const char* workload : {"matmul:m=4096,n=4096,k=4096", "matmul:m=1,n=4096,k=4096"})
        kernels.push_back(test::kernelOf(workload, Family::Contraction, precision));
    }
    const auto addAll = [&](const Workload& workload, const char* precision, auto wanted) {
      for (const PlannedKernel& planned : loadModel(workload, {}, precision).plan.kernels) {
        if (wanted(planned.kernel)) kernels.push_back(planned.kernel);
      }
    };
    const auto attends = [](const Kernel& kernel) { return kernel.family == Family::Attention; };
    addAll({"attention:heads=16,seq=4096,dim=128"}, "bf16", attends);
    addAll({.source = "llama-1b", .dims = {{"context", 4096}}}, "int4", attends);
    addAll({.source = "gpt2", .variant = {.optimiser = Optimiser::Sgd}}, "bf16", attends);
    addAll({"decoder:seq=1,past=4095,hidden=4096,heads=32"}, "fp32",
           [](const Kernel& kernel) { return kernel.family != Family::Contraction; });

    cuda::CompilerPool compilers;
    std::vector<std::pair<std::string, std::shared_future<cuda::Binary>>> binaries;
    std::set<cuda::Path> paths;
    for (const Kernel& kernel : kernels) {
      const Space space = cuda::makeTarget()->space(kernel, device);
      std::vector<Schedule> schedules = space.otherPresets();
      schedules.push_back(space.defaults);
      for (const Schedule& schedule : schedules) {
        const cuda::Mapping mapping = cuda::mappingOf(kernel, schedule, device);
        paths.insert(mapping.path);
        binaries.emplace_back(shortName(kernel) + " " + textOf(schedule),
                              compilers.start(cuda::generate(kernel, mapping), device.isa));
      }
    }
    QCOMPARE(paths.size(), isa == "sm_90" ? 8 : 7);
    for (const auto& [name, binary] : binaries) {
      const QString log = QString::fromStdString(binary.get().log);
      QVERIFY2(log.count("spill stores") == log.count(" 0 bytes spill stores"), (name + binary.get().log).c_str());
      // That is how ptxas says that it has serialised wgmmas, or ignored setmaxnreg.
      QVERIFY2(!log.contains("(C75"), (name + binary.get().log).c_str());
    }
  }

  void randomKernelsCompile_data() { addArchitectures(); }

  void randomKernelsCompile() {
    if (!hasNvrtc()) QSKIP("NVRTC is not installed");
    QFETCH(QString, isa);
    const Device device = cuda::makeArchitectureTarget(isa.toStdString())->describedDevice(0);
    const uint64_t count = std::max(qEnvironmentVariableIntValue("TEMPER_SEEDS"), 20);
    const uint64_t first = isa == "sm_80" ? 0 : count;
    for (uint64_t seed = first; seed < first + count; ++seed) {
      std::mt19937_64 random(seed);
      const Kernel kernel = seed % 3 == 0 ? randomRunTimeKernel(seed) : randomKernel(seed);
      const Space space = cuda::makeTarget()->space(kernel, device);
      const std::string source =
          cuda::generate(kernel, cuda::mappingOf(kernel, space.scheduleAt(space.sample(random)), device));
      QVERIFY(cuda::compile(source, device.isa).cubin.starts_with("\177ELF"));
    }
  }

  void theInstrumentsAndAWholeSourceCompile() {
    if (!hasNvrtc()) QSKIP("NVRTC is not installed");
    for (const char* isa : {"sm_80", "sm_90"}) {
      QVERIFY(cuda::compile(cuda::kInstrumentsSource, isa).ptx.find("globaltimer") != std::string::npos);
    }
    QVERIFY(cuda::compile(cuda::kWgmmaInstrumentsSource, "sm_90").ptx.find("wgmma.mma_async") != std::string::npos);
    const auto target = cuda::makeArchitectureTarget("sm_90");
    const Device device = target->describedDevice(0);
    const Kernel kernel = test::kernelOf("matmul:m=70000,n=70000,k=64", Family::Contraction, "bf16");
    const Explanation code = target->explain(kernel, target->space(kernel, device).defaults, device);
    QVERIFY(code.source.find("using Index = long long;") != std::string::npos);
    QCOMPARE(code.wholeSource.find("#include"), std::string::npos);
    QVERIFY(!cuda::compile(code.wholeSource, device.isa).cubin.empty());
  }
};

QTEST_GUILESS_MAIN(CudaCompileTest)
#include "cuda_compile_test.moc"
