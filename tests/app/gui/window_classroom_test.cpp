#include <QImageReader>
#include <QPlainTextEdit>
#include <QSlider>
#include <QSpinBox>

#include "app/gui/support/application.h"
#include "app/gui/support/text.h"
#include "app/gui/views/classroom/captions.h"
#include "app/gui/views/classroom/playback_canvas.h"
#include "tests/app/gui/window_driver.h"
#include "tests/support/files.h"

using namespace temper;
using namespace temper::gui;
using namespace temper::test;

namespace {

class Class : public WindowDriver {
public:
  /// By its place in the list. It stops at the first step.
  void enter(int entry) {
    find<QWidget>("startClassroom").isVisible() ? click("startClassroom") : turnTo("Classroom");
    choose("landscape", find<QComboBox>("landscape").itemText(entry));
    await();
  }

  void await() {
    TEMPER_AWAIT(idle());
    QVERIFY2(window().classroom().playback(), qPrintable(window().classroom().status()));
    find<Player>("show").setPlaying(false);
    find<Player>("show").setPosition(0);
  }

  const SearchPlayback& playback() { return *window().classroom().playback(); }
  QString said() const { return find<PlaybackCanvas>("playback").accessibleDescription(); }

  void clickCell(int cell) {
    auto& canvas = find<PlaybackCanvas>("playback");
    QTest::mouseClick(&canvas, Qt::LeftButton, {}, canvas.painter().mapOf(0).rectOf(cell).center().toPoint());
    TEMPER_AWAIT(idle());
  }

  /// Steps to the end.
  QString everyCaption() {
    QStringList captions{said()};
    for (int step = 1; step < playback().steps(); ++step) {
      click("showStep");
      captions << said();
    }
    return captions.join('\n');
  }
};

constexpr int kAnnealing = 2;
constexpr int kSteps = 3;
constexpr int kSurrogate = 4;
constexpr int kEvolution = 5;
constexpr int kAccuracy = 7;
constexpr int kOwnKernel = 8;
constexpr int kReplay = 10;

}  // namespace

class WindowClassroomTest : public QObject {
  Q_OBJECT

  std::optional<FreshUser> user_;

private slots:
  void initTestCase() { setUpApplication(); }
  void init() { user_.emplace(); }

  void opensFromTheStartPageAndPlays() {
    Class room;
    room.click("startClassroom");
    TEMPER_AWAIT(room.find<Player>("show").position() > 0);
    QVERIFY(room.playback().lesson->title == jobs::lessons().front().title);
    QVERIFY(Captions::source(room.playback()).contains("simulated"));
    QVERIFY(Captions::source(room.playback()).contains("buffers=2"));
    QVERIFY(Project(defaultProjectPath()).runs().empty());
  }

  void captionsSayWhatHappened() {
    Class room;
    room.enter(kAnnealing);
    const std::vector<Trial>& hot = room.playback().lanes.at(2).trials;
    const auto uphill = std::ranges::find_if(hot, [&](const Trial& trial) {
      return trial.reason.state.contains("chance") && trial.reason.state.at("accepted") == 1 &&
             trial.reason.state.at("change") > 0.01;
    });
    QVERIFY(uphill != hot.end());
    const double ratio = *msOf(uphill->outcome) / *msOf(hot.at(uphill->reason.parent.value()).outcome);
    const double temperature = uphill->reason.state.at("temperature");
    const std::string wanted = fmt::format("{:.0f}% slower, accepted with probability {:.2f} at T = {:.2f}.",
                                           100 * (ratio - 1), std::pow(ratio, -1 / temperature), temperature);
    QVERIFY2(room.everyCaption().contains(QString::fromStdString(wanted)), wanted.c_str());

    room.enter(kSteps);
    QVERIFY(room.everyCaption().contains("cosine 1.00 to a direction that just failed"));
  }

  void theControlsChangeTheRealSearch() {
    Class room;
    room.enter(kAnnealing);
    const auto path = [&](size_t lane) {
      std::vector<Schedule> schedules;
      for (const Trial& trial : room.playback().lanes.at(lane).trials) schedules.push_back(trial.schedule);
      return schedules;
    };
    const std::vector<Schedule> cold = path(0);
    QVERIFY(path(1) != cold);
    QTest::keyClick(&room.find<QSlider>("slider_temperature"), Qt::Key_Home);
    room.await();
    QVERIFY(path(1) == cold);
    QVERIFY(path(2) != cold);

    room.click("switch_adaptive_step");
    room.await();
    QVERIFY(path(0) != cold);
    const Schedule start = path(0).front();
    QTest::keyClick(&room.find<QWidget>("lessonSeed"), Qt::Key_Up);
    room.click("lane_evolutionary");
    room.await();
    QVERIFY(path(0).front() != start);
    QVERIFY(path(3).front() == path(0).front());

    auto& canvas = room.find<PlaybackCanvas>("playback");
    const int optimum = room.playback().landscape->optimum().value();
    QTest::mouseClick(&canvas, Qt::LeftButton, {}, canvas.painter().mapOf(1).rectOf(optimum).center().toPoint());
    room.await();
    QVERIFY(path(0).front() == room.playback().landscape->placeOf(optimum));
    room.click("manySeeds");
    room.await();
    QCOMPARE(room.said().count("50 seeds: the optimum in 100%"), 4);
  }

