#include <QTest>

#include "app/jobs/study/study.h"
#include "tests/app/shell.h"
#include "tests/support/files.h"

using namespace temper;
using namespace temper::test;
using nlohmann::json;

namespace {

const std::string kMatMul = "matmul:m=300,n=384,k=256";
const std::string kWorker = "exec '" TEMPER_BIN "/temper' worker";

}  // namespace

class StudyTest : public QObject {
  Q_OBJECT

private slots:
  void eachCellHoldsItsRunsFiguresAndEachRowTheirHarmonicMean() {
    const Shell shell;
    if (shell.ask({"targets"})["targets"][0]["available"] == false) QSKIP("the CPU target is not built");
    const json study = shell.ask({"study", "encoder:seq=24,hidden=64,heads=2", "--targets", "cpu,npu:edge",
                                  "--precisions", "FP32, int8", "--trials", "12", "--threads", "1"});
    QVERIFY(study["finished"] == true);
    QVERIFY(study["rows"].size() == 2);
    for (const json& row : study["rows"]) {
      double inverses = 0;
      for (const json& cell : row["cells"]) {
        const json run = shell.ask({"show", cell["run"].dump()});
        for (const char* field : {"target", "default_ms", "tuned_ms", "library_ms", "roofline_ms", "simulated"})
          QVERIFY2(cell[field] == run[field], field);
        QVERIFY(run["precision"] == row["precision"]);
        QVERIFY(run["reuse"] == false);
        QVERIFY(cell["transfers"].empty());
        QCOMPARE(cell["roofline_share"].get<double>(),
                 run["roofline_ms"].get<double>() / run["tuned_ms"].get<double>());
        inverses += 1 / cell["roofline_share"].get<double>();
        const auto error = cell["largest_error"].get<double>();
        QVERIFY2(row["precision"] == "fp32" ? error > 0 && error < 1e-4 : error > 1e-4 && error < 0.2,
                 cell.dump().c_str());
        QVERIFY(cell["jit_ms"] > 0);
        QVERIFY((cell["simulated"] == true ? cell["aot_ms"].is_null() : cell["aot_ms"] < cell["jit_ms"]));
      }
      QCOMPARE(row["portability"].get<double>(), 2 / inverses);
    }
    QVERIFY(study["rows"][0]["cells"][0]["library_ms"] > 0);
  }

  void theLossIsThatOfRunningTheOthersSchedule() {
    const Shell shell;
    writeFile(shell.path("slow.json"), R"({"base": "tpu-v3", "dram": {"channels": 1}})");
    const json cells = shell.ask({"study", kMatMul, "--targets", "npu:tpu-v3,npu:slow.json,npu:edge", "--precisions",
                                  "fp32", "--trials", "60"})["rows"][0]["cells"];
    const json& transfer = cells[0]["transfers"].at(0);
    QVERIFY2(mentions(transfer["from"], "slow.json"), transfer.dump().c_str());
    QVERIFY2(transfer["adapted_kernels"] == 0, transfer.dump().c_str());
    QVERIFY2(transfer["loss"] > 0, transfer.dump().c_str());
    Words pin{"pin", kMatMul, "--target", "npu:tpu-v3"};
    for (const json schedule = shell.ask({"show", "2"})["kernels"][0]["schedule"];
         const auto& [name, value] : schedule.items()) {
      pin.insert(pin.end(), {"--knob", name + "=" + (value.is_string() ? value.get<std::string>() : value.dump())});
    }
    QVERIFY(std::abs(shell.ask(pin)["ms"].get<double>() / cells[0]["tuned_ms"].get<double>() - 1 -
                     transfer["loss"].get<double>()) < 1e-3);
    QCOMPARE(cells[2]["transfers"].size(), 2);
  }

