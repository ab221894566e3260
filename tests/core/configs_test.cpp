#include <QTemporaryDir>
#include <QTest>
#include <nlohmann/json.hpp>

#include "core/graph/interpreter.h"
#include "core/import/configs/config.h"
#include "core/import/tensor_file.h"
#include "tests/support/files.h"
#include "tests/support/refusal.h"
#include "tests/support/samples.h"

using namespace temper;
namespace fs = std::filesystem;

namespace {

int64_t parametersOf(const Graph& graph) {
  int64_t count = 0;
  for (const Node& node : graph.nodes) {
    const auto* constant = std::get_if<op::Constant>(&node.op);
    if (constant && std::holds_alternative<SeededTensor>(constant->weight)) count += node.type.count();
  }
  return count;
}

Model fromText(const std::string& text) { return importConfig(text, {}, {}); }

}  // namespace

class ConfigsTest : public QObject {
  Q_OBJECT

private slots:
  void computesWhatTransformersDoes() {
    const std::vector<test::Sample> samples = test::samplesIn(test::dataPath("configs"));
    QCOMPARE(samples.size(), 46);
    for (const test::Sample& sample : samples) {
      const Model model = importModel({sample.data.parent_path()}, sample.data);
      QVERIFY(!model.seeded);
      const std::string mismatch = test::mismatch(sample, interpret(model.graph, model.inputs));
      QVERIFY2(mismatch.empty(), (sample.name + ": " + mismatch).c_str());
    }
  }

