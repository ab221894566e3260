#include <QTest>
#include <random>

#include "core/passes/layers.h"
#include "core/passes/simplify.h"
#include "core/tuning/entry_calls.h"
#include "tests/backends/cpu/run_on_cpu.h"
#include "tests/support/files.h"
#include "tests/support/refusal.h"
#include "tests/support/samples.h"

using namespace temper;
using namespace temper::test;

namespace {

std::unique_ptr<PlanRunner> runnerOf(const Model& model) { return loadOnCpu(model.rewritten, model.plan); }

std::vector<Tensor> outputsOf(PlanRunner& runner, const std::vector<Tensor>& inputs) {
  runner.setInputs(inputs);
  runner.run();
  return runner.outputs();
}

}  // namespace

class CpuRangesTest : public QObject {
  Q_OBJECT

private slots:
  void layersOfOneShapeEachKeepTheirOwnFormat() {
    const std::string path = dataPath("checkpoints/qwen3");
    const Model fixed = loadModel({.source = path, .dims = {{"batch", 1}, {"sequence", 9}}});
    PlanOptions options;
    for (size_t next = 0; const Layer& layer : layersOf(simplify(fixed.graph, Halves::Widen)))
      options.formats[layer.name] = std::array{"fp32", "fp16", "w8-b32"}[next++ % 3];
    const Model ranged =
        lowerModel(loadModel({.source = path, .dims = {{"batch", 1}, {"sequence", 40}}, .lowest = {{"sequence", 1}}}),
                   kMixedPrecision, options);
    const std::vector<Tensor> inputs = sampleInputs(fixed, 1);
    const std::vector<int64_t> sizes{9};
    const size_t number = entryHolding(ranged.plan, sizes);
    const Entry& entry = ranged.plan.entries[number];
    const std::vector<Tensor> got =
        croppedTo(entry.outputs.of(ranged.plan.outputs), entry, sizes,
                  runnerOf(ranged)->call(number, entryInputs(ranged.plan, number, sizes, inputs)).outputs);
    QVERIFY(largestDifference(got[0], interpret(lowerModel(fixed, kMixedPrecision, options).rewritten, inputs)[0]) <
            1e-4);
  }

  void aRangedPlanGivesWhatAFixedOneDoes_data() {
    QTest::addColumn<QString>("source");
    QTest::addColumn<QString>("precision");
    QTest::addColumn<int>("longest");
    QTest::addColumn<double>("tolerance");
    QTest::newRow("ONNX encoder") << "models/bert/model.onnx" << "" << 32 << 2e-5;
    QTest::newRow("ONNX decoder") << "models/gpt2/model.onnx" << "" << 32 << 2e-5;
    QTest::newRow("sliding window") << "checkpoints/gemma2_sliding" << "fp32" << 40 << 1e-4;
    QTest::newRow("experts") << "checkpoints/mixtral" << "fp32" << 40 << 1e-4;
    QTest::newRow("blocks") << "gguf/model.gguf" << "fp32" << 50 << 2e-5;
  }

  void aRangedPlanGivesWhatAFixedOneDoes() {
    QFETCH(QString, source);
    QFETCH(QString, precision);
    QFETCH(int, longest);
    QFETCH(double, tolerance);
    const std::string path = dataPath(source.toStdString());
    const Model ranged = loadModel(
        {.source = path, .dims = {{"batch", 3}, {"sequence", longest}}, .lowest = {{"batch", 1}, {"sequence", 1}}}, {},
        precision.toStdString());
    QCOMPARE(ranged.plan.fallbackNodes, 0);
    const auto runner = runnerOf(ranged);
    std::mt19937_64 random(longest);
    // The largest goes first, so that the others find its values in their padding.
    std::vector<std::vector<int64_t>> shapes{{3, longest}, {1, 1}, {1, longest}, {3, 1}};
    for (int more = 0; more < 4; ++more)
      shapes.push_back({1 + static_cast<int64_t>(random() % 3), 1 + static_cast<int64_t>(random() % longest)});
    for (const std::vector<int64_t>& sizes : shapes) {
      const Model fixed = loadModel({.source = path, .dims = {{"batch", sizes[0]}, {"sequence", sizes[1]}}}, {},
                                    precision.toStdString());
      const std::vector<Tensor> inputs = sampleInputs(fixed, random());
      const std::vector<Tensor> wanted = outputsOf(*runnerOf(fixed), inputs);
      const size_t number = entryHolding(ranged.plan, sizes);
      const Entry& entry = ranged.plan.entries[number];
      const std::vector<Tensor> got =
          croppedTo(entry.outputs.of(ranged.plan.outputs), entry, sizes,
                    runner->call(number, entryInputs(ranged.plan, number, sizes, inputs)).outputs);
      QCOMPARE(got.size(), wanted.size());
      for (size_t output = 0; output < got.size(); ++output) {
        const double difference = largestDifference(got[output], wanted[output]);
        QVERIFY2(difference <= tolerance, fmt::format("{} by {}: {}", sizes[0], sizes[1], difference).c_str());
      }
    }
    VERIFY_REFUSED("outside the model's ranges", entryHolding(ranged.plan, std::vector<int64_t>{1, longest + 1}));
  }

  void theTokensDoNotDependOnHowThePromptIsCut() {
    for (const char* name : {"gemma2_sliding", "mixtral"}) {
      const Model model =
          loadModel({.source = dataPath("checkpoints") / name, .dims = {{"context", 60}, {"chunk", 7}}}, {}, "fp32");
      const auto runner = runnerOf(model);
      std::mt19937_64 random(1);
      std::vector<int64_t> prompt(40);
      for (int64_t& id : prompt) id = static_cast<int64_t>(random() % vocabularyOf(model.plan));
      const std::vector<int64_t> whole = generateGreedily(*runner, model.plan, {.ids = prompt, .tokens = 21}).ids;
      for (int round = 0; round < 5; ++round) {
        const auto cut = static_cast<ptrdiff_t>(1 + random() % 39);
        generateGreedily(*runner, model.plan, {.ids = {prompt.begin(), prompt.begin() + cut}});
        const GenerationRequest rest{.past = cut, .ids = prompt, .tokens = 21};
        QCOMPARE(generateGreedily(*runner, model.plan, rest).ids, whole);
      }
    }
  }

  void aSlidingWindowReusesItsStorage() {
    const auto cacheBytes = [](int64_t context) {
      const Workload workload{.source = dataPath("configs/mistral"), .dims = {{"context", context}, {"chunk", 4}}};
      return cacheBytesOf(loadModel(workload).plan);
    };
    QVERIFY(cacheBytes(32) > 0);
    QCOMPARE(cacheBytes(1024), cacheBytes(32));
  }
};

QTEST_GUILESS_MAIN(CpuRangesTest)
#include "cpu_ranges_test.moc"
