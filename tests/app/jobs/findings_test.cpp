#include "app/jobs/findings/findings.h"

#include <QTest>
#include <random>

#include "app/jobs/findings/layer_times.h"
#include "app/jobs/findings/schedule_faults.h"

using namespace temper;
using namespace temper::jobs;

namespace {

constexpr int64_t kAllBytes = 9'000'000;

/// A matmul of 240 × 256 × 256, whose rows two threads share.
LoopNest nestWith(int64_t rows, int64_t columns, int64_t panelBytes = 1000) {
  LoopNest nest{.family = Family::Contraction,
                .loops = {{Role::Row, rows, ParallelUnit::Threads}, {Role::Column, columns}},
                .sets = {{"Panel", "L2", panelBytes, 4096}},
                .ownerCount = 2};
  for (const Role role : {Role::Row, Role::Column, Role::Inner})
    nest.extents.at(static_cast<size_t>(role)) = role == Role::Row ? 240 : 256;
  return nest;
}

/// It takes 10 ms, of which the roofline explains 4, and no rule has anything to say.
KernelEvidence plainKernel() {
  return {.kernel = {.name = "matmul", .family = Family::Contraction, .count = 10, .bytes = kAllBytes},
          .ms = 10,
          .arithmeticMs = 4,
          .memoryMs = 1,
          .loopNest = nestWith(8, 32),
          .threads = 2};
}

std::optional<Finding> findingOn(Cause cause, const std::function<void(KernelEvidence&)>& change) {
  KernelEvidence kernel = plainKernel();
  change(kernel);
  const std::vector<Finding> findings = findingsOf({&kernel, 1}, 20);
  const auto found = std::ranges::find(findings, cause, &Finding::cause);
  return found == findings.end() ? std::nullopt : std::optional(*found);
}

QString said(const Sentence& sentence) {
  return QString::fromStdString(textOf(sentence, [](const Quantity& quantity) {
    return quantity.text.empty() ? fmt::format("{:.3g}", quantity.value) : quantity.text;
  }));
}

}  // namespace

class FindingsTest : public QObject {
  Q_OBJECT

private slots:
  void aPlainKernelHasNone() { QVERIFY(findingsOf(std::array{plainKernel()}, 20).empty()); }

  void memoryBound() {
    const Finding found = findingOn(Cause::Memory, [](auto& kernel) { kernel.memoryMs = 8; }).value();
    QCOMPARE(found.stakeMs, 2.0);
    QCOMPARE(said(found.evidence), "It is bound by memory: it moves 9e+06 a call, at 0.8 of the bandwidth.");
    const Finding narrower = findingOn(Cause::Memory, [](auto& kernel) {
                               kernel.memoryMs = 8;
                               kernel.canLowerPrecision = true;
                             }).value();
    QCOMPARE(narrower.stakeMs, 6.0);
    QVERIFY(narrower.next == NextStep::LowerPrecision);
    QVERIFY(!findingOn(Cause::Memory, [](auto& kernel) { kernel.memoryMs = 4.5; }));
    QVERIFY(!findingOn(Cause::Memory, [](auto& kernel) {
      kernel.memoryMs = 30;
      kernel.canLowerPrecision = true;
    }));
  }

  void computeBound() {
    const Finding found = findingOn(Cause::Compute, [](auto& kernel) { kernel.arithmeticMs = 7; }).value();
    QCOMPARE(found.stakeMs, 3.0);
    QVERIFY(found.next == NextStep::TuneKernel);
    const Finding atPeak = findingOn(Cause::Compute, [](auto& kernel) {
                             kernel.arithmeticMs = 10;
                             kernel.canLowerPrecision = true;
                           }).value();
    QCOMPARE(atPeak.stakeMs, 9.0);
    QVERIFY(atPeak.next == NextStep::LowerPrecision);
    QVERIFY(!findingOn(Cause::Compute, [](auto& kernel) {
      kernel.arithmeticMs = 7;
      kernel.memoryMs = 8;
    }));
    QVERIFY(!findingOn(Cause::Compute, [](auto& kernel) { kernel.arithmeticMs = kernel.memoryMs = std::nullopt; }));
  }

