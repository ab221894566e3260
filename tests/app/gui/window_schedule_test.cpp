#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QSlider>

#include "app/gui/support/application.h"
#include "app/gui/views/schedule/sweep_map.h"
#include "app/gui/views/schedule/tile_picture.h"
#include "app/gui/widgets/banner.h"
#include "app/gui/widgets/chart.h"
#include "app/gui/widgets/code_text.h"
#include "backends/targets.h"
#include "core/kernel/text.h"
#include "tests/app/gui/window_driver.h"

using namespace temper;
using namespace temper::gui;
using namespace temper::test;

namespace {

/// The Schedule view, on one product.
class Desk : public WindowDriver {
public:
  explicit Desk(const QString& target, const QString& block = "matmul:m=96,n=192,k=64") {
    openBlock(block);
    turnTo("Schedule");
    auto& box = find<QComboBox>("scheduleTarget");
    choose("scheduleTarget", box.itemText(box.findData(target)));
    await();
  }

  void await() {
    TEMPER_AWAIT(state().subject() && idle());
    QCOMPARE(error(), "");
  }

  ScheduleDesk& state() { return window().desk(); }
  Schedule draft() { return state().draft().schedule; }
  QString verdict() const { return find<QLabel>("verdict").text(); }
  QString text(const QString& view) const { return find<CodeText>(view).toPlainText(); }

  /// With the arrow keys, so that each value on the way is chosen too.
  void turn(const std::string& name, int64_t value) {
    const auto now = [&] { return std::get<int64_t>(draft().at(name)); };
    auto& slider = find<QSlider>(QString::fromStdString("knob_" + name));
    for (int press = 0; now() != value && press < slider.maximum(); ++press)
      QTest::keyClick(&slider, now() < value ? Qt::Key_Right : Qt::Key_Left);
    QCOMPARE(now(), value);
  }
};

std::vector<Trial> trialsOf(RunId run) { return Project(defaultProjectPath()).trials(run); }

}  // namespace

class WindowScheduleTest : public QObject {
  Q_OBJECT

  std::optional<FreshUser> user_;

private slots:
  void initTestCase() {
    setUpApplication();
    qputenv("CUDA_VISIBLE_DEVICES", "");
  }
  void init() { user_.emplace(); }

  void thePictureTheCodeAndATrialFollowAKnob_data() {
    QTest::addColumn<QString>("target");
    QTest::addColumn<QString>("word");
    QTest::addColumn<QString>("verdict");
    QTest::newRow("cpu") << "cpu" << "define " << "checked";
    QTest::newRow("npu") << "npu:edge" << "buffer b0" << "simulated";
  }

  void thePictureTheCodeAndATrialFollowAKnob() {
    QFETCH(QString, target);
    QFETCH(QString, word);
    QFETCH(QString, verdict);
    Desk desk(target);
    QVERIFY(Project(defaultProjectPath()).runs().empty());
    auto& picture = desk.find<TilePicture>("tilePicture");
    const QImage before = picture.grab().toImage();
    const QString nest = desk.text("loopNest");
    desk.turnTo("Schedule", "Code");
    const QString code = desk.text("code");
    QVERIFY(code.contains(word));
    desk.turnTo("Schedule", "Tiles");

    auto& slider = desk.find<QSlider>("knob_tile_m");
    const Schedule first = desk.draft();
    QTest::keyClick(&slider, slider.value() > 0 ? Qt::Key_Left : Qt::Key_Right);
    const Schedule second = desk.draft();
    QVERIFY(second.at("tile_m") != first.at("tile_m"));
    // No event has been handled yet.
    QVERIFY(picture.grab().toImage() != before && desk.text("loopNest") != nest);
    QVERIFY(desk.rows("workingSets") > 0);

    desk.await();
    QVERIFY2(desk.verdict().contains(verdict) && desk.verdict().contains("from the default"),
             qPrintable(desk.verdict()));
    desk.turnTo("Schedule", "Code");
    QVERIFY(desk.text("code").contains(word) && desk.text("code") != code);
    const std::vector<Trial> trials = trialsOf(1);
    QVERIFY(trials.size() == 2 && trials[0].schedule == first && trials[1].schedule == second);
    QVERIFY(msOf(trials[1].outcome) > 0);

    desk.click("undo");
    desk.await();
    QVERIFY(desk.draft() == first && desk.text("code") == code);
    desk.click("redo");
    desk.await();
    QVERIFY(desk.draft() == second && trialsOf(1).size() == 2);
  }

