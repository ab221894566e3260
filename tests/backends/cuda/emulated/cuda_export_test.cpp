#include <fmt/ranges.h>

#include <QTest>

#include "tests/app/exports.h"
#include "tests/support/files.h"

using namespace temper;
using namespace temper::test;
namespace fs = std::filesystem;

namespace {

const fs::path kRoot = TEMPER_TEST_DATA "/../..";
const fs::path kStandIn = kRoot / "tests/backends/cuda/stand_in";

/// Builds an export's own sources with the host's compiler, and runs a program of it on the emulated GPU.
Result runEmulated(const fs::path& folder, const std::string& machine, const std::string& program = "example.cu") {
  for (const char* name : {"ptx.cuh", "ptx_wgmma.cuh"})
    writeFile(folder / "src/device" / name, readFile(kStandIn / name));
  writeFile(folder / "src/device/hooks.h", "#include \"tests/backends/cuda/stand_in/hooks.h\"\n");
  writeFile(folder / "src/cuda_runtime.h", readFile(kStandIn / "cuda_runtime.h.in"));
  const Words compiler{"g++",
                       "-std=c++17",
                       "-w",
                       "-Iinclude",
                       "-Isrc",
                       "-Isrc/device",
                       "-I" + kRoot.string(),
                       "-I" TEMPER_CUDA_HEADERS,
                       "-DEXPORT_FOLDER=\".\""};
  const auto compile = [&](const Words& more) {
    Words words = compiler;
    words.insert(words.end(), more.begin(), more.end());
    succeed(folder, words);
  };
  // The emulator checks each load and store of the kernels.
  compile({"-fsanitize=thread", "--param=tsan-instrument-func-entry-exit=0", "-fno-threadsafe-statics", "-c", "-x",
           "c++", "src/kernels.cu"});
  compile({"-x", "c++-header", "src/cuda_runtime.h"});
  compile({"-include", "src/cuda_runtime.h", "kernels.o", "-x", "c++", program, "src/model.cu",
           "-L" TEMPER_BIN "/../tests/stand_in", "-ltemper_stand_in", "-o", "emulated"});
  return execute(folder, {"TEMPER_STAND_IN=" + machine, "./emulated", "--passes", "1"});
}

constexpr const char* kOwnWeights = R"(
#include "temper_own.h"
int main() {
  enum { M = 40, N = 72, K = 512 };
  cudaStream_t stream;
  if (!temper_own_supported() || cudaStreamCreate(&stream)) return 1;
  void *weights, *workspace;
  Weight* weight;
  float *x, *y;  // The emulator's memory is the host's too.
  cudaMalloc(&weights, temper_own_weight_bytes());
  cudaMalloc(&workspace, temper_own_workspace_bytes());
  cudaMalloc((void**)&x, 4 * M * K), cudaMalloc((void**)&weight, 4 * K * N), cudaMalloc((void**)&y, 4 * M * N);
  for (int at = 0; at < M * K; ++at) x[at] = at % 7 - 3;
  for (int at = 0; at < K * N; ++at) weight[at] = at % 11 - 5;
  cudaMemsetAsync(workspace, 0xff, temper_own_workspace_bytes(), stream);
  if (temper_own_run(weights, workspace, stream, x + 1, y) != TEMPER_BAD_ARGUMENT) return 2;
  if (temper_own_pack_weights(weights, stream, (const Bits*)weight) || temper_own_run(weights, workspace, stream, x, y)) return 3;
  if (cudaStreamSynchronize(stream)) return 4;
  for (int at = 0; at < M * N; ++at) {
    float sum = 0;
    for (int k = 0; k < K; ++k) sum += x[at / N * K + k] * weight[at % N * K + k];
    if (y[at] != sum) return 5;
  }
}
)";

