#include <QTest>

#include "tests/app/shell.h"
#include "tests/support/files.h"

using namespace temper::test;
using nlohmann::json;

class CliTest : public QObject {
  Q_OBJECT

private slots:
  void listsTargets() {
    std::map<std::string, bool> available;
    const json report = Shell().ask({"targets"});
    for (const json& target : report["targets"]) available[target["name"]] = target["available"];
    QVERIFY(available.at("cpu"));
    QVERIFY(available.at("reference"));
  }

  void inspectsAModelAndSaysWhatItAssumed() {
    const Shell shell;
    const json report = shell.ask({"inspect", "--dim", "sequence=010", modelFile("bert"), "--dim", "batch = 3"});
    QCOMPARE(report["inputs"][0]["shape"].dump(), "[3,10]");
    QCOMPARE(report["fallback_nodes"].get<int>(), 0);
    int64_t flops = 0;
    for (const json& kernel : report["kernels"]) flops += kernel["count"].get<int>() * kernel["flops"].get<int64_t>();
    QCOMPARE(flops, report["flops"].get<int64_t>());
    const Result plain = shell.run({"inspect", modelFile("bert")});
    QVERIFY(mentions(plain.out, "Attention"));
    QVERIFY(mentions(plain.errors, "assumed batch=1"));
    QVERIFY(!exists(shell.project()));
  }

  void tunesAndShowsTheSameRunLater() {
    const Shell shell;
    QVERIFY(shell.ask({"runs"})["runs"].empty());
    const json run = shell.ask({"tune", modelFile("vit"), "--trials", "30", "--set", "annealing=off", "--seed", "5"});
    QCOMPARE(run["trials"].get<int>(), 30);
    QCOMPARE(run["failed"].get<int>(), 0);
    QVERIFY(run["verified"].get<bool>());
    QVERIFY(run["tuned_ms"] > 0);
    QVERIFY(run["tuned_ms"] <= run["default_ms"]);
    QVERIFY(run["seconds"] > 0);
    QVERIFY(run["peak_rss_bytes"] > 1'000'000);
    for (const json& kernel : run["kernels"]) {
      QVERIFY(kernel["best_ms"] > 0);
      QVERIFY(!kernel["schedule"].empty());
    }
    QCOMPARE(run["options"]["annealing"].get<std::string>(), "off");
    QVERIFY(shell.ask({"show", "1"}) == run);
    QCOMPARE(shell.ask({"runs"})["runs"].at(0)["status"].get<std::string>(), "done");
    QVERIFY(mentions(shell.run({"show", "1"}).out, "outputs verified"));
    QCOMPARE(shell.run({"show", "2"}).status, 2);
  }

  void profilesAndWritesATrace() {
    const Shell shell;
    const Words words{"profile", modelFile("vit"), "--repeat", "3", "--trace", "pass.json", "--threads", "1"};
    shell.ask(words);
    const json profile = shell.ask(words);
    auto samples = profile["samples_ms"].get<std::vector<double>>();
    std::ranges::sort(samples);
    QCOMPARE(samples.size(), 3);
    QCOMPARE(profile["latency_ms"].get<double>(), samples[1]);
    const json model = shell.ask({"inspect", modelFile("vit")});
    QVERIFY(profile["peak_bytes"] >= model["weight_bytes"]);
    const json events = json::parse(readFile(shell.path("pass.json")))["traceEvents"];
    QCOMPARE(std::count_if(events.begin(), events.end(), [](const json& event) { return event["ph"] == "X"; }),
             model["steps"].get<int>());
  }

  void warnsOfMoreThreadsThanCores() {
    const Shell shell;
    QVERIFY(mentions(shell.run({"inspect", "softmax:rows=4,cols=8", "--threads", "1024"}).errors,
                     "--threads 1024 is more"));
    QCOMPARE(shell.run({"inspect", "softmax:rows=4,cols=8", "--threads", "1"}).errors, "");
  }

  void passesItsSelfTest() {
    const json report = Shell().ask({"selftest", "--kernels", "16", "--schedules", "3"});
    QCOMPARE(report["passed"].get<int>(), 48);
    QCOMPARE(report["failed"].get<int>(), 0);
  }

