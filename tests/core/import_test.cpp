#include <unistd.h>

#include <QTemporaryDir>
#include <QTest>
#include <fstream>
#include <random>
#include <sstream>

#include "core/graph/interpreter.h"
#include "tests/support/files.h"
#include "tests/support/onnx_writer.h"
#include "tests/support/refusal.h"
#include "tests/support/samples.h"

using namespace temper;
using namespace temper::test::onnx;
namespace fs = std::filesystem;

using Reals = std::vector<double>;

class ImportTest : public QObject {
  Q_OBJECT

  std::string saved(const std::string& bytes, const fs::path& name = "model.onnx") {
    const fs::path path = folder_->path().toStdString() / name;
    fs::create_directories(path.parent_path());
    test::writeFile(path, bytes);
    return path.string();
  }

  Model imported(const std::string& bytes, const DimensionValues& dims = {}) {
    return importModel({saved(bytes), dims});
  }

  /// The first output for x = [-1, 2].
  static Reals resultOf(const Model& model) {
    const Tensor x = doubles({2}, {-1, 2});
    return interpret(model.graph, {&x, 1})[0].doubles();
  }

  static std::string xToY(const std::string& nodes) { return model(input("x", DType::F32, {2}) + nodes + output("y")); }

  static std::string addingExternal(const std::string& location, int64_t offset = 0) {
    return xToY(externalWeight("w", {DType::F32, {2}}, location, offset) + node("Add", {"x", "w"}, {"y"}));
  }

  static std::string tenAndTwenty() {
    constexpr std::array<float, 2> kValues{10, 20};
    return {reinterpret_cast<const char*>(kValues.data()), sizeof kValues};
  }

  static int64_t residentBytes() {
    std::istringstream statm(test::readFile("/proc/self/statm"));
    int64_t pages = 0;
    statm >> pages >> pages;
    return pages * sysconf(_SC_PAGESIZE);
  }

  std::optional<QTemporaryDir> folder_;

private slots:
  void init() { folder_.emplace(); }

  void samplesGiveTheirExpectedOutputs() {
    for (const test::Sample& sample : test::allSamples()) {
      const Model model = importModel(sample.workload, sample.data);
      const std::string mismatch = test::mismatch(sample, interpret(model.graph, model.inputs));
      QVERIFY2(mismatch.empty(), (sample.name + ": " + mismatch).c_str());
    }
  }

  void softplusKeepsItsSmallValues() {
    const Tensor x = doubles({2}, {-17, 90});
    const Reals y = interpret(imported(xToY(node("Softplus", {"x"}, {"y"}))).graph, {&x, 1})[0].doubles();
    QVERIFY(std::abs(y[0] / std::exp(-17) - 1) < 1e-6);
    QVERIFY(y[1] == 90);
  }

  void samplesNeedNoFallback() {
    for (const test::Sample& sample : test::allSamples()) {
      QVERIFY2(loadModel(sample.workload, sample.data).plan.fallbackNodes == 0, sample.name.c_str());
    }
  }

  void namesAModelAndItsPrecision() {
    for (const auto& [name, precision] :
         {std::pair{"vit", "fp32"}, {"vit_fp16", "fp16"}, {"bert_int8_dynamic", "int8"}, {"bert_int8_qdq", "int8"}}) {
      const Model model = importModel({test::dataPath("models") / name});
      QCOMPARE(model.name, name);
      QCOMPARE(model.precision, precision);
    }
  }

  void refusesBrokenFiles() {
    const std::map<std::string, std::string> causes{
        {"absurd_size", "too large"},
        {"cut_short", "cut short"},
        {"external_data_missing", "\"weights.bin\": there is no such file"},
        {"external_data_outside", "sibling_weights.bin\": the file lies outside"},
        {"external_data_short", "has only 4000"},
        {"graph_cycle", "cycle: the tensor \"feedback"},
        {"inner_sizes_differ", "MatMul \"proj_matmul\": cannot multiply [4,32] by [40,48]"},
        {"other_format", "safetensors"},
        {"pointer_file", "Git LFS"},
        {"raw_data_wrong_length", "\"proj_weight\": float32[32,48] takes 6144 bytes"},
        {"two_custom_ops", "\"com.example.BucketRouter\", \"com.example.SpiralMix\""},
        {"undefined_input", "\"ghost_bias\""},
        {"web_page", "web page"},
        {"zero_bytes", "empty"}};
    for (const auto& [name, cause] : causes) {
      const fs::path file = test::dataPath("broken") / name / "model.onnx";
      VERIFY_REFUSED(cause, loadModel({file}));
      VERIFY_REFUSED(file.string(), loadModel({file}));
    }
    VERIFY_REFUSED("vit-base", loadModel({"vit-bass"}));
    VERIFY_REFUSED("holds no model.onnx", loadModel({folder_->path().toStdString()}));
  }

