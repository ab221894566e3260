#include <QTest>
#include <thread>

#include "core/project/project.h"
#include "tests/app/exports.h"
#include "tests/app/shell.h"
#include "tests/support/files.h"
#include "tests/support/samples.h"

using namespace temper;
using namespace temper::test;
using nlohmann::json;

/// The real `temper`, which finds the stand-in where it looks for NVIDIA's libraries.
class CudaCommandsTest : public QObject {
  Q_OBJECT

private slots:
  void init() {
    qputenv("LD_LIBRARY_PATH", TEMPER_BIN "/../tests/stand_in");
    qunsetenv("TEMPER_STAND_IN");
  }

  void severalGpusShareARunAndCompileAhead() {
    const Shell shell;
    const auto logged = [](const std::string& file) { return "tee -a " + file + " | '" TEMPER_BIN "/temper' worker"; };
    const json run = shell.ask({"tune", "encoder:seq=8,hidden=16,heads=1,ffn=16", "--target", "cuda", "--trials", "14",
                                "--worker", logged("a"), "--worker", logged("b")});
    QVERIFY2(run["trials"] == 14, run.dump().c_str());
    QVERIFY2(run["failed"] == 0, run.dump().c_str());
    QVERIFY2(run["verified"] == true, run.dump().c_str());
    for (const char* log : {"a", "b"}) QVERIFY(mentions(readFile(shell.path(log)), "\"op\":\"measure\""));
    QVERIFY(std::thread::hardware_concurrency() == 1 ||
            mentions(readFile(shell.path("a")) + readFile(shell.path("b")), "\"op\":\"expect\""));
  }

  void aTunedModelIsKeptWithItsTimelineAndDeviceMemory() {
    const Shell shell;
    const json run =
        shell.ask({"tune", "encoder:seq=8,hidden=16,heads=1,ffn=16", "--target", "cuda", "--trials", "14"});
    QVERIFY2(run["trials"] == 14, run.dump().c_str());
    QVERIFY2(run["failed"] == 0, run.dump().c_str());
    QVERIFY2(run["verified"] == true, run.dump().c_str());
    QVERIFY2(run["threads"].is_null(), run.dump().c_str());
    QVERIFY(run["device"]["name"] == "Emulated GPU 0");
    QVERIFY(run["library_ms"] > 0);
    QVERIFY(run["roofline_ms"] > 0);
    QVERIFY(shell.ask({"resume", "1", "--trials", "16"})["trials"] == 16);
    const json profile =
        shell.ask({"profile", "encoder:seq=8,hidden=16,heads=1,ffn=16", "--target", "cuda", "--repeat", "2"});
    for (const json& kernel : profile["kernels"]) QVERIFY(kernel["ms"] > 0);
    QVERIFY(Project(shell.project()).memorySamples(1, 0).back().deviceBytes >=
            profile["peak_bytes"].get<int64_t>() / 2);
  }

  void aBadCandidateCostsOneTrial_data() {
    QTest::addColumn<QString>("sabotage");
    QTest::addColumn<QString>("status");
    QTest::addColumn<QString>("words");
    QTest::newRow("fault") << "fault" << "crashed" << "the GPU faulted";
    QTest::newRow("hang") << "hang" << "timed_out" << "";
    for (const char* error : {"1", "701", "912"})
      QTest::newRow(error) << QString("refuse=") + error << "crashed" << "the GPU refused the launch";
    QTest::newRow("contained") << "refuse=226" << "crashed" << "the GPU faulted";
    QTest::newRow("invalid") << "invalid" << "compile_failed" << "undeclared";
  }

  void aBadCandidateCostsOneTrial() {
    QFETCH(QString, sabotage);
    QFETCH(QString, status);
    QFETCH(QString, words);
    qputenv("TEMPER_STAND_IN", (sabotage.contains('=') ? sabotage : sabotage + "=kThreads = 64;").toUtf8());
    const Shell shell;
    // This has five schedules, which differ only in their warps.
    const char* timeout = sabotage == "hang" ? "5" : "60";
    const json run = shell.ask({"tune", "matmul:m=1,n=1,k=4", "--target", "cuda", "--timeout", timeout});
    QVERIFY2(run["trials"] == 5, run.dump().c_str());
    QVERIFY2(run["failed"] == 1, run.dump().c_str());
    QVERIFY2(run["verified"] == true, run.dump().c_str());
    const json shown = shell.ask({"show", "1", "--all"});
    for (const json& trial : shown["log"]) {
      const bool bad = trial["schedule"]["warps"] == 2;
      QCOMPARE(trial["status"].get<std::string>(), bad ? status.toStdString() : "ok");
      QVERIFY(!bad || mentions(trial["message"], words.toStdString()));
    }
    QVERIFY(shell.processes().empty());
  }

