#include <QComboBox>
#include <QDoubleSpinBox>

#include "app/gui/support/application.h"
#include "app/gui/views/tuning/pareto_chart.h"
#include "tests/app/gui/window_driver.h"
#include "tests/support/files.h"

using namespace temper;
using namespace temper::gui;
using namespace temper::test;

/// A search of plans in the window, with a real worker.
class WindowMixedTest : public QObject {
  Q_OBJECT

private slots:
  void initTestCase() { setUpApplication(); }

  void aClickOnTheFrontChoosesThePlan() {
    const FreshUser user;
    WindowDriver driver;
    driver.open(dataPath("checkpoints/gpt2").c_str());
    driver.choose("precision", "Mixed");
    auto& limit = driver.find<QDoubleSpinBox>("lossLimit");
    TEMPER_AWAIT(driver.settled() && limit.isVisible());
    driver.choose("objective", "Smallest");
    limit.setValue(0.001);
    driver.tune(8);
    QCOMPARE(driver.error(), "");
    const Project project(defaultProjectPath(), Project::Missing::Refuse);
    QVERIFY(project.run(1).settings.goal == Goal(kBytesFigure, {{kKlFigure, 0.001}}));
    QVERIFY(project.chosenTrial(1).value() > 0);
    QVERIFY(driver.everyText().join('\n').contains("As given"));

    auto& chart = driver.find<ParetoChart>();
    QVERIFY(chart.isVisible());
    QTest::qWait(20);
    QVERIFY(chart.series().at(0).tips.at(0).startsWith("Trial 1"));
    QTest::mouseClick(chart.focusProxy(), Qt::LeftButton, {}, chart.positionOf(0, 0).toPoint());
    TEMPER_AWAIT(project.chosenTrial(1) == 0);
    TEMPER_AWAIT(chart.series().at(3).tips.at(0).startsWith("Trial 1"));

    driver.press("profile");
    driver.confirm();
    TEMPER_AWAIT(driver.settled() && driver.currentTab() == "Profile");
    QCOMPARE(driver.error(), "");
    QVERIFY(driver.kernelRows() > 1);
  }
};

QTEST_MAIN(WindowMixedTest)
#include "window_mixed_test.moc"
