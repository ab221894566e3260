#include <QTest>
#include <numeric>

#include "core/graph/interpreter.h"
#include "core/graph/layers.h"
#include "tests/backends/cpu/run_on_cpu.h"

using namespace temper;
using test::runOnCpu;

namespace {

double cosine(const std::vector<double>& a, const std::vector<double>& b) {
  const auto dot = [](const auto& x, const auto& y) { return std::inner_product(x.begin(), x.end(), y.begin(), 0.0); };
  return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
}

/// The types of the operands of the plan's first matmul.
std::pair<DType, DType> factorsOf(const Plan& plan) {
  for (const PlannedKernel& planned : plan.kernels) {
    const Kernel& kernel = planned.kernel;
    if (kernel.family != Family::Contraction) continue;
    const std::vector<int>& operands = kernel.terms[matMulOver(kernel, Role::Inner)].operands;
    return {kernel.terms[operands[0]].type, kernel.terms[operands[1]].type};
  }
  return {DType::Bool, DType::Bool};
}

/// Rows of very different sizes, one of them all zeros.
struct Layers {
  Graph graph;
  std::vector<Tensor> inputs{materialise(SeededTensor{{DType::F32, {2, 5, 70}}, 1})};

  Layers() {
    for (int64_t i = 0; i < 700; ++i) inputs[0].as<float>()[i] *= static_cast<float>(i / 70 * (i / 70));
    Builder builder;
    const auto weight = [&](const Shape& shape) { return builder.constant(SeededTensor{{DType::F32, shape}, 2}); };
    const Value hidden = gelu(linear(builder.input("x", inputs[0].type()), weight({70, 33}), weight({33})));
    builder.output("y", matmul(hidden, transpose(weight({19, 33}), {1, 0})));
    graph = builder.finish();
  }
};

void addEachPrecisionOnEachInstructionSet(std::span<const std::string_view> names = kPlainPrecisionNames) {
  QTest::addColumn<QString>("isa");
  QTest::addColumn<QString>("precision");
  for (const std::string& isa : cpu::instructionSets()) {
    try {
      cpu::makeTarget(isa)->localDevice(1);
    } catch (const InputError&) {
      continue;
    }
    for (const std::string_view name : names) {
      QTest::newRow(fmt::format("{} {}", isa, name).c_str()) << isa.c_str() << std::string(name).c_str();
    }
  }
}

/// Row i is `rows[i]` throughout and every weight is `weight`, so every sum is as large as it can be.
std::vector<double> uniformMatMul(const std::vector<double>& rows, int64_t depth, double weight) {
  QFETCH(QString, isa);
  QFETCH(QString, precision);
  std::vector<double> left;
  for (const double value : rows) left.insert(left.end(), depth, value);
  const std::vector inputs{Tensor::fromDoubles({DType::F32, {std::ssize(rows), depth}}, left)};
  Builder builder;
  const Value right = builder.constant(Tensor::fromDoubles({DType::F32, {depth, 2}}, std::vector(2 * depth, weight)));
  builder.output("y", matmul(builder.input("x", inputs[0].type()), right));
  const std::vector<double> both =
      runOnCpu(builder.finish(), inputs, precisionNamed(precision.toStdString()), isa.toStdString())[0].doubles();
  std::vector<double> firstColumn;
  for (size_t i = 0; i < both.size(); i += 2) firstColumn.push_back(both[i]);
  return firstColumn;
}

bool isNear(double actual, double expected) { return std::abs(actual - expected) <= 1e-6 * std::abs(expected); }

}  // namespace

class CpuPrecisionTest : public QObject {
  Q_OBJECT

private slots:
  void eachPrecisionCostsWhatItShould() {
    struct Case {
      Precision precision;
      DType left;
      DType right;
      double least;  ///< The bounds of 1 - cosine.
      double most;
    };
    const Layers layers;
    const std::vector<double> exact = interpret(layers.graph, layers.inputs)[0].doubles();
    for (const Case& one : {Case{Precision::Fp32, DType::F32, DType::F32, -1e-12, 1e-12},
                            Case{Precision::Fp16, DType::F32, DType::F16, 1e-9, 1e-6},
                            Case{Precision::Bf16, DType::BF16, DType::BF16, 1e-7, 1e-4},
                            Case{Precision::Int8, DType::U8, DType::I8, 1e-6, 1e-3},
                            Case{Precision::Int32, DType::I32, DType::I32, 1e-6, 1e-3}}) {
      QVERIFY(factorsOf(lower(layers.graph, one.precision).plan) == std::pair(one.left, one.right));
      const double loss = 1 - cosine(runOnCpu(layers.graph, layers.inputs, one.precision)[0].doubles(), exact);
      QVERIFY2(loss > one.least, qPrintable(QString::number(loss)));
      QVERIFY2(loss < one.most, qPrintable(QString::number(loss)));
    }
  }

