#include <QTest>

#include "core/project/project.h"
#include "tests/app/exports.h"
#include "tests/support/files.h"

using namespace temper;
using namespace temper::test;
using nlohmann::json;

namespace {

const std::string kBlock = "encoder:seq=48,hidden=64,heads=2";

Words onEdge(Words words) {
  words.insert(words.end(), {"--target", "npu:edge"});
  return words;
}

}  // namespace

/// Schedules, trials and an NPU's programs, as files.
class ExchangeTest : public QObject {
  Q_OBJECT

  Shell shell_;
  json run_;

private slots:
  void initTestCase() { run_ = shell_.ask(onEdge({"tune", kBlock, "--trials", "120"})); }

  void anotherProjectRunsWithTheSchedules() {
    const json written = shell_.ask({"export-schedules", "--out", "best.json"});
    QVERIFY(written["schedules"] > 1);
    QVERIFY(run_["tuned_ms"] < run_["default_ms"]);
    QCOMPARE(shell_.run({"export-schedules", "--out", "best.json"}).status, 2);
    writeFile(shell_.path("saved.json"),
              "\xef\xbb\xbf" + QString(readFile(shell_.path("best.json")).c_str()).replace("\n", "\r\n").toStdString());
    QVERIFY(shell_.ask({"import-schedules", "saved.json", "--project", "other"})["imported"] == written["schedules"]);
    QVERIFY(shell_.ask({"import-schedules", "best.json", "--project", "other"})["unchanged"] == written["schedules"]);
    QVERIFY(shell_.ask(onEdge({"profile", kBlock, "--project", "other"}))["latency_ms"] == run_["tuned_ms"]);
    QVERIFY(Project(shell_.path("other")).kernels(1).back().flops > 0);
    shell_.ask({"export-schedules", "--out", "again.json", "--project", "other"});
    QVERIFY(std::ranges::is_permutation(json::parse(readFile(shell_.path("again.json")))["schedules"],
                                        json::parse(readFile(shell_.path("best.json")))["schedules"]));
  }

  void aProjectKeepsItsOwnUnlessToldOtherwise() {
    shell_.ask({"export-schedules", "--out", "own.json"});
    json file = json::parse(readFile(shell_.path("own.json")));
    shell_.ask({"import-schedules", "own.json", "--project", "keeper"});
    const auto importWith = [&](const json& buffers, const Words& options) {
      file["schedules"][0]["schedule"]["buffers"] = buffers;
      writeFile(shell_.path("own.json"), file.dump());
      Words words{"import-schedules", "own.json", "--project", "keeper"};
      words.insert(words.end(), options.begin(), options.end());
      return shell_.ask(words);
    };
    const auto kept = [this] {
      return Project(shell_.path("keeper")).storedSchedules().front().best.schedule["buffers"];
    };
    const KnobValue own = kept();
    const int64_t other = own == KnobValue(1) ? 2 : 1;
    QVERIFY(importWith(12345, {"--force"})["illegal"] == 1);
    QVERIFY(kept() == own);
    QVERIFY(importWith(other, {})["kept_own"] == 1);
    QVERIFY(kept() == own);
    QVERIFY(importWith(other, {"--force"})["imported"] == 1);
    QVERIFY(kept() == KnobValue(other));
  }

  void aBadFileOfSchedulesChangesNothing() {
    shell_.ask({"export-schedules", "--out", "good.json"});
    const json good = json::parse(readFile(shell_.path("good.json")));
    for (const auto& [place, value, named] :
         std::vector<std::tuple<std::string, json, std::string>>{{"/format", "other", "not a file of"},
                                                                 {"/version", 2, "Update Temper"},
                                                                 {"/schedules", 1, "a list"},
                                                                 {"/schedules/1", "text", "schedule 2"},
                                                                 {"/schedules/1/ms", "fast", "\"ms\""},
                                                                 {"/schedules/1/kernel", "x", "\"kernel\""},
                                                                 {"/schedules/1/device/threads", 1e30, "threads"},
                                                                 {"/schedules/1/schedule/tile_m", 1.5, "tile_m"},
                                                                 {"/schedules/1/pinned", "no", "pinned"}}) {
      json bad = good;
      bad[json::json_pointer(place)] = value;
      writeFile(shell_.path("bad.json"), bad.dump());
      const Result result = shell_.run({"import-schedules", "bad.json", "--project", "untouched"});
      QVERIFY2(result.status == 2, result.errors.c_str());
      QVERIFY2(mentions(result.errors, "bad.json"), result.errors.c_str());
      QVERIFY2(mentions(result.errors, named), result.errors.c_str());
      QVERIFY(!exists(shell_.path("untouched")));
    }
  }

