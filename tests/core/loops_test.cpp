// Operators that repeat: running sums, and loops.
#include <QTemporaryDir>
#include <QTest>
#include <random>

#include "core/graph/arithmetic.h"
#include "core/graph/interpreter.h"
#include "core/import/workload.h"
#include "core/passes/pipeline.h"
#include "tests/support/files.h"
#include "tests/support/onnx_writer.h"
#include "tests/support/refusal.h"

using namespace temper;
using namespace temper::test;

namespace {

Graph runningSumOf(int64_t length, const CumulativeOptions& options) {
  Builder builder;
  builder.output("y", cumulative(ScalarOp::Add, builder.input("x", {DType::I64, {2, length}}), options));
  return builder.finish();
}

/// Doubles x in each iteration.
Model loopOf(const onnx::Names& inputs, int64_t trips, const onnx::Names& bodyOutputs = {"on", "twice"}) {
  using namespace onnx;
  std::string body = input("trip", DType::I64, {}) + input("on", DType::Bool, {}) + input("state", DType::F32, {2}) +
                     node("Add", {"state", "state"}, {"twice"}) + node("Not", {"on"}, {"off"});
  for (const std::string& name : bodyOutputs) body += output(name);
  const QTemporaryDir folder;
  const std::string file = folder.filePath("model.onnx").toStdString();
  writeFile(file, model(input("x", DType::F32, {2}) + weight("trips", integers({}, {trips})) +
                        node("Loop", inputs, {"y"}, graphAttribute("body", body)) + output("y")));
  return importModel({file});
}

}  // namespace

class LoopsTest : public QObject {
  Q_OBJECT

private slots:
  void aRunningSumIsRightAtAnyLength() {
    std::mt19937_64 random(1);
    for (const int64_t length : {1, 31, 512, 513, 544, 1000, 16'385, 20'001}) {
      const CumulativeOptions options{.exclusive = random() % 2 == 0, .reverse = length % 3 == 1};
      std::vector<int64_t> values(2 * length);
      std::ranges::generate(values, [&] { return static_cast<int64_t>(random() % 19) - 9; });
      std::vector<int64_t> expected(values.size());
      for (int64_t row = 0; row < 2; ++row) {
        for (int64_t step = 0, sum = 0; step < length; ++step) {
          const int64_t place = row * length + (options.reverse ? length - 1 - step : step);
          expected[place] = sum + (options.exclusive ? 0 : values[place]);
          sum += values[place];
        }
      }
      const std::vector inputs{onnx::integers({2, length}, values)};
      const Graph graph = runningSumOf(length, options);
      QVERIFY2(interpret(graph, inputs)[0].integers() == expected, qPrintable(QString::number(length)));
      QVERIFY2(interpret(lower(graph).graph, inputs)[0].integers() == expected, qPrintable(QString::number(length)));
    }
  }

  void aRunningSumTakesLinearWorkAndMemory() {
    constexpr int64_t kLength = 32'768;
    const Plan plan = lower(runningSumOf(kLength, {})).plan;
    QCOMPARE(plan.fallbackNodes, 0);
    QCOMPARE_LT(flopsOf(plan), 2 * kLength * 128);
    QCOMPARE_LT(plan.arenaBytes + weightBytesOf(plan), 2 * kLength * 64);
  }

  void aLoopRunsItsTripCount() {
    const std::vector inputs{onnx::doubles({2}, {1, -3})};
    QCOMPARE(interpret(loopOf({"trips", "", "x"}, 3).graph, inputs)[0].doubles(), (std::vector<double>{8, -24}));
    QCOMPARE(interpret(loopOf({"trips", "", "x"}, 0).graph, inputs)[0].doubles(), (std::vector<double>{1, -3}));
  }

  void aLoopThatCannotBeUnrolledIsRefused() {
    VERIFY_REFUSED("at most 4096 iterations", loopOf({"trips", "", "x"}, int64_t{1} << 40));
    VERIFY_REFUSED("at most 4096 iterations", loopOf({"", "", "x"}, 1));
    VERIFY_REFUSED("no condition input", loopOf({"trips", "", "x"}, 2, {"off", "twice"}));
    VERIFY_REFUSED("needs at least 2", loopOf({"trips", "", "x"}, 1, {"on"}));
    VERIFY_REFUSED("takes 3 inputs, and is given 2", loopOf({"trips", ""}, 1));
    VERIFY_REFUSED("no iterations", loopOf({"trips", "", "x"}, 0, {"on", "twice", "state"}));
  }
};

QTEST_GUILESS_MAIN(LoopsTest)
#include "loops_test.moc"
