#include <QTest>

#include "core/import/tensor_file.h"
#include "tests/app/exports.h"
#include "tests/support/files.h"

using namespace temper;
using namespace temper::test;
using nlohmann::json;
namespace fs = std::filesystem;

namespace {

/// What PyTorch gives, from `tests/benchmarks/run training --record`.
json recordOf(const std::string& model) { return json::parse(readFile(dataPath("training.json"))).at(model); }

/// A tiny checkpoint, with its inputs and labels in the folder "data".
struct Trainer : Shell {
  explicit Trainer(const std::string& name) : model(dataPath("configs") / name) {
    fs::copy(model / "test_data_set_0", path("data"));
    writeLabels(recordOf(name)["labels"]);
  }

  void writeLabels(const std::vector<int64_t>& labels) const {
    const Shape shape = labels.size() > 2 ? Shape{2, std::ssize(labels) / 2} : Shape{2};
    writeTensorFile(path("data/labels.npy"), {"", Tensor::fromIntegers({DType::I64, shape}, labels)});
  }

  Words command(Words words, const char* optimiser = "adam") const {
    words.insert(words.end(), {model, "--train", optimiser, "--data", "data"});
    return words;
  }
  std::vector<double> read(const std::string& name) const {
    return readTensorFile(path(name + ".npy")).tensor.doubles();
  }

  /// From PyTorch's gradients, of which the record has four evenly spaced elements each, relative to the largest.
  double errorIn(const std::string& folder) const {
    const json record = recordOf(model.filename());
    double error = 0;
    for (const auto& [name, expected] : record["gradients"].items()) {
      const std::vector<double> actual = read(fmt::format("{}/gradients/{}", folder, name));
      for (size_t sample = 0; sample < expected.size(); ++sample) {
        const double difference =
            std::abs(actual.at(sample * ((actual.size() + 3) / 4)) - expected[sample].get<double>());
        error = std::isnan(difference) ? INFINITY : std::max(error, difference);
      }
    }
    return error / record["largest"].get<double>();
  }

  fs::path model;
};

}  // namespace

class TrainingTest : public QObject {
  Q_OBJECT

private slots:
  void gradientsAndTwentyAdamStepsAreThoseOfPyTorch_data() {
    QTest::addColumn<QString>("model");
    QTest::addColumn<QString>("target");
    for (const char* model : {"vit", "swin", "gpt2", "llama"}) {
      for (const char* target : {"cpu", "npu:edge"}) QTest::addRow("%s on %s", model, target) << model << target;
    }
  }

  void gradientsAndTwentyAdamStepsAreThoseOfPyTorch() {
    QFETCH(QString, model);
    QFETCH(QString, target);
    const Trainer trainer(model.toStdString());
    Words words = trainer.command({"run", "--out", "out", "--target", target.toStdString()});
    QVERIFY(trainer.ask(words)["fallback_nodes"] == 0);
    QVERIFY(trainer.errorIn("out") < 1e-4);
    words.insert(words.end(), {"--steps", "20"});
    const std::vector<double> losses = trainer.ask(words)["losses"];
    const std::vector<double> expected = recordOf(model.toStdString())["losses"];
    QCOMPARE(losses.size(), expected.size());
    for (size_t step = 0; step < losses.size(); ++step)
      QVERIFY(std::abs(losses[step] - expected[step]) < 1e-4 * expected[0]);
  }

  void theSharedClassifierHasItsRecordedGradients() {
    const fs::path folder = fs::path(qgetenv("TEMPER_SHARED_DATA").toStdString()) / "checkpoints/bert_classifier";
    if (!exists(folder)) QSKIP("TEMPER_SHARED_DATA is not set");
    const Shell shell;
    create_directory(shell.path("data"));
    for (const char* part : {"data", "training/labels.npy"}) fs::copy(folder / part, shell.path("data"));
    succeed(shell.path(""), {"cmake", "-E", "make_directory", "expected"});
    succeed(shell.path("expected"), {"cmake", "-E", "tar", "xf", folder / "gradients.npz"});
    const auto read = [](const fs::path& file) { return readTensorFile(file).tensor; };
    for (const char* target : {"reference", "cpu", "npu:edge"}) {
      shell.ask({"run", folder, "--train", "sgd", "--data", "data", "--out", "out", "--target", target});
      QVERIFY(largestDifference(read(shell.path("out/loss.npy")), read(folder / "training/loss.npy")) < 1e-5);
      double largest = 0;
      double error = 0;
      for (const fs::path& file : fs::directory_iterator(shell.path("expected"))) {
        largest = std::max(largest, largestDifference(read(file), Tensor(read(file).type())));
        error = std::max(error, largestDifference(read(shell.path("out/gradients") / file.filename()), read(file)));
      }
      QVERIFY2(error < 1e-4 * largest, target);
    }
  }

