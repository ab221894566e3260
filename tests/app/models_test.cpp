#include <unistd.h>

#include <QTest>
#include <set>

#include "core/import/tensor_file.h"
#include "tests/app/shell.h"
#include "tests/support/files.h"
#include "tests/support/onnx_writer.h"
#include "tests/support/samples.h"

using namespace temper;
using namespace temper::test;
using nlohmann::json;

namespace {

std::optional<std::filesystem::path> sharedFolder() {
  const char* folder = std::getenv("TEMPER_SHARED_DATA");
  return folder ? std::optional(std::filesystem::absolute(folder)) : std::nullopt;
}

/// Throws unless the outputs that `temper run` writes are the expected ones.
json runAndCompare(const Shell& shell, const Sample& sample, const std::string& option) {
  std::filesystem::remove_all(shell.path("out"));
  json report = shell.ask({"run", sample.workload.source, "--data", sample.data.string(), "--out", "out", option});
  const std::string difference = mismatch(sample, expectedOutputs(shell.path("out")));
  if (!difference.empty()) throw std::runtime_error(fmt::format("{} with {}: {}", sample.name, option, difference));
  return report;
}

/// The softmaxes of an export, or its operators that hold one.
int attentionsIn(const Sample& sample) {
  std::set<std::string> found;
  for (const Origin& origin : importModel(sample.workload, sample.data).graph.origins) {
    if (origin.op.ends_with("Softmax") || origin.op.ends_with("Attention")) found.insert(origin.name);
  }
  return static_cast<int>(found.size());
}

int fusedAttentionsIn(const Sample& sample) {
  int count = 0;
  for (const PlannedKernel& planned : loadModel(sample.workload, sample.data).plan.kernels) {
    if (planned.kernel.family == Family::Attention) count += planned.count;
  }
  return count;
}

/// Writes a chain of matmuls with more than `bytes` of weights, all zeros that take no disk. Gives their size.
int64_t writeChain(const std::filesystem::path& file, int64_t bytes) {
  using namespace onnx;
  const TensorType type{DType::F32, {2048, 2048}};
  const int64_t layers = bytes / type.bytes() + 1;
  std::string graph = input("x0", DType::F32, {1, 2048}) + output(fmt::format("x{}", layers));
  for (int64_t layer = 0; layer < layers; ++layer) {
    const std::string name = fmt::format("w{}", layer);
    graph += externalWeight(name, type, "weights", layer * type.bytes()) +
             node("MatMul", {fmt::format("x{}", layer), name}, {fmt::format("x{}", layer + 1)});
  }
  writeFile(file, model(graph));
  writeFile(file.parent_path() / "weights", "");
  resize_file(file.parent_path() / "weights", layers * type.bytes());
  return layers * type.bytes();
}

}  // namespace

class ModelsTest : public QObject {
  Q_OBJECT

  static void matchOnBothTargets(const std::vector<Sample>& samples) {
    QVERIFY(!samples.empty());
    const Shell shell;
    for (const Sample& sample : samples) {
      runAndCompare(shell, sample, "--target=reference");
      QVERIFY2(runAndCompare(shell, sample, "--target=cpu")["fallback_nodes"] == 0, sample.name.c_str());
    }
  }

private slots:
  void awkwardModelsMatch() { matchOnBothTargets(samplesIn(dataPath("awkward"))); }

  void sharedModelsMatch() {
    if (!sharedFolder()) QSKIP("TEMPER_SHARED_DATA is not set");
    for (const char* folder : {"models", "awkward"}) matchOnBothTargets(samplesIn(*sharedFolder() / folder));
  }

  void everyAttentionOfTheSharedModelsIsOneKernel() {
    if (!sharedFolder()) QSKIP("TEMPER_SHARED_DATA is not set");
    for (const Sample& sample : samplesIn(*sharedFolder() / "models")) {
      const int fused = fusedAttentionsIn(sample);
      const int all = attentionsIn(sample);
      QVERIFY2(all > 0, fmt::format("{}: {} of {}", sample.name, fused, all).c_str());
      QVERIFY2(fused == all, fmt::format("{}: {} of {}", sample.name, fused, all).c_str());
    }
  }

  void aModelTooBigForMemoryIsInspectedAndTuned() {
    const Shell shell;
    const int64_t bytes = writeChain(shell.path("big.onnx"), sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    QCOMPARE(shell.ask({"inspect", "big.onnx"})["weight_bytes"].get<int64_t>(), bytes);

    const json run = shell.ask({"tune", "big.onnx", "--trials", "3", "--worker", faultyWorker("none", "all")});
    QVERIFY(run["status"] == "done");
    QVERIFY(run["verified"].is_null());
    QVERIFY(run["tuned_ms"].is_null());
    QVERIFY(mentions(shell.run({"show", run["run"].dump()}).out, "The whole model was not run"));
    const Result profile = shell.run({"profile", "big.onnx"});
    QCOMPARE(profile.status, 1);
    QVERIFY2(mentions(profile.errors, "GB of memory"), profile.errors.c_str());

    writeChain(shell.path("small.onnx"), 0);
    QVERIFY(shell.ask({"profile", "small.onnx", "--repeat", "1"})["schedules"] == "best");
  }

  void matchBeforeAndAfterTuning_data() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<int>("set");
    for (const char* name : {"vit", "bert", "gpt2"}) {
      for (const int set : {0, 1}) QTest::addRow("%s, set %d", name, set) << name << set;
    }
  }

  void matchBeforeAndAfterTuning() {
    QFETCH(QString, name);
    QFETCH(int, set);
    const Shell shell;
    const Sample sample = sampleNamed(name.toStdString(), set);
    const std::string threads = set == 0 ? "--threads=1" : "--threads=2";
    runAndCompare(shell, sample, "--target=reference");
    const json before = runAndCompare(shell, sample, threads);
    QCOMPARE(before["fallback_nodes"].get<int>(), 0);
    QCOMPARE(before["tuned_kernels"].get<int>(), 0);

    // This worker makes the defaults look slow, so that other schedules are sure to be kept.
    Words tuning{"tune", sample.workload.source, threads, "--trials", "60", "--worker", faultyWorker("none", "all")};
    for (const auto& [dimension, value] : before["dims"].items()) {
      tuning.push_back(fmt::format("--dim={}={}", dimension, value.dump()));
    }
    const json run = shell.ask(tuning);
    QCOMPARE(run["failed"].get<int>(), 0);
    QVERIFY(run["verified"].get<bool>());
    QVERIFY(runAndCompare(shell, sample, threads)["tuned_kernels"].get<int>() >= 4);
  }

  void aTokenOutsideTheVocabularyIsRefused() {
    const Shell shell;
    std::filesystem::copy(dataPath("models/bert/test_data_set_0"), shell.path("data"));
    const NamedTensor ids = readTensorFile(shell.path("data/input_0.pb"));
    ids.tensor.as<int64_t>().back() = 1'000'000;
    writeTensorFile(shell.path("data/input_0.pb"), ids);
    const Result result = shell.run({"run", modelFile("bert"), "--data", "data", "--out", "out"});
    QCOMPARE(result.status, 2);
    QVERIFY2(mentions(result.errors, "1000000"), result.errors.c_str());
    QVERIFY(!exists(shell.path("out")));
  }
};

QTEST_GUILESS_MAIN(ModelsTest)
#include "models_test.moc"
