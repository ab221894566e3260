// Measures how quick the window is, against the targets in docs/window.md. Run it under a display, on an idle machine.
#include <QApplication>
#include <QDir>
#include <QProcess>
#include <QTimer>
#include <ctime>

#include "app/gui/support/application.h"
#include "app/gui/support/text.h"
#include "app/gui/views/schedule/knob_panel.h"
#include "core/support/stopwatch.h"
#include "core/tuning/statistics.h"
#include "tests/app/gui/window_driver.h"

using namespace temper;
using namespace temper::gui;
using namespace temper::test;

namespace {

constexpr int kTrials = 100'000;
constexpr int kEvents = 1'000'000;
constexpr int kTracks = 8;
constexpr int kRunSeconds = 25;
bool missed = false;

void report(const char* what, double value, double target, const char* unit, bool atLeast = false) {
  const bool met = atLeast ? value >= target : value < target;
  missed |= !met;
  fmt::print("{:<58} {:>8.2f} {:<5} target {} {:<5} {}\n", what, value, unit, atLeast ? "≥" : "<", target,
             met ? "met" : "MISSED");
  std::fflush(stdout);
}

/// Runs the event loop as the program does, without the busy waiting of Qt Test.
void waitUntil(const std::function<bool()>& condition, int pollMs = 5) {
  QEventLoop loop;
  QTimer timer;
  QObject::connect(&timer, &QTimer::timeout, &loop, [&] { condition() ? loop.quit() : void(); });
  timer.start(pollMs);
  loop.exec();
}

/// The longest time for which the event loop was late, while this lives.
class StallWatch {
public:
  StallWatch() {
    QObject::connect(&timer_, &QTimer::timeout,
                     [this] { longest_ = std::max(longest_, std::exchange(since_, {}).seconds()); });
    timer_.start(2);
  }
  double longestMs() const { return 1e3 * longest_; }

private:
  QTimer timer_;
  Stopwatch since_;
  double longest_ = 0;
};

/// Of all this process's threads but a job's own, which searches just as the command line would.
double windowCpuSeconds() {
  double seconds = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
  for (const QFileInfo& task : QDir("/proc/self/task").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
    const auto read = [&](const char* name) {
      QFile file(task.filePath() + name);
      return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
    };
    if (read("/comm") == "job\n") seconds -= read("/schedstat").split(' ').front().toDouble() / 1e9;
  }
  return seconds;
}

/// From starting the program until the X server shows its window.
double secondsToAppear() {
  const Stopwatch clock;
  QProcess window;
  window.start(TEMPER_BIN "/temper-gui", {});
  QProcess search;
  do {
    search.start("xdotool", {"search", "--onlyvisible", "--pid", QString::number(window.processId())});
    if (!search.waitForFinished()) qFatal("This needs xdotool.");
  } while (search.exitCode() != 0);
  const double seconds = clock.seconds();
  window.kill();
  window.waitForFinished();
  return seconds;
}

/// A real run's trials and trace, stretched with noise to the sizes of the targets. All the trials are of one kernel.
void inflate(const QString& path) {
  Project project(toPath(path));
  const RunRecord real = project.run(1);
  const std::vector<KernelResult> results = project.results(1);
  const int kernel = static_cast<int>(
      std::ranges::max_element(results, {},
                               [](const KernelResult& each) { return each.kernel.flops * each.kernel.count; }) -
      results.begin());
  std::vector<Trial> samples = project.trials(1);
  const double modelMs = samples.back().modelMs.value();
  std::erase_if(samples, [&](const Trial& trial) { return trial.kernel != kernel || !msOf(trial.outcome); });
  std::vector<Schedule> defaults;
  for (const KernelResult& result : results) defaults.push_back(result.defaults);
  const RunId run =
      project.addRun(real.model, real.machine, real.settings, defaults, std::vector<std::vector<Hint>>(results.size()));
  std::mt19937 random(1);
  std::vector<Trial> trials;
  for (int number = 0; number < kTrials; ++number) {
    Trial& trial = trials.emplace_back(samples[number % samples.size()]);
    trial.number = number;
    trial.seconds = 0.08 * number;
    trial.modelMs = modelMs;
    std::get<Timed>(trial.outcome).ms *= std::uniform_real_distribution(1.0, 1.3)(random);
  }
  project.addTrials(run, trials);
  project.conclude(run, results, real.confirmation);
  project.endRun(run, RunStatus::Done, "", trials.back().seconds);

  ProfileRecord profile = project.profile(1);
  const auto steps = std::ssize(project.steps(real.model));
  profile.run = run;
  profile.trace = {.durationNs = int64_t{1000} * kEvents / kTracks};
  for (int64_t event = 0; event < kEvents; ++event) {
    const int64_t startNs = 1000 * (event / kTracks);
    profile.trace.events.push_back({static_cast<int>(event * steps / kEvents), static_cast<int>(event % kTracks),
                                    startNs, startNs + 200 + static_cast<int64_t>(random() % 800)});
  }
  project.addProfile(profile);
}

/// By the slowest tenth of the frames, each from its key until it is painted.
double framesPerSecond(const std::function<void(int)>& move) {
  std::vector<double> seconds;
  for (int frame = 0; frame < 120; ++frame) {
    const Stopwatch clock;
    move(frame);
    for (int round = 0; round < 3; ++round) QCoreApplication::processEvents();
    seconds.push_back(clock.seconds());
  }
  std::ranges::sort(seconds);
  return 1 / seconds[seconds.size() * 9 / 10];
}

void measureRuns(const QString& project) {
  WindowDriver driver(project, false);
  const auto running = [&] {
    return driver.plottedTrials() > 20 && driver.window().workspace().snapshot().run->status == RunStatus::Running;
  };
  const auto shareOfCore = [&] {
    waitUntil(running);
    const Stopwatch clock;
    const double before = windowCpuSeconds();
    waitUntil([&] { return clock.seconds() > kRunSeconds / 2.0; }, 1000);
    return 100 * (windowCpuSeconds() - before) / clock.seconds();
  };
  {
    const StallWatch watch;
    for (const char* model : {"swin-tiny", "gpt2", "vit-base"}) {
      driver.window().jobs().open({model}, {});
      const Stopwatch clock;
      waitUntil([&] { return driver.settled() && clock.seconds() > 1; });
    }
    report("Longest stall, loading three models", watch.longestMs(), 100, "ms");
  }
  driver.choose("budget", "Seconds");
  driver.type("amount", QString::number(kRunSeconds));
  {
    const StallWatch watch;
    driver.press("tune");
    waitUntil([&] { return driver.settled(); });
    report("Longest stall, tuning ViT-Base", watch.longestMs(), 100, "ms");
  }
  driver.press("tune");
  report("Share of a core, during its own run", shareOfCore(), 5, "%");
  driver.press("stop");
  waitUntil([&] { return driver.settled(); });

  QProcess command;
  command.start(TEMPER_BIN "/temper",
                {"tune", "vit-base", "--time", QString::number(kRunSeconds), "--project", project});
  waitUntil([&] { return driver.window().workspace().snapshot().catalog.runs.size() == 3; });
  driver.focusOn(Focus::onRun(3));
  report("Share of a core, watching the command line's run", shareOfCore(), 5, "%");
  command.terminate();
  command.waitForFinished();
}

void measureLargeProject(const QString& project) {
  WindowDriver driver({}, false);
  driver.window().resize(1920, 1080);
  QTest::qWait(200);
  const StallWatch watch;
  const Stopwatch clock;
  driver.window().start(project);
  waitUntil([&] { return driver.plottedTrials() == kTrials && driver.settled(); });
  QCoreApplication::processEvents();
  report("Opening 100,000 trials and 1,000,000 events", clock.seconds(), 2, "s");
  for (const char* tab : {"Graph", "Trials", "Profile", "Compare", "Tuning"}) {
    driver.turnTo(tab);
    const Stopwatch shown;
    waitUntil([&] { return shown.seconds() > 0.5; });
  }
  report("Longest stall, opening it and showing its views", watch.longestMs(), 100, "ms");

  const auto panAndZoom = [](QWidget& widget) {
    return framesPerSecond([&](int frame) { QTest::keyClick(&widget, "wwadwadwadsdsasdsasf"[frame % 20]); });
  };
  for (const char* plot : {"modelPlot", "kernelPlot", "strategyPlot"}) {
    report(fmt::format("Panning and zooming {}", plot).c_str(), panAndZoom(*driver.find<QWidget>(plot).focusProxy()),
           30, "fps", true);
  }
  driver.turnTo("Trials");
  auto& table = driver.find<QTreeView>("trialTable");
  report("Scrolling the trials", framesPerSecond([&](int) { WindowDriver::scroll(*table.viewport(), {20, 20}, -9); }),
         30, "fps", true);
  driver.turnTo("Profile");
  report("Panning and zooming the timeline", panAndZoom(driver.find<QWidget>("timeline")), 30, "fps", true);
}

/// Steps each of the two tile sizes of each of ViT-Base's kernels, down and then up.
void measureKnobs(const QString& project) {
  WindowDriver driver(project, false);
  driver.window().jobs().open({"vit-base"}, {});
  waitUntil([&] { return driver.kernelRows() > 0 && driver.settled(); });
  driver.turnTo("Schedule");
  const ScheduleEditor& editor = driver.window().editor();
  std::vector<double> drawnMs;
  std::vector<double> measured;
  for (int kernel = 0; kernel < driver.kernelRows(); ++kernel) {
    driver.window().workspace().select(kernel);
    waitUntil([&] { return editor.tunable() && driver.idle(); });
    for (QSlider* knob : driver.find<KnobPanel>().findChildren<QSlider*>().mid(0, 2)) {
      for (const int by : {-1, 2}) {
        if (knob->value() + by < 0 || knob->value() + by > knob->maximum()) continue;
        const Stopwatch clock;
        knob->setValue(knob->value() + by);
        for (int round = 0; round < 3; ++round) QCoreApplication::processEvents();
        drawnMs.push_back(1e3 * clock.seconds());
        if (editor.draft().whyIllegal) continue;
        waitUntil([&] { return editor.draft().verdict.has_value(); }, 2);
        measured.push_back(clock.seconds());
      }
    }
  }
  report(fmt::format("The picture follows a knob, slowest of {}", drawnMs.size()).c_str(), std::ranges::max(drawnMs),
         50, "ms");
  report(fmt::format("Its CPU measurement follows, median of {}", measured.size()).c_str(), median(measured), 0.5, "s");
  report("Its CPU measurement follows, slowest", std::ranges::max(measured), 0.5, "s");
}

void measureLessons(const QString& project) {
  WindowDriver driver(project, false);
  double slowest = 0;
  for (int lesson = 0; lesson < std::ssize(jobs::lessons()); ++lesson) {
    const Stopwatch clock;
    lesson == 0 ? driver.click("startClassroom")
                : driver.choose("landscape", driver.find<QComboBox>("landscape").itemText(lesson));
    waitUntil([&] { return driver.window().classroom().playback() && driver.idle(); });
    slowest = std::max(slowest, clock.seconds());
  }
  report("A lesson starts, slowest of them", slowest, 3, "s");
}

}  // namespace

int main(int argc, char** argv) {
  const QApplication application(argc, argv);
  const FreshUser user;
  qputenv("XDG_CONFIG_HOME", QFile::encodeName(user.file("config")));
  setUpApplication();
  std::vector<double> starts(5);
  std::ranges::generate(starts, secondsToAppear);
  report("The window is up, median of 5", median(starts), 1, "s");

  // A project that an earlier call has made is used again, and then nothing is tuned.
  const QString project = QApplication::arguments().value(1, user.file("speed.temper"));
  if (!QFile::exists(project)) {
    measureRuns(project);
    inflate(project);
  }
  measureLargeProject(project);
  measureKnobs(user.file("knobs.temper"));
  measureLessons(user.file("lessons.temper"));
  return missed ? 1 : 0;
}
