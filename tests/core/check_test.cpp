#include "core/kernel/check.h"

#include <QTest>

#include "core/graph/interpreter.h"
#include "core/graph/layers.h"
#include "core/kernel/bounds.h"
#include "core/kernel/sample.h"
#include "core/kernel/text.h"
#include "core/kernel/verifier.h"
#include "core/passes/pipeline.h"
#include "core/passes/random_kernel.h"
#include "tests/support/refusal.h"

using namespace temper;

namespace {

/// Writes the middle of each range to the output, after `change` has had its way with it.
void answer(const Kernel& kernel, const KernelCheck& check, const std::function<double(int64_t, double)>& change) {
  check.poison();
  const Tensor& output = check.arguments().back();
  std::vector<double> values = output.doubles();
  forEachBound(kernel, check.arguments(), [&](int64_t element, Range range) {
    values[element] = change(element, isFloat(output.dtype()) ? range.middle() : range.low);
  });
  std::ranges::copy(Tensor::fromDoubles(output.type(), values).bytes(), output.bytes().begin());
}

Kernel firstKernel(const std::function<Value(Builder&)>& write) {
  Builder builder;
  builder.output("y", write(builder));
  return lower(builder.finish()).plan.kernels.at(0).kernel;
}

Kernel product(int64_t depth) {
  return firstKernel([&](Builder& builder) {
    return matmul(builder.input("a", {DType::F32, {5, depth}}), builder.input("b", {DType::F32, {depth, 7}}));
  });
}

}  // namespace

class CheckTest : public QObject {
  Q_OBJECT

private slots:
  void acceptsTheReferenceAndRejectsAThousandth() {
    for (uint64_t seed = 0; seed < 60; ++seed) {
      const Kernel kernel = randomKernel(seed);
      const KernelCheck check(kernel, seed);
      const DType type = kernel.arguments.back().type.dtype;
      answer(kernel, check, [&](int64_t, double value) { return value; });
      if (type != DType::F16 && type != DType::BF16) QVERIFY2(!check.mismatch(), canonicalText(kernel).c_str());
      answer(kernel, check,
             [&](int64_t, double value) { return value + (type == DType::F32 ? 1e-3 * (1 + std::abs(value)) : 2); });
      QVERIFY2(check.mismatch(), canonicalText(kernel).c_str());
    }
  }

  void agreesWithTheInterpreter() {
    Builder builder;
    const auto input = [&] { return builder.input("x", {DType::F32, {1, 2, 9, 8}}); };
    const Value q = input();
    const Value k = input();
    builder.output("y", attention(q, k, input()).result);
    const Lowered lowered = lower(builder.finish());
    const KernelCheck check(lowered.plan.kernels.at(0).kernel, 1);
    std::vector<Tensor> inputs;
    for (size_t i = 0; i < 3; ++i) inputs.push_back(check.arguments()[i].reshaped({1, 2, 9, 8}));
    std::ranges::copy(interpret(lowered.graph, inputs)[0].bytes(), check.arguments().back().bytes().begin());
    QCOMPARE(check.mismatch().value_or("right"), "right");
  }

  void aLargeKernelIsCheckedOnASampleButMustWriteEverything() {
    constexpr int64_t kRows = 8192;
    constexpr int64_t kColumns = 64;
    const Kernel kernel = firstKernel([&](Builder& builder) {
      return matmul(builder.input("a", {DType::F32, {kRows, 4096}}),
                    builder.input("b", {DType::F32, {4096, kColumns}}));
    });
    const Selection selection = checkedPointsOf(kernel, 1);
    const std::vector<int64_t> rows = std::ranges::max(selection, {}, &std::vector<int64_t>::size);
    QVERIFY(!rows.empty());
    QVERIFY(std::ssize(rows) < kRows);
    for (const int64_t edge : {int64_t{0}, int64_t{63}, int64_t{64}, kRows / 2, kRows - 1})
      QVERIFY(std::ranges::binary_search(rows, edge));
    int64_t unchecked = 0;
    while (std::ranges::binary_search(rows, unchecked)) ++unchecked;

    const KernelCheck check(kernel, 1);
    std::vector<float> right(kRows * kColumns, 0.5F);
    forEachBound(
        kernel, check.arguments(),
        [&](int64_t element, Range range) { right[element] = static_cast<float>(range.middle()); }, selection);
    const std::span<float> output = check.arguments().back().as<float>();
    const auto faultWith = [&](int64_t element, std::optional<float> value) {
      const auto run = [&] {
        const float before = output[element];
        std::ranges::copy(right, output.begin());
        output[element] = value.value_or(before);
      };
      return check.faultOf(run).value_or("right");
    };
    QCOMPARE(faultWith(0, right[0]), "right");
    QVERIFY(faultWith(kRows * kColumns - 1, right.back() + 1) != "right");
    QVERIFY(faultWith(unchecked * kColumns, std::nullopt).ends_with("was never written"));
    QVERIFY(faultWith(unchecked * kColumns, INFINITY).ends_with("should be finite"));
  }