  void stepsAndPlaysTheTiles() {
    Desk desk("npu:edge");
    desk.turn("tile_m", 32);
    const auto& picture = desk.find<TilePicture>("tilePicture");
    const QString caption = picture.caption();
    desk.click("walkStep");
    QVERIFY(picture.visit().number == 1 && picture.caption() != caption);
    desk.click("walkBack");
    QCOMPARE(picture.caption(), caption);
    desk.click("walkPlay");
    TEMPER_AWAIT(picture.visit().number > 1);
    QTest::keyClick(&desk.find<QSlider>("walkScrub"), Qt::Key_End);
    QVERIFY(picture.visit().tile.end == desk.state().draft().walk->anatomy().extents);
  }

  void anIllegalChoiceSaysWhyAndIsNoTrial() {
    Desk desk("npu:edge", "matmul:m=256,n=256,k=256");
    for (const char* knob : {"knob_tile_m", "knob_tile_n", "knob_tile_k"})
      QTest::keyClick(&desk.find<QSlider>(knob), Qt::Key_End);

    desk.await();
    QVERIFY2(desk.verdict().contains("Illegal: it needs") && desk.verdict().contains("a core has 256"),
             qPrintable(desk.verdict()));
    QVERIFY(!desk.find<QPushButton>("pin").isEnabled() && !desk.find<QPushButton>("searchFrom").isEnabled());
    for (const RunRecord& run : Project(defaultProjectPath()).runs())
      QCOMPARE(std::ranges::count(trialsOf(run.id), desk.draft(), &Trial::schedule), 0);
  }

  void pinsAndSearchesFromASchedule() {
    Desk desk("npu:edge");
    desk.turn("tile_m", 8);
    const Schedule mine = desk.draft();
    const auto pinned = [&] {
      const Project project(defaultProjectPath());
      return project.pinnedSchedule(project.kernels(1).at(0).text, desk.state().subject()->device);
    };
    desk.await();
    desk.click("pin");
    desk.await();
    QVERIFY(pinned().value().schedule == mine && desk.verdict().contains("Pinned"));

    desk.setTrialBudget(6);
    desk.click("searchFrom");
    TEMPER_AWAIT(Project(defaultProjectPath()).runs().size() == 2 && desk.idle());
    QVERIFY(trialsOf(2).size() == 6 && trialsOf(2)[1].schedule == mine);
    QVERIFY(pinned().value().schedule == mine && desk.error().contains("runs with a pinned schedule"));
    desk.find<Banner>().clear();

    desk.turnTo("Schedule");
    desk.await();
    desk.click("pin");
    desk.await();
    QVERIFY(!pinned());
  }

  void marksHowTwoSchedulesDiffer() {
    Desk desk("npu:edge");
    desk.turn("tile_m", 16);
    desk.choose("rival", desk.find<QComboBox>("rival").itemText(4));
    desk.turn("tile_m", 24);
    desk.await();
    QCOMPARE(desk.find<QLabel>("value_tile_m").text(), "16 → 24");
    QVERIFY(!desk.find<QLabel>("value_tile_n").text().contains("→"));
    QVERIFY(desk.find<QLabel>("rivalVerdict").text().contains("simulated"));
    desk.turnTo("Schedule", "Code");
    const QStringList lines = desk.text("code").split('\n');
    const auto marked =
        std::ranges::count_if(lines, [&](const QString& line) { return desk.find<CodeText>("code").differs(line); });
    QVERIFY(marked > 0 && marked < lines.size() / 2);
  }

  void sweepsAndLoadsACell() {
    Desk desk("npu:edge");
    desk.turnTo("Schedule", "Sweep");
    desk.choose("sweepAcross", "buffers");
    desk.click("sweepKnobs");
    desk.await();
    const Landscape swept = desk.state().swept().value();
    QVERIFY(swept.across.name == "buffers" && swept.up.name == "tile_m");
    const std::vector<Trial> trials = trialsOf(1);
    for (const Landscape::Cell& cell : swept.cells) {
      const auto trial = std::ranges::find(trials, cell.schedule, &Trial::schedule);
      QVERIFY(cell.state == Landscape::Cell::State::Illegal ? trial == trials.end()
                                                            : trial != trials.end() && msOf(trial->outcome) == cell.ms);
    }
    auto& map = desk.find<SweepMap>();
    const int cell = 4 * 3 + 1;
    QTest::mouseClick(&map, Qt::LeftButton, {}, map.map().rectOf(cell).center().toPoint());
    QVERIFY(desk.draft() == swept.cells[cell].schedule);

    desk.await();
    desk.choose("sweepUp", "no other");
    desk.click("sweepKnobs");
    desk.await();
    QVERIFY(desk.find<Chart>("sweepCurve").isVisible() && desk.state().swept()->cells.size() == 4);
  }

