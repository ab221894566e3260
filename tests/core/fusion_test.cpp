#include <QTest>

#include "core/graph/layers.h"
#include "core/kernel/text.h"
#include "core/passes/pipeline.h"

using namespace temper;

namespace {

struct Sketch {
  Builder builder;

  Value input(const Shape& shape) { return builder.input("x", {DType::F32, shape}); }
  Value weight(const Shape& shape) { return builder.constant(SeededTensor{{DType::F32, shape}}); }
  Value dense(Value x, int64_t width) { return linear(x, weight({x.extent(-1), width}), weight({width})); }
  Value norm(Value x) { return layerNorm(x, weight({x.extent(-1)}), weight({x.extent(-1)}), 1e-5); }

  Plan plan(const std::vector<Value>& outputs) {
    for (const Value output : outputs) builder.output("y", output);
    return lower(builder.finish()).plan;
  }
};

QStringList stepsOf(const Plan& plan) {
  QStringList names;
  for (const Step& step : plan.steps) names << QString::fromStdString(shortName(plan.kernels[step.kernel].kernel));
  return names;
}

}  // namespace

class FusionTest : public QObject {
  Q_OBJECT

private slots:
  void geluKeepsItsHalf() {
    Sketch alone;
    const Plan first = alone.plan({gelu(alone.dense(alone.input({3, 4}), 5))});
    Sketch followed;
    const Plan both = followed.plan({followed.dense(gelu(followed.dense(followed.input({3, 4}), 5)), 6)});
    QCOMPARE(canonicalText(both.kernels.at(0).kernel), canonicalText(first.kernels.at(0).kernel));
  }

  void aMatMulTakesItsEpilogue() {
    Sketch s;
    const Plan plan = s.plan({relu(s.dense(s.input({2, 3, 4}), 5))});
    QCOMPARE(QString::fromStdString(canonicalText(plan.kernels.at(0).kernel)),
             "kernel 1 Contraction batch=1 row=6 column=5 inner=4\n"
             "@0 float32[24]\n"
             "@1 float32[20] constant\n"
             "@2 float32[5] constant\n"
             "@3 float32[30]\n"
             "%0 float32 = load @0[0,4,0,1]+0\n"
             "%1 float32 = load @1[0,0,1,5]+0\n"
             "%2 float32 = product inner %0 %1\n"
             "%3 float32 = load @2[0,0,1,0]+0\n"
             "%4 float32 = add %2 %3\n"
             "%5 float32 = 0\n"
             "%6 float32 = max %4 %5\n"
             "store @3[0,5,1,0]+0\n");
  }

  void aBlockHasNoCopiesAndIsTunedOnce() {
    Sketch s;
    Value x = s.input({1, 7, 16});
    for (int layer = 0; layer < 2; ++layer) {
      const std::vector<Value> qkv = split(s.dense(x, 48), -1, 3);
      const Value mixed = attention(splitHeads(qkv[0] * 0.3, 2), splitHeads(qkv[1], 2), splitHeads(qkv[2], 2)).result;
      x = s.norm(x + s.dense(mergeHeads(mixed), 16));
      x = s.norm(x + s.dense(gelu(s.dense(x, 32)), 16));
    }
    const Plan plan = s.plan({x});
    const QStringList block{"matmul_7x48x16", "attention_2x7x7x8",   "matmul_7x16x16_residual",
                            "layernorm_7x16", "matmul_7x32x16_gelu", "matmul_7x16x32_residual",
                            "layernorm_7x16"};
    QCOMPARE(stepsOf(plan), block + block);
    QCOMPARE(plan.kernels.size(), 6);
  }

  void layersThatDifferInAScaleShareAKernel() {
    Sketch s;
    const Plan plan =
        s.plan({s.dense(tanh(s.dense(s.input({3, 4}), 4) * 0.3) + 1, 4), tanh(s.dense(s.input({3, 4}), 4) * 0.7) + 1});
    QCOMPARE(plan.kernels.size(), 2);
    QCOMPARE(plan.kernels[0].count, 2);
    QCOMPARE(plan.kernels[0].kernel.arguments.size(), 5);
  }

  void sharedHeadsAreNotCopied() {
    Sketch s;
    const Plan plan = s.plan({attention(s.input({1, 6, 5, 8}), s.input({1, 2, 9, 8}), s.input({1, 2, 9, 8})).result});
    QCOMPARE(stepsOf(plan), QStringList{"attention_2x15x9x8"});
  }

  void attentionWhoseProbabilitiesAreReadStaysApartAndSaysWhy() {
    Sketch s;
    const AttentionStages stages = attention(s.input({1, 2, 5, 8}), s.input({1, 2, 9, 8}), s.input({1, 2, 9, 8}));
    const Plan plan = s.plan({stages.result, stages.probabilities});
    QCOMPARE(stepsOf(plan), (QStringList{"matmul_2x5x9x8", "softmax_10x9", "matmul_2x5x8x9"}));
    QCOMPARE(plan.remarks.at(0).text, "attention is not fused, because its scores are also read elsewhere");
  }

