#include <QComboBox>
#include <QPushButton>

#include "app/gui/support/application.h"
#include "app/gui/support/text.h"
#include "app/gui/views/npu/npu_form.h"
#include "app/gui/widgets/chart.h"
#include "app/jobs/npu/simulate.h"
#include "tests/app/gui/window_driver.h"
#include "tests/support/files.h"

using namespace temper;
using namespace temper::gui;
using namespace temper::test;

namespace {

Device deviceOf(const nlohmann::json& description) { return makeTarget("npu:" + description.dump())->localDevice(0); }

}  // namespace

class WindowNpuTest : public QObject {
  Q_OBJECT

  std::optional<FreshUser> user_;

private slots:
  void initTestCase() { setUpApplication(); }
  void init() { user_.emplace(); }

  void theFormLosesNothingAndKnowsTheDefaults() {
    std::vector<std::string> names{R"({"base": "edge", "arrays": {"dataflow": "Output-Stationary", "overlap": false},
                                       "dram": {"model": "simple", "gb_per_second": 12.5, "latency_ns": 80}})"};
    for (const TargetInfo& target : knownTargets()) {
      if (target.cores > 0) names.push_back(target.name.variant());
    }
    NpuForm form;
    for (const std::string& name : names) {
      const nlohmann::json description = npuDescription(name);
      form.setDescription(description);
      QVERIFY2(deviceOf(form.description()) == deviceOf(description), name.c_str());
    }
    for (const NpuKey& key : npuKeys()) {
      if (key.fallback.is_null()) continue;
      nlohmann::json stated = npuDescription("tpu-v4");
      nlohmann::json unstated = stated;
      stated[nlohmann::json::json_pointer(key.pointer)] = key.fallback;
      unstated[nlohmann::json::json_pointer(key.pointer)] = nullptr;
      QVERIFY2(deviceOf(stated) == deviceOf(unstated), key.pointer.c_str());
    }
  }

  void editsSweepsSavesAndTunes() {
    WindowDriver driver;
    driver.openBlock("matmul:m=128,n=128,k=128");
    driver.turnTo("NPU");
    driver.choose("npuBase", "edge");
    driver.type("/arrays/rows", "many");
    QVERIFY(driver.find<QLabel>("npuError").text().contains("arrays.rows"));
    QVERIFY(!driver.find<QPushButton>("saveNpu").isEnabled());
    QVERIFY(!driver.find<QPushButton>("sweep").isEnabled());
    driver.type("/arrays/rows", " 16");
    driver.type("/name", "Mine");

    driver.choose("sweptKey", "Arrays: Columns");
    driver.type("sweptValues", "4, x");
    driver.click("sweep");
    QVERIFY(driver.error().contains("“x” is not a number"));
    driver.type("sweptValues", "16;4, 8  0");
    driver.click("sweep");
    TEMPER_AWAIT(driver.settled() && driver.rows("sweepPoints") == 4);
    QVERIFY(driver.cell("sweepPoints", 0, 3).contains("arrays.columns"));
    const QList<double> ms = driver.find<Chart>("sweepPlot").series().at(0).y;
    QVERIFY(ms.size() == 3);
    QVERIFY(ms[0] > 1.5 * ms[1]);
    QVERIFY(ms[1] > ms[2]);

    driver.click("saveNpu");
    driver.answerFile(user_->file("mine"));
    QCOMPARE(driver.find<QComboBox>("target").currentText(), "npu:mine.json");
    driver.tune(3);
    const RunRecord run = Project(defaultProjectPath()).run(1);
    QCOMPARE(run.machine.device.name, "simulated Mine");
    QCOMPARE(run.confirmation.value().defaultMs.value(), ms[1]);
  }

  void servesAScenarioByTenant() {
    WindowDriver driver;
    driver.open(sampleModel("vit"));
    driver.turnTo("Compare", "Serving");
    driver.click("newScenario");
    driver.choose("scenarioNpu", "npu:edge");
    driver.choose("sharing", "Cores");
    driver.type("tenant_2_0", "softmax:rows=64,cols=64");
    driver.type("tenant_1_2", "7");
    driver.confirm();
    driver.answerFile(user_->file("two"));
    TEMPER_AWAIT(driver.settled());
    QCOMPARE(driver.error(), QString());
    const jobs::Simulated expected = jobs::simulate({}, toPath(user_->file("two.json")), ScheduleSet::Best, {});
    QCOMPARE(driver.cell("tenants", 0, 1), "7");
    QCOMPARE(driver.cell("tenants", 1, 8), Text::milliseconds(expected.tenants[1].percentileMs(0.99)));
    QCOMPARE(driver.find<Chart>("servingPlot").series().at(1).y.back(), 1.0);

    writeFile(toPath(user_->file("bad.json")), R"({"npu": "edge", "tenant": []})");
    driver.click("openScenario");
    driver.answerFile(user_->file("bad.json"));
    TEMPER_AWAIT(driver.error().contains("\"tenant\" is not a key"));
  }
};

QTEST_MAIN(WindowNpuTest)
#include "window_npu_test.moc"
