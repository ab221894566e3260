#include <zlib.h>

#include <QTemporaryDir>
#include <QTest>

#include "backends/recorded/recorded_space.h"
#include "tests/support/files.h"
#include "tests/support/refusal.h"

using namespace temper;
using namespace temper::test;
using recorded::RecordedSpace;

namespace {

const std::string kClean = "tile,order,time_ms\n8,mn,1.5\n16,mn,0.25\n16,nm,\n1024,nm,1200.125\n";

const std::string kOpenCache = R"({"device_name": "A GPU", "tune_params_keys": ["tile", "order"], "cache": {
"8,mn": {"tile": 8, "order": "mn", "time": 1.5, "times": [1.25, 1.75]},
"16,mn": {"tile": 16, "order": "mn", "time": 0.25},
"16,nm": {"tile": 16, "order": "nm", "time": "CompilationFailedConfig"},
"1024,nm": {"tile": 1024, "order": "nm", "time": 1200.125},
)";

std::string t4Result(int tile, const char* order, const char* invalidity, double seconds) {
  return nlohmann::json{{"configuration", {{"tile", tile}, {"order", order}}},
                        {"invalidity", invalidity},
                        {"measurements", {{{"name", "time"}, {"value", seconds}}}}}
      .dump();
}

/// Every schedule with its time, in lower case.
QString contentsOf(RecordedSpace& recording) {
  std::string text;
  for (const Point& point : *recording.space().listed) {
    const Schedule schedule = recording.space().scheduleAt(point);
    for (const Knob& knob : recording.space().knobs) text += knob.name + '=' + textOf(schedule.at(knob.name)) + ' ';
    text += fmt::format("{:.9g}\n", msOf(recording.measure({.schedule = schedule})).value_or(-1));
  }
  return QString::fromStdString(text).toLower();
}

const QString kContents =
    "order=mn tile=8 1.5\norder=mn tile=16 0.25\norder=nm tile=16 -1\norder=nm tile=1024 1200.125\n";

void addFiles(const char* column) {
  QTest::addColumn<QString>("name");
  QTest::addColumn<QByteArray>("bytes");
  QTest::addColumn<QString>(column);
}

void addFile(const char* title, const std::string& bytes, const char* words = "", const char* name = "k.csv") {
  QTest::newRow(title) << name << QByteArray::fromStdString(bytes) << words;
}

}  // namespace

class RecordedTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;

  std::string saved(const std::string& name, const std::string& bytes) const {
    const std::string path = folder_.filePath(QString::fromStdString(name)).toStdString();
    writeFile(path, bytes);
    return path;
  }

  std::string fetchedFile() const {
    QFETCH(QString, name);
    QFETCH(QByteArray, bytes);
    return saved(name.toStdString(), bytes.toStdString());
  }

