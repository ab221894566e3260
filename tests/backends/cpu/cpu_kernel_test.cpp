#include <elf.h>
#include <QRegularExpression>
#include <QTest>
#include <cstring>

#include "backends/cpu/codegen/generate.h"
#include "backends/cpu/cpu_target.h"
#include "backends/cpu/isa.h"
#include "core/kernel/check.h"
#include "core/kernel/text.h"
#include "core/passes/random_kernel.h"
#include "core/support/error.h"

using namespace temper;

class CpuKernelTest : public QObject {
  Q_OBJECT

private slots:
  void randomKernelsUnderRandomSchedules_data() {
    QTest::addColumn<QString>("isa");
    for (const std::string& isa : cpu::instructionSets()) QTest::newRow(isa.c_str()) << QString::fromStdString(isa);
  }

  void randomKernelsUnderRandomSchedules() {
    QFETCH(QString, isa);
    const auto target = cpu::makeTarget(isa.toStdString());
    Device device;
    try {
      device = target->localDevice(0);
    } catch (const InputError& error) {
      QSKIP(error.what());
    }
    const uint64_t first = qHash(isa, 0) % 1000 * 1000;
    for (uint64_t seed = first; seed < first + 80; ++seed) {
      std::mt19937_64 random(seed);
      device.threads = 1 + static_cast<int>(random() % 3);
      const Kernel kernel = randomKernel(seed);
      const KernelCheck check(kernel, seed);
      const Space space = target->space(kernel, device);
      for (const Schedule& schedule : {space.defaults, space.scheduleAt(space.sample(random))}) {
        const std::string what = fmt::format("seed {}, {}\n{}", seed, textOf(schedule), canonicalText(kernel));
        QVERIFY2(!space.whyIllegal(schedule), what.c_str());
        const auto runner = target->compile(kernel, schedule, device, check.arguments());
        // The second run shows that the first left its workspace fit for use.
        for (int run = 0; run < 2; ++run) {
          check.poison();
          QVERIFY(runner->run() > 0);
          const auto mismatch = check.mismatch();
          QVERIFY2(!mismatch, (mismatch.value_or("") + "\n" + what).c_str());
        }
      }
    }
  }

  void productsInEveryPrecisionWithAndWithoutExtensions() {
    const auto target = cpu::makeTarget();
    const Device host = target->localDevice(2);
    std::vector<Device> devices{host, host};
    devices[1].limits.erase(cpu::kBfloatDot);
    devices[1].limits.erase(cpu::kByteDot);
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avxvnni")) {
      devices.push_back(cpu::hostDevice("avx2", 2));
      devices.back().limits[cpu::kByteDot] = 1;
    }
#endif
    for (uint64_t seed = 0; seed < 240; seed += 4) {
      std::mt19937_64 random(seed);
      const Kernel kernel = randomKernel(seed);
      const KernelCheck check(kernel, seed);
      for (const Device& device : devices) {
        const Space space = target->space(kernel, device);
        const Schedule schedule = space.scheduleAt(space.sample(random));
        check.poison();
        target->compile(kernel, schedule, device, check.arguments())->run();
        QVERIFY2(!check.mismatch(),
                 fmt::format("seed {}, {}\n{}", seed, textOf(schedule), canonicalText(kernel)).c_str());
      }
    }
  }

  void attentionThatReadsItsKeysAndValuesInPlace() {
    const auto target = cpu::makeTarget();
    const Device device = target->localDevice(2);
    std::map<std::string, int> covered{{"pack_keys", 0}, {"pack_values", 0}};
    for (uint64_t seed = 1; seed < 800; seed += 4) {
      std::mt19937_64 random(seed);
      const Kernel kernel = randomKernel(seed);
      const Space space = target->space(kernel, device);
      Schedule schedule = space.scheduleAt(space.sample(random));
      bool wanted = false;
      for (auto& [knob, count] : covered) {
        if (!schedule.contains(knob)) continue;
        schedule[knob] = "no";
        wanted = ++count <= 12 || wanted;
      }
      if (!wanted) continue;
      const KernelCheck check(kernel, seed);
      check.poison();
      target->compile(kernel, schedule, device, check.arguments())->run();
      QVERIFY2(!check.mismatch(),
               fmt::format("seed {}, {}\n{}", seed, textOf(schedule), canonicalText(kernel)).c_str());
    }
    QVERIFY(covered["pack_keys"] >= 8);
    QVERIFY(covered["pack_values"] >= 8);
  }

  void generatesNeonOnAnyHost() {
    const Device device{.isa = "neon", .threads = 4, .limits = {{cpu::kL1Bytes, 64 << 10}, {cpu::kL2Bytes, 1 << 20}}};
    const QRegularExpression vectorFma(R"(\bfmla\s+v\d+\.4s)");
    const QRegularExpression callee(R"(\bbl\s+(\w+))");
    const QRegularExpression ofLibm("^(exp|log|erf|tanh|sin|cos|pow|fmod|floor|ceil|sqrt)f?$");
    int vectorised = 0;
    for (uint64_t seed = 0; seed < 20; ++seed) {
      const Kernel kernel = randomKernel(seed);
      const Schedule schedule = cpu::makeTarget("neon")->space(kernel, device).defaults;
      const cpu::KernelObject object = cpu::generate(kernel, schedule, device);
      Elf64_Ehdr header{};
      QCOMPARE_GT(object.bytes.size(), sizeof header);
      std::memcpy(&header, object.bytes.data(), sizeof header);
      QCOMPARE(header.e_machine, EM_AARCH64);
      QCOMPARE(header.e_type, ET_REL);

      // export_test runs such code, under qemu-user.
      const QString assembly = QString::fromStdString(cpu::explain(kernel, schedule, device).assembly);
      QVERIFY(assembly.contains("\nrun:"));
      QCOMPARE(assembly.contains("\npack:"), object.footprint.packed.has_value());
      for (const QRegularExpressionMatch& call : callee.globalMatch(assembly)) {
        const QString name = call.captured(1);
        QVERIFY2(name.contains(ofLibm) || assembly.contains('\n' + name + ':'), qPrintable(name));
      }
      if (kernel.family != Family::Contraction || !isFloat(kernel.terms[matMulOver(kernel, Role::Inner)].type))
        continue;
      QVERIFY2(assembly.contains(vectorFma), qPrintable(assembly));
      ++vectorised;
    }
    QCOMPARE_GE(vectorised, 2);
  }
};

QTEST_GUILESS_MAIN(CpuKernelTest)
#include "cpu_kernel_test.moc"
