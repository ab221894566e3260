#include <QRegularExpression>
#include <QTest>
#include <set>

#include "tests/app/exports.h"
#include "tests/support/files.h"
#include "tests/support/onnx_writer.h"

using namespace temper;
using namespace temper::test;
using nlohmann::json;
namespace fs = std::filesystem;

namespace {

const std::string kBlock = "encoder:seq=19,hidden=48,heads=3";
const std::string kMatMul = "matmul:m=13,n=70,k=33";
const Words kOnArm{"qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"};

bool canBuildForArm() { return hasProgram("aarch64-linux-gnu-gcc") && hasProgram("qemu-aarch64"); }

std::set<fs::path> everythingIn(const fs::path& folder) { return {fs::recursive_directory_iterator(folder), {}}; }

/// Two exports at once from four threads, each with a dirty workspace and another number of threads.
constexpr const char* kTwoExports = R"(
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "temper_first.h"
#include "temper_second.h"
#define CHECK(holds) if (!(holds)) { printf("line %d\n", __LINE__); exit(1); }
enum { M = 13, N = 70, K = 33 };
static float x[M * K], weight[K * N];
static void *first, *second;

static void* work(void* number) {
  const int threads = (int)(size_t)number;
  const size_t bytes = temper_first_workspace_bytes(threads) + temper_second_workspace_bytes(threads);
  void* workspace = temper_first_allocate(bytes);
  for (int pass = 0; pass < 20; ++pass) {
    float y[M * N + 1], z[M * N];
    memset(workspace, 0xff, bytes);
    CHECK(temper_first_run(first, workspace, threads, x, y + 1) == TEMPER_OK);
    CHECK(temper_second_run(second, workspace, threads, x, z) == TEMPER_OK);
    for (int at = 0; at < M * N; ++at) {
      float sum = 0;
      for (int k = 0; k < K; ++k) sum += x[at / N * K + k] * weight[at % N * K + k];
      CHECK(y[at + 1] == sum && z[at] == sum);
    }
  }
  free(workspace);
  return NULL;
}

int main(void) {
  for (int at = 0; at < M * K; ++at) x[at] = at % 7 - 3;
  for (int at = 0; at < K * N; ++at) weight[at] = at % 11 - 5;
  first = temper_first_allocate(temper_first_weight_bytes());
  second = temper_second_allocate(temper_second_weight_bytes());
  CHECK(temper_first_load_weights("first/weights.bin", first) == TEMPER_OK);
  CHECK(temper_first_load_weights("second/weights.bin", first) == TEMPER_WRONG_WEIGHTS);
  CHECK(temper_first_load_weights("none.bin", first) == TEMPER_UNREADABLE);
  CHECK(temper_first_run(first, second, 1, x, weight) == TEMPER_WRONG_WEIGHTS);
  CHECK(temper_first_pack_weights(first, weight) == TEMPER_OK && temper_second_pack_weights(second, weight) == TEMPER_OK);
  CHECK(temper_first_run(first, (char*)second + 8, 1, x, weight) == TEMPER_BAD_ARGUMENT);
  CHECK(temper_first_run(first, second, 1, NULL, weight) == TEMPER_BAD_ARGUMENT);
  CHECK(temper_first_run(first, second, -1, x, weight) == TEMPER_BAD_ARGUMENT);
  pthread_t threads[4];
  for (size_t number = 0; number < 4; ++number) pthread_create(&threads[number], NULL, work, (void*)number);
  for (size_t number = 0; number < 4; ++number) pthread_join(threads[number], NULL);
  return 0;
}
)";

}  // namespace

class ExportTest : public QObject {
  Q_OBJECT

private slots:
  void aModelGivesItsExpectedOutputsWithOnlyACCompiler_data() {
    QTest::addColumn<QString>("model");
    QTest::addColumn<bool>("arm");
    for (const char* model : {"vit", "bert", "swin", "llama"}) {
      QTest::newRow(model) << model << false;
      QTest::addRow("%s on AArch64", model) << model << true;
    }
  }

