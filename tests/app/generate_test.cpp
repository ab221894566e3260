#include <fmt/ranges.h>

#include <QTest>

#include "core/import/tensor_file.h"
#include "tests/app/exports.h"
#include "tests/support/files.h"
#include "tests/support/onnx_writer.h"

using namespace temper;
using namespace temper::test;
using nlohmann::json;
namespace fs = std::filesystem;

namespace {

std::string commaSeparated(const json& ids) { return fmt::to_string(fmt::join(ids.get<std::vector<int>>(), ",")); }

/// Builds a C program against an export, and gives what it prints.
std::string runWith(const fs::path& folder, const std::string& body) {
  writeFile(folder / "example.c", R"(#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "temper_m.h"
int main(void) {
  void* weights = aligned_alloc(64, temper_m_weight_bytes() / 64 * 64 + 64);
  void* workspace = aligned_alloc(64, temper_m_workspace_bytes(0) / 64 * 64 + 64);
  memset(workspace, 0xFF, temper_m_workspace_bytes(0)); /* As floats, these are NaNs. */
if (temper_m_load_weights("weights.bin", weights)) return 1;
)" + body + "\n}\n");
  compileExample(folder);
  return succeed(folder, {"./example"});
}

/// Fills an exported generator's context greedily, twice, and gives both texts' new ids.
std::string generatedBy(const fs::path& folder, const json& prompt) {
  compileExample(folder);
  succeed(folder, {"./example"});
  return runWith(folder, fmt::format(R"(
  const int64_t prompt[] = {{{}}};
  float logits[temper_m_vocabulary];
  for (int text = 0; text < 2; ++text) {{
    temper_m_reset(workspace);
    if (temper_m_decode(weights, workspace, 0, temper_m_vocabulary, logits) == 0 || temper_m_length(workspace) != 0) return 2;
    int status = temper_m_prefill(weights, workspace, 0, prompt, sizeof prompt / sizeof *prompt, logits);
    while (temper_m_length(workspace) < temper_m_context && status == 0) {{
      int best = 0;
      for (int id = 0; id < temper_m_vocabulary; ++id) best = logits[id] > logits[best] ? id : best;
      printf("%d,", best);
      status = temper_m_decode(weights, workspace, 0, best, logits);
    }}
    if (temper_m_decode(weights, workspace, 0, 1, logits) != TEMPER_CONTEXT_FULL) return 3;
  }})",
                                     commaSeparated(prompt)));
}

/// One layer of attention, as ONNX Runtime's model builder writes it.
std::string onnxDecoder() {
  using namespace test::onnx;
  const auto seeded = [](const char* name, const Shape& shape) {
    return weight(name, materialise(SeededTensor{{DType::F32, shape}, static_cast<uint64_t>(shape[1])}));
  };
  const auto cache = [](const char* name) { return input(name, DType::F32, {"batch", 1, "past", "head"}); };
  return model(
      input("input_ids", DType::I64, {"batch", "sequence"}) + input("attention_mask", DType::I64, {"batch", "total"}) +
      cache("past_key_values.0.key") + cache("past_key_values.0.value") + seeded("table", {50, 32}) +
      seeded("head", {16, 50}) + weight("one", integers({1}, {1})) + weight("axis", integers({}, {1})) +
      node("Gather", {"table", "input_ids"}, {"qkv"}) + node("ReduceSum", {"attention_mask", "one"}, {"sum"}) +
      node("Sub", {"sum", "one"}, {"last"}) + node("Cast", {"last"}, {"lengths"}, attribute("to", 6)) +
      node("Shape", {"attention_mask"}, {"shape"}) + node("Gather", {"shape", "axis"}, {"width"}) +
      node("Cast", {"width"}, {"total"}, attribute("to", 6)) +
      node("com.microsoft.GroupQueryAttention",
           {"qkv", "", "", "past_key_values.0.key", "past_key_values.0.value", "lengths", "total"},
           {"attended", "present.0.key", "present.0.value"}, attribute("num_heads", 2) + attribute("kv_num_heads", 1)) +
      node("MatMul", {"attended", "head"}, {"logits"}) + output("logits") + output("present.0.key") +
      output("present.0.value"));
}

}  // namespace

