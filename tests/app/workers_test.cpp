#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <QTest>
#include <csignal>

#include "core/project/project.h"
#include "tests/app/exports.h"
#include "tests/support/files.h"

using namespace temper;
using namespace temper::test;
using nlohmann::json;

namespace {

const std::string kWorker = "'" TEMPER_BIN "/temper' worker";
const std::string kBlock = "encoder:seq=48,hidden=64,heads=2";
/// scripts/test unpacks it there.
constexpr const char* kSshd = TEMPER_BIN "/../tests/sshd/usr/sbin/sshd";

/// A worker whose requests are also written to a file.
std::string logged(const std::string& file, const std::string& worker = kWorker) {
  return "tee -a " + file + " | " + worker;
}

int64_t measurementsIn(const std::filesystem::path& log) {
  return exists(log) ? QByteArray::fromStdString(readFile(log)).count(R"("op":"measure")") : 0;
}

int freePort() {
  const int descriptor = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  const bool bound = bind(descriptor, reinterpret_cast<sockaddr*>(&address), size) == 0 &&
                     getsockname(descriptor, reinterpret_cast<sockaddr*>(&address), &size) == 0;
  close(descriptor);
  return bound ? ntohs(address.sin_port) : 0;
}

/// A real sshd on loopback, with keys and accounts of its own.
class SshServer {
public:
  SshServer() {
    for (const char* key : {"host", "user"})
      succeed(home(), {"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key});
    writeFile(home() / "passwd", fmt::format("tester:x:{}:{}::{}:/bin/sh\nsshd:x:65534:65534::/:/bin/false\n", getuid(),
                                             getgid(), home().string()));
    writeFile(home() / "group", fmt::format("tester:x:{}:\n", getgid()));
    writeFile(home() / "known", fmt::format("[127.0.0.1]:{} {}", port_, readFile(home() / "host.pub")));
    writeFile(
        home() / "config",
        fmt::format("ListenAddress 127.0.0.1:{0}\nHostKey {1}/host\nAuthorizedKeysFile {1}/user.pub\nPidFile none\n"
                    "StrictModes no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n",
                    port_, home().string()));
    if (getuid() == 0) std::filesystem::create_directories("/run/sshd");
    process_.setReadChannel(QProcess::StandardError);
    process_.start(
        "env", {"LD_PRELOAD=libnss_wrapper.so", "NSS_WRAPPER_PASSWD=" + folder_.filePath("passwd"),
                "NSS_WRAPPER_GROUP=" + folder_.filePath("group"), kSshd, "-D", "-e", "-f", folder_.filePath("config")});
    QByteArray said;
    while (!said.contains("Server listening")) {
      if (!process_.waitForReadyRead(60'000)) throw std::runtime_error("sshd did not start: " + said.toStdString());
      said += process_.readAll();
    }
  }

  ~SshServer() {
    process_.terminate();
    process_.waitForFinished();
  }

  std::filesystem::path home() const { return folder_.path().toStdString(); }

  /// A command for --worker. The worker leaves its process's number and its requests in files of this name.
  std::string worker(const std::string& name) const {
    writeFile(home() / name,
              fmt::format("tee -a {0}.log | sh -c 'echo $$ >{0}.pid; exec \"$0\" \"$1\"' {1}\n", name, kWorker));
    return fmt::format(
        "ssh -F none -i {0}/user -o IdentitiesOnly=yes -o IdentityAgent=none -o UserKnownHostsFile={0}/known -o "
        "BatchMode=yes -p {1} tester@127.0.0.1 sh {2}",
        home().string(), port_, name);
  }

  /// Kills the worker and the pipeline around it, for good.
  void lose(const std::string& name) const {
    std::filesystem::remove(home() / name);
    const pid_t group = getpgid(std::stoi(readFile(home() / (name + ".pid"))));
    QVERIFY(group > 1);
    QVERIFY(group != getpgrp());
    kill(-group, SIGKILL);
  }

private:
  QTemporaryDir folder_;
  int port_ = freePort();
  QProcess process_;
};

}  // namespace

class WorkersTest : public QObject {
  Q_OBJECT

private slots:
  void itTunesRunsAndProfilesThroughSshAndOutlivesAWorker_data() {
    QTest::addColumn<QString>("lost");
    QTest::newRow("the first") << "a";
    QTest::newRow("the second") << "b";
  }

  void itTunesRunsAndProfilesThroughSshAndOutlivesAWorker() {
    QFETCH(QString, lost);
    if (!std::filesystem::exists(kSshd)) QSKIP("there is no sshd");
    const SshServer server;
    const Shell shell;
    const Sample sample = sampleNamed("vit");
    const Words workers{"--threads", "1", "--worker", server.worker("a"), "--worker", server.worker("b")};
    const auto remotely = [&](Words words) {
      words.insert(words.end(), workers.begin(), workers.end());
      return words;
    };
    const auto process = shell.start(remotely({"tune", sample.workload.source, "--trials", "150", "--json"}));
    QTRY_VERIFY_WITH_TIMEOUT(
        measurementsIn(server.home() / "a.log") > 10 && measurementsIn(server.home() / "b.log") > 10, 120'000);
    server.lose(lost.toStdString());
    const Result result = Shell::finish(*process);
    QVERIFY2(result.status == 0, result.errors.c_str());
    QVERIFY2(mentions(result.errors, "sh " + lost.toStdString() + "\" is lost"), result.errors.c_str());
    const json run = json::parse(result.out);
    QVERIFY2(run["trials"] == 150, result.out.c_str());
    QVERIFY2(run["failed"] == 0, result.out.c_str());
    QVERIFY2(run["verified"] == true, result.out.c_str());
    QVERIFY2(run["roofline_ms"] > 0, result.out.c_str());
    for (const Trial& trial : Project(shell.project()).trials(1))
      QVERIFY(trial.number == 0 || !std::get<Timed>(trial.outcome).anchorMs.empty());

    shell.ask(remotely({"run", sample.workload.source, "--data", sample.data, "--out", "out", "--tolerance",
                        fmt::to_string(sample.tolerance)}));
    QVERIFY(shell.ask(remotely({"profile", sample.workload.source, "--repeat", "2"}))["latency_ms"] > 0);
    for (const char* log : {"a.log", "b.log"}) QVERIFY(!mentions(readFile(server.home() / log), "model.onnx"));
  }

  void twoWorkersShareAnNpusTrialsAndFindWhatOneFinds() {
    if (Shell().run({"inspect", kBlock, "--target", "npu:edge"}).status != 0) QSKIP("the NPU is not built");
    for (const std::string& workload : {kBlock, std::string("matmul:m=200,n=256,k=192")}) {
      const Shell shell;
      const Words alone{"tune", workload, "--target", "npu:edge", "--trials", "80", "--no-reuse"};
      Words together = alone;
      together.insert(together.end(), {"--worker", logged("a"), "--worker", logged("b")});
      QVERIFY(shell.ask(alone)["tuned_ms"] == shell.ask(together)["tuned_ms"]);
      const Project project(shell.project());
      const auto key = [](const Trial& trial) { return std::tuple(trial.kernel, trial.schedule, msOf(trial.outcome)); };
      QVERIFY(std::ranges::equal(project.trials(1), project.trials(2), {}, key, key));
      QVERIFY(measurementsIn(shell.path("a")) > 0);
      QVERIFY(measurementsIn(shell.path("b")) > 0);
      QVERIFY(project.run(2).confirmation->verified);
      QVERIFY(mentions(readFile(shell.path("b")), "\"op\":\"outputs\""));
      QTRY_VERIFY(shell.processes().empty());
    }
  }

  void aCrashCountsOnlyIfItHappensOnAnotherWorkerToo() {
    const auto failuresWith = [](const std::string& second) {
      return Shell().ask({"tune", "matmul:m=16,n=64,k=16", "--threads", "1", "--trials", "6", "--worker",
                          faultyWorker("crash", "others"), "--worker", second})["failed"];
    };
    QVERIFY(failuresWith(faultyWorker("none", "all")) == 0);
    QVERIFY(failuresWith(faultyWorker("crash", "others")) == 5);
  }

  void aRunThatLosesEveryWorkerCanBeResumed() {
    const Shell shell;
    const auto once = [](const std::string& name) {
      return "mkdir " + name + " && " + faultyWorker("crash", "others");
    };
    const Result result =
        shell.run({"tune", "matmul:m=16,n=64,k=16", "--trials", "6", "--worker", once("a"), "--worker", once("b")});
    QVERIFY2(result.status == 1, result.errors.c_str());
    QVERIFY2(mentions(result.errors, "every worker is lost"), result.errors.c_str());
    // The project has not kept the commands, and runs none of them.
    for (const char* name : {"a", "b"}) std::filesystem::remove(shell.path(name));
    QVERIFY(shell.ask({"resume", "1"})["trials"] == 6);
    QVERIFY(!exists(shell.path("a")));
    QVERIFY(!exists(shell.path("b")));
  }

  void aMismatchIsRefusedByName_data() {
    QTest::addColumn<QString>("change");
    QTest::addColumn<QString>("named");
    QTest::newRow("version") << "s/\"temper\":\"[^\"]*\"/\"temper\":\"99.1\"/"
                             << "Temper 99.1, and this is " TEMPER_VERSION;
    QTest::newRow("generator") << "s/\"generator_version\":/&7/" << "code generator 7";
    QTest::newRow("device") << "s/\"name\":\"[^\"]*\"/\"name\":\"Another chip\"/" << "Another chip";
    QTest::newRow("threads") << "s/\"threads\":/&7/" << "threads=7";
  }

  void aMismatchIsRefusedByName() {
    QFETCH(QString, change);
    QFETCH(QString, named);
    const std::string other = kWorker + " | sed -u '" + change.toStdString() + "'";
    for (const auto& [first, second] : {std::pair(kWorker, other), {other, kWorker}}) {
      const Shell shell;
      const Result result = shell.run({"tune", kBlock, "--trials", "2", "--worker", first, "--worker", second});
      QVERIFY2(result.status == 2, result.errors.c_str());
      QVERIFY2(mentions(result.errors, other), result.errors.c_str());
      QVERIFY2(mentions(result.errors, named.toStdString()), result.errors.c_str());
      QVERIFY(!exists(shell.project()));
    }
  }

  void aWorkerThatDoesNotStartIsLeftOutWithANote() {
    const Result result = Shell().run(
        {"tune", "matmul:m=16,n=64,k=16", "--trials", "3", "--worker", "echo no route >&2", "--worker", kWorker});
    QVERIFY2(result.status == 0, result.errors.c_str());
    QVERIFY2(mentions(result.errors, "one worker less"), result.errors.c_str());
    QVERIFY2(mentions(result.errors, "0: no route"), result.errors.c_str());
  }
};

QTEST_GUILESS_MAIN(WorkersTest)
#include "workers_test.moc"