  void aSimulatorNamesItsBusiestUnit() {
    const auto with = [](Cause cause, double matrix, double vector, double load) {
      return findingOn(cause, [=](auto& kernel) {
        kernel.memoryMs = 10;
        kernel.canLowerPrecision = true;
        kernel.busyShares = {{"matrix", matrix}, {"vector", vector}, {"load", load}};
      });
    };
    // Its weights were prefetched, which the roofline does not know.
    QVERIFY(!with(Cause::Memory, 0.96, 0.1, 0.15));
    QVERIFY(said(with(Cause::Compute, 0.96, 0.1, 0.15).value().evidence).contains("the arrays"));
    QCOMPARE(with(Cause::Memory, 0.25, 0.1, 0.9).value().stakeMs, 7.5);
    QVERIFY(with(Cause::Compute, 0, 0.98, 0.2).value().next == NextStep::EditNpu);
    QVERIFY(!with(Cause::Compute, 0.4, 0.3, 0.2));
  }

  void aSearchedOrDisturbedKernelIsNotBlamed() {
    for (bool KernelEvidence::* excuse : {&KernelEvidence::searched, &KernelEvidence::disturbed}) {
      for (const Cause cause : {Cause::Cache, Cause::RaggedTile}) {
        QVERIFY(!findingOn(cause, [=](KernelEvidence& kernel) {
          kernel.loopNest = nestWith(160, 32, 5000);
          kernel.*excuse = true;
        }));
      }
    }
    QVERIFY(findingOn(Cause::Compute,
                      [](auto& kernel) {
                        kernel.arithmeticMs = 7;
                        kernel.searched = true;
                      })
                .value()
                .next == NextStep::EditSchedule);
  }

  void launchBound() {
    QCOMPARE(findingOn(Cause::Launches, [](auto& kernel) { kernel.kernel.count = 5000; }).value().stakeMs, 6.0);
    QVERIFY(!findingOn(Cause::Launches, [](auto& kernel) {
      kernel.kernel.count = 5000;
      kernel.arithmeticMs = 9;
    }));
    QCOMPARE(findingOn(Cause::Launches, [](auto& kernel) { kernel.stallShares["launch"] = 0.5; }).value().stakeMs, 5.0);
    QVERIFY(!findingOn(Cause::Launches, [](auto& kernel) { kernel.stallShares["launch"] = 0.05; }));
  }

  void overflowingCache() {
    const Finding found =
        findingOn(Cause::Cache, [](auto& kernel) { kernel.loopNest = nestWith(8, 32, 5000); }).value();
    QCOMPARE(said(found.evidence), "Panel: 5e+03, where the L2 holds 4.1e+03.");
    QVERIFY(!findingOn(Cause::Cache, [](auto& kernel) { kernel.loopNest = nestWith(8, 32, 4096); }));
    QVERIFY(!findingOn(Cause::Cache, [](auto& kernel) {
      kernel.loopNest = nestWith(8, 32);
      kernel.loopNest->sets.insert(kernel.loopNest->sets.begin(), {"Tile", "L1", 900, 512});
    }));
    // No schedule could change the size of all the operands, or gain at the roofline.
    QVERIFY(!findingOn(Cause::Cache, [](auto& kernel) { kernel.loopNest = nestWith(8, 32, kAllBytes); }));
    QVERIFY(!findingOn(Cause::Cache, [](auto& kernel) {
      kernel.loopNest = nestWith(8, 32, 5000);
      kernel.arithmeticMs = 9;
    }));
  }

  void idleThreads() {
    QCOMPARE(findingOn(Cause::IdleThreads, [](auto& kernel) { kernel.idleShare = 0.5; }).value().stakeMs, 5.0);
    QVERIFY(!findingOn(Cause::IdleThreads, [](auto& kernel) { kernel.idleShare = 0.1; }));
  }

  void raggedTile() {
    const Finding found =
        findingOn(Cause::RaggedTile, [](auto& kernel) { kernel.loopNest = nestWith(160, 32); }).value();
    QCOMPARE(found.stakeMs, 2.5);
    QCOMPARE(said(found.evidence), "Tiles of 160 rows do not divide 240, so 0.25 of their room is empty.");
    QVERIFY(!findingOn(Cause::RaggedTile, [](auto& kernel) { kernel.loopNest = nestWith(7, 32); }));
  }

  void unfusedPattern() {
    const Remark remark{"Softmax \"scores\"", "this attention is not fused"};
    QCOMPARE(findingOn(Cause::Unfused, [&](auto& kernel) { kernel.unfused = {{remark, 3}}; }).value().stakeMs, 3.0);
    QVERIFY(!findingOn(Cause::Unfused, [&](auto& kernel) { kernel.unfused = {{remark, 0.1}}; }));
  }

  void slowPin() {
    const auto against = [](std::optional<double> otherMs) {
      return findingOn(Cause::SlowPin, [=](auto& kernel) {
        kernel.pinnedCallMs = 1;
        kernel.otherCallMs = otherMs;
      });
    };
    QCOMPARE(against(0.25).value().stakeMs, 7.5);
    QVERIFY(against(0.25).value().next == NextStep::Unpin);
    QVERIFY(!against(0.98));
    QVERIFY(!against(std::nullopt));
  }

