#include <QComboBox>
#include <QLabel>
#include <QPlainTextEdit>

#include "app/gui/support/application.h"
#include "backends/targets.h"
#include "tests/app/gui/window_driver.h"

using namespace temper;
using namespace temper::test;

class WindowCodeTest : public QObject {
  Q_OBJECT

private slots:
  void initTestCase() {
    gui::setUpApplication();
    qputenv("CUDA_VISIBLE_DEVICES", "");
  }

  void showsAnyScheduleWithoutAGpu() {
    if (architectureTargets().empty()) QSKIP("the CUDA target is not built");
    const FreshUser user;
    WindowDriver driver;
    driver.openBlock("matmul:m=200,n=256,k=256");
    driver.turnTo("CUDA");
    QVERIFY(driver.find<QLabel>("missingGpu").text().startsWith("There is no GPU to use: the NVIDIA driver"));

    const auto& code = driver.find<QPlainTextEdit>("code");
    const auto compiled = [&] { return !code.toPlainText().startsWith("Compiling"); };
    TEMPER_AWAIT(compiled());
    if (code.toPlainText().startsWith("NVRTC is missing")) QSKIP("NVRTC is not installed");
    QVERIFY(code.toPlainText().contains("kRows = 200;") && driver.figure("registers").toInt() > 0);

    const QString shared = driver.figure("shared");
    driver.choose("knob_stages", "2");
    TEMPER_AWAIT(compiled());
    QVERIFY(code.toPlainText().contains("kStages = 2;") && driver.figure("shared") != shared);

    driver.choose("knob_block_k", "8");
    driver.choose("knob_warps_k", "2");
    TEMPER_AWAIT(compiled());
    QVERIFY(code.toPlainText().startsWith("This schedule is illegal: a stage 8 deep"));

    driver.choose("architecture", "cuda:sm_80");
    driver.choose("codeForm", "PTX");
    TEMPER_AWAIT(compiled());
    QVERIFY(code.toPlainText().contains(".target sm_80"));
  }

  void opensOnTheArchitectureOfTheRun() {
    if (architectureTargets().empty()) QSKIP("the CUDA target is not built");
    const FreshUser user;
    const Workload workload{"matmul:m=64,n=64,k=64"};
    Project project(defaultProjectPath());
    project.addRun(project.addModel(workload, loadModel(workload)),
                   {.target = "cuda", .device = {.name = "Remote GPU", .isa = "sm_86", .threads = 0}}, {},
                   std::vector<Schedule>(1), std::vector<std::vector<Hint>>(1));
    const WindowDriver driver;
    QTRY_COMPARE(driver.find<QComboBox>("architecture").currentText(), "cuda:sm_86");
  }
};

QTEST_MAIN(WindowCodeTest)
#include "window_code_test.moc"
