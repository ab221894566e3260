#include <QTest>

#include "core/project/project.h"
#include "tests/app/shell.h"
#include "tests/support/files.h"

using namespace temper;
using namespace temper::test;
using nlohmann::json;

namespace {

/// Writes a space of 1,600 schedules whose optimum is 1 ms, and gives its name.
std::string recordBowl(const Shell& shell) {
  std::string text = "x,y,order,time_ms\n";
  for (int x = 0; x < 40; ++x) {
    for (int y = 0; y < 20; ++y) {
      const double ms = 1 + 0.1 * (std::abs(x - 27) + std::abs(y - 6));
      text += fmt::format("{0},{1},mn,{2}\n{0},{1},nm,{3}\n", x, y, ms, x % 3 == 0 ? "" : fmt::to_string(2 * ms));
    }
  }
  writeFile(shell.path("bowl.csv"), text);
  return "bowl.csv";
}

json logOf(const Shell& shell, int run) { return shell.ask({"show", fmt::to_string(run), "--all"})["log"]; }

json fieldOf(const json& list, const char* name) {
  json values = json::array();
  for (const json& entry : list) values.push_back(entry[name]);
  return values;
}

}  // namespace

/// Recorded spaces and comparisons, from the command line.
class CompareTest : public QObject {
  Q_OBJECT

private slots:
  void tunesARecordedSpace() {
    const Shell shell;
    QCOMPARE(shell.ask({"inspect", recordBowl(shell)})["schedules"].get<int>(), 1600);
    const json run = shell.ask({"tune", "bowl.csv", "--trials", "90"});
    QVERIFY(run["trials"] == 90);
    QVERIFY(run["ended_by"] == "trials");
    QVERIFY(run["replayed"] == true);
    QVERIFY(run["tuned_ms"] == 1.0);
    QVERIFY(run["default_ms"].is_null());
    QVERIFY(run["verified"].is_null());
    QCOMPARE(run["kernels"][0]["schedule"].dump(), R"({"order":"mn","x":27,"y":6})");
    QVERIFY(mentions(shell.run({"show", "1"}).out, "replayed"));
    QVERIFY(mentions(shell.run({"profile", "bowl.csv"}).errors, "no code to run"));
  }

  void stopsOnConvergenceAndIsExtended() {
    const Shell shell;
    const json run = shell.ask({"tune", recordBowl(shell), "--strategy", "evolutionary", "--converge", "20"});
    QVERIFY(run["ended_by"] == "convergence");
    QVERIFY(run["trials"] < 200);
    QVERIFY(shell.ask({"resume", "1", "--trials", "200"})["trials"] == 200);
    shell.ask({"tune", "bowl.csv", "--strategy", "evolutionary", "--trials", "200"});
    QVERIFY(fieldOf(logOf(shell, 1), "schedule") == fieldOf(logOf(shell, 2), "schedule"));

    writeFile(shell.path("bowl.csv"), readFile(shell.path("bowl.csv")) + "40,0,mn,9\n");
    QVERIFY(mentions(shell.run({"resume", "1", "--trials", "300"}).errors, "no longer"));
  }

  void namesARunByTheOptionsThatDiffer() {
    const Shell shell;
    shell.ask(
        {"tune", recordBowl(shell), "--strategy", "evolutionary:preset=ansor", "--set", "batch=7", "--trials", "9"});
    QVERIFY(mentions(shell.run({"runs"}).out, " evolutionary:preset=ansor:batch=7 "));
    QVERIFY(mentions(shell.run({"tune", "bowl.csv", "--threads", "1", "--trials", "1"}).errors, "no effect"));
  }

  void aSmallerBudgetLeavesAFinishedRunAlone() {
    const Shell shell;
    const json run = shell.ask({"tune", recordBowl(shell), "--trials", "50"});
    QVERIFY(mentions(shell.run({"resume", "1", "--trials", "10"}).errors, "already spent"));
    QVERIFY(shell.ask({"show", "1"}) == run);
  }

  void oneSeedGivesNoIntervalAndNoVerdict() {
    const Shell shell;
    const json report =
        shell.ask({"compare", recordBowl(shell), "--strategies", "codsa,random", "--seeds", "1", "--trials", "9"});
    QVERIFY(report["strategies"][0]["final_ms"]["mean"] > 0);
    QVERIFY(report["strategies"][0]["final_ms"]["low"].is_null());
    const std::string text = shell.run({"standings", "1"}).out;
    QVERIFY2(mentions(text, "fewer than 4 seeds"), text.c_str());
    QVERIFY2(!mentions(text, "±"), text.c_str());
  }

