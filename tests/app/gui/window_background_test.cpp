#include <QTest>
#include <atomic>
#include <latch>
#include <thread>

#include "app/gui/state/background.h"
#include "tests/app/gui/window_driver.h"

using namespace temper;
using namespace temper::gui;

class WindowBackgroundTest : public QObject {
  Q_OBJECT

private slots:
  void reportsAndResultsArriveInOrder() {
    Background background;
    QList<int> seen;
    for (const int first : {0, 2, 4}) {
      background.append([&, first](const std::stop_token&) -> Continuation {
        background.post([&seen, first] { seen << first; });
        return [&seen, first] { seen << first + 1; };
      });
    }
    TEMPER_AWAIT(!background.busy());
    QCOMPARE(seen, QList<int>({0, 1, 2, 3, 4, 5}));
  }

  void aReplacedTaskHasNoContinuation() {
    Background background;
    QList<int> seen;
    const auto task = [&seen](int number) {
      return [&seen, number](const std::stop_token&) -> Continuation { return [&seen, number] { seen << number; }; };
    };
    background.append(task(1));
    background.append(task(2));
    background.wait();
    background.replace(task(3));
    TEMPER_AWAIT(!background.busy());
    QCOMPARE(seen, QList<int>{3});
  }

  void anErrorBecomesAMessage() {
    Background background;
    QString message;
    connect(&background, &Background::failed, this, [&](const QString& text) { message = text; });
    background.append([](const std::stop_token&) -> Continuation { throw InputError("no such file"); });
    TEMPER_AWAIT(!background.busy());
    QCOMPARE(message, "no such file");
  }

  void destroyingItStopsTheTaskAndWaits() {
    std::latch started(1);
    std::atomic<bool> returned = false;
    bool continued = false;
    {
      Background background;
      background.append([&](const std::stop_token& stop) -> Continuation {
        started.count_down();
        while (!stop.stop_requested()) std::this_thread::yield();
        returned = true;
        return [&] { continued = true; };
      });
      started.wait();
    }
    QVERIFY(returned);
    QCoreApplication::processEvents();
    QVERIFY(!continued);
  }
};

QTEST_GUILESS_MAIN(WindowBackgroundTest)
#include "window_background_test.moc"
