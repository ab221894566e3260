#include <QTest>
#include <cmath>
#include <numeric>

#include "tests/app/shell.h"
#include "tests/support/files.h"
#include "tests/support/samples.h"

using namespace temper;
using namespace temper::test;
using nlohmann::json;

namespace {

json runVit(const Shell& shell, const std::string& target, const std::string& precision) {
  return shell.ask({"run", modelFile("vit"), "--data", dataPath("models/vit/test_data_set_0").string(), "--out",
                    precision, "--target", target, "--precision", precision});
}

double dot(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

}  // namespace

/// What the command line sets a result beside: FP32, the library and the roofline.
class ComparisonsTest : public QObject {
  Q_OBJECT

private slots:
  void aRunReportsHowFarItsFilesAreFromThoseInFp32_data() {
    QTest::addColumn<QString>("target");
    QTest::addColumn<QString>("precision");
    for (const char* precision : {"bf16", "fp16", "int8", "int32"}) QTest::newRow(precision) << "cpu" << precision;
    QTest::newRow("interpreted") << "reference" << "int8";
  }

  void aRunReportsHowFarItsFilesAreFromThoseInFp32() {
    QFETCH(QString, target);
    QFETCH(QString, precision);
    const Shell shell;
    QVERIFY(runVit(shell, target.toStdString(), "fp32").at("precision_cost").is_null());
    const json report = runVit(shell, target.toStdString(), precision.toStdString());
    const std::vector<Tensor> exact = expectedOutputs(shell.path("fp32"));
    const std::vector<Tensor> lowered = expectedOutputs(shell.path(precision.toStdString()));
    QCOMPARE(report["precision_cost"]["outputs"].size(), exact.size());
    for (size_t output = 0; output < exact.size(); ++output) {
      const std::vector<double> a = exact[output].doubles();
      const std::vector<double> b = lowered[output].doubles();
      double largest = 0;
      for (size_t i = 0; i < a.size(); ++i) largest = std::max(largest, std::abs(a[i] - b[i]));
      const json& cost = report["precision_cost"]["outputs"][output];
      QVERIFY(largest > 0);
      QVERIFY(cost["name"] == report["outputs"][output]["name"]);
      QCOMPARE(cost["largest_error"].get<double>(), largest);
      QCOMPARE(cost["cosine"].get<double>(), dot(a, b) / std::sqrt(dot(a, a) * dot(b, b)));
    }
  }

  void aTuningKeepsItsCostAndItsReferences() {
    const Shell shell;
    const json run = shell.ask({"tune", modelFile("vit"), "--precision", "int8", "--trials", "20", "--threads", "1"});
    const json& cost = run["precision_cost"];
    QVERIFY(cost["largest_error"] > 0);
    QVERIFY(cost["cosine"] > 0.99);
    QVERIFY(cost["cosine"] < 1);
    QVERIFY(run["roofline"]["flops_per_second"].at("int8") > 0);
    QVERIFY(run["roofline"]["bytes_per_second"] > 0);
    double rooflineMs = 0;
    for (const json& kernel : run["kernels"]) {
      rooflineMs += kernel["count"].get<int>() * kernel["roofline_ms"].get<double>();
    }
    QCOMPARE(run["roofline_ms"].get<double>(), rooflineMs);
    QVERIFY(shell.ask({"show", "1"}) == run);
    const std::string text = shell.run({"show", "1"}).out;
    QVERIFY(mentions(text, "Against FP32, on generated inputs"));
    QVERIFY(mentions(text, "oneDNN"));
    QVERIFY(mentions(text, "Roofline:"));

    const json resumed = shell.ask({"resume", "1", "--trials", "22"});
    QVERIFY(resumed["roofline"] == run["roofline"]);
    QVERIFY(resumed["precision_cost"]["cosine"] > 0.99);
  }

  void evenOneTrialGetsTheLibrarysTimeForEachMatMul() {
    const json run = Shell().ask({"tune", modelFile("vit"), "--trials", "1", "--threads", "1"});
    QVERIFY(run.at("precision_cost").is_null());
    QVERIFY(run["library_ms"] > 0);
    for (const json& kernel : run["kernels"]) {
      QCOMPARE(kernel.at("library_ms").is_number(), kernel["family"] == "Contraction");
    }
  }

  void referencesWaitOnlyIfTimeIsShort() {
    const auto comeLast = [](const char* seconds) {
      const Shell shell;
      const std::string log = shell.path("requests").string();
      shell.ask({"tune", "matmul:m=8,n=32,k=32", "--trials", "4", "--time", seconds, "--worker",
                 "tee -a '" + log + "' | '" TEMPER_BIN "/temper' worker"});
      const std::string requests = readFile(log);
      return requests.find(R"("op":"library")") > requests.rfind(R"("finalist":false)");
    };
    QVERIFY(comeLast("3"));
    QVERIFY(!comeLast("600"));
  }

  void aTargetWithoutReferencesGivesNulls() {
    const json run =
        Shell().ask({"tune", "matmul:m=8,n=32,k=32", "--trials", "2", "--worker", faultyWorker("none", "all")});
    QVERIFY(run["verified"].get<bool>());
    for (const char* field : {"roofline", "roofline_ms", "library", "library_ms"}) QVERIFY(run.at(field).is_null());
  }

  void aPrecisionThatChangesNoKernelIsStillItsOwnModel() {
    const Shell shell;
    for (const char* precision : {"bf16", "fp32"}) {
      const json run = shell.ask({"tune", "softmax:rows=4,cols=8", "--trials", "1", "--precision", precision});
      QCOMPARE(run["precision"].get<std::string>(), precision);
    }
  }

  void theSelfTestCoversThePrecisionsEvenly() {
    const Shell shell;
    const json report = shell.ask({"selftest", "--kernels", "140", "--schedules", "1", "--threads", "1"});
    for (const char* precision : {"bf16", "fp16", "int8", "int32"})
      QVERIFY2(report["precisions"].at(precision) == 6, precision);
    // The kernels with run-time extents or blocks add to these two.
    QVERIFY(report["precisions"].at("fp32") >= 6);
    QVERIFY(report["precisions"].at("int4") > 0);
    QVERIFY(report["instruction_sets"].at(0) == report["device"]["isa"]);
    const std::string brief = shell.run({"selftest", "--kernels", "1", "--target", "cpu:portable"}).out;
    QVERIFY2(mentions(brief, "Instruction sets: portable."), brief.c_str());
    QVERIFY2(mentions(brief, "bf16 (not covered)"), brief.c_str());
  }
};

QTEST_GUILESS_MAIN(ComparisonsTest)
#include "comparisons_test.moc"