  void refusesWhatItWouldOtherwiseIgnore() {
    VERIFY_REFUSED("attribute \"slope\" is not supported",
                   imported(xToY(node("Relu", {"x"}, {"y"}, attribute("slope", 1)))));
    VERIFY_REFUSED("input 1 is not supported", imported(xToY(node("Relu", {"x", "x"}, {"y"}))));
    VERIFY_REFUSED("output 1 (\"z\") is not supported", imported(xToY(node("Relu", {"x"}, {"y", "z"}))));
    VERIFY_REFUSED("input 1 is missing", imported(xToY(node("Add", {"x"}, {"y"}))));
    VERIFY_REFUSED("must be an integer", imported(xToY(node("Softmax", {"x"}, {"y"}, textAttribute("axis", "0")))));
    VERIFY_REFUSED("more than one node", imported(xToY(node("Relu", {"x"}, {"y"}) + node("Neg", {"x"}, {"y"}))));
  }

  void refusesAGroupedCacheWithoutItsOutputs() {
    const std::string heads = attribute("num_heads", 1) + attribute("kv_num_heads", 1);
    VERIFY_REFUSED(
        "a cache needs the outputs present_key",
        imported(model(
            input("x", DType::F32, {1, 1, 8}) + input("past", DType::F32, {1, 1, 3, 8}) + input("n", DType::I32, {1}) +
            node("com.microsoft.GroupQueryAttention", {"x", "x", "x", "past", "past", "n", "n"}, {"y"}, heads) +
            output("y"))));
  }

  void refusesCausalAttentionToMoreNewKeysThanQueries() {
    const auto attending = [&](int64_t queries, int64_t keys) {
      const std::string causal = attribute("num_heads", 1) + attribute("unidirectional", 1);
      return imported(model(input("q", DType::F32, {1, queries, 4}) + input("k", DType::F32, {1, keys, 4}) +
                            node("com.microsoft.MultiHeadAttention", {"q", "k", "k"}, {"y"}, causal) + output("y")));
    };
    VERIFY_REFUSED("3 new keys for 2 queries", attending(2, 3));
    QCOMPARE(test::refusalOf([&] { attending(3, 3); }), "");
    QCOMPARE(test::refusalOf([&] { attending(1, 3); }), "");
  }

  void acceptsNodesInAnyOrder() {
    QCOMPARE(resultOf(imported(xToY(node("Neg", {"a"}, {"y"}) + node("Relu", {"x"}, {"a"})))), (Reals{0, -2}));
  }

  void takesOnlyTheChosenBranch() {
    const std::string branches = graphAttribute("then_branch", node("Neg", {"a"}, {"b"}) + output("b")) +
                                 graphAttribute("else_branch", output("a"));
    const std::string bytes =
        xToY(input("flip", DType::Bool, {1}) + node("If", {"flip"}, {"y"}, branches) + node("Relu", {"x"}, {"a"}));
    VERIFY_REFUSED("depends on the values of the input \"flip\"", imported(bytes));
    const std::vector<Tensor> inputs{doubles({2}, {-1, 2}), Tensor({DType::Bool, {1}})};
    QCOMPARE(interpret(imported(bytes, {{"flip", 1}}).graph, inputs)[0].doubles(), (Reals{0, -2}));
    QCOMPARE(interpret(imported(bytes, {{"flip", 0}}).graph, inputs)[0].doubles(), (Reals{0, 2}));
  }

  void aFunctionsAttributeFallsBackOnItsDefault() {
    const std::string half = field(11, floatAttribute("slope", 0.5).substr(2));
    const std::string leaky =
        function("Leaky", {node("LeakyRelu", {"x"}, {"y"}, referenceAttribute("alpha", "slope"))}, half);
    QCOMPARE(resultOf(imported(xToY(node("local.Leaky", {"x"}, {"y"})) + leaky)), (Reals{-0.5, 2}));
    QCOMPARE(resultOf(imported(xToY(node("local.Leaky", {"x"}, {"y"}, floatAttribute("slope", 3))) + leaky)),
             (Reals{-3, 2}));
  }

  void aMaskOfOneKeyBroadcastsUntilOpset24() {
    const std::string graph = weight("q", doubles({1, 1, 1, 1}, {0})) + weight("kv", doubles({1, 1, 2, 1}, {2, 4})) +
                              weight("mask", doubles({1, 1}, {0})) +
                              node("Attention", {"q", "kv", "kv", "mask"}, {"y"}) + output("y");
    QCOMPARE(interpret(imported(model(graph, 23)).graph, {})[0].doubles(), Reals{3});
    QCOMPARE(interpret(imported(model(graph, 24)).graph, {})[0].doubles(), Reals{2});
  }

