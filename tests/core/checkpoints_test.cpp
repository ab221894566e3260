#include <QTemporaryDir>
#include <QTest>
#include <nlohmann/json.hpp>
#include <random>

#include "core/graph/interpreter.h"
#include "core/import/checkpoints/safetensors.h"
#include "core/import/workload.h"
#include "tests/support/files.h"
#include "tests/support/refusal.h"
#include "tests/support/safetensors_writer.h"

using namespace temper;
using namespace temper::test;
namespace fs = std::filesystem;

namespace {

using Weights = std::map<std::string, Tensor>;

Weights weightsIn(const fs::path& file) {
  const SafetensorsFile stored((MappedFile(file)));
  Weights weights;
  for (const std::string& name : stored.names()) weights[name] = stored.weight(name);
  return weights;
}

Weights weightsOfSample(const std::string& name) { return weightsIn(dataPath("configs") / name / "model.safetensors"); }

std::vector<double> firstOutputOf(const fs::path& source) {
  const Model model = importModel({source});
  return interpret(model.graph, sampleInputs(model, 1))[0].doubles();
}

}  // namespace

class CheckpointsTest : public QObject {
  Q_OBJECT

  std::optional<QTemporaryDir> scratch_;
  fs::path folder_;

  void copySample(const std::string& name) const { fs::copy(dataPath("configs") / name, folder_); }
  void save(const Weights& weights) const { writeFile(folder_ / "model.safetensors", safetensorsOf(weights)); }

private slots:
  void init() {
    folder_ = fs::path(scratch_.emplace().path().toStdString()) / "my model";
    create_directory(folder_);
  }

  void randomTensorsComeBackAsTheyWereWritten() {
    std::mt19937_64 random(1);
    for (int round = 0; round < 50; ++round) {
      Weights written;
      for (size_t count = random() % 5 + 1; count > 0; --count) {
        TensorType type{std::array{DType::F32, DType::F16, DType::BF16}.at(random() % 3), Shape(random() % 4)};
        for (int64_t& extent : type.shape) extent = static_cast<int64_t>(random() % 40);
        std::vector<double> values(type.count());
        for (double& value : values) value = static_cast<double>(random() % 64) - 32;
        written[std::to_string(random())] = Tensor::fromDoubles(type, values);
      }
      save(written);
      const Weights read = weightsIn(folder_ / "model.safetensors");
      QCOMPARE(read.size(), written.size());
      for (const auto& [name, tensor] : written) {
        QVERIFY(read.at(name).type() == tensor.type());
        QVERIFY(read.at(name).doubles() == tensor.doubles());
      }
    }
  }

  void aFileCutAnywhereIsRefusedByName() {
    copySample("vit");
    const std::string whole = readFile(folder_ / "model.safetensors");
    for (size_t size = 0; size < whole.size(); size += size / 4 + 1) {
      writeFile(folder_ / "model.safetensors", whole.substr(0, size));
      VERIFY_REFUSED("model.safetensors", importModel({folder_}));
    }
  }

  void anInconsistentOrOversizedFileIsRefusedWithTheCause() {
    copySample("vit");
    const auto entry = [](const char* name, const char* dtype, const char* shape, const char* offsets) {
      return fmt::format(R"("{}": {{"dtype": "{}", "shape": {}, "data_offsets": {}}})", name, dtype, shape, offsets);
    };
    const std::string good = entry("a", "F32", "[2]", "[0, 8]");
    for (const auto& [entries, cause] : std::vector<std::pair<std::string, std::string>>{
             {entry("a", "F32", "[3]", "[0, 8]"), "takes 12 bytes"},
             {entry("a", "F32", "[-2]", "[0, 8]"), "whole numbers"},
             {entry("a", "F31", "[2]", "[0, 8]"), "\"F31\""},
             {entry("a", "F32", "[2]", "[8, 0]"), "a start and an end"},
             {entry("a", "F32", "[4294967296, 4294967296]", "[0, 8]"), "too large"},
             {entry("a", "F32", "[1]", "[0, 4]"), "belong to no tensor"},
             {good + ',' + entry("b", "F32", "[1]", "[4, 8]"), "the one before it"},
             {good + ',', "its header"}}) {
      writeFile(folder_ / "model.safetensors", safetensorsOf('{' + entries + '}', std::string(8, '\0')));
      VERIFY_REFUSED("model.safetensors", importModel({folder_}));
      VERIFY_REFUSED(cause, importModel({folder_}));
    }
    // A header of 4 GB, in a file that takes no disk.
    writeFile(folder_ / "model.safetensors", std::string("\0\0\0\0\1\0\0\0{", 9));
    resize_file(folder_ / "model.safetensors", (uint64_t{1} << 32) + 8);
    VERIFY_REFUSED("header is too large", importModel({folder_}));
  }

