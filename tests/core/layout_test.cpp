#include "core/graph/layout.h"

#include <QTest>
#include <numeric>
#include <random>
#include <set>

#include "core/graph/compute.h"
#include "core/kernel/plan.h"

using namespace temper;

namespace {

/// A permuted, stepped, reversed or broadcast picking from a tensor of this shape.
std::pair<Shape, Layout> randomView(const Shape& source, std::mt19937& random) {
  Shape shape = source;
  Layout layout = contiguous(source);
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    const auto choice = random() % 8;
    if (choice == 0) layout.strides[axis] = 0;
    if (choice == 1) layout.offset += (shape[axis] - 1) * std::exchange(layout.strides[axis], -layout.strides[axis]);
    if (choice == 2 && shape[axis] > 1) shape[axis] /= 2, layout.strides[axis] *= 2;
    const size_t other = random() % (axis + 1);
    std::swap(shape[axis], shape[other]);
    std::swap(layout.strides[axis], layout.strides[other]);
  }
  return {shape, layout};
}

Shape randomFactors(int64_t count, std::mt19937& random) {
  Shape shape(3, 1);
  for (int64_t prime = 2; count > 1; ++prime) {
    for (; count % prime == 0; count /= prime) shape[random() % 3] *= prime;
  }
  return shape;
}

}  // namespace

class LayoutTest : public QObject {
  Q_OBJECT

private slots:
  void aViewPicksTheElementsOfItsLayout() {
    std::mt19937 random(1);
    const Shape whole{3, 70, 45};
    std::vector<int64_t> places(countOf(whole));
    std::iota(places.begin(), places.end(), 0);
    const Tensor source = Tensor::fromIntegers({DType::I16, whole}, places);
    for (int round = 0; round < 50; ++round) {
      const auto [shape, layout] = randomView(whole, random);
      QCOMPARE(compute({op::View{layout}, {0}, {DType::I16, shape}}, {&source, 1}).integers(),
               offsetsOf(shape, layout));
    }
  }

  void chainedLayoutsReachTheSameElements() {
    std::mt19937 random(1);
    int chained = 0;
    for (int round = 0; round < 3000; ++round) {
      const auto [shape, inner] = randomView(randomFactors(72, random), random);
      const auto [space, outer] = randomView(randomFactors(countOf(shape), random), random);
      const auto result = compose(space, outer, shape, inner);
      if (!std::holds_alternative<Layout>(result)) continue;
      ++chained;
      const std::vector<int64_t> elements = offsetsOf(shape, inner);
      std::vector<int64_t> expected = offsetsOf(space, outer);
      for (int64_t& place : expected) place = elements.at(place);
      QCOMPARE(offsetsOf(space, std::get<Layout>(result)), expected);
    }
    QVERIFY(chained > 300);
  }

  void anInjectiveLayoutRepeatsNothing() {
    std::mt19937 random(2);
    for (int round = 0; round < 500; ++round) {
      const auto [shape, layout] = randomView(randomFactors(72, random), random);
      const std::vector<int64_t> elements = offsetsOf(shape, layout);
      QCOMPARE(isInjective(shape, layout), std::set(elements.begin(), elements.end()).size() == elements.size());
    }
  }

  void buffersThatAreAliveTogetherNeverOverlap() {
    std::mt19937 random(3);
    Plan plan;
    int64_t total = 0;
    for (int step = 0; step < 200; ++step) {
      plan.buffers.push_back({{DType::F32, {1 + static_cast<int64_t>(random() % 999)}}});
      plan.steps.push_back({0, {std::max(step - static_cast<int>(random() % 9), 0), step}});
      total += plan.buffers.back().type.bytes();
    }
    planBuffers(plan);
    for (const Buffer& a : plan.buffers) {
      QVERIFY(a.offset + a.type.bytes() <= plan.arenaBytes);
      for (const Buffer& b : plan.buffers) {
        if (&a == &b || a.lastStep < b.firstStep || b.lastStep < a.firstStep) continue;
        QVERIFY(a.offset + a.type.bytes() <= b.offset || b.offset + b.type.bytes() <= a.offset);
      }
    }
    QVERIFY(plan.arenaBytes < total / 8);
  }
};

QTEST_GUILESS_MAIN(LayoutTest)
#include "layout_test.moc"