  void refusesModelsPastTheLimits() {
    const std::string caller = xToY(node("local.F0", {"x"}, {"y"}));
    VERIFY_REFUSED("nested too deeply", imported(caller + function("F0", {node("local.F0", {"x"}, {"y"})})));

    std::string doubling = function("F20", {node("Relu", {"x"}, {"y"})});
    for (int i = 0; i < 20; ++i) {
      const std::string next = fmt::format("local.F{}", i + 1);
      doubling += function(fmt::format("F{}", i), {node(next, {"x"}, {"a"}), node(next, {"a"}, {"y"})});
    }
    VERIFY_REFUSED("too many nodes", imported(caller + doubling));

    std::string nested = node("Relu", {"x"}, {"y"});
    for (int i = 0; i < 1000; ++i) nested = node("If", {"x"}, {"y"}, graphAttribute("then_branch", nested));
    VERIFY_REFUSED("nested too deeply", imported(xToY(nested)));
  }

  void importsAVeryLongChain() {
    constexpr int kLength = 50'000;
    std::string nodes = node("Identity", {std::to_string(kLength)}, {"y"});
    for (int i = kLength; i > 0; --i) nodes += node("Neg", {i == 1 ? "x" : std::to_string(i - 1)}, {std::to_string(i)});
    QCOMPARE(resultOf(imported(xToY(nodes))), (Reals{-1, 2}));
  }

  void followsTheLinksOfAHuggingFaceCache() {
    const fs::path snapshot = fs::path(saved("", "snapshots/abc/onnx/README")).parent_path();
    saved(addingExternal("model.onnx_data"), "blobs/1");
    saved(tenAndTwenty(), "blobs/2");
    fs::create_symlink("../../../blobs/1", snapshot / "model.onnx");
    fs::create_symlink("../../../blobs/2", snapshot / "model.onnx_data");
    QCOMPARE(resultOf(importModel({snapshot / "model.onnx"})), (Reals{9, 22}));
  }

  void refusesDataOutsideTheFolder() {
    const fs::path outside = saved(tenAndTwenty(), "export-other/data");
    const fs::path folder = fs::path(saved("", "export/model.onnx")).parent_path();
    fs::create_symlink(outside, folder / "link");
    fs::create_directory_symlink(outside.parent_path(), folder / "linked");
    for (const std::string& location :
         Names{outside, "../export-other/data", "a/../../export-other/data", "link", "linked/data"}) {
      VERIFY_REFUSED("outside the model's folder", importModel({saved(addingExternal(location), "export/model.onnx")}));
    }
    VERIFY_REFUSED("not a regular file", imported(addingExternal(".")));
    saved(tenAndTwenty(), "data");
    VERIFY_REFUSED("\"-4\" is not a number of bytes", imported(addingExternal("data", -4)));
  }

  void readsExternalDataBeyondFourGigabytes() {
    constexpr int64_t kOffset = (int64_t{5} << 30) + 1;
    std::ofstream(saved("", "data"), std::ios::binary).seekp(kOffset) << tenAndTwenty();
    QCOMPARE(resultOf(imported(addingExternal("data", kOffset))), (Reals{9, 22}));
  }

  void aWeightIsInMemoryOnlyWhileItIsHeld() {
    const TensorType type{DType::F32, {4096, 4096}};
    const std::string path = saved(model(input("x", DType::F32, {2, 4096}) + weight("w", Tensor(type)) +
                                         node("MatMul", {"x", "w"}, {"y"}) + output("y")));
    const int64_t before = residentBytes();
    const Model model = loadModel({path});
    QVERIFY(residentBytes() - before < type.bytes() / 4);
    {
      const auto buffer = std::ranges::find(model.plan.buffers, true, &Buffer::constant) - model.plan.buffers.begin();
      const Tensor held = materialise(weightOf(model, static_cast<int>(buffer)));
      QCOMPARE(std::count(held.bytes().begin(), held.bytes().end(), std::byte{0}), type.bytes());
      QVERIFY(residentBytes() - before > type.bytes() / 2);
    }
    QVERIFY(residentBytes() - before < type.bytes() / 4);
  }

  void aDamagedFileLoadsOrIsRefused() {
    std::mt19937 random(1);
    int loaded = 0;
    int refused = 0;
    for (const test::Sample& sample : test::samplesIn(test::dataPath("awkward"))) {
      const std::string intact = test::readFile(sample.workload.source);
      for (int round = 0; round < 100; ++round) {
        std::string bytes = intact;
        bytes[random() % bytes.size()] = static_cast<char>(random() % 2 == 0 ? random() % 16 : random());
        ++(test::refusalOf([&] { imported(bytes); }).empty() ? loaded : refused);
      }
    }
    QVERIFY(loaded > 100);
    QVERIFY(refused > 100);
  }
};

QTEST_GUILESS_MAIN(ImportTest)
#include "import_test.moc"