/// Generation and ranges, through the command line and from exports.
class GenerateTest : public QObject {
  Q_OBJECT

private slots:
  void aDecoderGivesTheTokensThatTransformersDoes_data() {
    QTest::addColumn<QString>("folder");
    for (const fs::path& folder : fs::directory_iterator(dataPath("checkpoints"))) {
      if (exists(folder / "greedy.json")) QTest::newRow(folder.filename().c_str()) << folder.c_str();
    }
  }

  void aDecoderGivesTheTokensThatTransformersDoes() {
    QFETCH(QString, folder);
    const Shell shell;
    const json greedy = json::parse(readFile(folder.toStdString() + "/greedy.json"));
    const json targets = shell.ask({"targets"});
    for (const std::string target : {"cpu", "npu:edge"}) {
      if (!mentions(targets.dump(), '"' + target + '"')) continue;
      const json report = shell.ask({"generate", folder.toStdString(), "--precision", "fp32", "--target", target,
                                     "--chunk", "4", "--prompt-ids", commaSeparated(greedy["prompt"]), "--tokens",
                                     fmt::to_string(greedy["ids"].size())});
      QVERIFY2(report["ids"] == greedy["ids"], target.c_str());
      QVERIFY(report["fallback_nodes"] == 0);
      QVERIFY(report["decode_tokens_per_second"] > 0);
    }
  }

  void anOnnxDecoderGeneratesFromItsPastAndPresent() {
    const Shell shell;
    writeFile(shell.path("m.onnx"), onnxDecoder());
    std::vector<double> text{3, 1, 4, 1, 5};
    const json ids =
        shell.ask({"generate", "m.onnx", "--prompt-ids", "3,1,4,1,5", "--chunk", "2", "--tokens", "8"})["ids"];
    text.insert(text.end(), ids.begin(), ids.end() - 1);
    // The reference takes the whole text in one pass, with an empty cache.
    const TensorType row{DType::I64, {1, std::ssize(text)}};
    create_directory(shell.path("data"));
    writeTensorFile(shell.path("data/input_ids.npy"), {"", Tensor::fromDoubles(row, text)});
    writeTensorFile(shell.path("data/attention_mask.npy"),
                    {"", Tensor::fromDoubles(row, std::vector(text.size(), 1.0))});
    for (const char* name : {"data/past_key_values.0.key.npy", "data/past_key_values.0.value.npy"})
      writeTensorFile(shell.path(name), {"", Tensor({DType::F32, {1, 1, 0, 8}})});
    shell.ask({"run", "m.onnx", "--data", "data", "--out", "out", "--target", "reference"});
    const std::vector<double> logits = readTensorFile(shell.path("out/logits.npy")).tensor.doubles();
    for (size_t step = 0; step < 8; ++step) {
      const std::span<const double> own = std::span(logits).subspan((4 + step) * 50, 50);
      QVERIFY(ids[step] == std::ranges::max_element(own) - own.begin());
    }
  }

  void longRopeChangesItsFactorsWhereTheTextOutgrowsThem() {
    const Shell shell;
    const auto generate = [&](const json& prompt, int tokens) {
      return shell.ask({"generate", dataPath("configs/phi3_short"), "--prompt-ids", commaSeparated(prompt), "--tokens",
                        fmt::to_string(tokens)})["ids"];
    };
    // A pass over the whole text chooses its factors by its own length, and the short ones end at 6 tokens.
    std::vector<double> text{3, 9, 4, 15};
    create_directory(shell.path("data"));
    for (const json& id : generate(text, 6)) {
      writeTensorFile(shell.path("data/input_ids.npy"),
                      {"", Tensor::fromDoubles({DType::I64, {1, std::ssize(text)}}, text)});
      shell.ask({"run", dataPath("configs/phi3_short"), "--data", "data", "--out", "out", "--target", "reference"});
      const std::vector<double> logits = readTensorFile(shell.path("out/logits.npy")).tensor.doubles();
      const std::span<const double> last = std::span(logits).last(20);
      QVERIFY(id == std::ranges::max_element(last) - last.begin());
      text.push_back(id);
    }
    QCOMPARE(text.size(), 10);
    QVERIFY(shell.ask({"profile", dataPath("configs/phi3_short"), "--context", "10"})["sizes"][0]["dims"].size() == 2);
    for (const ptrdiff_t prompt : {4, 6, 7}) {
      const std::string code = fmt::format("code{}", prompt);
      shell.ask({"export", dataPath("configs/phi3_short"), "--context", "10", "--out", code, "--name", "m"});
      QCOMPARE(generatedBy(shell.path(code), std::vector(text.begin(), text.begin() + prompt)),
               fmt::format("{0},{0},", commaSeparated(std::vector(text.begin() + prompt, text.end()))));
    }
  }