  void aModelGivesItsExpectedOutputsWithOnlyACCompiler() {
    QFETCH(QString, model);
    QFETCH(bool, arm);
    const std::optional<Sample> sample = findSample(model.toStdString());
    if (!sample) QSKIP("TEMPER_SHARED_DATA is not set");
    if (arm && !canBuildForArm()) QSKIP("there is no cross compiler, or no qemu-user");
    const Shell shell;
    const std::string folder = "my export, año 1";
    exportSample(shell, *sample, folder, {"--target", arm ? "cpu:neon" : "cpu"});
    buildExport(shell.path(folder), {"-DCMAKE_CXX_COMPILER=false",
                                     arm ? "-DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc" : "-DCMAKE_C_COMPILER=cc"});
    const Result result = runExample("/", arm ? kOnArm : Words(), shell.path(folder) / "build/example");
    QVERIFY2(result.status == 0, result.out.c_str());
    QVERIFY2(mentions(result.out, "ms for a pass"), result.out.c_str());
    QVERIFY2(largestDifferenceIn(result.out) <= sample->tolerance, result.out.c_str());
    const QString headers = succeed(shell.path(folder), {"readelf", "--dynamic", "build/example"}).c_str();
    QCOMPARE(headers.count(QRegularExpression(R"(NEEDED.*\[(libc|libm|libgomp|ld-linux[-\w]*)\.so)")),
             headers.count("NEEDED"));
  }

  void awkwardModelsGiveTheirExpectedOutputs() {
    for (const Sample& sample : samplesIn(dataPath("awkward"))) {
      const Shell shell;
      if (loadModel(sample.workload, sample.data).plan.fallbackNodes > 0) {
        const Result refused = shell.run({"export", sample.workload.source, "--data", sample.data, "--out", "out"});
        QVERIFY(refused.status == 2);
        QVERIFY(mentions(refused.errors, "reference interpreter"));
        QVERIFY(fs::is_empty(shell.path("")));
        continue;
      }
      exportSample(shell, sample, "out");
      compileExample(shell.path("out"));
      const Result result = runExample(shell.path("out"));
      QVERIFY2(largestDifferenceIn(result.out) <= sample.tolerance, (sample.name + result.out).c_str());
    }
  }

  void integersUseSdotWhereTheProcessorHasIt() {
    if (!canBuildForArm()) QSKIP("there is no cross compiler, or no qemu-user");
    const Shell shell;
    for (const std::string precision : {"int8", "int4"}) {
      shell.ask({"export", "encoder:seq=20,hidden=64,heads=2", "--target", "cpu:neon-dotprod", "--precision", precision,
                 "--out", precision});
      compileExample(shell.path(precision), "aarch64-linux-gnu-gcc");
      QVERIFY(mentions(succeed(shell.path(precision), {"aarch64-linux-gnu-objdump", "-d", "example"}), "sdot"));
      for (const auto& [processor, status] : {std::pair("cortex-a76", 0), {"cortex-a53", 2}}) {
        Words emulator = kOnArm;
        emulator.insert(emulator.end(), {"-cpu", processor});
        const Result result = runExample(shell.path(precision), emulator);
        QVERIFY2(result.status == status, (precision + result.out).c_str());
      }
    }
  }

  void everyPrecisionIsMadeForEveryInstructionSet() {
    const Shell shell;
    const json targets = shell.ask({"targets"})["targets"];
    for (const std::string isa : {"avx512", "avx2", "neon"}) {
      const bool isHere = std::ranges::any_of(
          targets, [&](const json& each) { return each["name"] == "cpu:" + isa && each["available"] == true; });
      const bool onArm = isa == "neon";
      if (onArm ? !canBuildForArm() : QSysInfo::currentCpuArchitecture() != "x86_64") continue;
      for (const std::string precision : {"bf16", "fp16", "int8", "int32"}) {
        shell.ask({"export", kBlock, "--target", "cpu:" + isa, "--precision", precision, "--out", isa + precision});
        compileExample(shell.path(isa + precision), onArm ? "aarch64-linux-gnu-gcc" : "cc");
        const Result result = runExample(shell.path(isa + precision), onArm ? kOnArm : Words());
        QVERIFY2(result.status == (isHere || onArm ? 0 : 2), (isa + precision + result.out).c_str());
      }
    }
  }

