#include <QTest>
#include <cmath>

#include "core/import/workload.h"
#include "core/tuning/json.h"

using namespace temper;

namespace {

const Roofline kRoofline{
    .flopsPerSecond = {{"fp32", 1e9}, {"bf16", 2e9}}, .bytesPerSecond = 1e8, .cacheBytes = 1 << 20};

Tensor tensorOf(const std::vector<double>& values) {
  return Tensor::fromDoubles({DType::F32, {std::ssize(values)}}, values);
}

Deviation between(const std::vector<double>& actual, const std::vector<double>& expected) {
  return deviationOf(tensorOf(actual), tensorOf(expected));
}

Plan planOf(const std::string& source, const std::string& precision = "") {
  return loadModel({.source = source}, {}, precision).plan;
}

double rooflineOfLast(const Plan& plan) { return rooflineMs(plan.kernels.back().kernel, kRoofline).value(); }

}  // namespace

class ReferencesTest : public QObject {
  Q_OBJECT

private slots:
  void measuresErrorAndAngle() {
    const Deviation deviation = between({3, 4}, {4, 3});
    QCOMPARE(deviation.largestError.value(), 1.0);
    QCOMPARE(deviation.cosine.value(), 0.96);
    QCOMPARE(between({0, 0}, {0, 0}).cosine.value(), 1.0);
    QCOMPARE(between({0, 0}, {0, 2}).cosine.value(), 0.0);
    QCOMPARE(between({}, {}).largestError.value(), 0.0);
  }

  void leavesOutOnlyInfinitiesThatAgree() {
    QCOMPARE(between({3, -INFINITY, NAN, 4}, {4, -INFINITY, NAN, 3}).cosine.value(), 0.96);
    QVERIFY(!between({1, INFINITY}, {1, 70'000}).largestError);
    QVERIFY(!between({1, NAN}, {1, 2}).cosine);
  }

  void theWorstOutputStandsForAllAndSurvivesJson() {
    PrecisionCost cost{.outputs = {{"a", {0.5, 0.999}}, {"b", {0.25, 0.9}}}};
    const nlohmann::json written = cost;
    QCOMPARE(written["largest_error"].get<double>(), 0.5);
    QCOMPARE(written["cosine"].get<double>(), 0.9);
    cost.outputs.push_back({"overflowed", {}});
    const nlohmann::json overflowed = nlohmann::json::parse(dumpJson(cost));
    QVERIFY(overflowed["cosine"].is_null());
    QVERIFY(nlohmann::json(overflowed.get<PrecisionCost>()) == overflowed);
    QVERIFY(!PrecisionCost{.failure = "no memory"}.overall().cosine);
  }

  void aTallMatMulIsBoundByArithmetic() {
    QCOMPARE(rooflineOfLast(planOf("matmul:m=100,n=50,k=100")), 1.0);
    QCOMPARE(rooflineOfLast(planOf("matmul:m=100,n=50,k=100", "bf16")), 0.5);
  }

  void causalAttentionCountsOnlyTheScoresThatItSees() {
    const auto attentionMs = [](const std::string& kind) {
      const Plan plan = planOf(kind + ":seq=64,hidden=128,heads=2");
      const auto familyOf = [](const PlannedKernel& planned) { return planned.kernel.family; };
      return rooflineMs(std::ranges::find(plan.kernels, Family::Attention, familyOf)->kernel, kRoofline).value();
    };
    QVERIFY(std::abs(attentionMs("decoder") / attentionMs("encoder") - 65.0 / 128) < 0.01);
  }

  void oneRowIsBoundByItsWeights() {
    QCOMPARE(rooflineOfLast(planOf("matmul:m=1,n=250,k=100")), 1.0);
    QCOMPARE(rooflineOfLast(planOf("matmul:m=1,n=250,k=100", "bf16")), 0.5);
  }

  void activationsCountBeyondTheCaches() {
    QCOMPARE(rooflineOfLast(planOf("softmax:rows=1024,cols=1024")), (7 << 20) / 1e5);
  }

  void aPlanNamesThePeaksThatItNeeds() {
    for (const std::string precision : {"bf16", "fp16", "int8", "int32"}) {
      std::vector<std::string> expected{"fp32", precision};
      std::ranges::sort(expected);
      QCOMPARE(precisionsOf(planOf("matmul:m=4,n=32,k=32", precision)), expected);
    }
  }
};

QTEST_GUILESS_MAIN(ReferencesTest)
#include "references_test.moc"
