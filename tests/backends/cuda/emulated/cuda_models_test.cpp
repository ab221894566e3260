#include <fmt/ranges.h>

#include <QTest>

#include "core/import/tensor_file.h"
#include "tests/app/exports.h"
#include "tests/support/files.h"

using namespace temper;
using namespace temper::test;
using nlohmann::json;
namespace fs = std::filesystem;

/// Whole models through the real `temper`, on the emulated GPU.
class CudaModelsTest : public QObject {
  Q_OBJECT

private slots:
  void init() {
    qputenv("LD_LIBRARY_PATH", TEMPER_BIN "/../tests/stand_in");
    qunsetenv("TEMPER_STAND_IN");
  }

  void modelsMatchTheirExpectedOutputs() {
    const Shell shell;
    std::vector<Sample> samples = allSamples();
    std::ranges::copy(samplesIn(dataPath("reported")), std::back_inserter(samples));
    for (const Sample& sample : samples) {
      fs::remove_all(shell.path("out"));
      shell.ask({"run", sample.workload.source, "--data", sample.data.string(), "--out", "out", "--target", "cuda"});
      const std::string difference = mismatch(sample, expectedOutputs(shell.path("out")));
      QVERIFY2(difference.empty(), (sample.name + ": " + difference).c_str());
    }
  }

  void aCheckpointGivesWhatTransformersDoes_data() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<double>("tolerance");
    const QStringList lines = QString(readFile(dataPath("checkpoints/MANIFEST.csv")).c_str()).trimmed().split('\n');
    for (const QString& line : lines.mid(1))
      QTest::newRow(qPrintable(line.section(',', 0, 0)))
          << line.section(',', 0, 0) << line.section(',', 1, 1).toDouble();
  }

  void aCheckpointGivesWhatTransformersDoes() {
    QFETCH(QString, name);
    QFETCH(double, tolerance);
    qputenv("TEMPER_STAND_IN", "sm=90");
    const Shell shell;
    const fs::path folder = dataPath("checkpoints") / name.toStdString();
    const auto ask = [&](Words words) {
      words.insert(words.end(), {folder, "--precision", "fp32", "--target", "cuda"});
      return shell.ask(words);
    };
    QVERIFY(ask({"run", "--data", folder / "data", "--out", "out"})["fallback_nodes"] == 0);
    for (const fs::path& file : fs::directory_iterator(folder / "expected")) {
      QVERIFY(largestDifference(readTensorFile(shell.path("out") / file.filename()).tensor,
                                readTensorFile(file).tensor) <= tolerance);
    }
    if (!exists(folder / "greedy.json")) return;
    const json greedy = json::parse(readFile(folder / "greedy.json"));
    const std::string prompt = fmt::to_string(fmt::join(greedy["prompt"].get<std::vector<int>>(), ","));
    QVERIFY(ask({"generate", "--chunk", "5", "--prompt-ids", prompt, "--tokens",
                 fmt::to_string(greedy["ids"].size())})["ids"] == greedy["ids"]);
  }

  void aGgufFileGeneratesWhatItDoesOnTheCpu() {
    const Shell shell;
    const auto idsOn = [&](const char* target) {
      return shell.ask({"generate", dataPath("gguf/model.gguf"), "--prompt-ids", "1,5,9,2,7,3", "--tokens", "4",
                        "--target", target})["ids"];
    };
    QVERIFY(idsOn("cuda") == idsOn("cpu"));
  }

  void adamStepsGiveTheLossesOfPyTorch() {
    const Shell shell;
    const fs::path model = dataPath("configs/llama");
    const json record = json::parse(readFile(dataPath("training.json"))).at("llama");
    const std::vector<int64_t> labels = record["labels"];
    fs::copy(model / "test_data_set_0", shell.path("data"));
    writeTensorFile(shell.path("data/labels.npy"),
                    {"", Tensor::fromIntegers({DType::I64, {2, std::ssize(labels) / 2}}, labels)});
    const json report = shell.ask(
        {"run", model, "--train", "adam", "--data", "data", "--out", "out", "--steps", "3", "--target", "cuda"});
    QCOMPARE(report["losses"].size(), 3);
    for (size_t step = 0; step < 3; ++step)
      QVERIFY(std::abs(report["losses"][step].get<double>() - record["losses"][step].get<double>()) < 1e-4);
  }
};

QTEST_GUILESS_MAIN(CudaModelsTest)
#include "cuda_models_test.moc"