/// Fills the context greedily from the prompt PROMPT, and prints the new ids.
constexpr const char* kGenerator = R"(
#include <stdio.h>
#include "temper_m.h"
int main() {
  cudaStream_t stream;
  if (!temper_m_supported() || cudaStreamCreate(&stream)) return 1;
  void *weights, *workspace;
  float* logits;
  cudaMalloc(&weights, temper_m_weight_bytes());
  cudaMalloc(&workspace, temper_m_workspace_bytes());
  cudaMalloc((void**)&logits, sizeof *logits * temper_m_vocabulary);
  cudaMemsetAsync(workspace, 0xff, temper_m_workspace_bytes(), stream);
  if (temper_m_load_weights("weights.bin", weights, stream)) return 2;
  const int64_t prompt[] = {PROMPT};
  temper_m_text text = {0};
  if (temper_m_decode(weights, workspace, stream, &text, -1, logits) != TEMPER_BAD_INPUT) return 3;
  int status = temper_m_prefill(weights, workspace, stream, &text, prompt, sizeof prompt / sizeof *prompt, logits);
  while (status == TEMPER_OK && text.length < temper_m_context && !temper_m_status(workspace, stream)) {
    int best = 0;
    for (int id = 0; id < temper_m_vocabulary; ++id) best = logits[id] > logits[best] ? id : best;
    printf("%d,", best);
    status = temper_m_decode(weights, workspace, stream, &text, best, logits);
  }
  return temper_m_decode(weights, workspace, stream, &text, 1, logits) != TEMPER_CONTEXT_FULL;
}
)";

/// The emulator replaces some of an export's files, so nvcc builds a copy.
void buildWithNvcc(const fs::path& folder) {
  if (!hasProgram("nvcc")) return;
  const fs::path copy = folder.string() + "-nvcc";
  fs::copy(folder, copy, fs::copy_options::recursive);
  buildExport(copy);
}

}  // namespace

/// No GPU runs any of this: nvcc builds it, and the emulator runs it.
class CudaExportTest : public QObject {
  Q_OBJECT

private slots:
  void init() { qputenv("LD_LIBRARY_PATH", TEMPER_BIN "/../tests/stand_in"); }

  void aTokenOutOfRangeIsReportedOnTheEmulator() {
    const Shell shell;
    const fs::path folder = dataPath("checkpoints/gpt2");
    shell.ask({"export", folder, "--data", folder / "data", "--target", "cuda:sm_86", "--out", "out"});
    std::string ids = readFile(shell.path("out/data/in_input_ids.bin"));
    ids[2] = 1;
    writeFile(shell.path("out/data/in_input_ids.bin"), ids);
    const Result result = runEmulated(shell.path("out"), "sm=86");
    QVERIFY2(result.status == 2, result.out.c_str());
    QVERIFY2(mentions(result.out, "out of range"), result.out.c_str());
  }

  void aModelBuildsWithNvccAndGivesItsOutputsOnTheEmulator_data() {
    QTest::addColumn<QString>("model");
    QTest::addColumn<QString>("architecture");
    QTest::newRow("vit") << "vit" << "90";
    QTest::newRow("bert") << "bert" << "86";
    QTest::newRow("swin") << "swin" << "90";
    QTest::newRow("llama") << "llama" << "86";
  }

  void aModelBuildsWithNvccAndGivesItsOutputsOnTheEmulator() {
    QFETCH(QString, model);
    QFETCH(QString, architecture);
    const std::optional<Sample> sample = findSample(model.toStdString());
    if (!sample) QSKIP("TEMPER_SHARED_DATA is not set");
    const Shell shell;
    exportSample(shell, *sample, "out", {"--target", "cuda:sm_" + architecture.toStdString()});
    fs::copy(shell.path("out"), shell.path("emulated"), fs::copy_options::recursive);
    const Result result = runEmulated(shell.path("emulated"), "sm=" + architecture.toStdString());
    QVERIFY2(result.status == 0, result.out.c_str());
    QVERIFY2(largestDifferenceIn(result.out) <= sample->tolerance, result.out.c_str());
    QCOMPARE(execute(shell.path("emulated"), {"TEMPER_STAND_IN=sm=80", "./emulated"}).status, 2);

    const std::string small = "TEMPER_STAND_IN=shared=64,sm=" + architecture.toStdString();
    QVERIFY(mentions(execute(shell.path("emulated"), {small, "./emulated"}).out, "bytes of shared memory"));

    if (!hasProgram("nvcc")) QSKIP("there is no nvcc");
    qunsetenv("LD_LIBRARY_PATH");
    buildExport(shell.path("out"));
    const Result refused = execute(shell.path("out"), {"CUDA_VISIBLE_DEVICES=", "build/example"});
    QVERIFY2(refused.status == 2, refused.out.c_str());
    QVERIFY2(mentions(refused.out, "need a GPU"), refused.out.c_str());
  }

