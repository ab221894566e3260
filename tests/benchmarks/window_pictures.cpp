// Takes a picture of every view of the real window, for each model of a project that has been tuned, of its study, or
// of its search of plans:
//   window_pictures PROJECT FOLDER [WIDTH HEIGHT] [light|dark] [LANGUAGE]
#include <QApplication>
#include <QComboBox>
#include <QDir>
#include <QTabWidget>

#include "app/gui/support/application.h"
#include "app/gui/support/preferences.h"
#include "app/gui/support/text.h"
#include "app/gui/widgets/player.h"
#include "app/jobs/lessons/lessons.h"
#include "tests/app/gui/window_driver.h"

using namespace temper;
using namespace temper::gui;
using namespace temper::test;

namespace {

class Photographer {
public:
  Photographer(const QString& project, const QString& folder, QSize size) : driver_(project, false), folder_(folder) {
    driver_.window().setGeometry({{}, size});
  }

  /// In the open window, as a user would.
  void switchTo(Scheme scheme, const QString& language) {
    Preferences::setScheme(scheme);
    Preferences::setLanguage(language);
    applyPreferences();
    waitForWork();
  }

  void tour() {
    const Catalog catalog = driver_.window().workspace().snapshot().catalog;
    if (!catalog.studies.empty()) return tourStudy();
    if (catalog.models.front().planSpace) return tourPlans();
    if (catalog.models.front().variant.optimiser) return tourRuns("training-", {catalog.runs.front().id});
    for (const ModelRecord& model : catalog.models) {
      std::vector<RunId> runs;
      for (const RunRecord& run : catalog.runs) {
        if (run.model == model.id && !run.comparisonSlot) runs.push_back(run.id);
      }
      if (!runs.empty()) tourRuns(toQString(model.name) + '-', runs);
    }
    for (const ComparisonRecord& comparison : catalog.comparisons) {
      driver_.focusOn(Focus::onComparison(comparison.id));
      take(QString("comparison-%1").arg(comparison.id));
    }
    tourNpu(catalog.models.front().id);
    tourClassroom();
    driver_.press("start");
    take("start");
    driver_.press("manual");
    waitForWork();
    driver_.find<QWidget>("manual").window()->grab().save(folder_.filePath("manual.png"));
  }

private:
  /// By position, since the tabs may be in any language.
  void turnTo(const QString& tabs, int index) { driver_.find<QTabWidget>(tabs).setCurrentIndex(index); }

  void pick(const QString& box, int index) { driver_.choose(box, driver_.find<QComboBox>(box).itemText(index)); }

  void waitForWork() {
    do {
      QTest::qWait(150);
    } while (!driver_.idle());
    if (!driver_.error().isEmpty()) qFatal("%s", qPrintable(driver_.error()));
  }

  void take(const QString& name) {
    waitForWork();
    driver_.window().grab().save(folder_.filePath(name + ".png"));
  }

  void tourRuns(const QString& model, const std::vector<RunId>& runs) {
    driver_.focusOn(Focus::onRun(runs.back()));
    turnTo("views", 1);
    take(model + "last-tuning");
    driver_.focusOn(Focus::onRun(runs.front()));
    take(model + "tuning");
    for (const char* action : {"exportCode", "compare"}) takeDialog(action, model);
    turnTo("views", 0);
    for (const int form : {1, 0}) {
      driver_.find<QComboBox>("graphForm").setCurrentIndex(form);
      take(model + (form == 0 ? "graph" : "imported"));
    }
    turnTo("views", 2);
    auto& trials = driver_.find<QTreeView>("trialTable");
    WindowDriver::click(trials, trials.model()->index(1, 0));
    take(model + "trials");
    driver_.window().workspace().select({});
    tourSchedule(model);
    turnTo("views", 4);
    for (int page = -1; const char* name :
                        {"profile", "layers", "kernels", "sizes", "roofline", "uses", "memory", "energy", "stalls"}) {
      if (!driver_.find<QTabWidget>("profilePages").isTabVisible(++page)) continue;
      turnTo("profilePages", page);
      take(model + name);
    }
    turnTo("profilePages", 0);
    turnTo("views", 5);
    turnTo("comparisons", 0);
    take(model + "compare");
  }

  void tourSchedule(const QString& model) {
    turnTo("views", 3);
    take(model + "schedule");
    auto& scrub = driver_.find<QSlider>("traversalScrub");
    scrub.setValue(scrub.maximum() * 2 / 5);
    take(model + "schedule");
    pick("compared", 1);
    auto& knob = driver_.find<QSlider>("knob_tile_m");
    knob.setValue(knob.value() - 2);
    take(model + "compared");
    turnTo("schedulePages", 1);
    take(model + "code");
    pick("compared", 0);
    turnTo("schedulePages", 2);
    if (driver_.window().workspace().snapshot().run->machine.device.timing == Timing::Simulated)
      driver_.click("sweepKnobs");
    take(model + "sweep");
    turnTo("schedulePages", 0);
  }