  void int4RoundsAFilesWiderBlocksAgain() {
    const Shell shell;
    const auto bytesIn = [&](const char* precision) {
      return shell.ask({"inspect", dataPath("gguf/model.gguf"), "--precision", precision})["weight_bytes"].get<int>();
    };
    QVERIFY(bytesIn("int4") < bytesIn("fp32"));
  }

  void generationStopsAtTheTokenThatTheFolderNames() {
    const Shell shell;
    writeFile(shell.path("model.onnx"), onnxDecoder());
    const Words words{"generate", "model.onnx", "--prompt-ids", "3,1,4", "--tokens", "4"};
    const json ids = shell.ask(words)["ids"];
    writeFile(shell.path("genai_config.json"), json{{"model", {{"eos_token_id", ids[0]}}}}.dump());
    QVERIFY(shell.ask(words)["ids"] == json::array({ids[0]}));
  }

  void aGgufFileGivesWhatLlamaCppDoes() {
    const Shell shell;
    const json wanted = json::parse(readFile(dataPath("gguf/logits.json")));
    const std::vector<double> prompt = wanted["prompt"];
    create_directory(shell.path("data"));
    writeTensorFile(shell.path("data/input_ids.npy"),
                    {"", Tensor::fromDoubles({DType::I64, {1, std::ssize(prompt)}}, prompt)});
    std::vector<double> logits;
    for (const json& row : wanted["logits"]) logits.insert(logits.end(), row.begin(), row.end());
    // The logits are about 1. Unless FP32 is asked for, each product rounds its activations to bytes.
    for (const auto& [options, tolerance] : {std::pair(Words{"--precision", "fp32"}, 3e-3), {Words{}, 6e-2}}) {
      Words words{"run", dataPath("gguf/model.gguf"), "--data", "data", "--out", "out"};
      words.insert(words.end(), options.begin(), options.end());
      shell.ask(words);
      const Tensor got = readTensorFile(shell.path("out/logits.npy")).tensor;
      const double difference = largestDifference(got, Tensor::fromDoubles(got.type(), logits));
      QVERIFY2(difference <= tolerance, fmt::to_string(difference).c_str());
    }
  }

  void badInputIsRefusedWithItsCause() {
    const Shell shell;
    const std::string decoder = dataPath("checkpoints/qwen3");
    for (const auto& [words, cause] : std::initializer_list<std::pair<Words, const char*>>{
             {{"generate", decoder, "--prompt-length", "20", "--tokens", "1", "--context", "16"}, "context"},
             {{"generate", decoder, "--prompt-ids", "1,100000", "--tokens", "1"}, "vocabulary"},
             {{"generate", decoder, "--prompt-ids", "1,-2", "--tokens", "1"}, "vocabulary"},
             {{"generate", decoder, "--prompt-ids", "hello", "--tokens", "1"}, "\"hello\" is not a token id"},
             {{"generate", dataPath("checkpoints/bert_classifier"), "--prompt-ids", "1", "--tokens", "1"},
              "needs a decoder"},
             {{"inspect", "matmul:m=8,n=32,k=48", "--precision", "int4"}, "multiple of 32"},
             {{"inspect", modelFile("bert"), "--dim", "sequence=9..2"}, "9..2"},
             {{"inspect", modelFile("bert"), "--dim", "sequence=1..5000"}, "sequence="}}) {
      const Result result = shell.run(words);
      QVERIFY2(result.status == 2, (cause + result.errors).c_str());
      QVERIFY2(mentions(result.errors, cause), result.errors.c_str());
    }
  }

