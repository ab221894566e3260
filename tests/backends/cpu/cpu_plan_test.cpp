#include <QTest>

#include "core/graph/interpreter.h"
#include "core/graph/layers.h"
#include "tests/backends/cpu/run_on_cpu.h"

using namespace temper;
using test::runOnCpu;

namespace {

/// Grows a tangle of views, layers and joins, in which values have several readers.
class Tangle {
public:
  explicit Tangle(uint64_t seed) : random_(seed) {
    values_.push_back(input({2, 6, 4}));
    for (int64_t steps = 4 + below(12); steps > 0; --steps) {
      const Value next = grow(below(4) > 0 ? values_.back() : any());
      if (next.count() <= 4000) values_.push_back(next);
    }
    builder.output("last", values_.back());
    if (below(2) == 0) builder.output("other", any());
  }

  Builder builder;
  std::vector<Tensor> inputs;

private:
  int64_t below(int64_t limit) { return static_cast<int64_t>(random_() % limit); }
  Value any() { return values_[below(std::ssize(values_))]; }
  Value weight(const Shape& shape) { return builder.constant(SeededTensor{{DType::F32, shape}, random_()}); }
  Value input(const Shape& shape) {
    inputs.push_back(materialise(SeededTensor{{DType::F32, shape}, random_()}));
    return builder.input("x", {DType::F32, shape});
  }

  /// An earlier value of as many elements, where there is one.
  Value partner(Value x) {
    const Value other = any();
    return other.count() == x.count() ? reshape(other, x.shape()) : input(x.shape());
  }

  Shape refactored(int64_t count) {
    Shape shape(2 + below(3), 1);
    for (int64_t prime = 2; count > 1; ++prime) {
      for (; count % prime == 0; count /= prime) shape[below(std::ssize(shape))] *= prime;
    }
    return shape;
  }

  Value grow(Value x) {
    const int64_t axis = below(x.rank());
    const int64_t extent = x.extent(axis);
    switch (below(22)) {
      case 0:
      case 1: return reshape(x, refactored(x.count()));
      case 2:
      case 3: return moveAxis(x, axis, below(x.rank()));
      case 4: return slice(x, axis, extent / 2, extent - extent / 2);
      case 5: return slice(x, axis, extent - 1, ceilDiv(extent, 2), -2);
      case 6: return repeatEach(x, axis, 2);
      case 7: return concat({-x, below(2) == 0 ? x : partner(x)}, axis);
      case 8: return x + partner(x);
      case 9: return tanh(x / 3) * 2;
      case 10: return x * 0.7;
      case 11: return linear(x, weight({x.extent(-1), 1 + below(8)}));
      case 12: return matmul(x, moveAxis(partner(x), -1, -2)) * 0.2;
      case 13: return softmax(x, axis);
      case 14: return matmul(softmax(matmul(x, moveAxis(partner(x), -1, -2))), partner(x));
      case 15: return normalise(x, {axis}, 0.1).result;
      case 16: return below(2) == 0 ? mean(x, {axis}) : x - reduce(ScalarOp::Max, partner(x), {0, -1});
      case 17: return take(x, builder.integers({0, -1, extent / 2, 0}), axis);
      case 18: return matmul(x, weight({x.extent(-1), 6}));
      case 19:
      case 20:
        for (const int64_t along : {axis, below(x.rank())}) {
          const int64_t cut = x.extent(along) / 3;
          x = concat({slice(x, along, cut, x.extent(along) - cut), slice(x, along, 0, cut)}, along);
        }
        return x;
      default: return pad(x, axis, 1, 2, builder.scalar(DType::F32, 0.5));
    }
  }

  std::mt19937_64 random_;
  std::vector<Value> values_;
};

std::vector<double> computed(const std::function<Value(Value)>& function, const std::vector<double>& values) {
  Builder builder;
  const TensorType type{DType::F32, {std::ssize(values)}};
  builder.output("y", function(builder.input("x", type)));
  return runOnCpu(builder.finish(), {Tensor::fromDoubles(type, values)})[0].doubles();
}

}  // namespace

class CpuPlanTest : public QObject {
  Q_OBJECT

private slots:
  void randomGraphsMatchTheInterpreter() {
    for (uint64_t seed = 0; seed < 150; ++seed) {
      Tangle tangle(seed);
      const Graph graph = tangle.builder.finish();
      const std::vector<Tensor> expected = interpret(graph, tangle.inputs);
      const std::vector<Tensor> actual = runOnCpu(graph, tangle.inputs);
      for (size_t output = 0; output < expected.size(); ++output) {
        QVERIFY(actual[output].type() == expected[output].type());
        const auto close = [](double a, double b) { return std::abs(a - b) <= 1e-4 * (1 + std::abs(b)); };
        QVERIFY2(std::ranges::equal(actual[output].doubles(), expected[output].doubles(), close),
                 qPrintable(QString::number(seed)));
      }
    }
  }

  void functionsAreAccurateOverTheirWholeRange() {
    std::vector<double> values{0, 1e-30, 1e30, -1e30, INFINITY, -INFINITY, NAN, 88.7, 88.8};
    for (double x = -100; x < 100; x += 0.0013) values.push_back(x);
    for (const ScalarOp op : {ScalarOp::Exp, ScalarOp::Erf, ScalarOp::Tanh}) {
      const std::vector<double> actual = computed([&](Value x) { return apply(op, x); }, values);
      for (size_t i = 0; i < values.size(); ++i) {
        const double expected = roundTo(DType::F32, applyFloat(op, roundTo(DType::F32, values[i]), 0, 0));
        const bool right = std::isnan(expected) ? std::isnan(actual[i])
                           : std::isinf(expected)
                               ? actual[i] == expected
                               : std::abs(actual[i] - expected) <= 0x1p-21 * std::abs(expected) + 3e-38;
        if (!right) QFAIL(fmt::format("{}({}) = {}, not {}", nameOf(op), values[i], actual[i], expected).c_str());
      }
    }
  }

  void extremesPassNanOn() {
    QVERIFY(std::isnan(computed(relu, {NAN, 1})[0]));
    QVERIFY(std::isnan(computed([](Value x) { return reduce(ScalarOp::Min, x, {0}); }, {1, NAN, 2})[0]));
  }

  void aDivisionBeforeAFloorStaysExact() {
    QCOMPARE(computed([](Value x) { return apply(ScalarOp::Floor, x / 41); }, {41, 82}), (std::vector<double>{1, 2}));
  }

  void integerDivisionNeverTraps() {
    const auto divide = [](Value x) {
      return cast(cast(x, DType::I32) / cast(slice(x, 0, 3, 4, -1), DType::I32), DType::F32);
    };
    QCOMPARE(computed(divide, {-0x1p31, 7, 0, -1}), (std::vector<double>{-0x1p31, 0, 0, 0}));
  }

  void aFallbackRunsBetweenKernels() {
    const auto ranks = [](Value x) { return x.builder().add(op::ArgSort{false}, {-x}, {DType::I64, x.shape()}) + 1; };
    QCOMPARE(computed(ranks, {1, 3, 2}), (std::vector<double>{2, 3, 1}));
  }
};

QTEST_GUILESS_MAIN(CpuPlanTest)
#include "cpu_plan_test.moc"