  void sumsUpWhatItsRunsHold() {
    const Shell shell;
    const json report = shell.ask({"compare", recordBowl(shell), "--strategies", "codsa,random,codsa:annealing=off",
                                   "--seeds", "8", "--trials", "60", "--set", "patience=9"});
    QVERIFY(report["best_known_ms"] == 1.0);
    QVERIFY(report["replayed"] == true);
    QVERIFY(report["strategies"][2]["options"]["annealing"] == "off");
    QVERIFY(report["strategies"][2]["options"]["patience"] == "9");
    for (const json& strategy : report["strategies"]) {
      QCOMPARE(fieldOf(strategy["runs"], "seed").dump(), "[0,1,2,3,4,5,6,7]");
      double meanAt20 = 0;
      for (const json& run : strategy["runs"]) {
        const json log = logOf(shell, run["run"]);
        meanAt20 += log[19]["model_ms"].get<double>() / 8;
        const auto near =
            std::find_if(log.begin(), log.end(), [](const json& trial) { return trial.value("ms", 9.0) <= 1.05; });
        QVERIFY(run["trials_to_within"] == (near == log.end() ? json() : json(near - log.begin() + 1)));
        QVERIFY(run["seconds_to_within"] == (near == log.end() ? json() : near->at("seconds")));
        QVERIFY(run["best_ms"] == log.back()["model_ms"]);
        QVERIFY(run["peak_rss_bytes"] > 1'000'000);
      }
      const json& curve = strategy["best_ms_by_trial"];
      const json& at20 =
          *std::find_if(curve.begin(), curve.end(), [](const json& point) { return point["trials"] == 20; });
      QCOMPARE(at20["mean"].get<double>(), meanAt20);
      QVERIFY(at20["low"] < at20["mean"]);
      QVERIFY(at20["mean"] < at20["high"]);
      QVERIFY(strategy["best_ms_by_time"].back()["mean"] == curve.back()["mean"]);
    }
    QVERIFY(report["differences"][0]["faster"] == "codsa");
    QVERIFY(report["differences"][1]["significant"] == false);
    QVERIFY(shell.ask({"standings", "1"}) == report);
    QVERIFY(shell.ask({"standings", "1", "--within", "900"})["strategies"][1]["came_within"] == 8);
    QVERIFY(mentions(shell.run({"standings", "1"}).out, "not significant"));
  }

  void aKilledComparisonEndsAsIfItHadNotBeen() {
    const Shell shell;
    const Words words{"compare", recordBowl(shell), "--strategies", "evolutionary,codsa", "--seeds",
                      "6",       "--trials",        "150"};
    shell.ask({"tune", "bowl.csv", "--trials", "1"});
    const auto process = shell.start(words);
    QTRY_VERIFY_WITH_TIMEOUT(Project(shell.project()).runs().size() > 2, 60'000);
    process->kill();
    Shell::finish(*process);
    QVERIFY(mentions(shell.run({"resume", "2", "--trials", "200"}).errors, "one budget"));

    const json resumed = shell.ask({"resume", "2"});
    const json whole = shell.ask(words);
    QVERIFY(resumed["unfinished"] == 0);
    QVERIFY(fieldOf(resumed["strategies"], "best_ms_by_trial") == fieldOf(whole["strategies"], "best_ms_by_trial"));
  }

  void comparesOnTheCpuWithoutEarlierWork() {
    const Shell shell;
    const json report = shell.ask({"compare", "matmul:m=24,n=64,k=32", "--threads", "1", "--strategies",
                                   "evolutionary:warm_up=4,droplet", "--seeds", "2", "--trials", "10"});
    QVERIFY(report["default_ms"] > 0);
    QVERIFY(report["replayed"] == false);
    for (const json& strategy : report["strategies"]) QVERIFY(strategy["final_ms"]["mean"] > 0);
    const json runs = shell.ask({"runs"})["runs"];
    QCOMPARE(fieldOf(runs, "strategy").dump(), R"(["evolutionary","droplet","droplet","evolutionary"])");
    QCOMPARE(fieldOf(runs, "reuse").dump(), "[false,false,false,false]");
    QVERIFY(mentions(fieldOf(logOf(shell, 1), "move").dump(), "evolve"));
    const json first = shell.ask({"show", "1"});
    QVERIFY(first["roofline_ms"] > 0);
    QVERIFY(first["library_ms"].is_null());
    QVERIFY(first["roofline"] == shell.ask({"show", "4"})["roofline"]);
  }

  void refusesBadInputAndStoresNothing() {
    const Shell shell;
    const std::vector<std::pair<Words, const char*>> cases{
        {{"--strategies", "codsa,luck"}, "luck"},
        {{"--strategies", "codsa,codsa"}, "twice"},
        {{"--strategies", "codsa:annealing"}, "NAME=VALUE"},
        {{"--strategies", "evolutionary:preset=tvm"}, "temper or ansor"},
        {{"--strategies", "random", "--set", "patience=3"}, "patience"},
        {{"--seeds", "1001"}, "--seeds"},
        {{"--precision", "bf16"}, "--precision"}};
    for (auto [words, named] : cases) {
      words.insert(words.begin(), {"compare", recordBowl(shell)});
      const Result result = shell.run(words);
      QVERIFY2(result.status == 2, result.errors.c_str());
      QVERIFY2(mentions(result.errors, named), result.errors.c_str());
    }
    QVERIFY(!exists(shell.project()));
  }
};

QTEST_GUILESS_MAIN(CompareTest)
#include "compare_test.moc"
