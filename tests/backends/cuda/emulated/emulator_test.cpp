#include <QProcess>
#include <QTest>

#include "backends/cuda/architecture.h"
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
  const int64_t splits = cuda::hasClusters(device.isa) ? 2 : 1;
  const Schedule several{{"block_m", 64},     {"block_n", 32},   {"block_k", 64},   {"warp_m", 16},
                         {"warp_n", 16},      {"warps_m", 2},    {"warps_n", 2},    {"warps_k", 1},
                         {"stages", 2},       {"warps_keys", 2}, {"lanes", 64},     {"warps", 2},
                         {"split_k", splits}, {"vector", 4},     {"warp_keys", 32}, {"interleave", 1}};
  const Schedule wgmma{{"path", "wgmma"}, {"warp_m", 16}, {"warps_m", 4}, {"warp_n", 16}, {"stages", 2}, {"teams", 2}};
  const Schedule schedule =
      test::changed(cuda::spaceOf(kernel, device), within == "class WgmmaMatMul" ? wgmma : several);
  const cuda::Mapping mapping = cuda::mappingOf(kernel, schedule, device);
  std::string source = cuda::withHeaders(cuda::generate(kernel, mapping));
  // Only the emulator's version of the instructions can be compiled for the host.
  for (const char* name : {"ptx.cuh", "ptx_wgmma.cuh"}) {
    const std::string& header = cuda::deviceHeaders().at(name);
    const size_t first = source.find(header.substr(0, header.find('\n')));
    if (first == std::string::npos) continue;
    const std::string end = header.substr(header.rfind("\n\n"));
    source.replace(first, source.find(end, first) + end.size() - first, fmt::format("#include \"{}\"\n", name));
  }
  source.replace(source.find(from, source.find(within)), from.size(), to);

  const cuda::Gpu gpu(0);
  cuda::CompilerPool compilers;
  const cuda::Instruments instruments(gpu, device, compilers);
  const KernelCheck check(cuda::withOnePassRounding(kernel), 1);
  try {
    const auto runner =
        makeKernelRunner(instruments, kernel, mapping, cuda::compile(source, device.isa), check.arguments(), false);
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
    QTest::addColumn<QString>("machine");
    QTest::addColumn<QStringList>("sabotage");
    QTest::addColumn<QString>("outcome");
    const QString product = "matmul:m=40,n=40,k=300";
    const QString attention = "attention:heads=1,seq=150,dim=32";
    const QString softmax = "softmax:rows=2,cols=512";
    const QString barrier = "__syncthreads();";
    QString machine = "sm=86";
    const auto add = [&](const char* name, const QStringList& sabotage, const char* outcome) {
      QTest::newRow(name) << machine << sabotage << outcome;
    };
    add("nothing", {product, "void pipeline", barrier, barrier}, "it is right");
    add("no barrier in the pipeline", {product, "void pipeline", barrier, ""}, "of shared memory is");
    add("no barrier between the slices of keys", {attention, "bool joinSlices", barrier, ""}, "of shared memory is");
    add("no barrier after a reduction", {softmax, "The next reduction", barrier, ""}, "with no barrier between");
    add("no wait for the copies", {product, "void pipeline", "waitForCopies<Stages - 2>();", ""},
        "copy to it is under way");
    add("a wait that is too short", {product, "void pipeline", "Stages - 2", "Stages - 1"}, "copy to it is under way");
    add("beyond shared memory", {product, "const auto rightTile", "+ LeftTile::kBytes", "+ LeftTile::kBytes + 4096"},
        "lies outside the");
    add("beyond the result", {product, "void forEachPackOfTile", "op.rows(corner.batch) - corner.row", "Op::kRows"},
        "outside every allocation");
    add("misaligned", {softmax, "void compute", "input0 + (", "input0 + 1 + 0 * ("}, "misaligned");
    add("half a warp in a shuffle", {softmax, "T acrossLanes", "#pragma unroll", "if (laneIndex() < 16)"},
        "never come");
    add("the wrong fragment", {product, "void forEachRight", "words[0], words[1]", "words[0], words[2]"},
        "elements are wrong");

    machine = "sm=90,overlap=run";
    const QString deep = "matmul:m=70,n=40,k=1024";
    add("nothing in a cluster", {deep, "class MatMulBlock", barrier, barrier}, "it is right");
    add("no barrier in a cluster", {deep, "class MatMulBlock", "syncCluster();", "meetCluster();"},
        "with no barrier between");
    add("a block that leaves its cluster", {deep, "class MatMulBlock", "meetCluster();", ""}, "a block ends while");
    add("no wait for the kernel before", {softmax, "void start", "awaitEarlierKernel();", ""}, "the kernel before it");
    const QString wgmma = "class WgmmaMatMul";
    add("nothing with wgmma", {deep, wgmma, barrier, barrier}, "it is right");
    add("a stage that is handed back early", {deep, wgmma, "waitForWgmmas<1>();", ""}, "elements are wrong");
    add("a stage that is never handed back", {deep, wgmma, "if (turn > 0) release", "if (turn > 1) release"},
        "never come");
    add("teams that do not take turns", {deep, wgmma, "number > 0", "false"}, "of shared memory is");
  }

  void aBrokenKernelFails() {
    QFETCH(QString, machine);
    QFETCH(QStringList, sabotage);
    QFETCH(QString, outcome);
    qputenv("TEMPER_STAND_IN", machine.toUtf8());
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