  void takeDialog(const QString& action, const QString& prefix = {}) {
    driver_.press(action);
    QTest::qWait(150);
    QApplication::activeModalWidget()->grab().save(folder_.filePath(prefix + action + "-dialog.png"));
    QApplication::activeModalWidget()->close();
  }

  void tourPlans() {
    driver_.focusOn(Focus::onRun(1));
    for (int view = 0; const char* name : {"mixed-graph", "mixed", "mixed-trials"}) {
      turnTo("views", view++);
      take(name);
    }
  }

  void tourStudy() {
    driver_.focusOn(Focus::onRun(1));
    for (const char* action : {"study", "exportCode", "exportTrials"}) takeDialog(action);
    turnTo("views", 5);
    turnTo("comparisons", 3);
    take("study");
    turnTo("studyPages", 1);
    take("study-transfers");
  }

  void tourClassroom() {
    turnTo("views", 7);
    auto& player = driver_.find<Player>("show");
    const auto stopAt = [&](int step) {
      waitForWork();
      player.setPlaying(false);
      player.setPosition(step);
    };
    for (int lesson = 0; lesson < std::ssize(jobs::lessons()); ++lesson) {
      const QString name = QString("lesson-%1").arg(lesson + 1);
      pick("landscape", lesson);
      waitForWork();
      const std::vector<SearchPlayback::Frame>& frames = driver_.window().classroom().playback()->frames;
      const auto bred = std::ranges::find(frames, 1, &SearchPlayback::Frame::generation);
      stopAt(bred == frames.end() ? 11 : static_cast<int>(bred - frames.begin()));
      take(name);
      driver_.chooseFile("saveAnimation", folder_.absoluteFilePath(name + ".gif"));
      waitForWork();
      driver_.chooseFile("savePage", folder_.absoluteFilePath(name + ".html"));
      driver_.click("manySeeds");
      stopAt(1000);
      take(name + "-seeds");
    }
    pick("landscape", 2);
    stopAt(0);
    takeDialog("saveLesson");
    driver_.click("exercise");
    for (const int cell : {40, 75, 110}) {
      waitForWork();
      driver_.window().classroom().tryCell(cell);
    }
    take("exercise");
    driver_.click("exercise");
    driver_.click("present");
    stopAt(14);
    driver_.find<QWidget>("presentationWindow").grab().save(folder_.filePath("presentation.png"));
    driver_.find<QWidget>("presentationWindow").close();
    driver_.focusOn(Focus::onRun(1));
    pick("landscape", driver_.find<QComboBox>("landscape").count() - 1);
    stopAt(20);
    take("replay");
  }

  void tourNpu(ModelId model) {
    driver_.focusOn(Focus::onModel(model));
    turnTo("views", 5);
    turnTo("comparisons", 2);
    driver_.click("newScenario");
    QTest::qWait(150);
    QApplication::activeModalWidget()->grab().save(folder_.filePath("scenario-dialog.png"));
    driver_.confirm();
    driver_.answerFile(scratch_.filePath("two-models.json"));
    take("serving");
    turnTo("views", 6);
    driver_.type("/scratchpad_kib", "1024, 4096, 16384");
    for (const char* side : {"/arrays/rows", "/arrays/columns"}) driver_.type(side, "32, 64, 128, 256");
    take("npu");
    driver_.click("explore");
    take("designs");
  }

  WindowDriver driver_;
  QDir folder_;
  QTemporaryDir scratch_;
};

}  // namespace

int main(int argc, char** argv) {
  const QApplication application(argc, argv);
  const QStringList arguments = QApplication::arguments();
  if (arguments.size() < 3) qFatal("Usage: window_pictures PROJECT FOLDER [WIDTH HEIGHT] [light|dark] [LANGUAGE]");
  const FreshUser user;
  setUpApplication();

  QDir().mkpath(arguments[2]);
  for (const QFileInfo& old : QDir(arguments[2]).entryInfoList({"lesson-*.gif", "lesson-*.html"}))
    QFile::remove(old.filePath());
  // The tour adds trials, so it works on a copy.
  const QString project = user.file(QFileInfo(arguments[1]).fileName());
  Project(toPath(arguments[1]), Project::Missing::Refuse).saveCopy(toPath(project));
  Photographer photographer(project, arguments[2],
                            {arguments.value(3, "1280").toInt(), arguments.value(4, "720").toInt()});
  photographer.switchTo(arguments.value(5) == "dark" ? Scheme::Dark : Scheme::Light, arguments.value(6, "en"));
  photographer.tour();
}
