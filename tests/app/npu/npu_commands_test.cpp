#include <QTest>

#include "tests/app/shell.h"
#include "tests/support/files.h"
#include "tests/support/onnx_writer.h"

using namespace temper::test;
using nlohmann::json;

namespace {

constexpr const char* kBlock = "encoder:seq=48,hidden=64,heads=2";

json schedulesOf(const Shell& shell, const char* run) {
  json all = json::array();
  const json shown = shell.ask({"show", run, "--all"});
  for (const json& trial : shown.at("log")) all.push_back({trial["kernel"], trial["schedule"], trial["ms"]});
  return all;
}

}  // namespace

class NpuCommandsTest : public QObject {
  Q_OBJECT

private slots:
  void aFindingsCommandCanBePasted() {
    const Shell shell;
    const Words model{"matmul:m=128,n=256,k=128", "--target", "npu:edge", "--project", "it's mine.temper"};
    const auto with = [&](const std::string& command, const Words& more) {
      Words words{command};
      for (const Words* part : {&model, &more}) words.insert(words.end(), part->begin(), part->end());
      return words;
    };
    shell.ask(with("tune", {"--trials", "2"}));
    shell.ask(with("pin", {"--knob", "tile_m=4"}));
    const auto blamesThePin = [&] {
      const json findings = shell.ask(with("profile", {})).at("findings");
      return std::ranges::any_of(findings, [](const json& finding) { return finding.at("cause") == "slow_pin"; });
    };
    QVERIFY(blamesThePin());
    const QStringList lines = QString::fromStdString(shell.run(with("profile", {"--repeat", "1"})).out).split('\n');
    const std::string next = lines.filter("Next: temper pin").value(0).section("temper", 1).toStdString();
    const Result pasted = shell.run({}, {"sh", "-c", "\"$0\"" + next});
    QVERIFY2(pasted.status == 0, (next + pasted.errors).c_str());
    QVERIFY(!blamesThePin());
  }

  void aPrunedWeightOfLessThanOneRequestIsPrefetchedAsOne() {
    const std::string npu = R"(--target=npu:{"base": "edge", "dma": {"compress": true}})";
    const nlohmann::json profile =
        Shell().ask({"profile", dataPath("checkpoints/bert_classifier"), npu, "--sparsity=0.9"});
    for (const nlohmann::json& kernel : profile["kernels"]) QVERIFY(kernel["activity"]["row_hits"] >= 0);
  }

  void aNodeThatFallsBackTakesSimulatedTime() {
    using namespace temper::test::onnx;
    const Shell shell;
    writeFile(shell.path("m.onnx"),
              model(input("x", temper::DType::F32, {8}) + weight("at", integers({8}, {0, 0, 1, 1, 2, 2, 3, 3})) +
                    node("ScatterElements", {"x", "at", "x"}, {"y"}, textAttribute("reduction", "mul")) + output("y")));
    const json profile = shell.ask({"profile", "m.onnx", "--target", "npu:edge"});
    QCOMPARE(profile["fallback_nodes"].get<int>(), 1);
    for (const json& kernel : profile["kernels"]) QVERIFY2(kernel["ms"] > 0, kernel.dump().c_str());
  }

  void aTimingOnlySimulationSaysHowItRoutes() {
    const auto expertFlops = [](const json& kernels) {
      int64_t flops = 0;
      for (const json& kernel : kernels) {
        if (mentions(kernel["name"], "matmul_4x")) flops += kernel["flops"].get<int64_t>();
      }
      return flops;
    };
    const Shell shell;
    const Words words{"profile", dataPath("checkpoints/mixtral"), "--dim", "sequence=64", "--target", "npu:edge"};
    const Result result = shell.run(words);
    QVERIFY2(mentions(result.out + result.errors, "seeded uniform draw"), result.errors.c_str());
    // Each of 64 tokens goes through three projections of 32 by 64 in 2 of the 4 experts.
    const int64_t chosen = int64_t{2} * 64 * 3 * 32 * 64 * 2;
    QCOMPARE_GE(expertFlops(shell.ask(words)["kernels"]), chosen);
    QCOMPARE_LT(expertFlops(shell.ask(words)["kernels"]), chosen * 5 / 4);
  }

  void passesItsSelfTest() {
    const json report = Shell().ask({"selftest", "--target", "npu:edge", "--kernels", "40"});
    QVERIFY(report["passed"] == 160);
    QVERIFY(report["failed"] == 0);
  }