  void stallByCause() {
    const Finding found = findingOn(Cause::Stall, [](auto& kernel) { kernel.stallShares["load"] = 0.6; }).value();
    QCOMPARE(said(found.evidence), "The arrays wait for loads for 0.6 of its time.");
    QVERIFY(!findingOn(Cause::Stall, [](auto& kernel) {
      kernel.stallShares["vector"] = 0.9;
      kernel.kernel.family = Family::Map;
    }));
  }

  void stakesAreSortedAndWithinTheirKernelsTime() {
    std::mt19937_64 random(7);
    const auto share = [&] { return std::uniform_real_distribution()(random); };
    std::vector<KernelEvidence> kernels(300, plainKernel());
    for (KernelEvidence& kernel : kernels) {
      kernel.ms = 10 * share();
      kernel.arithmeticMs = 10 * share();
      kernel.memoryMs = 10 * share();
      kernel.canLowerPrecision = share() < 0.5;
      kernel.idleShare = share();
      kernel.stallShares["store"] = share();
      kernel.loopNest = nestWith(1 + static_cast<int64_t>(random() % 240), 32, static_cast<int64_t>(random() % 8000));
    }
    const std::vector<Finding> findings = findingsOf(kernels, 20);
    QVERIFY(findings.size() > kernels.size());
    QVERIFY(std::ranges::is_sorted(findings, std::greater(), &Finding::stakeMs));
    for (const Finding& finding : findings) QVERIFY(finding.stakeMs <= kernels[finding.kernel].ms);
  }

  void twoSchedulesSayWhyOneIsSlower() {
    const auto reasons = [](const LoopNest& slower, const LoopNest& faster) {
      QStringList all;
      for (const Sentence& sentence : whySlower(slower, faster, kAllBytes)) all << said(sentence);
      return all.join(' ');
    };
    QCOMPARE(reasons(nestWith(240, 32), nestWith(120, 32)), "Its tasks, 1 in all, do not share out evenly among 2.");
    QCOMPARE(reasons(nestWith(4, 4), nestWith(8, 8)),
             "Its tiles of 4 × 4 load 2 times as much for each multiply-add as tiles of 8 × 8.");
    QVERIFY(reasons(nestWith(8, 32, 5000), nestWith(8, 32)).startsWith("Panel"));
    QVERIFY(reasons(nestWith(160, 32), nestWith(120, 32)).startsWith("Tiles of 160 rows"));
    QVERIFY(reasons(nestWith(8, 32, 5000), nestWith(8, 32, 6000)).contains("do not explain"));
  }

  void layersFollowTheModelsOwnNames() {
    const std::vector<StepRecord> steps{{0, "MatMul \"/encoder/layer.0/dense/MatMul\""},
                                        {0, "MatMul \"/encoder/layer.1/dense/MatMul_1\""},
                                        {1, "Linear \"head\""},
                                        {2, "Add"}};
    ProfileRecord profile{.latencyMs = 10, .kernelsMs = {8, 1.5, 0.5}};
    profile.trace.events = {{0, 0, 0, 100}, {1, 0, 100, 300}, {1, 1, 150, 400}};
    const LayerTime apart = layerTimesOf(profile, steps, false);
    QCOMPARE(apart.ms, 10.0);
    QVERIFY(apart.parts.at(0).name == "encoder.layer");
    QVERIFY(apart.parts.at(0).parts.at(0).name == "1.dense");
    QCOMPARE(apart.parts.at(0).parts.at(0).ms, 6.0);
    QVERIFY(apart.parts.at(2).name == "Add");
    const LayerTime folded = layerTimesOf(profile, steps, true).parts.at(0);
    QVERIFY(folded.name == "encoder.layer.*.dense");
    QCOMPARE(folded.calls, 2);
    QVERIFY(layerPathOf("MatMul \"node_MatMul_127\"", true) == std::vector<std::string>{"node_MatMul_*"});

    const std::vector<StepRecord> nested{{0, "Attention \"attn\""}, {1, "Linear \"attn.out\""}};
    const LayerTime attention = layerTimesOf({.kernelsMs = {8, 1.5}}, nested, false).parts.at(0);
    QVERIFY(attention.parts.at(0).name == "(Attention)");
    QCOMPARE(attention.parts.at(0).ms + attention.parts.at(1).ms, attention.ms);
  }
};

QTEST_GUILESS_MAIN(FindingsTest)
#include "findings_test.moc"