  void olderSpellingsOfAConfigurationGiveTheSameModel() {
    using nlohmann::json;
    const std::map<std::string, json> patches{
        {"gemma3",
         json::parse(R"({"rope_parameters": null, "layer_types": null, "sliding_window_pattern": 2, "rope_theta": 500,
                     "rope_local_base_freq": 20, "rope_scaling": {"rope_type": "linear", "factor": 3}})")},
        {"gemma2", json::parse(R"({"layer_types": null, "tie_word_embeddings": null})")},
        {"gemma", json::parse(R"({"hidden_act": "gelu"})")},
        {"qwen2", json::parse(R"({"layer_types": null, "rope_parameters": null, "rope_theta": 10000})")},
        {"phi3_long", json::parse(R"({"rope_parameters": null, "rope_theta": 50, "partial_rotary_factor": 0.5,
                        "auto_map": {"AutoModelForCausalLM": "modeling_phi3.Phi3ForCausalLM"},
                        "rope_scaling": {"type": "su", "short_factor": [1.1, 1.3], "long_factor": [2, 5]}})")}};
    for (const auto& [name, patch] : patches) {
      const fs::path folder = test::dataPath("configs") / name;
      json config = json::parse(test::readFile(folder / "config.json"));
      config.merge_patch(patch);
      const Model older = importConfig(config.dump(), {}, folder / "test_data_set_0", folder / "model.safetensors");
      const Model saved = importModel({folder}, folder / "test_data_set_0");
      QVERIFY2(interpret(older.graph, older.inputs)[0].doubles() == interpret(saved.graph, saved.inputs)[0].doubles(),
               name.c_str());
    }
  }

  void aMistralThatListsItsLayersHasAWindowOnlyInThose() {
    const fs::path folder = test::dataPath("configs/mistral");
    const auto logitsWith = [&](const nlohmann::json& patch) {
      nlohmann::json config = nlohmann::json::parse(test::readFile(folder / "config.json"));
      config.update(patch);
      const Model model = importConfig(config.dump(), {}, folder / "test_data_set_0", folder / "model.safetensors");
      return interpret(model.graph, model.inputs)[0].doubles();
    };
    const auto listing = [&](const char* type) {
      return logitsWith({{"layer_types", nlohmann::json::array({type, type})}});
    };
    QVERIFY(listing("full_attention") == logitsWith({{"sliding_window", nullptr}}));
    QVERIFY(listing("sliding_attention") == logitsWith(nlohmann::json::object()));
    QVERIFY(listing("sliding_attention") != listing("full_attention"));
  }

  void tokenTypesAreIgnoredByAModelThatHasNone() {
    for (const char* name : {"distilbert", "qwen2"}) {
      const fs::path folder = test::dataPath("configs") / name;
      const Model plain = importModel({folder}, folder / "test_data_set_0");
      const QTemporaryDir scratch;
      const fs::path data = scratch.path().toStdString();
      writeTensorFile(data / "input_ids.npy", {"", plain.inputs[0]});
      writeTensorFile(data / "attention_mask.npy", {"", plain.inputs[1]});
      writeTensorFile(data / "token_type_ids.npy", {"", plain.inputs[1]});
      const Model given = loadModel({folder}, data);
      QVERIFY(interpret(given.graph, given.inputs)[0].doubles() == interpret(plain.graph, plain.inputs)[0].doubles());
    }
  }

  void everyFamilyFusesItsAttentionAndNeedsNoFallback() {
    for (const test::Sample& sample : test::samplesIn(test::dataPath("configs"))) {
      const Plan plan = loadModel({sample.data.parent_path()}, sample.data).plan;
      QVERIFY2(plan.remarks.empty(), (sample.name + ": " + (plan.remarks.empty() ? "" : plan.remarks[0].text)).c_str());
      QCOMPARE(plan.fallbackNodes, 0);
    }
  }

  void builtInModelsHaveTheirPublishedSizes() {
    const std::map<std::string, int64_t> sizes{
        {"bert-base", 109'482'240},  {"bert-large", 335'141'888}, {"deit-small", 22'050'664}, {"gpt2", 124'439'808},
        {"llama-1b", 1'235'814'400}, {"swin-small", 49'606'258},  {"swin-tiny", 28'288'354},  {"vit-base", 86'567'656}};
    QCOMPARE(builtInModels().size(), sizes.size());
    for (const std::string& name : builtInModels()) {
      const Model model = loadModel({name});
      QCOMPARE(parametersOf(model.graph), sizes.at(name));
      QCOMPARE(model.plan.fallbackNodes, 0);
    }
  }

  void seededWeightsStaySeeds() {
    const Model model = loadModel({"vit-base"});
    int64_t seeded = 0;
    for (int buffer = 0; buffer < std::ssize(model.plan.buffers); ++buffer) {
      if (model.plan.buffers[buffer].constant && std::holds_alternative<SeededTensor>(weightOf(model, buffer))) {
        seeded += model.plan.buffers[buffer].type.bytes();
      }
    }
    QVERIFY(seeded > weightBytesOf(model.plan) / 100 * 99);
  }

  void readsAConfigAsAnEditorSavesIt() {
    const QTemporaryDir folder;
    const fs::path clean = test::dataPath("configs/vit/config.json");
    const QByteArray saved = QByteArray::fromStdString("\xef\xbb\xbf\n" + test::readFile(clean)).replace("\n", "\r\n");
    test::writeFile(folder.filePath("config.json").toStdString(), saved.toStdString());
    const auto logits = [](const Model& model) { return interpret(model.graph, sampleInputs(model, 1))[0].doubles(); };
    fs::copy(clean.parent_path() / "model.safetensors", folder.path().toStdString());
    QCOMPARE(logits(importModel({folder.path().toStdString()})), logits(importModel({clean})));
  }

  void gpt2TakesItsSizesByEitherName() {
    const auto logits = [](const std::string& sizes) {
      const Model model = fromText(R"({"model_type": "gpt2", "vocab_size": 5, )" + sizes + "}");
      return interpret(model.graph, sampleInputs(model, 1))[0].doubles();
    };
    QCOMPARE(logits(R"("hidden_size": 8, "num_attention_heads": 2, "num_hidden_layers": 1,
                       "max_position_embeddings": 8)"),
             logits(R"("n_embd": 8, "n_head": 2, "n_layer": 1, "n_positions": 8)"));
  }

  void refusesBadConfigs() {
    VERIFY_REFUSED("\"is_causal\" is supported only as true",
                   fromText(R"({"model_type": "llama", "is_causal": false})"));
    VERIFY_REFUSED("\"is_causal\" is supported only as false",
                   fromText(R"({"model_type": "bert", "is_causal": true})"));
    VERIFY_REFUSED("\"pruned_heads\"", fromText(R"({"model_type": "bert", "pruned_heads": {"0": [1]}})"));
    VERIFY_REFUSED("not valid JSON in UTF-8: parse error at line 1", fromText(R"({"model_type": )"));
    VERIFY_REFUSED("\"quantization_config\"",
                   fromText(R"({"model_type": "llama", "quantization_config": {"bits": 4}})"));
    VERIFY_REFUSED("\"auto_map\"", fromText(R"({"model_type": "bert", "auto_map": {"AutoModel": "own.Model"}})"));
    VERIFY_REFUSED("BertForMultipleChoice",
                   fromText(R"({"model_type": "bert", "architectures": ["BertForMultipleChoice"]})"));
    VERIFY_REFUSED("has no \"model_type\"", fromText("[1]"));
    VERIFY_REFUSED("\"t5\" is not one of", fromText(R"({"model_type": "t5"})"));
    VERIFY_REFUSED("\"hidden_size\" must be a whole number",
                   fromText(R"({"model_type": "vit", "hidden_size": "768"})"));
    VERIFY_REFUSED("from 1 to 4096", fromText(R"({"model_type": "gpt2", "n_layer": 1e9})"));
    VERIFY_REFUSED("768 cannot be split into 7 heads", fromText(R"({"model_type": "bert", "num_attention_heads": 7})"));
    VERIFY_REFUSED("\"is_decoder\" is supported only as false",
                   fromText(R"({"model_type": "bert", "is_decoder": true})"));
    VERIFY_REFUSED("\"dynamic\" is not supported",
                   fromText(R"({"model_type": "llama", "rope_scaling": {"type": "dynamic"}})"));
    VERIFY_REFUSED("must list 48 numbers",
                   fromText(R"({"model_type": "phi3", "rope_scaling": {"type": "su", "short_factor": [1]}})"));
    VERIFY_REFUSED("\"partial_rotary_factor\"", fromText(R"({"model_type": "qwen2", "partial_rotary_factor": 0.5})"));
    VERIFY_REFUSED("must list all 26 layers",
                   fromText(R"({"model_type": "gemma2", "layer_types": ["full_attention"]})"));
    VERIFY_REFUSED("\"linear_attention\" is not supported",
                   fromText(R"({"model_type": "qwen3", "num_hidden_layers": 1, "layer_types": ["linear_attention"]})"));
    VERIFY_REFUSED("\"use_bidirectional_attention\"",
                   fromText(R"({"model_type": "gemma3_text", "use_bidirectional_attention": true})"));
    VERIFY_REFUSED("\"auto_map\"", fromText(R"({"model_type": "phi3", "auto_map": {"AutoModel": "own.Model"}})"));
    VERIFY_REFUSED("longer than the model's 510 positions",
                   importConfig(R"({"model_type": "roberta"})", {.values = {{"sequence", 511}}}, {}));
    VERIFY_REFUSED("longer than the model's 512 positions", importModel({"bert-base", {{"sequence", 513}}}));
  }

  void aKernelWorkloadIsOneKernel() {
    for (const char* source : {"matmul:m=128,n=3072,k=768", "attention:heads=12,seq=512,dim=64",
                               "softmax:rows=512,cols=512", "LayerNorm: rows = 512, cols = 768,"}) {
      QCOMPARE(loadModel({source}).plan.steps.size(), 1);
    }
    QCOMPARE(flopsOf(loadModel({"matmul:m=3,n=5,k=7"}).plan), 2 * 3 * 5 * 7);
  }

  void aDecoderStepAgreesWithTheWholeSequence() {
    const Model whole = importModel({"decoder:seq=2,hidden=8,heads=1,act=swiglu"});
    const std::vector<Tensor> inputs = sampleInputs(whole, 1);
    const std::vector<Tensor> outputs = interpret(whole.graph, inputs);
    const auto row = [](const Tensor& tensor, size_t index, Shape shape) {
      return Tensor::fromDoubles({DType::F32, std::move(shape)},
                                 std::span<const double>(tensor.doubles()).subspan(index * 8, 8));
    };
    const std::vector<Tensor> step{row(inputs[0], 1, {1, 1, 8}), row(outputs[1], 0, {1, 1, 1, 8}),
                                   row(outputs[2], 0, {1, 1, 1, 8})};
    const Tensor last = interpret(importModel({"decoder:seq=1,past=1,hidden=8,heads=1,act=swiglu"}).graph, step)[0];
    QVERIFY(test::largestDifference(last, row(outputs[0], 1, {1, 1, 8})) < 1e-6);
  }

  void refusesBadParameters() {
    VERIFY_REFUSED("k is missing", importModel({"matmul:m=1,n=1"}));
    VERIFY_REFUSED("no parameter \"past\"", importModel({"encoder:seq=1,hidden=4,heads=2,past=1"}));
    VERIFY_REFUSED("\"m\" is given twice", importModel({"matmul:m=1,m=2"}));
    VERIFY_REFUSED("not \"1x\"", importModel({"softmax:rows=1x,cols=2"}));
    VERIFY_REFUSED("not \"0\"", importModel({"softmax:rows=0,cols=2"}));
    VERIFY_REFUSED("too large", importModel({"softmax:rows=16000000,cols=16000000"}));
    VERIFY_REFUSED("activation \"soft\"", importModel({"encoder:seq=1,hidden=4,heads=2,act=soft"}));
  }
};

QTEST_GUILESS_MAIN(ConfigsTest)
#include "configs_test.moc"