  void tunesAndThenProfilesWithWhatItFound() {
    const Shell shell;
    const json run =
        shell.ask({"tune", kBlock, "--target", "npu:edge", "--cores", "2", "--trials", "300", "--precision", "int8"});
    QVERIFY(run["simulated"] == true);
    QVERIFY(run["verified"] == true);
    QVERIFY(run["failed"] == 0);
    QVERIFY(run["threads"] == 2);
    QVERIFY(run["roofline_ms"] < run["tuned_ms"]);
    QVERIFY(run["tuned_ms"] < run["default_ms"]);
    QVERIFY(run["precision_cost"]["cosine"] > 0.99);

    const auto profile = [&](const char* cores, const char* schedules) {
      return shell.ask({"profile", kBlock, "--target", "npu:edge", "--cores", cores, "--precision", "int8",
                        "--schedules", schedules, "--trace", "pass.json"});
    };
    const json best = profile("2", "best");
    QCOMPARE(best["latency_ms"].get<double>(), run["tuned_ms"].get<double>());
    QCOMPARE(best["cycles"].get<double>(), best["latency_ms"].get<double>() * 800e3);
    QVERIFY(best["activity"]["dram_read_bytes"] > 0);
    QVERIFY(best["kernels"][0]["activity"]["stall_cycles"]["launch"] > 0);
    QVERIFY(mentions(readFile(shell.path("pass.json")), "vector 1 (simulated)"));
    QCOMPARE(profile("2", "default")["latency_ms"].get<double>(), run["default_ms"].get<double>());
    QVERIFY(profile("2", "vendor-like")["cycles"] > best["cycles"]);
    QVERIFY(profile("1", "best")["schedules"] == "default");
  }

  void aRunThatGoesOnIsOneThatNeverStopped() {
    const Shell shell;
    const auto tune = [&](const char* trials) {
      shell.ask(
          {"tune", kBlock, "--target", "npu:edge", "--strategy", "evolutionary", "--no-reuse", "--trials", trials});
    };
    tune("160");
    tune("61");
    shell.ask({"resume", "2", "--trials", "160"});
    QVERIFY(schedulesOf(shell, "1") == schedulesOf(shell, "2"));
  }

  void simulatesAModelFunctionally() {
    const std::filesystem::path model = modelFile("gpt2");
    Shell().ask({"run", model, "--target", "npu:tpu-v3", "--cores", "2", "--data",
                 model.parent_path() / "test_data_set_1", "--out", "out", "--tolerance", "0.0002"});
  }

  void aFileReachesAWorkerElsewhereAndMustNotChange() {
    const Shell shell;
    writeFile(shell.path("mine.json"), R"({"base": "edge", "cores": 2})");
    const json run = shell.ask({"tune", kBlock, "--precision", "int8", "--target", "npu:mine.json", "--trials", "5",
                                "--worker", "cd / && exec '" TEMPER_BIN "/temper' worker"});
    QVERIFY(run["threads"] == 2);
    QVERIFY(mentions(run["target"], "npu:/"));
    writeFile(shell.path("mine.json"), R"({"base": "edge", "cores": 2, "name": "Renamed"})");
    const json more = shell.ask({"resume", "1", "--trials", "300"});
    QVERIFY(more["tuned_ms"] < more["default_ms"]);
    QVERIFY(shell.ask({"profile", kBlock, "--precision", "int8", "--target", "npu:edge", "--cores",
                       "2"})["latency_ms"] == more["tuned_ms"]);
    writeFile(shell.path("mine.json"), R"({"base": "edge", "cores": 2, "mhz": 100})");
    QVERIFY(mentions(shell.run({"resume", "1", "--trials", "400"}).errors, "has changed"));
  }

  void whatIsTooLargeToSimulateFunctionallyIsTimedAndSaysSo() {
    const json run = Shell().ask({"tune", "matmul:m=8192,n=8192,k=4096", "--target", "npu:tpu-v6e", "--trials", "2"});
    QVERIFY(run["status"] == "done");
    QVERIFY(run["verified"] == false);
    QVERIFY(run["tuned_ms"] > 0);
    QVERIFY(mentions(run["message"], "not simulated functionally"));
    QVERIFY(mentions(run["kernels"][0]["note"], "hazards"));
  }

  void itIsTheWorkAroundTheMatMulsThatMakesAKernelTooLarge() {
    const json run =
        Shell().ask({"tune", "attention:heads=32,seq=2048,dim=64", "--target", "npu:tpu-v3", "--trials", "1"});
    QVERIFY(mentions(run["kernels"][0]["note"], "hazards"));
  }

  void comparesStrategies() {
    const json report = Shell().ask({"compare", "matmul:m=40,n=48,k=56", "--target", "npu:edge", "--cores", "2",
                                     "--strategies", "codsa,random", "--seeds", "2", "--trials", "20"});
    QVERIFY(report["simulated"] == true);
    QVERIFY(report["threads"] == 2);
    QVERIFY(report["strategies"][0]["final_ms"]["mean"] <= report["default_ms"]);
  }

  void coresAreForNpus() {
    const Result result = Shell().run({"profile", kBlock, "--cores", "2"});
    QVERIFY(result.status == 2);
    QVERIFY(mentions(result.errors, "--threads"));
  }
};

QTEST_GUILESS_MAIN(NpuCommandsTest)
#include "npu_commands_test.moc"
