#include "app/jobs/lessons/lesson_file.h"

#include <QTest>

#include "tests/support/refusal.h"

using namespace temper;
using namespace temper::jobs;
using nlohmann::json;

namespace {

json smallLesson() {
  return json::parse(
      R"({"title": "Tiles", "trials": 4, "searches": [{"strategy": "codsa", "options": {"model": false}}],
    "landscape": {"subject": "matmul", "target": "cpu", "device": "A processor", "threads": 2, "simulated": false,
      "across": {"name": "tile", "values": [8, 16, 32]}, "up": {"name": "order", "values": ["mn", "nm"], "ordered": false},
      "ms": [[3, 2, null], [1.5, "failed", 4]], "kl": [[0.01, 0.02, null], [0.5, null, 0]]}})");
}

}  // namespace

class LessonFileTest : public QObject {
  Q_OBJECT

private slots:
  void whatIsWrittenReadsTheSame() {
    json file = smallLesson();
    file.update({{"text", "<b>粗</b> \"%1\"\n=1+1"},
                 {"start", {{"tile", 32}, {"order", "nm"}}},
                 {"max_kl", 0.1},
                 {"exercise", true},
                 {"seed", 9}});
    const Lesson lesson = lessonIn(fileTextOf(lessonIn(file.dump())));
    QVERIFY(lesson.text == file["text"].get<std::string>());
    QVERIFY(lesson.settings.exercise);
    QVERIFY(lesson.settings.seed == 9);
    QVERIFY(lesson.settings.start == 5);
    QVERIFY(lesson.settings.searches.configs.at(0).options.at("model") == "off");
    const Landscape& landscape = lesson.stored.value().landscape;
    QVERIFY(landscape.optimum() == 3);
    QVERIFY(landscape.withLossLimit(lesson.settings.lossLimit).optimum() == 1);
    QVERIFY(landscape.cells[4].state == Landscape::Cell::State::Failed);
    QVERIFY(!landscape.up.ordinal);
  }

  void anEditorsMarksChangeNothing() {
    const QString saved = QString::fromStdString(smallLesson().dump(2)).replace('\n', "\r\n");
    QVERIFY(fileTextOf(lessonIn("\xef\xbb\xbf" + saved.toStdString())) == fileTextOf(lessonIn(smallLesson().dump())));
  }

  void aBadFileIsRefusedByKey() {
    const auto with = [](const char* pointer, const json& value) {
      json file = smallLesson();
      file[json::json_pointer(pointer)] = value;
      return lessonIn(file.dump());
    };
    VERIFY_REFUSED("\"titel\" is no key", with("/titel", "x"));
    VERIFY_REFUSED("\"title\" must be text", with("/title", 3));
    VERIFY_REFUSED("\"text\" is longer than 1000", with("/text", std::string(1001, 'a')));
    VERIFY_REFUSED("\"trials\" must be a whole number from 2 to 200", with("/trials", 1e9));
    VERIFY_REFUSED("\"version\" is that of a later Temper", with("/version", 2));
    VERIFY_REFUSED("\"searches[0]\"", with("/searches/0/strategy", "tabu"));
    VERIFY_REFUSED("\"options.heat\"", with("/options/heat", 1));
    VERIFY_REFUSED("\"landscape.ms[1]\" must be a list of 3", with("/landscape/ms/1", json::array({1, 2})));
    VERIFY_REFUSED("\"landscape.ms[0][1]\"", with("/landscape/ms/0/1", -1));
    VERIFY_REFUSED("\"landscape.across.values[2]\" is there twice", with("/landscape/across/values/2", 8));
    VERIFY_REFUSED("\"start\" is no cell", with("/start", {{"tile", 32}, {"order", "mn"}}));
    VERIFY_REFUSED("\"workload\" has no use", with("/workload", "gpt2"));
    VERIFY_REFUSED("\"title\" is missing", lessonIn("{}"));
  }
};

QTEST_GUILESS_MAIN(LessonFileTest)
#include "lesson_file_test.moc"
