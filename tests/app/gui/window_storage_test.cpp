#include <sys/resource.h>

#include <QTabWidget>
#include <clocale>
#include <csignal>

#include "app/gui/support/application.h"
#include "app/gui/support/text.h"
#include "tests/app/gui/window_driver.h"
#include "tests/support/files.h"
#include "tests/support/german.h"

using namespace temper;
using namespace temper::gui;
using namespace temper::test;
namespace fs = std::filesystem;

namespace {

void openOnEdge(WindowDriver& driver) {
  driver.openBlock("matmul:m=48,n=64,k=80");
  driver.choose("target", "npu:edge");
}

/// The trials of a run that the window makes, and the files that it saves of them.
std::string resultsOfARun() {
  const FreshUser user;
  WindowDriver driver;
  openOnEdge(driver);
  driver.tune(30);
  std::string text = driver.error().toStdString();
  for (const Trial& trial : Project(driver.window().workspace().path()).trials(1))
    text += fmt::format("{} {} {}\n", textOf(trial.schedule), msOf(trial.outcome).value(), trial.reason.detail);
  driver.chooseFile("exportSchedules", user.file("s.json"));
  [&] { TEMPER_AWAIT(QFile::exists(user.file("s.json")) && driver.idle()); }();
  return text + readFile(toPath(user.file("s.json")));
}

}  // namespace

class WindowStorageTest : public QObject {
  Q_OBJECT

private slots:
  void initTestCase() { setUpApplication(); }

  void everyViewShowsEveryRecordOfEachRelease() {
    for (const fs::path& folder : fs::directory_iterator(dataPath("projects"))) {
      if (!is_directory(folder)) continue;
      const FreshUser user;
      const QString file = user.file("mi señal.temper");
      writeFile(toPath(file), readFile(folder / "project.temper"));
      WindowDriver driver;
      // As a file manager starts it.
      driver.window().start({}, {toPath(file)});
      const Workspace& workspace = driver.window().workspace();
      TEMPER_AWAIT(workspace.path() == toPath(file) && driver.idle());
      const Catalog catalog = workspace.snapshot().catalog;
      std::vector<Focus> all;
      for (const ModelRecord& model : catalog.models) all.push_back(Focus::onModel(model.id));
      for (const RunRecord& run : catalog.runs) all.push_back(Focus::onRun(run.id));
      for (const ProfileRecord& profile : catalog.profiles) all.push_back(Focus::onProfile(profile.id));
      for (const ComparisonRecord& comparison : catalog.comparisons) all.push_back(Focus::onComparison(comparison.id));
      QVERIFY(all.size() > 10);
      for (const Focus& focus : all) {
        driver.window().workspace().setFocus(focus);
        TEMPER_AWAIT(workspace.snapshot().focus == focus && driver.idle());
        QCOMPARE(std::ssize(workspace.snapshot().trials), workspace.snapshot().run.value_or(RunRecord()).trials);
        for (const char* view : {"Graph", "Tuning", "Trials", "Profile", "Compare"}) {
          driver.turnTo(view);
          TEMPER_AWAIT(driver.idle());
          driver.window().repaint();
          QCOMPARE(driver.error(), "");
        }
      }
    }
  }

  void aRunThatFillsTheDiskResumesInTheSameWindow() {
    const FreshUser user;
    WindowDriver driver;
    openOnEdge(driver);
    driver.setTrialBudget(150);
    driver.press("tune");
    const Workspace& workspace = driver.window().workspace();
    TEMPER_AWAIT(QFileInfo(toQString(workspace.path())).size() > 0 && !Project(workspace.path()).runs().empty());
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    {
      // Not even the run's end can be written.
      const rlimit none{0, usual.rlim_max};
      setrlimit(RLIMIT_FSIZE, &none);
      const auto lift = qScopeGuard([&] { setrlimit(RLIMIT_FSIZE, &usual); });
      while (!driver.window().jobs().idle()) QTest::qWait(10);
    }
    QVERIFY2(driver.error().contains("your quota"), qPrintable(driver.error()));
    TEMPER_AWAIT(driver.settled() && driver.canPress("resume"));
    driver.press("resume");
    TEMPER_AWAIT(driver.settled() && workspace.snapshot().run->status == RunStatus::Done);
    QCOMPARE(workspace.snapshot().run->trials, 150);
  }

  void decimalCommasChangeOnlyWhatIsShown() {
    const std::string plain = resultsOfARun();
    const GermanLocale german;
    qputenv("LOCPATH", german.folder().c_str());
    qputenv("LC_ALL", GermanLocale::kName);
    // What starting a QApplication does with those.
    QVERIFY(std::setlocale(LC_ALL, "") != nullptr);
    QVERIFY(*std::localeconv()->decimal_point == ',');
    QLocale::setDefault(QLocale::German);
    setUpApplication();
    QVERIFY(Text::milliseconds(1.5).contains("1,5"));
    QCOMPARE(resultsOfARun(), plain);

    const FreshUser user;
    WindowDriver driver;
    driver.open(sampleModel("vit"));
    driver.tune(12);
    QVERIFY(driver.error().isEmpty());
    QVERIFY(driver.window().workspace().snapshot().run->confirmation.value().verified);
  }
};

QTEST_MAIN(WindowStorageTest)
#include "window_storage_test.moc"