  void aMissingShardIsNamed() {
    copySample("llama");
    const auto index = nlohmann::json::parse(readFile(folder_ / "model.safetensors.index.json"));
    const std::string shard = index["weight_map"]["model.norm.weight"];
    QCOMPARE(firstOutputOf(folder_ / shard), firstOutputOf(folder_));
    fs::remove(folder_ / shard);
    VERIFY_REFUSED(shard, importModel({folder_}));
    writeFile(folder_ / "model.safetensors.index.json", R"({"weight_map": {"a": "../other.safetensors"}})");
    VERIFY_REFUSED("in the same folder", importModel({folder_}));
  }

  void aMissingOrMisshapenTensorIsNamed() {
    copySample("vit");
    Weights weights = weightsOfSample("vit");
    weights["classifier.weight"] = weights["classifier.weight"].reshaped({16, 5});
    save(weights);
    VERIFY_REFUSED("\"classifier.weight\" has the shape", importModel({folder_}));
    weights.erase("classifier.weight");
    save(weights);
    VERIFY_REFUSED("no tensor \"classifier.weight\"", importModel({folder_}));
  }

  void olderNamesGiveTheSameModel() {
    copySample("bert");
    Weights older;
    for (const auto& [name, tensor] : weightsOfSample("bert")) {
      const QString renamed = QString(name.c_str())
                                  .replace("LayerNorm.weight", "LayerNorm.gamma")
                                  .replace("LayerNorm.bias", "LayerNorm.beta");
      older["bert." + renamed.toStdString()] = tensor;
    }
    older["bert.embeddings.position_ids"] = Tensor::fromDoubles({DType::I64, {2}}, std::vector{0.0, 1.0});
    save(older);
    QCOMPARE(firstOutputOf(folder_), firstOutputOf(dataPath("configs/bert")));
  }

  void theStoredTypeIsTheModelsOwnPrecision() {
    copySample("vit");
    for (const auto& [dtype, precision] :
         {std::pair(DType::F32, "fp32"), {DType::F16, "fp16"}, {DType::BF16, "bf16"}}) {
      Weights weights = weightsOfSample("vit");
      for (auto& [name, tensor] : weights) tensor = Tensor::fromDoubles({dtype, tensor.shape()}, tensor.doubles());
      save(weights);
      QCOMPARE(loadModel({folder_}).precision, precision);
    }
  }

  void aFoldersFilesAreTakenInOrder() {
    const auto inputName = [this] { return importModel({folder_}).graph.inputs.at(0).name; };
    fs::copy(dataPath("configs/vit/config.json"), folder_);
    QVERIFY(importModel({folder_}).seeded);

    create_directory(folder_ / "onnx");
    fs::copy(dataPath("models/bert/model.onnx"), folder_ / "onnx");
    QCOMPARE(inputName(), "input_ids");
    for (const fs::path& source : {folder_, folder_ / "onnx", folder_ / "onnx/model.onnx", folder_ / "config.json"}) {
      const Model model = importModel({source});
      QVERIFY(model.name == "my model");
      QVERIFY(!model.seeded);
    }

    save(weightsOfSample("vit"));
    QCOMPARE(inputName(), "pixel_values");
    for (const char* file : {"config.json", "model.safetensors"})
      QCOMPARE(firstOutputOf(folder_ / file), firstOutputOf(dataPath("configs/vit")));

    fs::copy(dataPath("models/bert/model.onnx"), folder_);
    QCOMPARE(inputName(), "input_ids");
  }

  void unusableWeightsNeverGiveWayToSeededOnes() {
    fs::copy(dataPath("configs/vit/config.json"), folder_);
    for (const char* file : {"pytorch_model.bin", "tf_model.h5", "model.gguf", "model-00001-of-00002.safetensors",
                             "model.safetensors.incomplete", "model.npz", "original/consolidated.00.pth",
                             "checkpoint-500/model.safetensors"}) {
      create_directories((folder_ / file).parent_path());
      writeFile(folder_ / file, "weights");
      VERIFY_REFUSED(file, importModel({folder_}));
      VERIFY_REFUSED(file, importModel({folder_ / "config.json"}));
      fs::remove(folder_ / file);
    }
    writeFile(folder_ / "model.safetensors", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n");
    VERIFY_REFUSED("LFS", importModel({folder_}));
  }

  void aFileThatIsOverwrittenIsReportedAndKillsNothing() {
    const fs::path file = folder_ / "weights";
    writeFile(file, std::string(1 << 20, 'x'));
    const MappedFile mapped(file);
    mapped.requireUnchanged();
    resize_file(file, 10);
    QVERIFY(mapped.bytes().back() != 'x');
    QVERIFY_THROWS_EXCEPTION(FileChanged, mapped.requireUnchanged());
  }
};

QTEST_GUILESS_MAIN(CheckpointsTest)
#include "checkpoints_test.moc"
