#include <QTest>

#include "core/graph/interpreter.h"
#include "core/import/operators/registry.h"
#include "tests/support/files.h"
#include "tests/support/samples.h"

using namespace temper;
namespace fs = std::filesystem;

namespace {

/// The refusals that docs/operators.md states. Any other one is a failure.
constexpr std::array kStatedLimits{"unsupported operators",
                                   "not a supported element type",
                                   "only tensors are supported",
                                   "training",
                                   "tf_crop_and_resize",
                                   "Scan is supported from opset 9",
                                   "Resize is supported from opset 11",
                                   "reduction is \"mean\"",
                                   "MaxPool \"y\": output 1"};

/// Tests that a correct result does not pass. docs/operators.md says why.
bool isDisputed(const fs::path& test, bool debian) {
  const std::string name = test.filename().string();
  if (name == "test_dynamicquantizelinear_expanded") return true;
  if (!debian) return name == "test_averagepool_3d_dilations_large_count_include_pad_is_1_ceil_mode_is_True";
  return name.find("BFLOAT16") != std::string::npos ||
         (name.starts_with("test_resize_downsample_scales") && name.ends_with("align_corners"));
}

/// ONNX's own tolerance, or for a half-precision type two of its steps, since the expected values were rounded after
/// every operation.
bool isClose(const Tensor& actual, const Tensor& expected) {
  if (actual.type() != expected.type()) return false;
  if (!isFloat(actual.dtype())) return actual.integers() == expected.integers();
  const double relative = actual.dtype() == DType::BF16 ? 0x1p-6 : actual.dtype() == DType::F16 ? 0x1p-9 : 1e-3;
  return std::ranges::equal(actual.doubles(), expected.doubles(), [&](double a, double b) {
    return a == b || (std::isnan(a) && std::isnan(b)) ||
           (std::isfinite(b) && std::abs(a - b) <= 1e-7 + relative * std::abs(b));
  });
}

enum class Verdict : uint8_t { Passed, Refused, Failed };

Verdict run(const fs::path& folder) {
  try {
    const Model model = importModel({folder.string()}, folder / "test_data_set_0");
    if (std::ranges::equal(interpret(model.graph, model.inputs), test::expectedOutputs(folder / "test_data_set_0"),
                           isClose)) {
      return Verdict::Passed;
    }
    qInfo("%s: wrong result", folder.c_str());
  } catch (const InputError& error) {
    const std::string_view message = std::string_view(error.what()).substr(folder.string().size());
    if (std::ranges::any_of(kStatedLimits, [&](const char* words) { return message.find(words) != message.npos; })) {
      return Verdict::Refused;
    }
    qInfo("%s", error.what());
  }
  return Verdict::Failed;
}

}  // namespace

class OperatorsTest : public QObject {
  Q_OBJECT

private slots:
  void passesTheNodeTests() {
    const QString folder = qEnvironmentVariable("TEMPER_NODE_TESTS", "/usr/share/libonnx-testdata/data/node");
    std::map<Verdict, int> counts;
    for (const fs::path& test : fs::directory_iterator(folder.toStdString())) {
      if (!isDisputed(test, !qEnvironmentVariableIsSet("TEMPER_NODE_TESTS"))) ++counts[run(test)];
    }
    qInfo("%d passed, %d refused", counts[Verdict::Passed], counts[Verdict::Refused]);
    QCOMPARE(counts[Verdict::Failed], 0);
    QVERIFY(counts[Verdict::Passed] >= 689);
  }

  void matchesOnnxRuntime() {
    const std::vector<test::Sample> samples = test::samplesIn(test::dataPath("runtime"));
    QVERIFY(!samples.empty());
    for (const test::Sample& sample : samples) {
      const Model model = importModel(sample.workload, sample.data);
      QVERIFY2(test::mismatch(sample, interpret(model.graph, model.inputs)).empty(), sample.name.c_str());
    }
  }

  void theManualListsEveryOperator() {
    const std::string manual = test::readFile(test::dataPath("../../docs/operators.md"));
    for (const std::string& name : operatorNames()) {
      const std::string bare = name.substr(name.rfind('.') + 1);
      const size_t section = bare == name ? 0 : manual.find("## ONNX Runtime");
      QVERIFY2(manual.find(fmt::format("`{}`", bare), section) != std::string::npos, name.c_str());
    }
  }
};

QTEST_GUILESS_MAIN(OperatorsTest)
#include "operators_test.moc"