  void aSoftmaxMayMultiplyByAReciprocal() {
    for (const bool swapped : {false, true}) {
      Sketch s;
      const Value weights = exp(matmul(s.input({2, 5, 8}), s.input({2, 8, 9})));
      const Value inverse = 1 / reduce(ScalarOp::Add, weights, {-1});
      const Plan plan = s.plan({matmul(swapped ? inverse * weights : weights * inverse, s.input({2, 9, 8}))});
      QCOMPARE(stepsOf(plan), QStringList{"attention_2x5x9x8"});
    }
  }

  void attentionWithASinkStaysApartAndSaysWhy() {
    Sketch s;
    const Value scores = concat({matmul(s.input({2, 5, 8}), s.input({2, 8, 9})), s.weight({2, 5, 1})}, -1);
    const Plan plan = s.plan({matmul(slice(softmax(scores), -1, 0, 9), s.input({2, 9, 8}))});
    QCOMPARE(plan.remarks.size(), 1);
    QVERIFY(plan.remarks[0].text.starts_with("attention is not fused, because its scores are sliced, joined"));
  }

  void aRouterIsNotTakenForAttention() {
    Sketch s;
    const Value x = s.input({5, 8});
    QVERIFY(s.plan({s.dense(x * slice(softmax(s.dense(x, 4)), -1, 0, 1), 8)}).remarks.empty());
  }

  void aRotationIsOneMap() {
    Sketch s;
    const Value x = s.input({2, 5, 8});
    const std::vector<Value> halves = split(x, -1, 2);
    const Plan plan = s.plan({x * s.weight({5, 8}) + concat({-halves[1], halves[0]}, -1) * s.weight({5, 8})});
    QCOMPARE(stepsOf(plan), QStringList{"rope_20x4"});
  }

  void aRotationOfNeighboursIsOneMap() {
    Sketch s;
    const Value x = s.input({2, 5, 8});
    const Shape stacked{2, 5, 4, 1};
    const Value turned =
        concat({reshape(-slice(x, -1, 1, 4, 2), stacked), reshape(slice(x, -1, 0, 4, 2), stacked)}, -1);
    const Plan plan = s.plan({x * s.weight({5, 8}) + reshape(turned, x.shape()) * s.weight({5, 8})});
    QCOMPARE(plan.steps.size(), 1);
    QVERIFY(stepsOf(plan)[0].startsWith("rope"));
  }

  void aDeepChainNeedsNoDeepStack() {
    constexpr int kDepth = 20'000;
    Sketch s;
    Value x = s.input({2, 3});
    Value constant = s.weight({2, 3});
    for (int step = 0; step < kDepth; ++step) {
      x = reshape(moveAxis(tanh(x), 0, 1), {2, 3});
      constant = reshape(moveAxis(constant, 0, 1), {2, 3});
    }
    QCOMPARE(s.plan({x + constant}).fallbackNodes, 0);
  }

  void aRollAlongTwoAxesIsOneGather() {
    Sketch s;
    Value x = s.input({1, 7, 7, 16});
    for (const int64_t axis : {1, 2}) x = concat({slice(x, axis, 3, 4), slice(x, axis, 0, 3)}, axis);
    QCOMPARE(stepsOf(s.plan({x + s.input(x.shape())})), QStringList{"gather_49x16"});
  }

  void aPooledNormStaysWhole() {
    Sketch s;
    QCOMPARE(stepsOf(s.plan({mean(s.norm(s.input({1, 7, 16})), {1})})), (QStringList{"layernorm_7x16", "sum_16x7"}));
  }

  void producersWriteIntoAConcat() {
    Sketch s;
    const Value x = s.input({3, 4});
    const Plan plan = s.plan({concat({s.dense(x, 5), s.dense(x, 6)}, 1)});
    QCOMPARE(stepsOf(plan), (QStringList{"matmul_3x5x4", "matmul_3x6x4"}));
    QCOMPARE(plan.steps[0].buffers.back(), plan.steps[1].buffers.back());
  }

  void aBroadcastMatMulIsComputedOnce() {
    Sketch s;
    const Plan plan = s.plan({s.dense(s.input({1, 4}), 5) + s.input({9, 5})});
    QCOMPARE(stepsOf(plan), (QStringList{"matmul_1x5x4", "map_9x5"}));
  }

  void whatFitsNoFamilyFallsBack() {
    Sketch s;
    const Plan plan = s.plan({s.builder.add(op::ArgSort{false}, {s.input({4})}, {DType::I64, {4}})});
    QCOMPARE(plan.fallbackNodes, 1);
    QCOMPARE(plan.remarks.at(0).text, "runs on the reference interpreter, because it sorts");
  }
};

QTEST_GUILESS_MAIN(FusionTest)
#include "fusion_test.moc"