  void aGeneratorWithExpertsGivesTheTokensThatTransformersDoes() {
    const Shell shell;
    const fs::path folder = dataPath("checkpoints/mixtral");
    const nlohmann::json greedy = nlohmann::json::parse(readFile(folder / "greedy.json"));
    const auto listed = [&](const char* key) {
      return fmt::to_string(fmt::join(greedy[key].get<std::vector<int>>(), ","));
    };
    shell.ask({"export", folder, "--context", fmt::to_string(greedy["prompt"].size() + greedy["ids"].size()), "--chunk",
               "5", "--precision", "fp32", "--target", "cuda:sm_90", "--out", "out", "--name", "m"});
    buildWithNvcc(shell.path("out"));
    writeFile(shell.path("out/own.cu"), "#define PROMPT " + listed("prompt") + kGenerator);
    const Result result = runEmulated(shell.path("out"), "sm=90", "own.cu");
    QCOMPARE(result.out, listed("ids") + ",");
    QCOMPARE(result.status, 0);
  }

  void aRangedModelInFourBitsRunsInsideItsRangesAndChecksItsIds() {
    const Shell shell;
    const fs::path folder = dataPath("checkpoints/bert_classifier");
    shell.ask({"export", folder, "--dim", "batch=1..3", "--dim", "sequence=2..15", "--data", folder / "data",
               "--precision", "int4", "--target", "cuda:sm_86", "--out", "out"});
    const Result result = runEmulated(shell.path("out"), "sm=86");
    QVERIFY2(result.status == 0, result.out.c_str());
    std::string ids = readFile(shell.path("out/data/in_input_ids.bin"));
    ids[2] = 1;
    writeFile(shell.path("out/data/in_input_ids.bin"), ids);
    QVERIFY(mentions(execute(shell.path("out"), {"./emulated", "--passes", "1"}).out, "out of range"));
  }

  void aPinnedMatMulTakesItsUsersWeights_data() {
    QTest::addColumn<QString>("machine");
    QTest::addColumn<QString>("knob");
    QTest::addColumn<QString>("precision");
    QTest::newRow("split with counters") << "sm=86" << "split_k=2" << "fp32";
    QTest::newRow("split with a cluster") << "sm=90" << "split_k=2" << "fp32";
    QTest::newRow("wgmma") << "sm=90" << "path=wgmma" << "fp16";
  }

  void aPinnedMatMulTakesItsUsersWeights() {
    QFETCH(QString, machine);
    QFETCH(QString, knob);
    QFETCH(QString, precision);
    qputenv("TEMPER_STAND_IN", machine.toUtf8());
    const Shell shell;
    const auto ask = [&](Words words) {
      words.insert(words.end(), {"matmul:m=40,n=72,k=512", "--target", "cuda", "--precision", precision.toStdString()});
      return shell.ask(words);
    };
    const std::string kernel = ask({"pin", "--knob", knob.toStdString()})["kernel"];
    QVERIFY(ask({"export", "--kernel", kernel, "--name", "own", "--out", "out"})["pinned_kernels"] == 1);
    if (precision == "fp16") buildWithNvcc(shell.path("out"));
    writeFile(shell.path("out/own.cu"),
              fmt::format("{}{}",
                          precision == "fp16" ? "using Weight = _Float16; using Bits = uint16_t;"
                                              : "using Weight = float; using Bits = float;",
                          kOwnWeights));
    QCOMPARE(runEmulated(shell.path("out"), machine.toStdString(), "own.cu").status, 0);
    qunsetenv("TEMPER_STAND_IN");
  }
};

QTEST_GUILESS_MAIN(CudaExportTest)
#include "cuda_export_test.moc"