  void presentsAndSavesAnAnimation() {
    Class room;
    room.enter(kSteps);
    room.chooseFile("saveAnimation", user_->file("lesson.gif"));
    room.await();
    QImageReader reader(user_->file("lesson.gif"));
    QCOMPARE(reader.imageCount(), room.playback().steps());
    const QImage first = reader.read();
    QVERIFY(!first.isNull());
    QVERIFY(reader.read() != first);

    room.click("present");
    const QPointer<PlaybackCanvas> canvas = &room.find<PlaybackCanvas>("presentation");
    QVERIFY(canvas->window()->isFullScreen());
    QVERIFY(QTest::qWaitForWindowActive(canvas->window()));
    auto* slider = canvas->window()->findChild<QSlider*>("slider_exploration");
    slider->setValue(slider->maximum() - 1);
    room.await();
    QVERIFY(room.window().classroom().settings().searches.common.at("exploration") == "0.9");
    QTest::keyClick(canvas, Qt::Key_O);
    QVERIFY(!slider->isVisible());
    QTest::keyClick(canvas, Qt::Key_Right);
    QCOMPARE(room.find<Player>("show").position(), 1);
    QTest::keyClick(canvas, Qt::Key_PageDown);
    room.await();
    QVERIFY(room.playback().lesson->title == jobs::lessons().at(kSteps + 1).title);
    QTest::keyClick(canvas, Qt::Key_Escape);
    QTRY_VERIFY(!canvas);
  }

  void aColdWalkAcceptsNoSlowerStep() {
    Class room;
    room.enter(kAnnealing);
    const QStringList cold = room.everyCaption().split('\n').filter("Cold: ");
    QVERIFY(cold.filter("slower, accepted").isEmpty());
    QVERIFY(cold.filter("Drawn at random").isEmpty());
    QVERIFY(!cold.filter("slower, rejected").isEmpty());
  }

  void evolutionShowsItsGenerations() {
    Class room;
    room.enter(kEvolution);
    const SearchPlayback::Lane& lane = room.playback().lanes.at(0);
    const auto bred =
        std::ranges::find_if(lane.insights, [](const Insight& each) { return !each.generations.empty(); });
    QVERIFY(bred != lane.insights.end());
    QVERIFY(bred->generations.size() == 4);
    const Generation& parents = bred->generations[0];
    int crossovers = 0;
    for (const Bred& child : bred->generations[1]) {
      if (!child.mate || child.mutated) continue;
      ++crossovers;
      for (const size_t knob : {0, 1}) {
        const std::set inherited{parents.at(child.parent.value()).point[knob], parents.at(*child.mate).point[knob]};
        QVERIFY(inherited.contains(child.point[knob]));
      }
    }
    QVERIFY(crossovers > 0);
    const QStringList captions = room.everyCaption().split('\n').filter("Evolution: ");
    QVERIFY(!captions.filter("Generation 3. Parents selected").isEmpty());
    QVERIFY(captions.filter("random cell,").size() < captions.size() / 5);
  }

  void theSurrogatesBeliefCoversTheLandscape() {
    Class room;
    room.enter(kSurrogate);
    QVERIFY(room.playback().lanes.at(0).insights.back().belief.size() == room.playback().landscape->cells.size());
    QVERIFY(room.playback().lanes.at(1).insights.back().belief.empty());
  }

  void aLimitOnTheLossMovesTheOptimum() {
    Class room;
    room.enter(kAccuracy);
    const double limitedMs = room.playback().optimumMs();
    room.find<QDoubleSpinBox>("lessonLimit").setValue(1);
    room.await();
    QVERIFY(room.playback().optimumMs() < limitedMs);
    QVERIFY(Captions::source(room.playback()).contains("replayed"));
  }

