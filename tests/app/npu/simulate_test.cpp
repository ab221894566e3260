#include <QTest>

#include "tests/app/shell.h"
#include "tests/support/files.h"

using namespace temper::test;
using nlohmann::json;

namespace {

constexpr const char* kBlock = "encoder:seq=48,hidden=64,heads=2";
constexpr const char* kSoftmax = "softmax:rows=256,cols=256";

json tenantsOf(const json& scenario, const Shell& shell = {}) {
  writeFile(shell.path("scenario.json"), scenario.dump());
  return shell.ask({"simulate", "scenario.json"})["tenants"];
}

json listed(const char* name, const char* workload, const std::vector<double>& arrivalsMs) {
  return {{"name", name}, {"workload", workload}, {"arrivals_ms", arrivalsMs}};
}

double numberIn(const json& tenant, const char* field) { return tenant.at(field).get<double>(); }

}  // namespace

class SimulateTest : public QObject {
  Q_OBJECT

private slots:
  void requestsThatArriveTogetherQueue() {
    const Shell shell;
    const double ms = shell.ask({"tune", kBlock, "--target", "npu:edge", "--trials", "100"})["tuned_ms"];
    const json tenant =
        tenantsOf({{"npu", "edge"}, {"tenants", {listed("a", kBlock, std::vector<double>(10))}}}, shell)[0];
    QCOMPARE(numberIn(tenant, "alone_ms"), ms);
    QCOMPARE(numberIn(tenant, "p50_ms"), 5 * ms);
    QCOMPARE(numberIn(tenant, "p90_ms"), 9 * ms);
    QCOMPARE(numberIn(tenant, "p99_ms"), 10 * ms);
    QCOMPARE(numberIn(tenant, "throughput_per_second"), 1e3 / ms);
  }

  void aShortRequestWaitsLessIfTurnsAreKernels() {
    json scenario{{"npu", "edge"},
                  {"turn", "request"},
                  {"tenants", {listed("long", kBlock, {0}), listed("short", kSoftmax, {0.001})}}};
    const json whole = tenantsOf(scenario);
    const double bothMs = numberIn(whole[0], "alone_ms") + numberIn(whole[1], "alone_ms");
    QCOMPARE(numberIn(whole[0], "max_ms"), numberIn(whole[0], "alone_ms"));
    QCOMPARE(numberIn(whole[1], "max_ms"), bothMs - 0.001);
    scenario["turn"] = "kernel";
    const json sliced = tenantsOf(scenario);
    QCOMPARE(numberIn(sliced[0], "max_ms"), bothMs);
    QVERIFY(sliced[1]["max_ms"] < whole[1]["max_ms"]);
  }

  void tenantsOnTheirOwnCoresContendForTheDram() {
    const json npu{{"base", "edge"}, {"vector", {{"lanes", 256}}}};
    const json tenants = tenantsOf(
        {{"npu", npu}, {"share", "cores"}, {"tenants", {listed("a", kSoftmax, {0, 9}), listed("b", kSoftmax, {0})}}});
    const double aloneMs = numberIn(tenants[0], "alone_ms");
    QVERIFY(numberIn(tenants[0], "max_ms") > 1.6 * aloneMs);
    QVERIFY(numberIn(tenants[0], "max_ms") < 2.1 * aloneMs);
    QVERIFY(numberIn(tenants[0], "p50_ms") < 1.05 * aloneMs);
  }

  /// By Pollaczek and Khinchine, at half its capacity a server with one fixed time makes a request wait half that time.
  void poissonArrivalsWaitAsQueueingTheorySays() {
    json scenario{{"npu", "edge"}, {"tenants", {listed("a", kSoftmax, {0})}}};
    const double ms = numberIn(tenantsOf(scenario)[0], "alone_ms");
    scenario["tenants"][0] = {{"workload", kSoftmax}, {"per_second", 0.5e3 / ms}, {"requests", 100'000}};
    const json tenant = tenantsOf(scenario)[0];
    QVERIFY(std::abs(numberIn(tenant, "mean_ms") / (1.5 * ms) - 1) < 0.02);
    QVERIFY(tenantsOf(scenario)[0] == tenant);
    scenario["seed"] = 1;
    QVERIFY(tenantsOf(scenario)[0] != tenant);
  }

  void tenantsWithOneWorkloadNeedNoNames() {
    const json tenant{{"workload", kSoftmax}, {"per_second", 5}, {"requests", 3}};
    const json tenants = tenantsOf({{"npu", "edge"}, {"tenants", {tenant, tenant}}});
    QVERIFY(tenants[1]["name"] == std::string(kSoftmax) + " (2)");
  }

  void filesAreFoundBesideTheScenario() {
    const Shell shell;
    create_directory(shell.path("study"));
    writeFile(shell.path("study/m.onnx"), readFile(modelFile("bert")));
    writeFile(shell.path("study/npu.json"), R"({"base": "edge", "name": "Mine"})");
    writeFile(
        shell.path("study/s.json"),
        R"({"npu": "npu.json", "tenants": [{"workload": "m.onnx", "precision": "BF16", "dims": {"sequence": 9}, "per_second": 5}]})");
    const json report = shell.ask({"simulate", "study/s.json"});
    QVERIFY(report["npu"] == "simulated Mine");
    QVERIFY(report["tenants"][0]["dims"]["sequence"] == 9);
    QVERIFY(report["tenants"][0]["requests"] == 100);
    QVERIFY(!exists(shell.project()));
  }

  void refusesWithTheKey() {
    const Shell shell;
    const std::vector<std::pair<const char*, const char*>> cases{
        {R"({"npu": "tpu-v9"})", "tpu-v3"},
        {R"({"tenants": []})", "tenants"},
        {R"({"share": "space"})", "time, cores"},
        {R"({"tenants": [{"workload": "gpt2", "rate": 5}]})", R"("tenants[0].rate" is not a key)"},
        {R"({"tenants": [{"workload": "gpt2"}]})", "arrivals_ms"},
        {R"({"tenants": [{"workload": "gpt2", "per_second": 0}]})", "per_second"},
        {R"({"tenants": [{"workload": "gpt2", "per_second": 1, "requests": 1000001}]})", "1000000"},
        {R"({"tenants": [{"workload": "gpt2", "per_second": 0.001, "requests": 100000}]})", "is so low"},
        {R"({"tenants": [{"workload": "gpt2", "arrivals_ms": [1, -2]}]})", "not -2"},
        {R"({"tenants": [{"workload": "gpt2", "arrivals_ms": [1], "cores": 2}]})", "no effect"},
        {R"({"tenants": [{"workload": "nothing.onnx", "arrivals_ms": [1]}]})", "nothing.onnx"},
        {R"({"share": "cores", "cores": 1, "tenants": [{"workload": "gpt2", "arrivals_ms": [1], "cores": 2}]})",
         "from 2 to 64"}};
    for (const auto& [changes, named] : cases) {
      json scenario{{"npu", "edge"}, {"tenants", {listed("a", kSoftmax, {0})}}};
      scenario.merge_patch(json::parse(changes));
      writeFile(shell.path("s.json"), scenario.dump());
      const Result result = shell.run({"simulate", "s.json"});
      QVERIFY2(result.status == 2, result.errors.c_str());
      QVERIFY2(mentions(result.errors, named), result.errors.c_str());
      QVERIFY2(mentions(result.errors, "s.json"), result.errors.c_str());
    }
  }
};

QTEST_GUILESS_MAIN(SimulateTest)
#include "simulate_test.moc"
