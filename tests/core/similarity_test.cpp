#include "core/kernel/similarity.h"

#include <QTest>

#include "core/import/workload.h"
#include "core/kernel/text.h"
#include "core/tuning/space.h"

using namespace temper;

namespace {

std::string textOfKernel(const std::string& source, const std::string& precision = "") {
  return canonicalText(loadModel({.source = source}, {}, precision).plan.kernels.back().kernel);
}

}  // namespace

/// How a schedule is carried from one kernel to another.
class SimilarityTest : public QObject {
  Q_OBJECT

private slots:
  void kernelsGrowUnlikeWithTheirExtentsAndTypes() {
    const std::string base = textOfKernel("matmul:m=16,n=64,k=32");
    const auto distanceTo = [&](const std::string& other) { return distanceBetween(base, other).value(); };
    QCOMPARE(distanceTo(base), 0.0);
    QCOMPARE(distanceTo(textOfKernel("matmul:m=32,n=16,k=32")) - distanceTo(textOfKernel("matmul:m=32,n=64,k=32")),
             2.0);
    QVERIFY(distanceTo(textOfKernel("matmul:m=16,n=64,k=32", "bf16")) >
            distanceTo(textOfKernel("matmul:m=32,n=64,k=32")));
    QVERIFY(!distanceBetween(base, textOfKernel("softmax:rows=16,cols=64")));
  }

  void aForeignScheduleBecomesTheNearestLegalOne() {
    const Space space{.knobs = {{"rows", "", {2, 4, 16}}, {"columns", "", {1, 8}}, {"order", "", {"mn", "nm"}, false}},
                      .defaults = {{"rows", 2}, {"columns", 1}, {"order", "mn"}},
                      .rule = [](const Schedule& schedule) -> std::optional<std::string> {
                        if (schedule.at("rows") == KnobValue(16) && schedule.at("columns") == KnobValue(8))
                          return "too large";
                        return std::nullopt;
                      }};
    const auto nearest = [&](const Schedule& foreign) { return textOf(space.nearest(foreign).value_or(Schedule())); };
    QCOMPARE(nearest({{"rows", 5}, {"columns", 64}, {"order", "nm"}}), "columns=8 order=nm rows=4");
    QCOMPARE(nearest({{"rows", 9}, {"columns", 8}, {"order", "zigzag"}}), "columns=1 order=mn rows=16");
    QCOMPARE(nearest({{"rows", 1}, {"columns", 1}}), "");
    QCOMPARE(nearest({{"rows", 4}, {"warps", 2}, {"stages", 3}}), "");
  }
};

QTEST_APPLESS_MAIN(SimilarityTest)
#include "similarity_test.moc"