  void aModelTooBigForTheGpuSaysSo() {
    qputenv("TEMPER_STAND_IN", "memory=1000000");
    const Result result = Shell().run({"profile", "matmul:m=8,n=1024,k=1024", "--target", "cuda"});
    QCOMPARE(result.status, 1);
    QVERIFY2(mentions(result.errors, "GB of memory"), result.errors.c_str());
  }

  void aKernelTooBigForTheGpuIsNotBlamedOnItsSchedules() {
    qputenv("TEMPER_STAND_IN", "memory=1000000");
    const Shell shell;
    const Result result = shell.run({"tune", "matmul:m=8,n=1024,k=1024", "--target", "cuda:0,no-overlap"});
    QVERIFY(result.status != 0);
    QVERIFY2(mentions(result.errors, "4.3 MB of the GPU's memory"), result.errors.c_str());
    QVERIFY(shell.ask({"show", "1"})["failed"] == 0);
  }

  void thePapersExperimentGoesOnInPieces() {
    const Shell shell;
    std::filesystem::create_directory_symlink(TEMPER_BIN, shell.path("bin"));
    std::filesystem::copy(dataPath("../benchmarks/gpu/experiment"), shell.path("experiment"));
    const auto piece = [&](const char* seconds, const char* machine) {
      const Words script{"env", machine, "./experiment", "results", seconds, "5", "matmul:m=1,n=1,k=4"};
      return execute(shell.path(""), {script.begin(), script.end()}).status;
    };
    QCOMPARE(piece("4", "TEMPER_STAND_IN=hang=kThreads = 64;"), 3);
    QCOMPARE(piece("500", "TEMPER_STAND_IN="), 0);
    QVERIFY(mentions(readFile(shell.path("results/matmul_m_1_n_1_k_4.txt")), "evolutionary:preset=ansor"));
    QCOMPARE(Project(shell.path("results/matmul_m_1_n_1_k_4.temper")).runs().size(), 6);
  }

  void theBundleTriesEveryPathAndNoticesAFault() {
    const Shell shell;
    std::filesystem::create_directory_symlink(TEMPER_BIN, shell.path("bin"));
    std::filesystem::create_directory_symlink(dataPath("checkpoints"), shell.path("models"));
    std::filesystem::copy(dataPath("../benchmarks/gpu/paths"), shell.path("paths"));
    const Result result = execute(shell.path(""), {"TEMPER_STAND_IN=sm=90,fault=wgmma_matmul.cuh", "./paths", "70"});
    QCOMPARE(result.status, 1);
    const QString printed = QString::fromStdString(result.out);
    QVERIFY2(printed.count("right: ") == 6, result.out.c_str());
    for (const QString precision : {"bf16", "fp16", "int8"})
      QVERIFY2(printed.contains("WRONG: matmul:m=70,n=70,k=128 --precision " + precision), result.out.c_str());
    QVERIFY2(printed.contains("the GPU faulted"), result.out.c_str());
  }

  void eachGpuIsATarget() {
    qputenv("TEMPER_STAND_IN", "gpus=2");
    const Shell shell;
    QVERIFY(mentions(shell.run({"targets"}).out, "cuda:1"));
    const json report =
        shell.ask({"selftest", "--target", "cuda:1", "--kernels", "1", "--seed", "3", "--schedules", "3"});
    QVERIFY(report["passed"] == 3);
    QVERIFY(report["device"]["name"] == "Emulated GPU 1");
  }

  void withoutAGpuNothingIsTimedOrStored() {
    qputenv("TEMPER_STAND_IN", "gpus=0");
    const Shell shell;
    for (const char* command : {"tune", "profile"}) {
      for (const char* target : {"cuda", "cuda:sm_90"}) {
        const Result result = shell.run({command, "matmul:m=8,n=8,k=8", "--target", target});
        QVERIFY2(result.status == 2, result.errors.c_str());
        QVERIFY2(result.out.empty(), result.errors.c_str());
        QVERIFY2(mentions(result.errors, "GPU"), result.errors.c_str());
      }
    }
    const Result remote =
        shell.run({"tune", "matmul:m=8,n=8,k=8", "--target=cuda", "--worker", "'" TEMPER_BIN "/temper' worker"});
    QVERIFY2(mentions(remote.errors, "worker\" is not a usable worker: there is no GPU"), remote.errors.c_str());
    QVERIFY(shell.ask({"runs"})["runs"].empty());
  }
};

QTEST_GUILESS_MAIN(CudaCommandsTest)
#include "cuda_commands_test.moc"