  void itRefusesAProcessorThatLacksItsInstructions() {
    if (QSysInfo::currentCpuArchitecture() != "x86_64" || !hasProgram("qemu-x86_64"))
      QSKIP("it needs x86-64 and qemu-user");
    const Shell shell;
    for (const auto& [isa, processor] :
         {std::pair<std::string, std::string>("avx2", "Nehalem"), {"avx512", "Haswell"}}) {
      shell.ask({"export", kMatMul, "--target", "cpu:" + isa, "--out", isa});
      compileExample(shell.path(isa));
      const Result result = runExample(shell.path(isa), {"qemu-x86_64", "-cpu", processor});
      QVERIFY2(result.status == 2, result.out.c_str());
      QVERIFY2(mentions(result.out, "cannot run the kernels"), result.out.c_str());
      QVERIFY2(mentions(result.out, isa), result.out.c_str());
      QVERIFY(!mentions(result.out, "bf16"));
      QVERIFY(!mentions(result.out, "vnni"));
    }
    QCOMPARE(runExample(shell.path("avx2"), {"qemu-x86_64", "-cpu", "Haswell"}).status, 0);
  }

  void eachKernelRunsAlone() {
    const Shell shell;
    for (const Words& model :
         {Words{modelFile("bert_int8_dynamic")}, {"decoder:seq=2,past=5,hidden=32,heads=2", "--precision", "bf16"}}) {
      const auto ask = [&](Words words) {
        words.insert(words.begin() + 1, model.begin(), model.end());
        return shell.ask(words);
      };
      for (const json kernels = ask({"inspect"})["kernels"]; const json& kernel : kernels) {
        const std::string name = kernel["name"];
        fs::remove_all(shell.path("out"));
        QVERIFY(ask({"export", "--kernel", name, "--out", "out"})["prefix"] == "temper_" + name);
        compileExample(shell.path("out"));
        const Result result = runExample(shell.path("out"));
        QVERIFY2(result.status == 0, (name + result.out).c_str());
      }
    }
  }

  void severalExportsLinkTogetherAndAreReentrant() {
    const Shell shell;
    const std::string kernel = shell.ask({"inspect", kMatMul})["kernels"][0]["name"];
    shell.ask({"export", kMatMul, "--kernel", kernel, "--name", "first", "--out", "first"});
    shell.ask({"pin", kMatMul, "--knob", "tile_m=2"});
    const json second = shell.ask({"export", kMatMul, "--kernel", kernel, "--name", "second", "--out", "second"});
    QVERIFY(second["pinned_kernels"] == 1);
    QVERIFY(second["tuned_kernels"] == 0);
    QVERIFY(mentions(readFile(shell.path("second/README.md")), "pinned"));
    QVERIFY(json::parse(readFile(shell.path("second/schedules.json")))["schedules"].at(0)["schedule"]["tile_m"] == 2);
    const std::string header = readFile(shell.path("first/include/temper_first.h"));
    QVERIFY2(mentions(header, "at [33 * column + inner]"), header.c_str());
    QVERIFY2(mentions(header, "at [70 * row + column]"), header.c_str());
    writeFile(shell.path("main.c"), kTwoExports);
    writeFile(
        shell.path("CMakeLists.txt"),
        "cmake_minimum_required(VERSION 3.18)\nproject(mine C)\nadd_subdirectory(first)\nadd_subdirectory(second)\n"
        "add_executable(example main.c)\ntarget_link_libraries(example temper_first temper_second pthread)\n");
    buildExport(shell.path(""));
    QCOMPARE(succeed(shell.path(""), {"build/example"}), "");
  }

  void pythonCallsItAndTheExampleNoticesDamage() {
    const Shell shell;
    const fs::path folder = shell.path("out");
    shell.ask({"export", kBlock, "--out", "out"});
    buildExport(folder);
    if (execute(folder, {"/usr/bin/python3", "-c", "import numpy"}).status != 0) QSKIP("there is no NumPy");
    QVERIFY(mentions(succeed(folder, {"/usr/bin/python3", "example.py"}), "out_y [1, 19, 48]"));
    succeed(folder,
            {"/usr/bin/python3", "-c",
             "import numpy as np, example\n"
             "x, y = (np.fromfile(f'data/{name}.bin', 'float32').reshape(1, 19, 48) for name in ('in_x', 'out_y'))\n"
             "assert np.allclose(example.Model()(np.asfortranarray(x, 'float64'))[0], y, atol=1e-4)\n"
             "y[0, 18, 47] += 0.01\n"
             "y.tofile('data/out_y.bin')"});
    const Result wrong = runExample(folder, {}, "build/example");
    QVERIFY2(wrong.status == 1, wrong.out.c_str());
    QVERIFY2(mentions(wrong.out, "out_y is WRONG"), wrong.out.c_str());
    fs::resize_file(folder / "weights.bin", fs::file_size(folder / "weights.bin") - 1);
    const Result cut = runExample(folder, {}, "build/example");
    QVERIFY2(cut.status == 2, cut.out.c_str());
    QVERIFY2(mentions(cut.out, "cut short"), cut.out.c_str());
  }