  void aKilledStudyGoesOnToTheSameResult() {
    const Words words{
        "study",    kMatMul, "softmax:rows=64,cols=96", "--targets", "npu:edge,npu:tpu-v2", "--precisions", "fp32,bf16",
        "--trials", "40"};
    const Shell shell;
    for (const size_t runs : {2, 5}) {
      const auto process = shell.start(words);
      const auto reached = [&] { return exists(shell.project()) && Project(shell.project()).runs().size() >= runs; };
      QTRY_VERIFY_WITH_TIMEOUT(reached() && Project(shell.project()).runs().back().trials > 0, 120'000);
      process->kill();
      Shell::finish(*process);
    }
    QVERIFY(shell.ask({"runs"})["studies"].size() == 1);
    const json resumed = shell.ask({"study", "--resume", "1"});
    const json whole = Shell().ask(words);
    QCOMPARE(shell.ask({"runs"})["runs"].size(), 8);
    for (size_t row = 0; row < 4; ++row) {
      QVERIFY(resumed["rows"][row]["portability"] == whole["rows"][row]["portability"]);
      QVERIFY(resumed["rows"][row]["cells"][0]["transfers"] == whole["rows"][row]["cells"][0]["transfers"]);
    }
  }

  void aCellThatFailsIsMadeUpForLater() {
    const Shell shell;
    // It starts only for the check before the study.
    const std::string once = "mkdir used && " + kWorker;
    const Result result = shell.run({"study", kMatMul, "--targets", "npu:edge@1,npu:edge@local", "--precisions", "fp32",
                                     "--trials", "3", "--worker", once, "--json"});
    const json row = json::parse(result.out)["rows"][0];
    QVERIFY(result.status == 1);
    QVERIFY(row["portability"].is_null());
    QVERIFY(row["cells"][1]["status"] == "done");
    QVERIFY(row["cells"][0]["status"] == "failed");
    QVERIFY(row["cells"][0]["tuned_ms"].is_null());
    QVERIFY(mentions(row["cells"][0]["message"], "not a usable worker"));
    std::filesystem::remove(shell.path("used"));
    QVERIFY(mentions(shell.run({"study", "--resume", "1"}).errors, "there is no worker 1"));
    QVERIFY(!exists(shell.path("used")));
    const json cells = shell.ask({"study", "--resume", "1", "--worker", kWorker})["rows"][0]["cells"];
    QVERIFY(cells[0]["message"].is_null());
    QVERIFY(cells[0]["transfers"].size() == 1);
    QVERIFY(cells[1]["transfers"].size() == 1);
  }

  void aStudyGoesOnOnlyWithTheSameDevicesAndModels() {
    const Shell shell;
    const auto describe = [&](int mhz) {
      writeFile(shell.path("own.json"), json{{"base", "edge"}, {"mhz", mhz}}.dump());
    };
    const auto useModel = [&](const char* name) { writeFile(shell.path("m.onnx"), readFile(modelFile(name))); };
    // The second target starts only for the check, so the study is never finished.
    const auto study = [&] {
      std::filesystem::remove(shell.path("used"));
      return json::parse(shell
                             .run({"study", "m.onnx", "--targets", "npu:own.json@local,npu:edge", "--precisions",
                                   "fp32", "--trials", "1", "--worker", "mkdir used && " + kWorker, "--json"})
                             .out)["study"];
    };
    describe(500);
    useModel("vit");
    QVERIFY(study() == 1);
    QVERIFY(study() == 1);
    describe(600);
    QVERIFY(mentions(shell.run({"study", "--resume", "1"}).errors, "own.json@local was"));
    QVERIFY(study() == 2);
    useModel("bert");
    QVERIFY(mentions(shell.run({"study", "--resume", "2"}).errors, "m.onnx has changed"));
    QVERIFY(study() == 3);
  }

  void itsFilesStandAloneAndKeepNamesAsText() {
    const Shell shell;
    const std::string name = "=<script>&.onnx";
    std::filesystem::copy_file(modelFile("vit"), shell.path(name));
    const Words files{"study", "--show", "1", "--csv", "study.csv", "--html", "study.html"};
    const json study = shell.ask(
        {"study", name, kMatMul, "--dim", "batch=2", "--targets", "npu:edge", "--precisions", "fp32", "--trials", "2"});
    QVERIFY(shell.ask({"show", "1"})["dims"]["batch"] == 2);
    QVERIFY(shell.ask(files)["rows"] == study["rows"]);
    const QStringList lines = QString(readFile(shell.path("study.csv")).c_str()).split("\r\n", Qt::SkipEmptyParts);
    QVERIFY(lines.size() == 3);
    QVERIFY(lines[1].startsWith("'=<script>&.onnx,fp32,npu:edge,done,"));
    QVERIFY(lines[1].count(',') == lines[0].count(','));
    QCOMPARE(lines[1].split(',')[lines[0].split(',').indexOf("tuned_ms")].toDouble(),
             study["rows"][0]["cells"][0]["tuned_ms"].get<double>());
    const QString page = readFile(shell.path("study.html")).c_str();
    QVERIFY(page.contains("=&lt;script&gt;&amp;.onnx"));
    QVERIFY(page.count("<rect") == 4);
    QVERIFY(page.contains("(simulated)"));
    for (const char* outside : {"<script", "src=", "href=", "url("}) QVERIFY(!page.contains(outside));
    QVERIFY(mentions(shell.run(files).errors, "already exists"));
  }

  void thePresetsLoadAtTheirSizes() {
    const std::vector<StudiedWorkload> all = jobs::presetsNamed("paper");
    QCOMPARE(all.size(), 11);
    for (const StudiedWorkload& workload : all) QCOMPARE(loadModel({workload.source}).plan.fallbackNodes, 0);
    QCOMPARE(jobs::presetsNamed("BERT-small").at(0).source, "encoder:seq=384,hidden=512,heads=8");
    QCOMPARE(jobs::presetsNamed("gpt2").at(3).source, "decoder:seq=384,hidden=1600,heads=25");
    QCOMPARE(jobs::presetsNamed("gpt2-step").at(2).source, "decoder:seq=1,past=383,hidden=1280,heads=20");
  }

  void aBadPlanStoresNothing() {
    for (const auto& [words, named] : std::vector<std::pair<Words, std::string>>{
             {{}, "at least one workload"},
             {{"missing.onnx"}, "missing.onnx"},
             {{"--preset", "bert-huge"}, "bert-huge"},
             {{kMatMul, "--precisions", "fp8"}, "fp8"},
             {{kMatMul, "--targets", "npu:edge,npu:edge"}, "twice"},
             {{kMatMul, "--targets", "npu:edge,tpu"}, "tpu"},
             {{kMatMul, "--targets", "npu:edge@2"}, "no worker 2"},
             {{kMatMul, "--dim", "batch=2"}, "batch"},
             {{kMatMul, "--resume", "1"}, "excludes"},
             {{kMatMul, "--targets", "npu:edge", "--worker", kWorker, "--worker", "echo '{\"protocol\":9}'"},
              "protocol 9"},
             {{kMatMul, "--csv", "."}, "not a plain file"}}) {
      const Shell shell;
      Words line{"study"};
      line.insert(line.end(), words.begin(), words.end());
      const Result result = shell.run(line);
      QVERIFY2(result.status == 2, result.errors.c_str());
      QVERIFY2(mentions(result.errors, named), result.errors.c_str());
      QVERIFY2(!exists(shell.project()), result.errors.c_str());
    }
  }
};

QTEST_GUILESS_MAIN(StudyTest)
#include "study_test.moc"
