#include <QTest>

#include "core/project/project.h"
#include "core/tuning/json.h"
#include "tests/app/shell.h"

using namespace temper::test;
using nlohmann::json;

class ExplainTest : public QObject {
  Q_OBJECT

private slots:
  void initTestCase() {
    qputenv("CUDA_VISIBLE_DEVICES", "");
    const Result result = Shell().run({"explain", "softmax:rows=1,cols=8", "--target", "cuda:sm_80"});
    if (mentions(result.errors, "NVRTC is missing") || mentions(result.errors, "has no target"))
      QSKIP(result.errors.c_str());
  }

  void showsAChosenScheduleAndNoTime() {
    const Shell shell;
    const Words words{"explain",  "matmul:m=256,n=256,k=256",
                      "--target", "cuda:sm_90",
                      "--knob",   "warps_m=2",
                      "--knob",   "warps_n = 2",
                      "--knob",   "block_k=16",
                      "--knob",   "stages=6",
                      "--knob",   "warp_m=32",
                      "--knob",   "warp_n=32",
                      "--knob",   "warps_k=1",
                      "--knob",   "split_k=1"};
    const json kernel = shell.ask(words)["kernels"].at(0);
    QCOMPARE(kernel["shared_bytes"].get<int>(), 6 * (64 + 64) * (16 + 4) * 4);
    QVERIFY(kernel["blocks"] == 16);
    QVERIFY(kernel["threads"] == 128);
    QVERIFY(kernel["spilled_bytes"] == 0);
    QVERIFY(kernel["registers"] > 16);
    QVERIFY(kernel["registers"] < 256);
    QVERIFY(mentions(shell.run(words).out, "and not run"));
    Words printing = words;
    printing.insert(printing.end(), {"--print", "assembly"});
    QCOMPARE(shell.run(printing).out, kernel["assembly"].get<std::string>());
    QVERIFY(!exists(shell.project()));
  }

  void anArchitectureStartsFromTheBestOnAGpuOfIt() {
    const Shell shell;
    const char* workload = "matmul:m=64,n=64,k=64";
    const auto shownFor = [&](const char* target) {
      return shell.ask({"explain", workload, "--target", target})["kernels"].at(0);
    };
    json best = shownFor("cuda:sm_90")["schedule"];
    best["vector"] = best["vector"] == 1 ? 2 : 1;
    shell.ask({"tune", workload, "--trials", "1"});
    temper::Project project(shell.project());
    project.setBestSchedule(
        project.kernels(1).at(0).text, {.name = "Remote GPU", .isa = "sm_90", .threads = 0}, 1,
        temper::BestSchedule{.schedule = best.get<temper::Schedule>(), .ms = 1, .generatorVersion = 2});

    const json shown = shownFor("cuda:sm_90");
    QVERIFY2(shown["schedule"] == best, shown["schedule"].dump().c_str());
    QVERIFY2(shown["tuned_on"] == "Remote GPU", shown["schedule"].dump().c_str());
    QVERIFY(shownFor("cuda:sm_80")["tuned_on"].is_null());
  }

  void refusesWhatItCannotShow() {
    const auto refusal = [](Words words) {
      words.insert(words.begin(), {"explain", "encoder:seq=64,hidden=64,heads=1"});
      const Result result = Shell().run(words);
      return result.status == 2 ? result.errors : "";
    };
    const auto ofAttention = [&](const char* knob) {
      return refusal({"--target=cuda:sm_90", "--kernel=attention_1x64x64x64", "--knob=block_m=16", "--knob", knob});
    };
    QVERIFY(!refusal({"--target=reference"}).empty());
    QVERIFY(mentions(refusal({"--target=cuda"}), "there is no GPU to use"));
    QVERIFY(mentions(refusal({"--target=cuda:sm_70"}), "cuda:sm_80"));
    QVERIFY(mentions(refusal({"--target=cuda:sm_90", "--kernel=x"}), "has no kernel \"x\". It has "));
    QVERIFY(mentions(refusal({"--target=cuda:sm_90", "--knob=stages=2"}), "need --kernel"));
    QVERIFY(mentions(ofAttention("tile_m=4"), "has no knob \"tile_m\""));
    QVERIFY(mentions(ofAttention("stages=9"), "is one of 2, 3, 4, not \"9\""));
    QVERIFY(mentions(ofAttention("warp_m=32"), "a warp's 32 queries are more than its block's 16"));
  }
};

QTEST_GUILESS_MAIN(ExplainTest)
#include "explain_test.moc"