  void namesFromAModelStayText() {
    using namespace onnx;
    const Names names{"*/ #error x\n/*", "../../escaped", "a b", "A-B", "\"\\", "名字", "int", "<<prefix>>${x}"};
    std::string graph;
    for (const std::string& name : names) {
      graph += input(name, DType::F32, {int64_t{3}}) + node("Relu", {name}, {name + "'"}, field(3, name)) +
               output(name + "'");
    }
    const Shell shell;
    const std::string file = "9 \"*\\ $(x);.onnx";
    writeFile(shell.path(file), model(graph + output("int")));
    const json exported = shell.ask({"export", file, "--out", "deep/out"});
    QVERIFY(exported["prefix"] == "temper_9_x");
    for (const std::string path : exported["files"]) {
      QVERIFY2(QRegularExpression(R"(^deep/out/(\w+/)?\w+\.\w+$)").match(path.c_str()).hasMatch(), path.c_str());
      QVERIFY(path.ends_with("export.json") || !mentions(readFile(shell.path(path)), "../../"));
    }
    QVERIFY(json::parse(readFile(shell.path("deep/out/export.json")))["inputs"][0]["name"] == names[0]);
    buildExport(shell.path("deep/out"));
    QCOMPARE(QString(succeed(shell.path("deep/out"), {"build/example"}).c_str()).count("is right"), names.size() + 1);
    const Result named = shell.run({"export", kMatMul, "--out", "other", "--name", "a;b"});
    QVERIFY(named.status == 2);
    QVERIFY(mentions(named.errors, "a;b"));
  }

  void itOverwritesNothingUnasked() {
    const Shell shell;
    fs::create_directories(shell.path("out/src"));
    writeFile(shell.path("out/notes.txt"), "mine");
    writeFile(shell.path("out/src/model.c"), "mine");
    const std::set<fs::path> before = everythingIn(shell.path(""));
    const Result refused = shell.run({"export", kMatMul, "--out", "out"});
    QVERIFY2(refused.status == 2, refused.errors.c_str());
    QVERIFY2(mentions(refused.errors, "src/model.c already exists"), refused.errors.c_str());
    QCOMPARE(shell.run({"export", kMatMul, "--out", "out/notes.txt/below", "--force"}).status, 2);
    QCOMPARE(shell.run({"export", kMatMul, "--out", "missing/../out"}).status, 2);
    QVERIFY(everythingIn(shell.path("")) == before);
    QVERIFY(readFile(shell.path("out/src/model.c")) == "mine");

    shell.ask({"export", kMatMul, "--out", "out", "--force"});
    QVERIFY(readFile(shell.path("out/notes.txt")) == "mine");
    QVERIFY(readFile(shell.path("out/src/model.c")) != "mine");
    fs::remove(shell.path("out/example.c"));
    fs::create_symlink("notes.txt", shell.path("out/example.c"));
    QCOMPARE(shell.run({"export", kMatMul, "--out", "out", "--force"}).status, 2);
    QCOMPARE(readFile(shell.path("out/notes.txt")), "mine");
  }

  void aFailedOneLeavesEverythingAsItWas() {
    const Shell shell;
    shell.ask({"export", kMatMul, "--out", "old"});
    const std::set<fs::path> before = everythingIn(shell.path(""));
    const std::string readme = readFile(shell.path("old/README.md"));
    for (const char* folder : {"old", "new/deeper"}) {
      // No file may be as large as the weights.
      const Result result =
          execute(shell.path(""), {"sh", "-c", R"(ulimit -f 2000; exec "$0" "$@")", TEMPER_BIN "/temper", "export",
                                   "matmul:m=1,n=1024,k=1024", "--out", folder, "--force", "--project", "none"});
      QVERIFY2(result.status == 1, result.out.c_str());
      QVERIFY2(mentions(result.out, "weights.bin cannot be written"), result.out.c_str());
      QVERIFY(everythingIn(shell.path("")) == before);
      QVERIFY(readFile(shell.path("old/README.md")) == readme);
    }
  }
};

QTEST_GUILESS_MAIN(ExportTest)
#include "export_test.moc"
