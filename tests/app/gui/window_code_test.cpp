#include <QComboBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTabWidget>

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
    driver.window().openModel({"matmul:m=200,n=256,k=256"});
    TEMPER_AWAIT(driver.canPress("tune"));
    driver.find<QTabWidget>().setCurrentIndex(2);
    QCOMPARE(driver.currentTab(), "CUDA");
    QVERIFY(driver.find<QLabel>("missingGpu").text().startsWith("There is no GPU to use: the NVIDIA driver"));

    const auto& code = driver.find<QPlainTextEdit>("code");
    const auto compiled = [&] { return !code.placeholderText().startsWith("Compiling"); };
    TEMPER_AWAIT(compiled());
    if (code.placeholderText().startsWith("NVRTC is missing")) QSKIP("NVRTC is not installed");
    QVERIFY(code.toPlainText().contains("kRows = 200;") && driver.figure("registers").toInt() > 0);

    const QString shared = driver.figure("shared");
    driver.choose("knob_stages", "2");
    TEMPER_AWAIT(compiled());
    QVERIFY(code.toPlainText().contains("kStages = 2;") && driver.figure("shared") != shared);

    driver.choose("knob_block_m", "16");
    driver.choose("knob_warp_m", "64");
    TEMPER_AWAIT(compiled());
    QVERIFY(code.toPlainText().isEmpty() && code.placeholderText().contains("illegal: a warp's tile"));

    driver.choose("architecture", "cuda:sm_80");
    driver.choose("codeForm", "PTX");
    TEMPER_AWAIT(compiled());
    QVERIFY(code.toPlainText().contains(".target sm_80"));
  }
};

QTEST_MAIN(WindowCodeTest)
#include "window_code_test.moc"
