#include <QTest>

#include "core/import/tensor_file.h"
#include "tests/app/shell.h"
#include "tests/support/files.h"
#include "tests/support/samples.h"

using namespace temper;
using namespace temper::test;
using nlohmann::json;

namespace {

/// Throws unless the outputs that `temper run` writes are the expected ones.
json runAndCompare(const Shell& shell, const Sample& sample, const std::string& option) {
  std::filesystem::remove_all(shell.path("out"));
  json report = shell.ask({"run", sample.workload.source, "--data", sample.data.string(), "--out", "out", option});
  const std::string difference = mismatch(sample, expectedOutputs(shell.path("out")));
  if (!difference.empty()) throw std::runtime_error(difference);
  return report;
}

}  // namespace

class ModelsTest : public QObject {
  Q_OBJECT

private slots:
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
