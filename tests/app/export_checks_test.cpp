#include <QTest>
#include <cmath>

#include "core/import/tensor_file.h"
#include "tests/app/exports.h"
#include "tests/support/files.h"
#include "tests/support/onnx_writer.h"

using namespace temper;
using namespace temper::test;
namespace fs = std::filesystem;

namespace {

/// Changes one element of a file of raw values.
template <typename T>
void change(const fs::path& file, size_t element, const std::function<T(T)>& how) {
  std::string bytes = readFile(file);
  T value{};
  std::memcpy(&value, &bytes.at(element * sizeof value), sizeof value);
  value = how(value);
  std::memcpy(&bytes.at(element * sizeof value), &value, sizeof value);
  writeFile(file, bytes);
}

}  // namespace

/// An export gives the right answer, or says why it gives none.
class ExportChecksTest : public QObject {
  Q_OBJECT

private slots:
  void anInputThatDecidesAShapeIsNeverFrozen() {
    using namespace test::onnx;
    const Shell shell;
    writeFile(shell.path("m.onnx"), model(input("x", DType::F32, {4}) + input("keep", DType::Bool, {4}) +
                                          node("Compress", {"x", "keep"}, {"y"}) + output("y")));
    create_directory(shell.path("data"));
    const std::vector<double> values{1, 0, 1, 1};
    writeTensorFile(shell.path("data/x.npy"), {"", Tensor::fromDoubles({DType::F32, {4}}, values)});
    writeTensorFile(shell.path("data/keep.npy"), {"", Tensor::fromDoubles({DType::Bool, {4}}, values)});
    const Result result = shell.run({"export", "m.onnx", "--data", "data", "--out", "out"});
    QVERIFY2(result.status == 2, result.errors.c_str());
    QVERIFY2(mentions(result.errors, "right only for this sample"), result.errors.c_str());
    QVERIFY(!exists(shell.path("out")));
  }

  void oneExportOfAReportedModelIsRightOnAllItsDataSets() {
    const Shell shell;
    for (const Sample& sample : samplesIn(dataPath("reported"))) {
      const std::string folder = fs::path(sample.name).parent_path();
      if (!exists(shell.path(folder))) {
        exportSample(shell, sample, folder);
        compileExample(shell.path(folder));
      }
      storeSample(sample, shell.path(folder));
      const Result result = runExample(shell.path(folder));
      QVERIFY2(largestDifferenceIn(result.out) <= sample.tolerance, (sample.name + result.out).c_str());
    }
  }

  void aTokenOutOfRangeAndAnotherModelsWeightsAreRefused() {
    const Shell shell;
    const fs::path folder = dataPath("checkpoints/gpt2");
    create_directory(shell.path("seeded"));
    fs::copy(folder / "config.json", shell.path("seeded"));
    shell.ask({"export", folder, "--data", folder / "data", "--name", "model", "--out", "out"});
    shell.ask({"export", "seeded", "--data", folder / "data", "--name", "model", "--out", "other"});
    compileExample(shell.path("out"));
    QCOMPARE(runExample(shell.path("out")).status, 0);

    for (const int64_t id : {int64_t{1'000'000}, int64_t{-1'000'000}, int64_t{1} << 32}) {
      change<int64_t>(shell.path("out/data/in_input_ids.bin"), 1, [id](int64_t) { return id; });
      const Result result = runExample(shell.path("out"));
      QVERIFY2(result.status == 2, result.out.c_str());
      QVERIFY2(mentions(result.out, "out of range"), result.out.c_str());
    }

    QCOMPARE(file_size(shell.path("other/weights.bin")), file_size(shell.path("out/weights.bin")));
    fs::rename(shell.path("other/weights.bin"), shell.path("out/weights.bin"));
    const Result result = runExample(shell.path("out"));
    QVERIFY2(result.status == 2, result.out.c_str());
    QVERIFY2(mentions(result.out, "weights"), result.out.c_str());
  }

  void aFloorOfALogarithmPassesUntilItIsWrong() {
    using namespace onnx;
    const Shell shell;
    // T5's position buckets, which land on whole numbers.
    std::vector<double> distances;
    for (int distance = 1; distance <= 256; ++distance) distances.push_back(distance / 8.0);
    const std::string graph = input("x", DType::F32, {int64_t{256}}) + weight("base", doubles({}, {std::log(16.0)})) +
                              weight("count", doubles({}, {8})) + node("Log", {"x"}, {"log"}) +
                              node("Div", {"log", "base"}, {"share"}) + node("Mul", {"share", "count"}, {"place"}) +
                              node("Floor", {"place"}, {"y"}) + output("y");
    writeFile(shell.path("buckets.onnx"), model(graph));
    create_directory(shell.path("data"));
    writeTensorFile(shell.path("data/x.npy"), {"", doubles({256}, distances)});
    shell.ask({"export", "buckets.onnx", "--data", "data", "--out", "out"});
    compileExample(shell.path("out"));
    const Result right = runExample(shell.path("out"));
    QVERIFY2(right.status == 0, right.out.c_str());
    change<float>(shell.path("out/data/out_y.bin"), 98, [](float bucket) { return bucket + 1; });
    QCOMPARE(runExample(shell.path("out")).status, 1);
  }

  void anInt8ModelPassesUntilItIsWrong() {
    const Shell shell;
    const fs::path folder = dataPath("checkpoints/gpt2");
    shell.ask({"export", folder, "--data", folder / "data", "--precision", "int8", "--out", "out"});
    compileExample(shell.path("out"));
    QCOMPARE(runExample(shell.path("out")).status, 0);
    change<int64_t>(shell.path("out/data/in_input_ids.bin"), 0, [](int64_t id) { return id ^ 1; });
    QCOMPARE(runExample(shell.path("out")).status, 1);
  }

  void pythonRefusesAChannelsLastImage() {
    const Shell shell;
    const fs::path folder = shell.path("out");
    shell.ask({"export", dataPath("configs/vit"), "--out", "out"});
    buildExport(folder);
    if (execute(folder, {"/usr/bin/python3", "-c", "import numpy"}).status != 0) QSKIP("there is no NumPy");
    const Result result = execute(
        folder, {"/usr/bin/python3", "-c", "import numpy, example; example.Model()(numpy.zeros((1, 8, 8, 3)))"});
    QVERIFY2(mentions(result.out, "must have the shape (1, 3, 8, 8), not (1, 8, 8, 3)"), result.out.c_str());
  }
};

QTEST_GUILESS_MAIN(ExportChecksTest)
#include "export_checks_test.moc"