private slots:
  void readsAFileAsItIsSaved_data() {
    addFiles("note");
    addFile("clean", kClean);
    addFile("BOM and CRLF", "\xef\xbb\xbftile,order,time_ms\r\n8,mn,1.5\r\n16,mn,0.25\r\n16,nm,\r\n1024,nm,1200.125");
    addFile("decimal commas", "tile;order;time_ms\n8;mn;1,5\n16;mn;0,25\n16;nm;\n1.024;nm;1.200,125\n");
    addFile("quoted", "\"tile\",order,time_ms\n8,\"mn\",\"1,5\"\n16,mn,\"0,25\"\n16,nm,\"\"\n1024,nm,\"1200,125\"\n");
    addFile("letter case", "TILE,Order,Time (MS)\n8,MN,1.5\n16,mn,2.5E-1\n16,Nm,#N/A\n1024,nm,1200.125\n", "", "K.CSV");
    addFile(
        "title and blank rows",
        "Timings, March,,\n\ntile,order,time_ms,,\n8, mn ,1.5,,\n,,,,\n16.0,mn,0.25\n16,nm\n\n1024,nm,1200.125\n\n");
    addFile("a title of three lines", "\"Timings\nfrom\nMarch\"\n" + kClean);
    addFile("a quoted title with a comma", "\"Sweep, 3 May\",,\n" + kClean);
    addFile("a quoted first cell", "tile,order,time_ms\n8,mn,1.5\n16,mn,0.25\n16,nm,\n\"1,024\",nm,1200.125\n");
    addFile("quoted cells between semicolons",
            "tile;order;time_ms\n\"8\";mn;1,5\n\"16\";mn;0,25\n\"16\";nm;\n\"1024\";nm;1200,125\n");
    addFile("a status before the time",
            "tile,order,status,time_ms\n8,mn,ok,1.5\n16,mn,ok,0.25\n16,nm,fail,\n1024,nm,ok,1200.125\n");
    addFile("a time beside a wrong result",
            "tile,order,time_ms,Status\n8,mn,1.5,ok\n16,mn,0.25,OK\n16,nm,0.01,wrong\n1024,nm,1200.125,ok\n");
    for (const auto& [heading, good, bad] : {std::tuple("is_correct", "1", "0"),
                                             {"Result", "pass", "wrong"},
                                             {"failed", "false", "TRUE"},
                                             {"error", "", "too far from the reference"},
                                             {"error_status", "0", "1"}}) {
      addFile(
          heading,
          fmt::format("tile,order,time_ms,{0}\n8,mn,1.5,{1}\n16,mn,0.25,{1}\n16,nm,0.01,{2}\n1024,nm,1200.125,{1}\n",
                      heading, good, bad));
    }
    addFile("the size of an error",
            "tile,order,time_ms,error\n8,mn,1.5,1e-7\n16,mn,0.25,0\n16,nm,,\n1024,nm,1200.125,0.002\n");
    addFile("Kernel Tuner 1.5", R"({"tune_params_keys": ["tile", "order"], "objective": "time", "cache": {
        "a": {"tile": 8, "order": "mn", "time": 1.5, "GFLOP/s": Infinity},
        "b": {"tile": 16, "order": "mn", "time": 0.25, "note": "NaN, NaN", "loss": NaN},
        "c": {"tile": 16, "order": "nm", "__error__": "CompilationFailedConfig"},
        "d": {"tile": 1024, "order": "nm", "time": 1200.125}}})",
            "", "k.json");
    addFile("a title with an inch mark", "On the 19\" rack\n" + kClean);
    addFile("tabs, microseconds, another order",
            "time_us\torder\ttile\n1200125\tnm\t1024\nfailed\tnm\t16\n250\tmn\t16\n1500\tmn\t8\n", "", "k.tsv");
    addFile("a result beside the time",
            "tile,order,time_ms,gflops\n8,mn,1.5,7\n16,mn,0.25,42\n16,nm,,\n1024,nm,1200.125,0\n", "gflops");
    addFile("repeats", kClean + "8,mn,1\n8,mn,9\n", "median");
    addFile("an unfinished cache", kOpenCache, "", "k.json");
    addFile("a cache", kOpenCache.substr(0, kOpenCache.size() - 2) + "}}", "", "k.json");
    addFile("T4",
            fmt::format(R"({{"metadata": {{"timeunit": "seconds"}}, "results": [{}, {}, {}, {}]}})",
                        t4Result(8, "mn", "correct", 1.5e-3), t4Result(16, "mn", "correct", 0.25e-3),
                        t4Result(16, "nm", "runtime", 0), t4Result(1024, "nm", "correct", 1.200125)),
            "", "k.json");
  }

  void readsAFileAsItIsSaved() {
    QFETCH(QString, note);
    QVERIFY(recorded::isRecordedSpace(fetchedFile()));
    RecordedSpace recording(fetchedFile());
    QCOMPARE(contentsOf(recording), kContents);
    QVERIFY(!recording.space().knobs[0].ordinal);
    QVERIFY(recording.space().knobs[1].ordinal);
    QCOMPARE(recording.notes().size(), note.isEmpty() ? 0 : 1);
    for (const std::string& told : recording.notes()) QVERIFY(QString::fromStdString(told).contains(note));
  }

  void aT4MeasurementHasItsOwnUnit() {
    const RecordedSpace recording(
        saved("t4.json", R"({"results": [{"configuration": {"tile": 8}, "invalidity": "correct",
        "measurements": [{"name": "time", "value": 1330, "unit": "us"}]}]})"));
    QCOMPARE(recording.optimumMs(), 1.33);
  }

  void aConfigurationsLabelsDoNotMakeItASpace() {
    QVERIFY(!recorded::isRecordedSpace(
        saved("config.json", R"({"label2id": {"configuration": 0, "cache": 1, "results": 2}, "model_type": "bert"})")));
  }

  void whatKernelTunerItselfWroteIsRead() {
    const char* shared = std::getenv("TEMPER_SHARED_DATA");
    if (!shared) QSKIP("TEMPER_SHARED_DATA is not set");
    for (const char* name : {"with_failure_cache.json", "inf_metric_cache.json", "unit_us_T4.json"}) {
      const RecordedSpace recording(std::filesystem::path(shared) / "spaces/kernel_tuner_1_5" / name);
      QVERIFY2(recording.optimumMs() > 0.1, name);
      QVERIFY2(recording.optimumMs() < 10, name);
    }
  }

  void refusesWithTheCause_data() {
    addFiles("cause");
    addFile("empty", "", "empty");
    addFile("no time", "tile,speed\n8,1\n", "time_ms");
    addFile("no rows", "tile,time_ms\n", "no schedule");
    addFile("two times", "tile,time,time_ms\n8,1,1\n", "more than one column");
    addFile("two knobs of a name", "tile,Tile,time_ms\n8,8,1\n", "two knobs");
    addFile("nothing works", "tile,time_ms\n8,\n16,\n", "none of its 2");
    addFile("a missing value", "tile,order,time_ms\n8,mn,1\n,mn,2\n", "line 3: it has no value for \"tile\"");
    addFile("a typing error", "tile,time_ms\n8,1.5\n16,1.2.3\n", "line 3: the time \"1.2.3\"");
    addFile("wide digits", "tile,time_ms\n8,１．５\n16,1\n", "is not a number");
    addFile("a row of units", "tile,time\n-,[us]\n16,1\n", "line 2: \"[us]\" is a unit");
    addFile("a time as text", R"({"tune_params_keys": ["a"], "cache": {"1": {"a": 1, "time": "1.5"}}})",
            "is not a number", "k.json");
    addFile("a negative time", "tile,time_ms\n8,-1\n", "more than 0");
    addFile("commas twice over", "tile,time_ms\n8,1,5\n", "semicolons");
    addFile("both marks", "tile;time_ms\n8;1,5\n16;2.5\n", "decimal comma");
    addFile("decimals or thousands", "tile;time_ms\n8;1.500\n", "decimals or thousands");
    addFile("an open quotation", "tile,time_ms\n\"8,1\n16,2\n", "line 2: a quotation mark");
    addFile("an open quotation after good rows", "tile,time_ms\n4,1\n\"8,1\n\n16,2\n", "line 3: a quotation mark");
    addFile("UTF-16", std::string("\xff\xfet\0i\0", 6), "UTF-16");
    addFile("Latin-1",
            "gr\xf6\xdf"
            "e,time_ms\n8,1\n",
            "UTF-8");
    addFile("a workbook", "PK\3\4...", "workbook");
    addFile("a cache cut short", kOpenCache.substr(0, 120), "Kernel Tuner cache", "k.json");
    addFile("a cache without a knob", R"({"tune_params_keys": ["a"], "cache": {"1": {"time": 1}}})",
            "no value for \"a\"", "k.json");
    std::string wide = "tile,time_ms\n";
    for (int tile = 0; tile <= 1024; ++tile) wide += fmt::format("{},1\n", tile);
    addFile("too many values", wide, "more than 1024 values");
    std::string knobs;
    for (int knob = 0; knob <= 64; ++knob) knobs += fmt::format("k{},", knob);
    addFile("too many knobs", knobs + "time_ms\n", "the limit is 64");
  }

  void refusesWithTheCause() {
    QFETCH(QString, cause);
    VERIFY_REFUSED(cause.toStdString(), RecordedSpace(fetchedFile()));
    VERIFY_REFUSED(fetchedFile(), RecordedSpace(fetchedFile()));
  }

  void readsGzipAndNoticesWhenItIsCutShort() {
    const std::string path = saved("k.json.gz", "");
    gzFile file = gzopen(path.c_str(), "wb");
    gzputs(file, kOpenCache.c_str());
    gzclose(file);
    RecordedSpace recording(path);
    QCOMPARE(contentsOf(recording), kContents);
    QCOMPARE(recording.device(), "A GPU");
    QCOMPARE(statusOf(recording.measure({.schedule = {{"tile", 16}, {"order", "nm"}}})), "compile_failed");
    QCOMPARE(std::get<Timed>(recording.measure({.schedule = {{"tile", 8}, {"order", "mn"}}})).samplesMs.size(), 2);
    VERIFY_REFUSED("cut short", RecordedSpace(saved("cut.json.gz", readFile(path).substr(0, 60))));
  }

  void saysWhenAWordTakesTheOrderFromAKnob() {
    const RecordedSpace recording(saved("k.csv", "tile,time_ms\n8,1\n16,3\nMean,2\n"));
    QVERIFY(QString::fromStdString(recording.notes().at(0)).contains("\"Mean\" among its numbers"));
  }

  void aRepeatedRowDoesNotMakeAResultAKnob() {
    for (const auto& [resultFirst, rows] : {std::pair(true, 21), std::pair(false, 21), std::pair(false, 60)}) {
      std::string text = resultFirst ? "tile,unroll,gflops,time_ms\n" : "tile,unroll,time_ms,gflops\n";
      for (int row = 0; row < rows; ++row) text += fmt::format("{},{},{},{}\n", row % 5, row % 4, 1 + row, 99 - row);
      const RecordedSpace recording(saved("k.csv", text));
      QCOMPARE(recording.space().knobs.size(), 2);
      QCOMPARE(recording.space().listed->size(), 20);
    }
  }

  void aResultBeforeTheTimeDoesNotPushOutTheKnobsAfterIt() {
    std::string text = "gflops,time_ms,tile,unroll\n";
    for (int row = 0; row < 20; ++row) text += fmt::format("{},{},{},{}\n", 99 - row, 1 + row, row % 5, row % 4);
    const RecordedSpace recording(saved("k.csv", text));
    QCOMPARE(recording.space().knobs.size(), 2);
    QCOMPARE(recording.space().knobs[0].name, "tile");
  }

  void aKnobAfterTheTimeIsKeptWithANote() {
    const RecordedSpace recording(saved("k.csv", "tile,time_ms,order\n8,1,mn\n8,,nm\n16,3,mn\n16,,nm\n"));
    QCOMPARE(recording.space().knobs.size(), 2);
    QVERIFY(QString::fromStdString(recording.notes().at(0)).contains("\"order\" is taken for a knob"));
  }

  void aConfigurationIsNotARecordedSpace() {
    QVERIFY(!recorded::isRecordedSpace(saved("config.json", R"({"model_type": "gpt2", "use_cache": true})")));
  }

  void theSpaceGivesNoTimeAway() {
    const RecordedSpace first(saved("a.csv", kClean));
    const RecordedSpace second(saved("b.csv", "tile,order,time_ms\n16,nm,1\n1024,nm,2\n16,mn,3\n8,mn,\n"));
    QVERIFY(*first.space().listed == *second.space().listed);
    QVERIFY(first.space().defaults.empty());
    QVERIFY(!first.space().features);
    QVERIFY(!first.space().whyIllegal({{"tile", 16}, {"order", "nm"}}));
    QVERIFY(first.space().whyIllegal({{"tile", 8}, {"order", "nm"}}));
    QVERIFY(first.fingerprint() != second.fingerprint());
  }

  void aDamagedFileIsReadOrRefused() {
    std::mt19937_64 random;
    int refused = 0;
    constexpr int kRounds = 600;
    for (int round = 0; round < kRounds; ++round) {
      std::string text = round % 2 == 0 ? kClean : kOpenCache;
      constexpr std::string_view kLetters = ",;\"\n.0e-{}[]: x";
      text.replace(random() % text.size(), random() % 3, random() % 3, kLetters[random() % kLetters.size()]);
      const std::string path = saved(round % 2 == 0 ? "k.csv" : "k.json", text);
      double optimumMs = 1;
      refused += refusalOf([&] { optimumMs = RecordedSpace(path).optimumMs(); }).empty() ? 0 : 1;
      QVERIFY(optimumMs > 0);
    }
    QVERIFY(refused > 0);
    QVERIFY(refused < kRounds);
  }

  void threeFormatsOfARealSpaceAgree() {
    if (qEnvironmentVariableIsEmpty("TEMPER_SHARED_DATA")) QSKIP("TEMPER_SHARED_DATA is not set");
    const auto folder = std::filesystem::path(qgetenv("TEMPER_SHARED_DATA").toStdString()) / "spaces";
    RecordedSpace table(folder / "convolution_a100.csv");
    QCOMPARE(table.space().listed->size(), 4362);
    QCOMPARE(table.failures(), 161);
    for (const char* name : {"kerneltuner_cache_convolution_A100.json.gz", "t4_convolution_A100.json.gz"}) {
      QVERIFY(recorded::isRecordedSpace(folder / name));
      RecordedSpace other(folder / name);
      QVERIFY(*other.space().listed == *table.space().listed);
      for (const Point& point : *table.space().listed) {
        const Candidate candidate{.schedule = table.space().scheduleAt(point)};
        QVERIFY(std::abs(msOf(other.measure(candidate)).value_or(1) / msOf(table.measure(candidate)).value_or(1) - 1) <
                1e-6);
      }
    }
  }
};

QTEST_APPLESS_MAIN(RecordedTest)
#include "recorded_test.moc"
