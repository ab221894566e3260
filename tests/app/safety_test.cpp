#include <QTest>

#include "tests/app/shell.h"
#include "tests/support/files.h"

using namespace temper;
using namespace temper::test;
using nlohmann::json;
namespace fs = std::filesystem;

namespace {

const std::string kMatMul = "matmul:m=24,n=128,k=64";

std::map<fs::path, std::string> contentsOf(const fs::path& folder) {
  std::map<fs::path, std::string> files;
  for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
    if (is_regular_file(file)) files[file] = readFile(file);
  }
  return files;
}

}  // namespace

/// What must not be lost, leaked or overstated under the default settings.
class SafetyTest : public QObject {
  Q_OBJECT

private slots:
  void noOutputReplacesAnInput() {
    const Shell shell;
    fs::copy(dataPath("models/vit"), shell.path("vit"), fs::copy_options::recursive);
    fs::create_directory_symlink("vit/test_data_set_0", shell.path("link"));
    fs::copy(shell.path("vit/test_data_set_0"), shell.path("earlier"));
    fs::copy(shell.path("vit/test_data_set_0"), shell.path("mixed"));
    fs::rename(shell.path("mixed/output_0.pb"),
               shell.path("mixed") / (shell.ask({"inspect", "vit"})["outputs"][0]["name"].get<std::string>() + ".npy"));
    fs::remove(shell.path("mixed/output_1.pb"));
    shell.ask({"tune", "vit", "--trials", "1", "--project", "p.temper", "--data", "earlier"});
    shell.ask({"tune", "vit", "--trials", "1", "--project", "p.temper"});
    const auto before = contentsOf(shell.path(""));
    for (Words words : {Words{"run", "vit", "--data", "vit/test_data_set_0", "--out", "vit/test_data_set_0"},
                        {"run", "vit", "--data", "vit/test_data_set_0", "--out", "link"},
                        {"export-trials", "1", "--out", "p.temper", "--force"},
                        {"export-trials", "1", "--out", "vit/model.onnx", "--force"},
                        {"export-schedules", "--out", "./p.temper", "--force"},
                        {"export-schedules", "--out", "p.temper-journal"},
                        {"export-schedules", "--out", "earlier/input_0.pb", "--force"},
                        {"run", "vit", "--data", "mixed", "--out", "mixed"},
                        {"study", kMatMul, "--trials", "1", "--csv", "p.temper", "--force"},
                        {"study", "vit", "--trials", "1", "--html", "vit/model.onnx", "--force"},
                        {"profile", "vit", "--trace", "p.temper"}}) {
      words.insert(words.end(), {"--project", "p.temper"});
      QVERIFY2(shell.run(words).status == 2, words.front().c_str());
      QVERIFY2(contentsOf(shell.path("")) == before, words.front().c_str());
    }
  }

  void aWorkersCommandIsNeverStored() {
    const Shell shell;
    // It starts once, and then fails with its own command on standard error.
    const std::string once = "TOKEN=hunter2; PASS=p@s:Zq; if mkdir started; then " + faultyWorker("crash", "others") +
                             "; fi; echo bad $TOKEN $PASS >&2";
    QCOMPARE(shell.run({"tune", kMatMul, "--trials", "4", "--worker", once}).status, 1);
    QVERIFY(shell.ask({"show", "1"})["status"] == "failed");
    fs::remove(shell.path("started"));
    shell.run({"study", kMatMul, "--precisions", "fp32", "--trials", "4", "--worker", once});
    shell.ask({"study", "--show", "1", "--csv", "study.csv", "--html", "study.html"});
    QVERIFY(mentions(readFile(shell.path("study.csv")), "failed"));
    for (const auto& [file, bytes] : contentsOf(shell.path(""))) {
      QVERIFY2(!mentions(bytes, "hunter2"), file.c_str());
      QVERIFY2(!mentions(bytes, "p@s:Zq"), file.c_str());
    }
  }

  void aWorkerHasNoTerminalToAskOn() {
    const Result result =
        Shell().run({"tune", kMatMul, "--worker",
                     "[ $(cut -d' ' -f6 /proc/$$/stat) = $$ ] && echo no terminal for a password >&2"});
    QVERIFY2(result.status != 0, result.errors.c_str());
    QVERIFY2(mentions(result.errors, "ssh-agent"), result.errors.c_str());
  }

  void openMpsBindingDoesNotTakeCoresAway() {
    const Shell shell;
    const Words profile{"profile", kMatMul, "--repeat", "1", "--json"};
    for (const char* setting : {"OMP_PROC_BIND=true", "OMP_PLACES=cores", "GOMP_CPU_AFFINITY=0"})
      QVERIFY(json::parse(shell.run(profile, {"env", setting}).out)["threads"] ==
              json::parse(shell.run(profile).out)["threads"]);
  }

  void aLimitThatAllowsNoSearchIsToldFirstAndNothingIsCalledTuned() {
    const Shell shell;
    const Result result = shell.run({"tune", "attention:heads=2,seq=16384,dim=64", "--time", "0.5", "--threads", "1"});
    QVERIFY2(result.status == 0, result.errors.c_str());
    QVERIFY2(mentions(result.errors, "no time for a search"), result.errors.c_str());
    QVERIFY2(!mentions(result.out, "tuned"), result.out.c_str());

    const Result kept = shell.run({"tune", kMatMul, "--trials", "1"});
    QVERIFY2(mentions(kept.out, "default kept"), kept.out.c_str());
    QVERIFY2(!mentions(kept.out, "tuned"), kept.out.c_str());
    const json run = shell.ask({"show", "2"});
    QVERIFY(run["speedup"].is_null());
    QVERIFY(run["tuned_kernels"] == 0);

    const Result study = shell.run({"study", kMatMul, "--precisions", "fp32", "--trials", "1", "--html", "study.html"});
    QVERIFY(mentions(study.out, "default kept"));
    QVERIFY(mentions(readFile(shell.path("study.html")), "default kept"));
  }

  void roundingNoiseExcusesNoWrongModel() {
    const json run = Shell().ask({"tune", dataPath("checkpoints/gpt2"), "--precision", "int8", "--trials", "30",
                                  "--worker", faultyWorker("wrong", "model")});
    QVERIFY(run["verified"] == true);
    QVERIFY(run["tuned_kernels"] == 0);
    QVERIFY(mentions(run["kernels"].dump(), "outputs differed"));
  }

  void aSpeedupComesWithItsInterval() {
    const json run = Shell().ask({"tune", kMatMul, "--trials", "4", "--worker", faultyWorker("none", "all")});
    for (const json& speedup : {run["speedup"], run["kernels"][0]["speedup"]}) {
      QVERIFY(std::abs(speedup["ratio"].get<double>() - 10) < 1e-6);
      QVERIFY(speedup["within_noise"] == false);
      QVERIFY(speedup["low"] > 9.9);
      QVERIFY(speedup["high"] < 10.1);
    }
  }
};

QTEST_GUILESS_MAIN(SafetyTest)
#include "safety_test.moc"