  void anExerciseHidesTheLandscapeAndRanksTheStudent() {
    Class room;
    room.enter(kSteps);
    const Landscape whole = *room.playback().landscape;
    room.find<QSpinBox>("lessonTrials").setValue(3);
    room.click("exercise");
    TEMPER_AWAIT(room.idle());
    const auto known = [&] {
      return std::ranges::count(room.playback().landscape->cells, Landscape::Cell::State::Timed,
                                &Landscape::Cell::state);
    };
    QCOMPARE(known(), 1);
    QVERIFY(!room.canPress("savePage"));
    room.clickCell(whole.optimum().value());
    room.clickCell(whole.optimum().value());
    QCOMPARE(known(), 2);
    QVERIFY(Captions::text(room.playback()).contains("You have 1 trial left"));
    room.clickCell(0);
    QVERIFY(known() > 3);
    QVERIFY2(Captions::text(room.playback()).startsWith("You have place 1 of 4"),
             qPrintable(Captions::text(room.playback())));
  }

  void aLessonMadeFromAKernelOpensElsewhereAndAsAPage() {
    const QString text = "</script><b>Look</b> & %1";
    const QString file = user_->file("mine.lesson");
    std::vector<Trial> trials;
    {
      Class room;
      room.openBlock("matmul:m=128,n=256,k=128");
      room.enter(kOwnKernel);
      room.find<QSpinBox>("lessonSeed").setValue(17);
      room.await();
      trials = room.playback().lanes.at(1).trials;
      room.press("saveLesson");
      room.type("lessonTitle", "<i>Mine</i>");
      room.find<QPlainTextEdit>("lessonText").setPlainText(text);
      room.confirm();
      room.answerFile(file);
      room.await();
    }
    const FreshUser student;
    Class room;
    room.drop(file);
    TEMPER_AWAIT(room.window().classroom().playback() && room.playback().lesson->stored);
    room.await();
    QCOMPARE(room.currentTab(), "Classroom");
    QCOMPARE(Captions::text(room.playback()), text);
    QVERIFY(std::ranges::equal(room.playback().lanes.at(1).trials, trials, {}, &Trial::schedule, &Trial::schedule));

    room.chooseFile("savePage", student.file("mine.html"));
    room.await();
    const QString page = toQString(readFile(toPath(student.file("mine.html"))));
    QVERIFY(page.contains("\\u003ci>Mine"));
    QVERIFY(!page.contains("<b>"));
    QVERIFY(!page.contains(QRegularExpression(R"((src|href)="(?!data:))")));
    QCOMPARE(page.count("data:image/"), 1 + room.playback().steps());

    writeFile(toPath(student.file("bad.lesson")), R"({"title": "Bad", "trials": "many"})");
    room.chooseFile("openLesson", student.file("bad.lesson"));
    TEMPER_AWAIT(room.error().contains("\"trials\" must be a whole number"));
    QCOMPARE(Captions::text(room.playback()), text);

    writeFile(toPath(student.file("bad.lesson")), R"({"title": "Bad", "trials": 5, "searches": [], "target": "npu:edge",
      "workload": "matmul:m=16,n=16,k=16", "across": "tile_q", "up": "tile_m"})");
    room.chooseFile("openLesson", student.file("bad.lesson"));
    TEMPER_AWAIT(room.said().startsWith("\"across\" must be one of the kernel's knobs"));
  }

  void aLandscapeOnTheCpuGivesWayToAJob() {
    Class room;
    room.openBlock("matmul:m=128,n=256,k=128");
    room.turnTo("Classroom");
    room.choose("landscape", room.find<QComboBox>("landscape").itemText(kOwnKernel + 1));
    QVERIFY(room.window().classroom().busy());
    room.tune(2);
    QVERIFY(room.said().startsWith("A job is measuring"));
  }

  void showsTheUsersKernelAndReplaysTheirRun() {
    Class room;
    room.click("startClassroom");
    room.choose("landscape", room.find<QComboBox>("landscape").itemText(kReplay));
    QVERIFY(room.said().startsWith("Choose a run"));
    room.openBlock("matmul:m=128,n=256,k=128");
    room.tune(20);
    room.enter(kReplay);
    const std::vector<Trial> stored = Project(defaultProjectPath()).trials(1);
    QVERIFY(std::ranges::equal(room.playback().lanes.at(0).trials, stored, {}, &Trial::schedule, &Trial::schedule));
    QVERIFY(Captions::source(room.playback()).contains("projection"));
    QVERIFY(room.everyCaption().contains("Step ("));

    room.enter(kOwnKernel);
    QVERIFY(room.playback().machine.device.timing == Timing::Simulated);
    QVERIFY(room.playback().lanes.size() == 2);
    room.choose("landscapeUp", "buffers");
    room.await();
    QVERIFY(room.playback().landscape->rows() == 4);
    QVERIFY(room.playback().landscape->fixed->contains("tile_m"));
  }
};

QTEST_MAIN(WindowClassroomTest)
#include "window_classroom_test.moc"
