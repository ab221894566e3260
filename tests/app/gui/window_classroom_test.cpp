#include <QImageReader>
#include <QSlider>

#include "app/gui/support/application.h"
#include "app/gui/views/classroom/captions.h"
#include "app/gui/views/classroom/playback_canvas.h"
#include "tests/app/gui/window_driver.h"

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
constexpr int kOwnKernel = 5;
constexpr int kReplay = 7;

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
    QVERIFY(room.playback().lesson == &jobs::lessons().front());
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
    room.click("saveAnimation");
    room.answerFile(user_->file("lesson.gif"));
    room.await();
    QImageReader reader(user_->file("lesson.gif"));
    QCOMPARE(reader.imageCount(), room.playback().steps());
    const QImage first = reader.read();
    QVERIFY(!first.isNull());
    QVERIFY(reader.read() != first);

    room.click("present");
    const QPointer<PlaybackCanvas> canvas = &room.find<PlaybackCanvas>("presentation");
    QVERIFY(canvas->isFullScreen());
    QTest::keyClick(canvas, Qt::Key_Right);
    QCOMPARE(room.find<Player>("show").position(), 1);
    QTest::keyClick(canvas, Qt::Key_PageDown);
    room.await();
    QVERIFY(room.playback().lesson == &jobs::lessons().at(kSteps + 1));
    QTest::keyClick(canvas, Qt::Key_Escape);
    QTRY_VERIFY(!canvas);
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