  void aWorkerGreetsWithItsDeviceAndRefusesNonsense() {
    const Shell shell;
    const auto process = shell.start({"worker"});
    process->write("{\"op\":\"run\"}\n{\"op\":\"open\",\"target\":\"cpu\",\"threads\":1}\n{\"op\":\"dance\"}\n");
    QByteArray output;
    QTRY_COMPARE_WITH_TIMEOUT((output += process->readAll()).count('\n'), 4, 60'000);
    QCOMPARE(Shell::finish(*process).status, 0);
    const auto line = [&](int number) { return json::parse(output.split('\n').at(number).toStdString()); };
    QCOMPARE(line(0)["protocol"].get<int>(), 1);
    QVERIFY(line(0)["device"].contains("isa"));
    QVERIFY(line(1).contains("refused"));
    QCOMPARE(line(2)["device"]["threads"].get<int>(), 1);
    QVERIFY(mentions(line(3)["refused"], "dance"));
  }

  void refusesBadInput_data() {
    QTest::addColumn<QString>("line");
    QTest::addColumn<QString>("named");
    const std::vector<std::pair<const char*, const char*>> cases{
        {"", "command"},
        {"tnue", "tnue"},
        {"tune", "workload"},
        {"tune missing.onnx", "missing.onnx"},
        {"tune notes.txt", "notes.txt"},
        {"tune MODEL --trials 0", "--trials"},
        {"tune MODEL --trials 1.5", "--trials"},
        {"tune MODEL --time nan", "--time"},
        {"tune MODEL --seed -1", "--seed"},
        {"tune MODEL --threads 99999", "--threads"},
        {"tune MODEL --strategy luck", "luck"},
        {"tune MODEL --set heat=1", "heat"},
        {"tune MODEL --set annealing", "NAME=VALUE"},
        {"tune MODEL --dim batch=two", "batch"},
        {"tune MODEL --dim bacth=2", "bacth"},
        {"tune MODEL --target abacus", "abacus"},
        {"tune MODEL --target reference", "reference"},
        {"tune MODEL --precision fp8", "fp8"},
        {"tune MODEL --colour", "--colour"},
        {"tune MODEL --project notes.txt", "notes.txt"},
        {"run MODEL --out out", "--data"},
        {"run MODEL --data nowhere --out out", "nowhere"},
        {"profile MODEL --trace notes.txt", "notes.txt"},
        {"profile MODEL --trace nowhere/trace.json", "nowhere"},
        {"profile MODEL --schedules vendor-like", "NPU"},
        {"runs --project notes.txt", "notes.txt"},
        {"runs --project missing.temper", "missing.temper"},
        {"resume 1", "no such project"}};
    for (const auto& [line, named] : cases) QTest::addRow("temper %s", line) << line << named;
  }

  void refusesBadInput() {
    QFETCH(QString, line);
    QFETCH(QString, named);
    const Shell shell;
    writeFile(shell.path("notes.txt"), "my notes");
    Words words;
    for (const QString& word : line.split(' ', Qt::SkipEmptyParts)) {
      words.push_back(word == "MODEL" ? modelFile("vit") : word.toStdString());
    }
    const Result result = shell.run(words);
    QCOMPARE(result.status, 2);
    QVERIFY2(mentions(result.errors, named.toStdString()), result.errors.c_str());
    QCOMPARE(result.out, "");
    QCOMPARE(readFile(shell.path("notes.txt")), "my notes");
    QCOMPARE(std::distance(std::filesystem::directory_iterator(shell.path(".")), {}), 1);
  }

  void aNameCannotSteerTheTerminal() {
    const Shell shell;
    const std::string name = "a\x1b[2J{}.onnx";
    writeFile(shell.path(name), readFile(modelFile("vit")));
    QVERIFY(mentions(shell.run({"inspect", name}).out, "a?[2J{}"));
    QVERIFY(mentions(shell.run({"inspect", "no" + name}).errors, "a?[2J{}"));
  }
};

QTEST_GUILESS_MAIN(CliTest)
#include "cli_test.moc"