  void oneTuningServesPrefillAndDecode() {
    const Shell shell;
    const std::string folder = dataPath("checkpoints/llama_bf16_tied");
    const json tuned = shell.ask({"tune", folder, "--context", "32", "--precision", "int4", "--trials", "12"});
    QVERIFY(tuned["verified"] == true);
    for (const json& report : {tuned, shell.ask({"profile", folder, "--context", "32", "--repeat", "2"})}) {
      QVERIFY(report["prefill_tokens_per_second"] > 0);
      QVERIFY(report["decode_tokens_per_second"] > 0);
      QVERIFY(report["cache_bytes"] > 0);
    }
  }

  void anExportPrefillsDecodesAndResets() {
    const Shell shell;
    const fs::path folder = dataPath("checkpoints/mixtral");
    const json greedy = json::parse(readFile(folder / "greedy.json"));
    const size_t tokens = greedy["ids"].size();
    shell.ask({"export", folder, "--context", fmt::to_string(greedy["prompt"].size() + tokens), "--chunk", "3",
               "--precision", "fp32", "--out", "code", "--name", "m"});
    QCOMPARE(generatedBy(shell.path("code"), greedy["prompt"]), fmt::format("{0},{0},", commaSeparated(greedy["ids"])));
  }

  void oneExportTakesEverySizeInItsRanges() {
    const Shell shell;
    const fs::path code = shell.path("code");
    const json report = shell.ask({"export", modelFile("bert"), "--dim", "batch=1..3", "--dim", "sequence=2..30",
                                   "--out", "code", "--name", "m"});
    QVERIFY(report["ranges"]["sequence"] == json({2, 30}));
    const json fixed = shell.ask({"inspect", modelFile("bert"), "--dim", "batch=3", "--dim", "sequence=30"});
    QVERIFY(file_size(code / "weights.bin") < fixed["weight_bytes"].get<size_t>() * 3 / 2);
    buildExport(code);
    for (const int set : {0, 1}) {
      const Sample sample = sampleNamed("bert", set);
      const Model model = loadModel(sample.workload, sample.data);
      const std::vector<Tensor> wanted = expectedOutputs(sample.data);
      std::vector<std::string> arrays;
      std::string body;
      std::vector<Tensor> all = model.inputs;
      all.insert(all.end(), wanted.begin(), wanted.end());
      for (const Tensor& tensor : all) {
        const bool output = arrays.size() >= model.inputs.size();
        arrays.push_back(fmt::format("a{}", arrays.size()));
        body += output
                    ? fmt::format("static float {}[{}];\n", arrays.back(), tensor.type().count())
                    : fmt::format("static int64_t {}[] = {{{}}};\n", arrays.back(), fmt::join(tensor.integers(), ","));
      }
      const Shape& shape = model.inputs[0].type().shape;
      body += fmt::format(R"(
  if (temper_m_run(weights, workspace, 0, 1, 31, {0}) != TEMPER_BAD_ARGUMENT) return 2;
  if (temper_m_run(weights, workspace, 0, 1, 1, {0}) != TEMPER_BAD_ARGUMENT) return 3;
  if (temper_m_run(weights, workspace, 0, {1}, {2}, {0})) return 4;
  fwrite({3}, sizeof {3}, 1, stdout);)",
                          fmt::join(arrays, ", "), shape[0], shape[1], arrays[model.inputs.size()]);
      const std::string bytes = runWith(code, body);
      const Tensor got(wanted[0].type());
      QCOMPARE(std::ssize(bytes), got.type().bytes());
      std::memcpy(got.as<float>().data(), bytes.data(), bytes.size());
      QVERIFY(largestDifference(got, wanted[0]) <= sample.tolerance);
    }
  }
};

QTEST_GUILESS_MAIN(GenerateTest)
#include "generate_test.moc"
