#include <unistd.h>

#include <QTest>

#include "core/project/database.h"
#include "core/project/project.h"
#include "tests/app/exports.h"
#include "tests/support/files.h"

using namespace temper;
using namespace temper::test;
using nlohmann::json;
namespace fs = std::filesystem;

namespace {

const std::string kMatMul = "matmul:m=64,n=64,k=64";

Words tuning(int trials, const Words& more = {}, const std::string& workload = kMatMul) {
  Words words{"tune", workload, "--target", "npu:edge", "--strategy", "random", "--trials", std::to_string(trials)};
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

#define VERIFY_ENDS(result, code, words)                                 \
  do {                                                                   \
    QVERIFY2((result).status == (code), (result).errors.c_str());        \
    QVERIFY2(mentions((result).errors, words), (result).errors.c_str()); \
  } while (false)

bool isIntact(const fs::path& project) {
  return Database(project, false).query("PRAGMA integrity_check").at(0).at(0).as<std::string>() == "ok";
}

/// Permissions mean nothing to root until it gives that up.
Words withoutPrivilege() {
  return getuid() == 0 ? Words{"setpriv", "--bounding-set=-dac_override,-dac_read_search"} : Words();
}

}  // namespace

/// Each trouble gets a message that names it, and loses nothing.
class TroublesTest : public QObject {
  Q_OBJECT

private slots:
  void aFullDisk_data() {
    QTest::addColumn<QString>("script");
    QTest::addColumn<QString>("words");
    QTest::newRow("a small file system")
        << R"(unshare --map-root-user --mount sh -c 'mount -t tmpfs -o size=280k none disk || exit
              "$@"; status=$?; cp disk/* . && exit $status' sh "$@")"
        << "the disk is full";
    QTest::newRow("a limit") << R"(prlimit --fsize=240000 "$@"; status=$?; cp disk/* . && exit $status)"
                             << "your quota";
  }

  void aFullDisk() {
    QFETCH(QString, script);
    QFETCH(QString, words);
    const Shell shell;
    create_directory(shell.path("disk"));
    const Result result =
        shell.run(tuning(1000, {"--project", "disk/p.temper"}), {"sh", "-c", script.toStdString(), "sh"});
    if (result.errors.starts_with("unshare:") || result.errors.starts_with("mount:")) QSKIP(result.errors.c_str());
    VERIFY_ENDS(result, 1, words.toStdString());
    const json before = shell.ask({"show", "1", "--all", "--project", "p.temper"})["log"];
    QVERIFY(before.size() > 20);
    QVERIFY(isIntact(shell.path("p.temper")));
    const json run = shell.ask({"resume", "1", "--trials", std::to_string(before.size() + 5), "--project", "p.temper"});
    QVERIFY(run["verified"] == true);
    QVERIFY(run["trials"] == before.size() + 5);
    const json after = shell.ask({"show", "1", "--all", "--project", "p.temper"})["log"];
    QVERIFY(std::equal(before.begin(), before.end(), after.begin()));
  }

  void aReadOnlyProjectIsStillRead_data() {
    QTest::addColumn<bool>("folder");
    QTest::newRow("the file") << false;
    QTest::newRow("its folder") << true;
  }

  void aReadOnlyProjectIsStillRead() {
    QFETCH(bool, folder);
    const Shell shell;
    shell.ask(tuning(20));
    const std::string bytes = readFile(shell.project());
    const fs::path locked = folder ? shell.project().parent_path() : shell.project();
    permissions(locked, fs::perms::owner_write, fs::perm_options::remove);
    const auto unlock = qScopeGuard([&] { permissions(locked, fs::perms::owner_write, fs::perm_options::add); });
    for (const Words& words : {tuning(5), Words{"resume", "1", "--trials", "25"}}) {
      const Result result = shell.run(words, withoutPrivilege());
      VERIFY_ENDS(result, 2, "default.temper: the project cannot be opened or written");
    }
    for (const Words& words : {Words{"show", "1"}, Words{"export-schedules", "--out", "s.json"},
                               Words{"export", kMatMul, "--target", "npu:edge", "--out", "out"}}) {
      const Result result = shell.run(words, withoutPrivilege());
      VERIFY_ENDS(result, 0, "");
    }
    QVERIFY(readFile(shell.project()) == bytes);
  }

  void aDamagedProjectIsNamedSoAndLeftAlone() {
    constexpr size_t kSector = 512;
    const std::string whole = readFile(dataPath("projects/format-6/project.temper"));
    const Shell shell;
    std::mt19937 random(1);
    int noticed = 0;
    for (int round = 0; round < 24; ++round) {
      // Cut short, or with sectors zeroed or overwritten.
      std::string bytes = round % 8 == 0 ? whole.substr(0, 100 + random() % (whole.size() - 100)) : whole;
      for (int count = 0; count < 6 && round % 8 != 0; ++count) {
        const size_t start = kSector * (1 + random() % (whole.size() / kSector - 1));
        std::generate_n(&bytes[start], kSector, [&] { return static_cast<char>(round % 2 == 0 ? 0 : random()); });
      }
      writeFile(shell.path("p.temper"), bytes);
      for (Words words :
           {Words{"runs"}, Words{"show", "1", "--all"}, Words{"standings", "1"}, Words{"study", "--show", "1"}}) {
        words.insert(words.end(), {"--project", "p.temper"});
        const Result result = shell.run(words);
        if (result.status == 0) continue;
        ++noticed;
        QVERIFY2(result.status > 0, fmt::format("{} {}: {}", round, words[0], result.errors).c_str());
        QVERIFY2(mentions(result.errors, "is damaged"),
                 fmt::format("{} {}: {}", round, words[0], result.errors).c_str());
      }
      QVERIFY(readFile(shell.path("p.temper")) == bytes);
    }
    QVERIFY(noticed > 12);
  }

  void aNewerProjectIsLeftAlone() {
    const Shell shell;
    shell.ask(tuning(2));
    Database(shell.project(), false).script("PRAGMA user_version = 1000");
    const std::string bytes = readFile(shell.project());
    const Result result = shell.run(tuning(2));
    VERIFY_ENDS(result, 2, "a newer Temper wrote this project");
    QVERIFY(readFile(shell.project()) == bytes);
  }

  void aModelThatMovedKeepsItsRunAndItsSchedules() {
    const Shell shell;
    writeFile(shell.path("old.onnx"), readFile(modelFile("vit")));
    const json run = shell.ask(tuning(80, {}, "old.onnx"));
    QVERIFY(run["tuned_ms"] < run["default_ms"]);
    rename(shell.path("old.onnx"), shell.path("new.onnx"));
    const Result result = shell.run({"resume", "1", "--trials", "85"});
    VERIFY_ENDS(result, 2, "old.onnx: this file was tuned, and is no longer there");
    QVERIFY(shell.ask({"show", "1"}) == run);
    QVERIFY(shell.ask({"profile", "new.onnx", "--target", "npu:edge"})["latency_ms"] == run["tuned_ms"]);
    create_symlink(shell.path("new.onnx"), shell.path("old.onnx"));
    QVERIFY(shell.ask({"resume", "1", "--trials", "85"})["trials"] == 85);
  }

  void twoProcessesShareAProjectButNotARun() {
    const Shell shell;
    for (const auto& process : std::array{shell.start(tuning(150)), shell.start(tuning(150, {"--seed", "1"}))}) {
      const Result result = Shell::finish(*process);
      VERIFY_ENDS(result, 0, "");
    }
    const Words resume{"resume", "1", "--trials", "300"};
    for (const auto& process : std::array{shell.start(resume), shell.start(resume)}) {
      const Result result = Shell::finish(*process);
      QVERIFY2(result.status == 0 || mentions(result.errors, "run 1 is still running"), result.errors.c_str());
    }
    const Project project(shell.project());
    QVERIFY(project.trials(1).size() == 300);
    QVERIFY(project.trials(2).size() == 150);
    QVERIFY(isIntact(shell.project()));
  }

  void aProjectThatIsMovedDuringARunGoesOnWhereItIs() {
    const Shell shell;
    shell.ask(tuning(2));
    const auto process = shell.start({"resume", "1", "--trials", "1000000"});
    QTRY_VERIFY_WITH_TIMEOUT(Project(shell.project()).run(1).trials > 10, 60'000);
    // Between two commits, since a journal that is left behind belongs to no project.
    Database(shell.project(), false).reading([&] { rename(shell.project().parent_path(), shell.path("moved")); });
    const Result result = Shell::finish(*process);
    QVERIFY2(result.status > 0, result.errors.c_str());
    QVERIFY2(mentions(result.errors, "was moved or deleted"), result.errors.c_str());
    const int64_t trials = Project(shell.path("moved/default.temper")).run(1).trials + 2;
    QVERIFY(shell.ask({"resume", "1", "--trials", std::to_string(trials), "--project",
                       "moved/default.temper"})["verified"] == true);
  }

  void aWorkerThatPrintsRubbish_data() {
    QTest::addColumn<QString>("edit");
    QTest::addColumn<QString>("words");
    QTest::newRow("text") << R"(/"outcome"/s/.*/Segmentation fault/)" << R"("Segmentation fault" is not a message)";
    QTest::newRow("a field is missing") << R"(s/"outcome"/"result"/)" << "it lacks a field";
    QTest::newRow("a negative time") << R"(s/"ms":/"ms":-/)" << R"(its "ms" makes no sense)";
    QTest::newRow("text for a number") << R"(/"outcome"/s/"rss_bytes":[0-9]*/"rss_bytes":"x"/)" << R"(its "rss_bytes")";
    QTest::newRow("an unknown status") << R"(s/"status":"ok"/"status":"fine"/)" << "unreadable";
    QTest::newRow("another plan's trace") << R"(s/"events":\[\[0/"events":[[77/)" << R"(its "events")";
    QTest::newRow("outputs of another shape") << R"(s/"shape":\[64,64\]/"shape":[32,128]/)" << R"(its "blobs")";
  }

