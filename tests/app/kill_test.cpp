// TEMPER_KILLS=200 makes this test longer.
#include <fcntl.h>
#include <unistd.h>

#include <QRegularExpression>
#include <QTest>
#include <set>
#include <thread>

#include "core/project/database.h"
#include "core/project/project.h"
#include "core/support/stopwatch.h"
#include "tests/app/shell.h"

using namespace temper;
using namespace temper::test;
namespace fs = std::filesystem;

namespace {

constexpr int kUsualKills = 12;

struct Tuning {
  Words words;
  int64_t trials = 0;
  double seconds = 0;  ///< That it takes when it is left alone.
};

/// A terminal for the progress bar, which shows a trial within a tenth of a second.
class Terminal {
public:
  Terminal() { unlockpt(master_); }
  ~Terminal() { close(master_); }

  Words wrapper() const { return {"sh", "-c", fmt::format("exec \"$@\" 2>{}", ptsname(master_)), "sh"}; }

  int64_t trialsShown() const {
    QByteArray text(1 << 20, '\0');
    ssize_t size = 0;
    for (ssize_t more = 0; (more = read(master_, text.data() + size, text.size() - size)) > 0;) size += more;
    int64_t most = 0;
    for (const QRegularExpressionMatch& match : QRegularExpression(R"((\d+) trial)").globalMatch(text.left(size)))
      most = std::max<int64_t>(most, match.captured(1).toInt());
    return most;
  }

private:
  int master_ = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
};

/// As the window would show them. Nothing before there is a run.
std::optional<std::vector<std::string>> trialsIn(const fs::path& file) {
  if (!exists(file)) return std::nullopt;
  const Project project(file);
  if (project.runs().empty()) return std::nullopt;
  std::vector<std::string> trials;
  for (const Trial& trial : project.trials(1))
    trials.push_back(fmt::format("{} {} {}", trial.kernel, textOf(trial.schedule), msOf(trial.outcome).value_or(-1)));
  return trials;
}

void sleepFor(double seconds) { std::this_thread::sleep_for(std::chrono::duration<double>(seconds)); }

}  // namespace

class KillTest : public QObject {
  Q_OBJECT

  std::mt19937 random_{1};
  int kills_ = 0;
  int inCommits_ = 0;
  int64_t mostShown_ = 0;

  /// On a copy, so that rolling back what the kill cut short is left to Temper.
  void checkWreck(const Shell& shell, const std::vector<std::string>& read, int64_t shown, bool& begun) {
    const QTemporaryDir elsewhere;
    const fs::path copy = fs::path(elsewhere.path().toStdString()) / shell.project().filename();
    if (exists(shell.project())) {
      fs::copy(shell.project().parent_path(), copy.parent_path());
      inCommits_ += exists(fs::path(copy) += "-journal") ? 1 : 0;
      const Database database(copy, false);
      QCOMPARE(database.query("PRAGMA integrity_check").at(0).at(0).as<std::string>(), "ok");
      QVERIFY(database.query("PRAGMA foreign_key_check").empty());
    }
    const std::optional<std::vector<std::string>> stored = trialsIn(copy);
    begun = stored.has_value();
    const std::vector<std::string> kept = stored.value_or(std::vector<std::string>());
    QVERIFY(std::ssize(kept) >= shown);
    QVERIFY(kept.size() >= read.size());
    QVERIFY(std::equal(read.begin(), read.end(), kept.begin()));
    QVERIFY(!begun || Project(copy).run(1).status != RunStatus::Running);
  }

  void killUntilDone(const Tuning& tuning, int wanted) {
    const Shell shell;
    for (bool begun = false;;) {
      const Terminal terminal;
      // A terminal that nobody reads fills up, so only a run that will be killed gets one.
      const auto process =
          shell.start(begun ? Words{"resume", "1"} : tuning.words, kills_ < wanted ? terminal.wrapper() : Words());
      std::vector<std::string> read;
      if (kills_ < wanted) {
        // A reader's lock would keep the kill out of commits, so it comes some time before.
        const double seconds = std::uniform_real_distribution(0.0, 0.7 * tuning.seconds)(random_);
        sleepFor(0.7 * seconds);
        if (begun) read = trialsIn(shell.project()).value();
        sleepFor(0.3 * seconds);
        process->kill();
      }
      const Result result = Shell::finish(*process);
      if (result.status == 0) break;
      QCOMPARE(result.status, -1);
      ++kills_;
      const int64_t shown = terminal.trialsShown();
      mostShown_ = std::max(mostShown_, shown);
      checkWreck(shell, read, shown, begun);
      if (QTest::currentTestFailed()) return;
      QTRY_VERIFY_WITH_TIMEOUT(shell.processes().empty(), 60'000);
    }
    const nlohmann::json run = shell.ask({"show", "1", "--all"});
    QVERIFY2(run["status"] == "done", run["message"].dump().c_str());
    QVERIFY2(run["verified"] == true, run["message"].dump().c_str());
    QVERIFY2(run["failed"] == 0, run["message"].dump().c_str());
    std::set<std::string> distinct;
    for (const nlohmann::json& trial : run["log"]) distinct.insert(trial["kernel"].dump() + trial["schedule"].dump());
    QVERIFY(std::ssize(distinct) == tuning.trials);
    QVERIFY(run["trials"] == tuning.trials);
  }

private slots:
  void aProjectOutlivesKillsAtRandomMoments() {
    // The first has every phase, and the second spends much of its time in commits.
    std::array<Tuning, 2> tunings{
        {{{"tune", modelFile("vit"), "--threads", "1"}, 30},
         {{"tune", "matmul:m=64,n=64,k=64", "--target", "npu:edge", "--strategy", "random"}, 300}}};
    for (Tuning& tuning : tunings) {
      tuning.words.insert(tuning.words.end(), {"--trials", std::to_string(tuning.trials)});
      const Stopwatch clock;
      Shell().ask(tuning.words);
      tuning.seconds = clock.seconds();
    }
    const int wanted = std::max(qEnvironmentVariableIntValue("TEMPER_KILLS"), kUsualKills);
    for (size_t round = 0; kills_ < wanted && !QTest::currentTestFailed(); ++round)
      killUntilDone(tunings[round % tunings.size()], wanted);
    qInfo("%d kills, of which %d cut a commit short", kills_, inCommits_);
    QVERIFY(mostShown_ > 0);
  }
};

QTEST_GUILESS_MAIN(KillTest)
#include "kill_test.moc"
