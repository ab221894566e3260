#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QSlider>

#include "app/gui/support/application.h"
#include "app/gui/views/schedule/knob_sweep_map.h"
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

/// The Schedule view, on one matmul.
class EditorDriver : public WindowDriver {
public:
  explicit EditorDriver(const QString& target, const QString& block = "matmul:m=96,n=192,k=64") {
    openBlock(block);
    turnTo("Schedule");
    auto& box = find<QComboBox>("scheduleTarget");
    choose("scheduleTarget", box.itemText(box.findData(target)));
    await();
  }

  void await() {
    TEMPER_AWAIT(state().tunable() && idle());
    QCOMPARE(error(), "");
  }

  ScheduleEditor& state() { return window().editor(); }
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
    EditorDriver editor(target);
    QVERIFY(Project(defaultProjectPath()).runs().empty());
    auto& picture = editor.find<TilePicture>("tilePicture");
    const QImage before = picture.grab().toImage();
    const QString nest = editor.text("loopNest");
    editor.turnTo("Schedule", "Code");
    const QString code = editor.text("code");
    QVERIFY(code.contains(word));
    editor.turnTo("Schedule", "Tiles");

    auto& slider = editor.find<QSlider>("knob_tile_m");
    const Schedule first = editor.draft();
    QTest::keyClick(&slider, slider.value() > 0 ? Qt::Key_Left : Qt::Key_Right);
    const Schedule second = editor.draft();
    QVERIFY(second.at("tile_m") != first.at("tile_m"));
    // No event has been handled yet.
    QVERIFY(picture.grab().toImage() != before);
    QVERIFY(editor.text("loopNest") != nest);
    QVERIFY(editor.rows("workingSets") > 0);

    editor.await();
    QVERIFY2(editor.verdict().contains(verdict), qPrintable(editor.verdict()));
    QVERIFY2(editor.verdict().contains("from the default"), qPrintable(editor.verdict()));
    editor.turnTo("Schedule", "Code");
    QVERIFY(editor.text("code").contains(word));
    QVERIFY(editor.text("code") != code);
    const std::vector<Trial> trials = trialsOf(1);
    QVERIFY(trials.size() == 2);
    QVERIFY(trials[0].schedule == first);
    QVERIFY(trials[1].schedule == second);
    QVERIFY(msOf(trials[1].outcome) > 0);