  void aPinEndsASweepAndOutlastsAChangeOfKernel() {
    Desk desk("cpu", "encoder:seq=64,hidden=64,heads=2");
    const std::string text = canonicalText(desk.state().subject()->planned.kernel);
    const Device device = desk.state().subject()->device;
    desk.turnTo("Schedule", "Sweep");
    desk.click("sweepKnobs");
    desk.click("pin");
    const int other = desk.window().workspace().selectedKernel() == 0 ? 1 : 0;
    desk.window().workspace().select(other);
    desk.await();
    QVERIFY(Project(defaultProjectPath()).pinnedSchedule(text, device));
    QVERIFY(trialsOf(1).size() < 4 && desk.state().currentAim()->kernel == other);
  }

  void aSweepDoesNotBringBackADeletedModel() {
    Desk desk("cpu");
    desk.turnTo("Schedule", "Sweep");
    desk.click("sweepKnobs");
    Project(defaultProjectPath()).removeModel(1);
    TEMPER_AWAIT(desk.idle());
    QVERIFY(Project(defaultProjectPath()).models().empty());
  }

  void theDraftOutlivesAChangeOfColours() {
    Desk desk("npu:edge");
    desk.turn("tile_m", 16);
    desk.await();
    const Schedule draft = desk.draft();
    const int width = desk.find<QWidget>("projectDock").width();
    desk.press("dark");
    QCoreApplication::processEvents();
    desk.await();
    QVERIFY(desk.draft() == draft && desk.find<QComboBox>("scheduleTarget").currentData() == "npu:edge");
    QTRY_COMPARE(desk.find<QWidget>("projectDock").width(), width);
  }

  void aWidePageDoesNotSqueezeTheDocksOfTheNextWindow() {
    Desk desk("npu:edge");
    const int width = desk.find<QWidget>("projectDock").width();
    QVERIFY(desk.window().close());
    MainWindow next;
    next.show();
    next.resize(desk.window().size());
    QTRY_COMPARE(next.findChild<QWidget*>("projectDock")->width(), width);
    QVERIFY(next.findChild<QWidget*>("inspectorDock")->isVisible());
  }

  void showsCudaWithoutAGpu() {
    if (architectureTargets().empty()) QSKIP("the CUDA target is not built");
    Desk desk("cuda:sm_80", "matmul:m=96,n=256,k=512");
    desk.turnTo("Schedule", "Code");
    if (desk.text("code").startsWith("NVRTC is missing")) QSKIP("NVRTC is not installed");
    QVERIFY(desk.text("code").contains("kRows = 96;") && desk.verdict().contains("nothing is measured"));
    const QString facts = desk.find<QLabel>("codeFacts").text();
    const int stages = desk.draft().at("stages") == KnobValue(int64_t{2}) ? 3 : 2;
    desk.turn("stages", stages);
    desk.await();
    QVERIFY2(desk.text("code").contains(QString("kStages = %1;").arg(stages)), qPrintable(desk.verdict()));
    QVERIFY(desk.find<QLabel>("codeFacts").text() != facts);
    desk.choose("codeForm", "PTX");
    QVERIFY(desk.text("code").contains(".target sm_80"));
    QVERIFY(Project(defaultProjectPath()).runs().empty());
  }

  void opensOnTheArchitectureOfTheRun() {
    if (architectureTargets().empty()) QSKIP("the CUDA target is not built");
    const Workload workload{"matmul:m=64,n=64,k=64"};
    Project project(defaultProjectPath());
    project.addRun(project.addModel(workload, loadModel(workload)),
                   {.target = "cuda", .device = {.name = "Remote GPU", .isa = "sm_86", .threads = 0}}, {},
                   std::vector<Schedule>(1), std::vector<std::vector<Hint>>(1));
    const WindowDriver driver;
    QTRY_COMPARE(driver.find<QComboBox>("scheduleTarget").currentData(), "cuda:sm_86");
  }
};

QTEST_MAIN(WindowScheduleTest)
#include "window_schedule_test.moc"