  void sgdMovesEachWeightAgainstItsGradient() {
    const Trainer trainer("gpt2");
    for (const char* rate : {"0", "0.5"})
      trainer.ask(trainer.command({"run", "--out", rate, "--learning-rate", rate}, "sgd"));
    const std::string name = "transformer.wte.weight";
    const std::vector<double> before = trainer.read("0/weights/" + name);
    const std::vector<double> gradient = trainer.read("0/gradients/" + name);
    for (size_t at = 0; const double after : trainer.read("0.5/weights/" + name)) {
      QVERIFY(std::abs(after - (before[at] - 0.5 * gradient[at])) < 1e-6);
      ++at;
    }
  }

  void aTunedStepIsVerifiedAndStillRight() {
    const Trainer trainer("llama");
    for (const char* target : {"cpu", "npu:edge"}) {
      QVERIFY(trainer.ask(trainer.command({"tune", "--target", target, "--trials", "150"}))["verified"] == true);
      trainer.ask(trainer.command({"run", "--out", "out", "--target", target}));
      QVERIFY(trainer.errorIn("out") < 1e-4);
    }
  }

  void aMemoryLimitIsMetByRecomputing() {
    const Shell shell;
    const Words step{"encoder:seq=256,hidden=32,heads=2", "--train", "adam", "--target", "npu:edge"};
    const auto ask = [&](Words words) {
      words.insert(words.end(), step.begin(), step.end());
      return shell.ask(words);
    };
    const auto bytesIn = [](const json& memory) {
      return std::accumulate(memory.begin(), memory.end(), 0.0,
                             [](double sum, const json& part) { return sum + part.get<double>(); });
    };
    const json usual = ask({"inspect"})["memory"];
    QVERIFY(usual["optimiser_state"] >= 2 * usual["gradients"].get<int64_t>());
    const double limit = 0.97 * bytesIn(usual);
    QVERIFY(ask({"tune", "--max-memory", fmt::to_string(limit / 1e6), "--trials", "20"})["verified"] == true);
    const json lean = ask({"inspect"})["memory"];
    QVERIFY(bytesIn(lean) <= limit);
    QVERIFY(lean["saved_activations"] < usual["saved_activations"]);
  }

  void whatCannotBeTrainedIsRefusedWithItsCause() {
    const Trainer trainer("vit");
    const auto refuses = [&](const Words& words, const char* cause) {
      const Result result = trainer.run(words);
      return result.status == 2 && mentions(result.errors, cause);
    };
    QVERIFY(refuses(trainer.command({"inspect"}, "lion"), "adam"));
    QVERIFY(refuses(trainer.command({"inspect", "--precision", "int8"}), "int8"));
    QVERIFY(refuses(trainer.command({"export", "--out", "code"}), "cannot train"));
    QVERIFY(refuses({"inspect", "gpt2", "--train", "sgd", "--context", "16"}, "KV cache"));
    QVERIFY(refuses({"generate", "gpt2", "--train", "sgd", "--prompt-ids", "1", "--tokens", "1"}, "Turn off --train"));
    QVERIFY(refuses(trainer.command({"inspect", "--precision", "mixed"}), "not in mixed"));
    QVERIFY(refuses(trainer.command({"run", "--out", "data"}), "this is a sample"));
    trainer.writeLabels({0, 77});
    QVERIFY(refuses(trainer.command({"run", "--out", "out"}), "holds 77"));
    fs::remove(trainer.path("data/labels.npy"));
    QVERIFY(refuses(trainer.command({"run", "--out", "out"}), "labels.npy"));
    QVERIFY(!exists(trainer.path("out")));
  }
};

QTEST_GUILESS_MAIN(TrainingTest)
#include "training_test.moc"
