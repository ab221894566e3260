#include <QProcess>
#include <QTest>

#include "backends/cuda/codegen/generate.h"
#include "backends/cuda/kernel_runner.h"
#include "backends/cuda/spaces.h"
#include "core/kernel/check.h"
#include "tests/backends/cuda/samples.h"

using namespace temper;

namespace {

/// A fault lasts for the rest of a process, so each sabotage gets one of its own.
constexpr const char* kChild = "--sabotage";

/// Runs a real kernel whose source has `from` replaced by `to` in the function `within`, and prints what came of it.
void runSabotaged(const std::string& workload, const std::string& within, const std::string& from,
                  const std::string& to) {
  const Device device = cuda::gpuDevice(0);
  const Kernel kernel = loadModel({workload}, {}, "bf16").plan.kernels.back().kernel;
  Schedule schedule = cuda::spaceOf(kernel, device).defaults;
  const Schedule several{{"block_m", 32}, {"block_n", 32}, {"warp_m", 16}, {"warp_n", 16},
                         {"stages", 2},   {"lanes", 64},   {"warps", 2}};
  for (const auto& [knob, value] : several) {
    if (schedule.contains(knob)) schedule[knob] = value;
  }
  const cuda::Mapping mapping = cuda::mappingOf(kernel, schedule);
  std::string source = cuda::withHeaders(cuda::generate(kernel, mapping));
  // Only the emulator's version of these instructions can be compiled for the host.
  const size_t instructions = source.find("// The few PTX");
  source.replace(instructions, source.find("struct Half") - instructions, "#include \"ptx.cuh\"\n");
  source.replace(source.find(from, source.find(within)), from.size(), to);

  const cuda::Gpu gpu(0);
  cuda::Compilers compilers;
  const cuda::Instruments instruments(gpu, device, compilers);
  const KernelCheck check(kernel, 1);
  try {
    const auto runner =
        makeKernelRunner(instruments, kernel, mapping, cuda::compile(source, device.isa), check.arguments());
    check.poison();
    runner->run();
    fmt::print("{}", check.mismatch().value_or("it is right"));
  } catch (const DeviceFault& fault) {
    fmt::print("{}", fault.what());
  }
}

}  // namespace

/// The emulation is worth something only if it fails the kernels that a GPU might.
class EmulatorTest : public QObject {
  Q_OBJECT

private slots:
  void aBrokenKernelFails_data() {
    QTest::addColumn<QStringList>("sabotage");
    QTest::addColumn<QString>("outcome");
    const QString product = "matmul:m=40,n=40,k=300";
    const QString attention = "attention:heads=1,seq=150,dim=32";
    const QString softmax = "softmax:rows=2,cols=512";
    const QString barrier = "__syncthreads();";
    const auto add = [](const char* name, const QStringList& sabotage, const char* outcome) {
      QTest::newRow(name) << sabotage << outcome;
    };
    add("nothing", {product, "void pipeline", barrier, barrier}, "it is right");
    add("no barrier in the pipeline", {product, "void pipeline", barrier, ""}, "of shared memory is");
    add("no barrier between two passes", {attention, "Other warps may still read", barrier, ""},
        "with no barrier between");
    add("no barrier after a reduction", {softmax, "The next reduction", barrier, ""}, "with no barrier between");
    add("no wait for the copies", {product, "void pipeline", "waitForCopies<Stages - 2>();", ""},
        "copy to it is under way");
    add("a wait that is too short", {product, "void pipeline", "Stages - 2", "Stages - 1"}, "copy to it is under way");
    add("beyond shared memory", {product, "const auto rightTile", "+ LeftTile::kBytes", "+ LeftTile::kBytes + 16"},
        "lies outside the");
    add("beyond the result", {product, "void finish", "rowOf(pack) < Op::kRows", "true"}, "outside every allocation");
    add("misaligned", {softmax, "void compute", "input0 + (", "input0 + 1 + 0 * ("}, "misaligned");
    add("half a warp in a shuffle", {softmax, "T acrossLanes", "#pragma unroll", "if (laneIndex() < 16)"},
        "never come");
    add("the wrong fragment", {product, "void forEachRight", "words[0], words[1]", "words[0], words[2]"},
        "elements are wrong");
  }

  void aBrokenKernelFails() {
    QFETCH(QStringList, sabotage);
    QFETCH(QString, outcome);
    QProcess child;
    child.start(QCoreApplication::applicationFilePath(), QStringList{kChild} + sabotage);
    child.waitForFinished(-1);
    const QString printed = child.readAllStandardOutput() + child.readAllStandardError();
    QVERIFY2(printed.contains(outcome), qPrintable(printed));
  }
};

int main(int count, char** words) {
  if (count == 6 && std::string_view(words[1]) == kChild) {
    runSabotaged(words[2], words[3], words[4], words[5]);
    return 0;
  }
  const QCoreApplication application(count, words);
  EmulatorTest test;
  return QTest::qExec(&test, count, words);
}

#include "emulator_test.moc"