  void aWorkerThatPrintsRubbish() {
    QFETCH(QString, edit);
    QFETCH(QString, words);
    const Shell shell;
    writeFile(shell.path("edit"), edit.toStdString());  // The words of a command are left out of messages.
    const Result result =
        shell.run(tuning(4, {"--worker", "'" TEMPER_BIN "/temper' worker | LC_ALL=C sed -u -f edit"}));
    VERIFY_ENDS(result, 1, words.toStdString());
    QVERIFY(shell.ask({"export-schedules", "--out", "s.json"})["schedules"] == 0);
    const json run = shell.ask({"resume", "1", "--trials", "8"});
    QVERIFY(run["verified"] == true);
    QVERIFY(run["trials"] == 8);
  }

  void tooLittleMemory() {
#ifdef TEMPER_SANITIZED
    QSKIP("A sanitizer needs terabytes of addresses.");
#endif
    const Shell shell;
    if (shell.ask({"targets"})["targets"][0]["available"] == false) QSKIP("the CPU target is not built");
    const Words cramped{"prlimit", "--as=2000000000"};
    shell.ask(tuning(5));
    const json first = shell.ask({"show", "1", "--all"});
    const Result tuned = shell.run({"tune", "matmul:m=16384,n=16384,k=8", "--threads", "1", "--trials", "2"}, cramped);
    VERIFY_ENDS(tuned, 1, "checking it needs 7.5 GB of memory");
    const Result profiled = shell.run({"profile", "llama-1b", "--threads", "1"}, cramped);
    VERIFY_ENDS(profiled, 1, "GB is free. It can still be inspected and tuned");
    QVERIFY(shell.ask({"show", "1", "--all"}) == first);
    QVERIFY(shell.ask({"show", "2"})["status"] == "failed");
  }
};

QTEST_GUILESS_MAIN(TroublesTest)
#include "troubles_test.moc"