  void aKernelIsReadBackFromItsText() {
    for (uint64_t seed = 0; seed < 200; ++seed) {
      const std::string text = canonicalText(randomKernel(seed));
      const std::optional<Kernel> read = kernelOfText(text);
      QVERIFY2(read, text.c_str());
      QVERIFY2(canonicalText(*read) == text, text.c_str());
      QVERIFY(!kernelOfText(text.substr(0, text.size() / 2)));
    }
  }

  void noticesOneMissingStepOfALongSum() {
    const Kernel kernel = product(3072);
    const KernelCheck check(kernel, 1);
    const auto a = check.arguments()[0].as<float>();
    const auto b = check.arguments()[1].as<float>();
    answer(kernel, check, [&](int64_t at, double value) { return value - a[at / 7 * 3072] * b[at % 7]; });
    QVERIFY(check.mismatch());
  }

  void noticesAnElementThatWasNotWritten() {
    const Kernel kernel = product(4);
    const KernelCheck check(kernel, 1);
    check.poison();
    const double poison = check.arguments().back().doubles()[34];
    answer(kernel, check, [&](int64_t at, double value) { return at == 34 ? poison : value; });
    QCOMPARE(check.mismatch().value_or(""), "1 of 35 elements are wrong: element 34 was never written");
  }

  void noticesNan() {
    const Kernel kernel = product(4);
    const KernelCheck check(kernel, 1);
    answer(kernel, check, [](int64_t at, double value) { return at == 3 ? NAN : value; });
    QVERIFY(check.mismatch());
  }

  void noticesAWriteBesideTheResult() {
    const Kernel kernel = firstKernel([](Builder& builder) {
      const Value x = builder.input("x", {DType::F32, {2, 3}});
      return concat({exp(x), x}, 1);
    });
    const KernelCheck check(kernel, 1);
    answer(kernel, check, [](int64_t, double value) { return value; });
    QVERIFY(!check.mismatch());
    check.arguments().back().as<float>()[3] = 1;
    QVERIFY(check.mismatch().value_or("").find("outside") != std::string::npos);
  }

  void refusesAKernelThatItCouldNotFollow() {
    for (uint64_t seed = 0; seed < 300; ++seed) verify(randomKernel(seed));
    const Kernel sound =
        firstKernel([](Builder& builder) { return mean(builder.input("x", {DType::F32, {3, 40}}), {1}); });
    Kernel kernel = sound;
    std::ranges::find(kernel.terms, Term::Kind::Reduce, &Term::kind)->over = Role::Column;
    VERIFY_REFUSED("the wrong axes", verify(kernel));
    kernel = sound;
    std::swap(kernel.axes.front().role, kernel.axes.back().role);
    VERIFY_REFUSED("out of order", verify(kernel));
  }

  void choosesArgumentsThatSaySomething() {
    const Kernel kernel =
        firstKernel([](Builder& builder) { return mean(log(builder.input("x", {DType::F32, {3, 40}})), {1}); });
    const KernelCheck check(kernel, 1);
    check.poison();
    QVERIFY(check.mismatch());
  }
};

QTEST_GUILESS_MAIN(CheckTest)
#include "check_test.moc"
