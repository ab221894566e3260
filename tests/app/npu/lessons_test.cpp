#include "app/jobs/lessons/lessons.h"

#include <QTest>

#include "app/jobs/lessons/measure_landscape.h"
#include "core/tuning/significance.h"
#include "tests/app/shell.h"

using namespace temper;
using namespace temper::jobs;

namespace {

/// The lessons were chosen on seeds below this.
constexpr uint64_t kFirstSeed = 1000;
constexpr int kSeeds = 200;

/// Whether the first mean is above the second by more than the 95% margin of their difference.
bool clearlyAbove(const std::vector<double>& first, const std::vector<double>& second) {
  return sampleOf(first).mean - sampleOf(second).mean >
         std::hypot(marginOf(sampleOf(first)), marginOf(sampleOf(second)));
}

std::vector<double> successesOf(const SeedStatistics& seedStatistics) {
  std::vector<double> successes;
  for (const double ratio : seedStatistics.finals) successes.push_back(ratio == 1 ? 1 : 0);
  return successes;
}

bool holds(const nlohmann::json& claim, const Landscape& landscape, const std::vector<SeedStatistics>& statistics) {
  const std::string kind = claim.at("claim");
  const double optimumMs = landscape.cells[landscape.optimum().value()].ms;
  if (kind == "spread")
    return std::ranges::max(landscape.cells, {}, &Landscape::Cell::ms).ms > optimumMs * claim.at("above").get<double>();
  if (kind == "largest_is_illegal") return test::mentions(landscape.cells.back().why, "scratchpad");
  if (kind == "fastest_loses_too_much") return !landscape.allows(landscape.withLossLimit({}).optimum().value());
  if (kind == "optimum_mixes") {
    const Schedule formats = landscape.placeOf(landscape.optimum().value());
    return formats.at(landscape.across.name) != formats.at(landscape.up.name);
  }
  const SeedStatistics& seedStatistics = statistics.at(claim.at("search"));
  if (kind == "share_found")
    return seedStatistics.shareFound() < claim.at("below") && seedStatistics.shareFound() > claim.value("above", -1.0);
  if (kind == "ends_in_a_minimum") {
    const std::vector<int> minima = landscape.minima();
    return std::ranges::all_of(seedStatistics.finals, [&](double ratio) {
      return std::ranges::any_of(minima, [&](int cell) { return landscape.cells[cell].ms / optimumMs == ratio; });
    });
  }
  const SeedStatistics& other = statistics.at(claim.at("than"));
  if (kind == "finds_more_often") return clearlyAbove(successesOf(seedStatistics), successesOf(other));
  return kind == "ends_nearer" && clearlyAbove(other.finals, seedStatistics.finals);
}

}  // namespace

class LessonsTest : public QObject {
  Q_OBJECT

private slots:
  void everyClaimHoldsOverManySeeds_data() {
    QTest::addColumn<int>("index");
    for (int index = 0; const auto& [name, text] : lessonFiles()) QTest::newRow(name.c_str()) << index++;
  }

  void everyClaimHoldsOverManySeeds() {
    QFETCH(int, index);
    const test::Shell shell;
    const Lesson& lesson = lessons().at(index);
    const Setup setup{.workload = {lesson.workload},
                      .target = lesson.target,
                      .project = shell.project(),
                      .workers = {"'" TEMPER_BIN "/temper' worker"}};
    const Landscape landscape = (lesson.stored ? *lesson.stored : measureLandscape(setup, lesson.slice, {}))
                                    .landscape.withLossLimit(lesson.settings.lossLimit);
    if (!lesson.stored) {
      QVERIFY(landscape.across.name == lesson.slice.across);
      QVERIFY(landscape.up.name == lesson.slice.up);
    }
    const LessonSearches& searches = lesson.settings.searches;
    std::vector<SeedStatistics> statistics;
    for (size_t config = 0; config < searches.configs.size(); ++config) {
      const SeedStatistics& seedStatistics =
          statistics.emplace_back(seedStatisticsOf(landscape, searches, config, kFirstSeed, kSeeds, {}));
      qInfo("strategy %zu finds the optimum in %.2f, and ends at %.4f", config, seedStatistics.shareFound(),
            seedStatistics.meanBest.back());
    }
    const auto claims = nlohmann::json::parse(lessonFiles().at(QTest::currentDataTag())).at("claims");
    QVERIFY(!claims.empty());
    for (const nlohmann::json& claim : claims) QVERIFY2(holds(claim, landscape, statistics), claim.dump().c_str());
  }
};

QTEST_GUILESS_MAIN(LessonsTest)
#include "lessons_test.moc"
