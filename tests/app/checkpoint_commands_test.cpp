#include <QTest>

#include "core/import/tensor_file.h"
#include "tests/app/shell.h"
#include "tests/support/files.h"
#include "tests/support/samples.h"

using namespace temper;
using namespace temper::test;
using nlohmann::json;
namespace fs = std::filesystem;

/// Hugging Face folders and real data, through the command line.
class CheckpointCommandsTest : public QObject {
  Q_OBJECT

private slots:
  void aFolderGivesWhatTransformersDoesOnceItIsTuned_data() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<double>("tolerance");
    const QStringList lines = QString(readFile(dataPath("checkpoints/MANIFEST.csv")).c_str()).trimmed().split('\n');
    for (const QString& line : lines.mid(1))
      QTest::newRow(qPrintable(line.section(',', 0, 0)))
          << line.section(',', 0, 0) << line.section(',', 1, 1).toDouble();
  }

  void aFolderGivesWhatTransformersDoesOnceItIsTuned() {
    QFETCH(QString, name);
    QFETCH(double, tolerance);
    const Shell shell;
    const fs::path folder = dataPath("checkpoints") / name.toStdString();
    const auto ask = [&](Words words) {
      words.insert(words.end(), {folder, "--data", folder / "data", "--precision", "fp32", "--threads", "1"});
      return shell.ask(words);
    };
    QVERIFY(ask({"tune", "--trials", "30", "--worker", faultyWorker("none", "all")})["verified"] == true);
    for (const char* target : {"reference", "cpu"}) {
      const json report = ask({"run", "--out", target, "--target", target});
      QVERIFY(report["model"] == name.toStdString());
      QVERIFY((report["tuned_kernels"] > 0) == (target == std::string("cpu")));
      for (const fs::path& file : fs::directory_iterator(folder / "expected")) {
        QVERIFY(largestDifference(readTensorFile(shell.path(target) / file.filename()).tensor,
                                  readTensorFile(file).tensor) <= tolerance);
      }
    }
  }

  void everyReportSaysWhetherTheWeightsAreSeeded() {
    const Shell shell;
    const fs::path stored = dataPath("checkpoints/vit_backbone");
    create_directory(shell.path("alone"));
    fs::copy(stored / "config.json", shell.path("alone"));
    for (const auto& [source, weights] : {std::pair(stored.string(), "file"), {"alone", "seeded"}}) {
      for (Words words : {Words{"inspect"},
                          {"explain"},
                          {"run", "--out", "out"},
                          {"profile", "--repeat", "1"},
                          {"tune", "--trials", "1"},
                          {"export", "--out", "code", "--force"}}) {
        words.insert(words.end(), {source, "--data", stored / "data"});
        QVERIFY2(shell.ask(words)["weights"] == weights, words.front().c_str());
        QCOMPARE(mentions(shell.run(words).out, "seeded weights"), source == "alone");
      }
      QVERIFY(json::parse(readFile(shell.path("code/export.json")))["weights"] == weights);
      QCOMPARE(mentions(readFile(shell.path("code/README.md")), "seeded"), source == "alone");
      QVERIFY(shell.ask({"runs"})["runs"].back()["weights"] == weights);
    }
  }

  void aRunKeepsItsOwnKindOfWeights() {
    const Shell shell;
    create_directory(shell.path("model"));
    fs::copy(dataPath("configs/vit/config.json"), shell.path("model"));
    shell.ask({"tune", "model", "--trials", "1"});
    fs::copy(dataPath("configs/vit/model.safetensors"), shell.path("model"));
    QVERIFY(shell.ask({"tune", "model", "--trials", "1"})["weights"] == "file");
    QVERIFY(shell.ask({"show", "1"})["weights"] == "seeded");
    QVERIFY(shell.ask({"resume", "1", "--trials", "2"})["weights"] == "file");
  }

  void aDownloadedFolderWinsOverTheBuiltInModelOfItsName() {
    const Shell shell;
    QVERIFY(shell.ask({"inspect", "gpt2"})["weights"] == "seeded");
    fs::copy(dataPath("checkpoints/gpt2"), shell.path("gpt2"));
    QVERIFY(shell.ask({"inspect", "gpt2"})["weights"] == "file");
  }

  void anAbsentMaskHidesNothing() {
    const Shell shell;
    const fs::path folder = dataPath("checkpoints/bert_classifier");
    const Tensor ids = readTensorFile(folder / "data/input_ids.npy").tensor;
    for (const char* sample : {"data/absent", "data/given"}) {
      create_directories(shell.path(sample));
      fs::copy(folder / "data/input_ids.npy", shell.path(sample));
    }
    for (const auto& [name, value] : {std::pair("attention_mask.npy", 1.0), {"token_type_ids.npy", 0.0}})
      writeTensorFile(shell.path("data/given") / name,
                      {"", Tensor::fromDoubles(ids.type(), std::vector(ids.type().count(), value))});
    shell.ask({"run", folder, "--data", "data", "--out", "out"});
    QCOMPARE(readFile(shell.path("out/absent/logits.npy")), readFile(shell.path("out/given/logits.npy")));

    fs::rename(shell.path("data/given/attention_mask.npy"), shell.path("data/given/attention_masks.npy"));
    const Result misnamed = shell.run({"run", folder, "--data", "data/given", "--out", "out"});
    QVERIFY2(misnamed.status == 2, misnamed.errors.c_str());
    QVERIFY2(mentions(misnamed.errors, "attention_masks.npy"), misnamed.errors.c_str());
  }

  void onlyRealTokensShowWhatAPrecisionCosts() {
    const Shell shell;
    const fs::path folder = dataPath("checkpoints/gpt2");
    Words words{"tune", folder, "--precision", "int8", "--trials", "1"};
    const json generated = shell.ask(words)["precision_cost"];
    QVERIFY(generated["real_data"] == false);
    QVERIFY(generated["cosine"].is_null());
    QVERIFY(generated["kl"].is_null());
    words.insert(words.end(), {"--data", folder / "data"});
    const json real = shell.ask(words)["precision_cost"];
    QVERIFY(real["real_data"] == true);
    QVERIFY(real["kl"] > 0);
    QVERIFY(real["top1_agreement"] > 0.5);
    QVERIFY(real["relative_error"] > 0);
    QVERIFY(mentions(shell.run({"show", "2"}).out, "on 1 sample of your data: KL"));
  }

  void everyReportedModelIsRightWithNoFallback() {
    const Shell shell;
    for (const Sample& sample : samplesIn(dataPath("reported"))) {
      for (const char* target : {"reference", "cpu"}) {
        const json report = shell.ask({"run", sample.workload.source, "--data", sample.data, "--out", "out", "--target",
                                       target, "--tolerance", fmt::to_string(sample.tolerance)});
        QVERIFY2(report["fallback_nodes"] == 0, sample.name.c_str());
      }
    }
  }
};

QTEST_GUILESS_MAIN(CheckpointCommandsTest)
#include "checkpoint_commands_test.moc"