  void extremeRowsStayApart_data() { addEachPrecisionOnEachInstructionSet(); }

  void extremeRowsStayApart() {
    const std::vector<double> rows{0, 0x1p-80, 1, -0x1p122, NAN, INFINITY};
    const std::vector<double> sums = uniformMatMul(rows, 37, 0.125);
    for (size_t row = 0; row < rows.size(); ++row) {
      QVERIFY2(std::isfinite(rows[row]) ? isNear(sums[row], rows[row] * 37 * 0.125) : !std::isfinite(sums[row]),
               fmt::format("{} gives {}", rows[row], sums[row]).c_str());
    }
  }

  void theLongestAccumulationsDoNotOverflow_data() { addEachPrecisionOnEachInstructionSet(); }

  void theLongestAccumulationsDoNotOverflow() {
    // On either side of 2^31 / 127².
    for (const int64_t depth : {133'144, 133'145}) {
      const std::vector<double> sums = uniformMatMul({1, -1}, depth, -1);
      const auto whole = static_cast<double>(depth);
      QVERIFY2(isNear(sums[0], -whole), fmt::format("{} and {}", sums[0], sums[1]).c_str());
      QVERIFY2(isNear(sums[1], whole), fmt::format("{} and {}", sums[0], sums[1]).c_str());
    }
  }

  void int32GivesExactlyWhatInt8Does() {
    const Layers layers;
    QCOMPARE(runOnCpu(layers.graph, layers.inputs, Precision::Int32)[0].doubles(),
             runOnCpu(layers.graph, layers.inputs, Precision::Int8)[0].doubles());
  }

  void aModelsOwnIntegerMatMulsAreExact() {
    for (const DType left : {DType::U8, DType::I8}) {
      for (const DType right : {DType::U8, DType::I8}) {
        Builder builder;
        const auto bytes = [](DType type, const Shape& shape) { return SeededTensor{{type, shape}, 3, 0, 256}; };
        const std::vector inputs{materialise(bytes(left, {2, 9, 301})), materialise(bytes(left, {9, 1}))};
        const Value a = cast(builder.input("a", inputs[0].type()), DType::I32);
        const Value aZero = cast(builder.input("zero", inputs[1].type()), DType::I32);
        const auto constant = [&](const Shape& shape) {
          return cast(builder.constant(bytes(right, shape)), DType::I32);
        };
        builder.output("y", matmul(a - aZero, constant({301, 21}) - constant({21})));
        const Graph graph = builder.finish();
        QVERIFY(factorsOf(lower(graph).plan) == std::pair(DType::U8, DType::I8));
        QCOMPARE(runOnCpu(graph, inputs)[0].integers(), interpret(graph, inputs)[0].integers());
      }
    }
  }

  void theLargestBytesDoNotSaturate_data() {
    addEachPrecisionOnEachInstructionSet(std::array{std::string_view("int8")});
  }

  void theLargestBytesDoNotSaturate() {
    QFETCH(QString, isa);

    std::mt19937_64 random(1);
    const auto extremes = [&](const TensorType& type, const std::vector<int64_t>& choices) {
      std::vector<int64_t> values(type.count());
      for (int64_t& value : values) value = choices[random() % choices.size()];
      return Tensor::fromIntegers(type, values);
    };
    for (const std::vector<int64_t>& bytes : {std::vector<int64_t>{255}, {0}, {0, 255}, {0, 1, 127, 128, 129, 255}}) {
      const std::vector inputs{extremes({DType::U8, {53, 200}}, bytes)};
      Builder builder;
      builder.output("y",
                     matmul(cast(builder.input("a", inputs[0].type()), DType::I32),
                            cast(builder.constant(extremes({DType::I8, {200, 40}}, {-128, -128, 127})), DType::I32)));
      const Graph graph = builder.finish();
      QCOMPARE(runOnCpu(graph, inputs, Precision::Own, isa.toStdString())[0].integers(),
               interpret(graph, inputs)[0].integers());
    }
  }

  void aScaleAlongTheSumStaysInFloat() {
    Builder builder;
    const Value a = cast(builder.input("a", {DType::U8, {4, 32}}), DType::F32);
    const Value steps = cast(builder.constant(SeededTensor{{DType::I8, {32, 32}}, 1, -9, 9}), DType::F32);
    builder.output("y", matmul(a, steps * builder.constant(SeededTensor{{DType::F32, {32, 1}}})));
    QVERIFY(factorsOf(lower(builder.finish()).plan) == std::pair(DType::F32, DType::F32));
  }
};

QTEST_GUILESS_MAIN(CpuPrecisionTest)
#include "cpu_precision_test.moc"