    editor.click("undo");
    editor.await();
    QVERIFY(editor.draft() == first);
    QVERIFY(editor.text("code") == code);
    editor.click("redo");
    editor.await();
    QVERIFY(editor.draft() == second);
    QVERIFY(trialsOf(1).size() == 2);
  }

  void stepsAndPlaysTheTiles() {
    EditorDriver editor("npu:edge");
    editor.turn("tile_m", 32);
    const auto& picture = editor.find<TilePicture>("tilePicture");
    const QString caption = picture.caption();
    editor.click("traversalStep");
    QVERIFY(picture.visit().number == 1);
    QVERIFY(picture.caption() != caption);
    editor.click("traversalBack");
    QCOMPARE(picture.caption(), caption);
    editor.click("traversalPlay");
    TEMPER_AWAIT(picture.visit().number > 1);
    QTest::keyClick(&editor.find<QSlider>("traversalScrub"), Qt::Key_End);
    QVERIFY(picture.visit().tile.end == editor.state().draft().traversal->loopNest().extents);
  }

  void anIllegalChoiceSaysWhyAndIsNoTrial() {
    EditorDriver editor("npu:edge", "matmul:m=256,n=256,k=256");
    for (const char* knob : {"knob_tile_m", "knob_tile_n", "knob_tile_k"})
      QTest::keyClick(&editor.find<QSlider>(knob), Qt::Key_End);

    editor.await();
    QVERIFY2(editor.verdict().contains("Illegal: it needs"), qPrintable(editor.verdict()));
    QVERIFY2(editor.verdict().contains("a core has 256"), qPrintable(editor.verdict()));
    QVERIFY(!editor.find<QPushButton>("pin").isEnabled());
    QVERIFY(!editor.find<QPushButton>("searchFrom").isEnabled());
    for (const RunRecord& run : Project(defaultProjectPath()).runs())
      QCOMPARE(std::ranges::count(trialsOf(run.id), editor.draft(), &Trial::schedule), 0);
  }

  void pinsAndSearchesFromASchedule() {
    EditorDriver editor("npu:edge");
    editor.turn("tile_m", 8);
    const Schedule mine = editor.draft();
    const auto pinned = [&] {
      const Project project(defaultProjectPath());
      return project.pinnedSchedule(project.kernels(1).at(0).text, editor.state().tunable()->device);
    };
    editor.await();
    editor.click("pin");
    editor.await();
    QVERIFY(pinned().value().schedule == mine);
    QVERIFY(editor.verdict().contains("Pinned"));

    editor.setTrialBudget(6);
    editor.click("searchFrom");
    TEMPER_AWAIT(Project(defaultProjectPath()).runs().size() == 2 && editor.idle());
    QVERIFY(trialsOf(2).size() == 6);
    QVERIFY(trialsOf(2)[1].schedule == mine);
    QVERIFY(pinned().value().schedule == mine);
    QVERIFY(editor.note().contains("runs with a pinned schedule"));
    editor.find<Banner>("note").clear();

    editor.turnTo("Schedule");
    editor.await();
    editor.click("pin");
    editor.await();
    QVERIFY(!pinned());
  }

  void marksHowTwoSchedulesDiffer() {
    EditorDriver editor("npu:edge");
    editor.turn("tile_m", 16);
    editor.choose("compared", editor.find<QComboBox>("compared").itemText(4));
    editor.turn("tile_m", 24);
    editor.await();
    QCOMPARE(editor.find<QLabel>("value_tile_m").text(), "16 → 24");
    QVERIFY(!editor.find<QLabel>("value_tile_n").text().contains("→"));
    QVERIFY(editor.find<QLabel>("comparedVerdict").text().contains("simulated"));
    editor.turnTo("Schedule", "Code");
    const QStringList lines = editor.text("code").split('\n');
    const auto marked =
        std::ranges::count_if(lines, [&](const QString& line) { return editor.find<CodeText>("code").differs(line); });
    QVERIFY(marked > 0);
    QVERIFY(marked < lines.size() / 2);
  }

  void sweepsAndLoadsACell() {
    EditorDriver editor("npu:edge");
    editor.turnTo("Schedule", "Sweep");
    editor.choose("sweepAcross", "buffers");
    editor.click("sweepKnobs");
    editor.await();
    const Landscape swept = editor.state().swept().value();
    QVERIFY(swept.across.name == "buffers");
    QVERIFY(swept.up.name == "tile_m");
    const std::vector<Trial> trials = trialsOf(1);
    for (const Landscape::Cell& cell : swept.cells) {
      const auto trial = std::ranges::find(trials, cell.schedule, &Trial::schedule);
      QVERIFY(cell.state == Landscape::Cell::State::Illegal ? trial == trials.end()
                                                            : trial != trials.end() && msOf(trial->outcome) == cell.ms);
    }
    auto& map = editor.find<KnobSweepMap>();
    const int cell = 4 * 3 + 1;
    QTest::mouseClick(&map, Qt::LeftButton, {}, map.map().rectOf(cell).center().toPoint());
    QVERIFY(editor.draft() == swept.cells[cell].schedule);

    editor.await();
    editor.choose("sweepUp", "none");
    editor.click("sweepKnobs");
    editor.await();
    QVERIFY(editor.find<Chart>("sweepCurve").isVisible());
    QVERIFY(editor.state().swept()->cells.size() == 4);
  }

  void aPinEndsASweepAndOutlastsAChangeOfKernel() {
    EditorDriver editor("cpu", "encoder:seq=64,hidden=64,heads=2");
    const std::string text = canonicalText(editor.state().tunable()->planned.kernel);
    const Device device = editor.state().tunable()->device;
    editor.turnTo("Schedule", "Sweep");
    editor.click("sweepKnobs");
    editor.click("pin");
    const int other = editor.window().workspace().selectedKernel() == 0 ? 1 : 0;
    editor.window().workspace().select(other);
    editor.await();
    QVERIFY(Project(defaultProjectPath()).pinnedSchedule(text, device));
    QVERIFY(trialsOf(1).size() < 4);
    QCOMPARE(editor.state().tunable()->planned.name, editor.window().workspace().snapshot().kernels[other].kernel.name);
  }

  void aSweepDoesNotBringBackADeletedModel() {
    EditorDriver editor("cpu");
    editor.turnTo("Schedule", "Sweep");
    editor.click("sweepKnobs");
    Project(defaultProjectPath()).removeModel(1);
    TEMPER_AWAIT(editor.idle());
    QVERIFY(Project(defaultProjectPath()).models().empty());
  }

  void theDraftOutlivesAChangeOfColours() {
    EditorDriver editor("npu:edge");
    editor.turn("tile_m", 16);
    editor.await();
    const Schedule draft = editor.draft();
    const int width = editor.find<QWidget>("projectDock").width();
    editor.press("dark");
    QCoreApplication::processEvents();
    editor.await();
    QVERIFY(editor.draft() == draft);
    QVERIFY(editor.find<QComboBox>("scheduleTarget").currentData() == "npu:edge");
    QTRY_COMPARE(editor.find<QWidget>("projectDock").width(), width);
  }

  void aWidePageDoesNotSqueezeTheDocksOfTheNextWindow() {
    EditorDriver editor("npu:edge");
    const int width = editor.find<QWidget>("projectDock").width();
    QVERIFY(editor.window().close());
    MainWindow next;
    next.show();
    next.resize(editor.window().size());
    QTRY_COMPARE(next.findChild<QWidget*>("projectDock")->width(), width);
    QVERIFY(next.findChild<QWidget*>("inspectorDock")->isVisible());
  }

  void showsCudaWithoutAGpu() {
    if (architectureTargets().empty()) QSKIP("the CUDA target is not built");
    EditorDriver editor("cuda:sm_80", "matmul:m=96,n=256,k=512");
    editor.turnTo("Schedule", "Code");
    if (editor.text("code").startsWith("NVRTC is missing")) QSKIP("NVRTC is not installed");
    QVERIFY(editor.text("code").contains("kRows = 96;"));
    QVERIFY(editor.verdict().contains("nothing is measured"));
    const QString facts = editor.find<QLabel>("codeFacts").text();
    const int stages = editor.draft().at("stages") == KnobValue(int64_t{2}) ? 3 : 2;
    editor.turn("stages", stages);
    editor.await();
    QVERIFY2(editor.text("code").contains(QString("kStages = %1;").arg(stages)), qPrintable(editor.verdict()));
    QVERIFY(editor.find<QLabel>("codeFacts").text() != facts);
    editor.choose("codeForm", "PTX");
    QVERIFY(editor.text("code").contains(".target sm_80"));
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
