#include <QTest>

#include "core/project/project.h"
#include "tests/app/shell.h"

using namespace temper;
using namespace temper::test;
using nlohmann::json;

namespace {

const std::string kMatMul = "matmul:m=24,n=128,k=64";

/// A project in which run 1 has left a best schedule for kMatMul, at a time that no real one has.
struct EarlierWork {
  explicit EarlierWork(const std::string& otherChip = "") {
    shell.ask({"tune", kMatMul, "--threads", "1", "--trials", "1"});
    Project project(shell.project());
    const KernelResult result = project.results(1).front();
    Device device = project.run(1).machine.device;
    if (!otherChip.empty()) device.name = otherChip;
    best = result.defaults;
    best["tile_m"] = best["tile_m"] == KnobValue(2) ? 3 : 2;
    project.setBestSchedule(result.kernel.text, device, 1,
                            BestSchedule{best, 1e-9, project.run(1).machine.generatorVersion});
  }

  /// The trial that follows the default in a new run.
  json secondTrial(Words words) const {
    words.insert(words.end(), {"--threads", "1", "--trials", "2"});
    return shell.ask({"show", shell.ask(words)["run"].dump(), "--all"})["log"].at(1);
  }

  Shell shell;
  Schedule best;
};

}  // namespace

class ReuseTest : public QObject {
  Q_OBJECT

private slots:
  void theSameKernelStartsFromItsBestUnlessToldNotTo() {
    const EarlierWork earlier;
    QVERIFY(earlier.secondTrial({"tune", kMatMul, "--no-reuse"})["move"] != "hint");
    earlier.shell.ask({"compare", kMatMul, "--threads", "1", "--trials", "2", "--strategies", "codsa", "--seeds", "1"});
    QVERIFY(earlier.shell.ask({"show", "3", "--all"})["log"].at(1)["move"] != "hint");
    const json trial = earlier.secondTrial({"tune", kMatMul});
    QVERIFY(trial["move"] == "hint");
    QVERIFY(trial["detail"] == "");
    QVERIFY(trial["schedule"]["tile_m"] == std::get<int64_t>(earlier.best.at("tile_m")));
  }

  void aSimilarKernelGivesAHintAndAnUnlikeOneDoesNot() {
    const EarlierWork earlier;
    QVERIFY(earlier.secondTrial({"tune", "softmax:rows=24,cols=128"})["move"] != "hint");
    const json trial = earlier.secondTrial({"tune", "matmul:m=30,n=256,k=48"});
    QVERIFY(trial["move"] == "hint");
    QVERIFY(mentions(trial["detail"], "24x128x64"));
    QVERIFY(trial["schedule"]["tile_m"] == std::get<int64_t>(earlier.best.at("tile_m")));
  }

  void anotherDevicesRecordIsAHintAndNeverAResult() {
    const EarlierWork earlier("Another chip");
    const Words profile{"profile", kMatMul, "--threads", "1", "--repeat", "1"};
    QVERIFY(earlier.shell.ask(profile)["schedules"] == "default");
    const json trial = earlier.secondTrial({"tune", kMatMul});
    QVERIFY(trial["move"] == "hint");
    QVERIFY(mentions(trial["detail"], "Another chip"));
    QVERIFY(trial["ms"] > 1e-6);
    QVERIFY(!trial["samples_ms"].empty());
  }
};

QTEST_GUILESS_MAIN(ReuseTest)
#include "reuse_test.moc"