  void oneKernelsTrialsLoadAsARecordedSpace() {
    const json kernel =
        std::ranges::max(run_["kernels"], {}, [](const json& each) { return each["trials"].get<int>(); });
    for (const char* file : {"trials.csv", "trials.json"}) {
      QVERIFY(shell_.ask({"export-trials", "1", "--kernel", kernel["name"], "--out", file})["trials"] ==
              kernel["trials"]);
      const json space = shell_.ask({"inspect", file});
      QVERIFY2(space["schedules"] == kernel["trials"], space.dump().c_str());
      QVERIFY2(space["optimum_ms"] == kernel["best_ms"], space.dump().c_str());
      for (const json& knob : space["knobs"]) QVERIFY2(kernel["schedule"].contains(knob["name"]), knob.dump().c_str());
    }
    const json result = json::parse(readFile(shell_.path("trials.json")))["results"][0];
    for (const char* required : {"configuration", "times", "invalidity", "correctness"})
      QVERIFY(result.contains(required));
    QVERIFY(mentions(shell_.run({"export-trials", "1", "--out", "all.json"}).errors, "about one kernel"));
    shell_.ask({"export-trials", "1", "--out", "all.csv"});
    QCOMPARE(QString(readFile(shell_.path("all.csv")).c_str()).count(",ok,simulated,"), 120);
  }

  void aRecordedSpacesTextIsNoFormula() {
    const Shell shell;
    writeFile(shell.path("space.csv"), "=knob,time_ms\n=1+1,1\n\"@a,b\",2\nplain,\n");
    shell.ask({"tune", "space.csv", "--trials", "3"});
    shell.ask({"export-trials", "1", "--out", "out.csv"});
    const std::string text = readFile(shell.path("out.csv"));
    QVERIFY2(mentions(text, "'=knob,"), text.c_str());
    QVERIFY2(mentions(text, "\n'=1+1,1,ok,replayed"), text.c_str());
    QVERIFY2(mentions(text, "\n\"'@a,b\",2,"), text.c_str());
    QVERIFY2(mentions(text, "\nplain,,"), text.c_str());
  }

  void anExportRunsAgainWithoutItsModel() {
    const Sample sample = sampleNamed("bert");
    const Shell shell;
    exportSample(shell, sample, "out", {"--target", "npu:tpu-v3", "--cores", "2"});
    std::filesystem::rename(shell.path("out"), shell.path("moved"));
    const json again = shell.ask({"rerun", "moved"});
    QVERIFY(again["verified"] == true);
    QVERIFY(again["largest_difference"] <= sample.tolerance);
    QVERIFY(again["threads"] == 2);

    shell_.ask(onEdge({"export", kBlock, "--out", "block"}));
    QVERIFY(shell_.ask({"rerun", "block"})["latency_ms"] == run_["tuned_ms"]);
    QVERIFY(shell_.ask({"profile", kBlock, "--target", "npu:block/npu.json"})["latency_ms"] == run_["tuned_ms"]);
  }

  void aChangedExportIsRefusedOrFoundWrong() {
    const Shell shell;
    shell.ask(onEdge({"export", "matmul:m=16,n=32,k=16", "--out", "out"}));
    const auto expect = [&](const std::string& file, const std::function<void(std::string&)>& change, int status,
                            const char* words) {
      const std::string before = readFile(shell.path("out") / file);
      std::string after = before;
      change(after);
      writeFile(shell.path("out") / file, after);
      const Result result = shell.run({"rerun", "out"});
      writeFile(shell.path("out") / file, before);
      QVERIFY2(result.status == status, (result.errors + result.out).c_str());
      QVERIFY2(mentions(result.errors + result.out, words), (result.errors + result.out).c_str());
    };
    expect(
        "plan.json", [](std::string& text) { text.replace(text.find("\"extent\":16"), 11, "\"extent\":99"); }, 2,
        "has been changed");
    expect(
        filesIn(shell.path("out/programs"), ".tile").at(0), [](std::string& text) { text += "load\n"; }, 2,
        "not the program");
    expect("weights.bin", [](std::string& bytes) { bytes.pop_back(); }, 2, "should have");
    expect("data/out_y.bin", [](std::string& bytes) { bytes[3] = 0x50; }, 1, "WRONG");
    QVERIFY(mentions(shell.run({"rerun", "."}).errors, "not the folder of an export"));
  }
};

QTEST_GUILESS_MAIN(ExchangeTest)
#include "exchange_test.moc"
