#include "app/jobs/lessons.h"

#include <QTest>

#include "app/jobs/survey.h"
#include "search/significance.h"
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

std::vector<double> successesOf(const Tally& tally) {
  std::vector<double> successes;
  for (const double ratio : tally.finals) successes.push_back(ratio == 1 ? 1 : 0);
  return successes;
}

bool holds(const nlohmann::json& claim, const Landscape& landscape, const std::vector<Tally>& tallies) {
  const std::string kind = claim.at("claim");
  const double optimumMs = landscape.cells[landscape.optimum().value()].ms;
  if (kind == "spread")
    return std::ranges::max(landscape.cells, {}, &Landscape::Cell::ms).ms > optimumMs * claim.at("above").get<double>();
  if (kind == "largest_is_illegal") return test::mentions(landscape.cells.back().why, "scratchpad");
  const Tally& tally = tallies.at(claim.at("entrant"));
  if (kind == "share_found") return tally.shareFound() < claim.at("below");
  if (kind == "ends_in_a_minimum") {
    const std::vector<int> minima = landscape.minima();
    return std::ranges::all_of(tally.finals, [&](double ratio) {
      return std::ranges::any_of(minima, [&](int cell) { return landscape.cells[cell].ms / optimumMs == ratio; });
    });
  }
  const Tally& other = tallies.at(claim.at("than"));
  if (kind == "finds_more_often") return clearlyAbove(successesOf(tally), successesOf(other));
  return kind == "ends_nearer" && clearlyAbove(other.finals, tally.finals);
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
    const Landscape landscape = survey(setup, {"", lesson.across, lesson.up, lesson.knobs}, {}).landscape;
    QVERIFY(landscape.across.name == lesson.across && landscape.up.name == lesson.up);
    std::vector<Tally> tallies;
    for (size_t entrant = 0; entrant < lesson.contest.entrants.size(); ++entrant) {
      const Tally& tally = tallies.emplace_back(tallyOf(landscape, lesson.contest, entrant, kFirstSeed, kSeeds, {}));
      qInfo("entrant %zu finds the optimum in %.2f, and ends at %.4f", entrant, tally.shareFound(),
            tally.meanBest.back());
    }
    const auto claims = nlohmann::json::parse(lessonFiles().at(QTest::currentDataTag())).at("claims");
    QVERIFY(!claims.empty());
    for (const nlohmann::json& claim : claims) QVERIFY2(holds(claim, landscape, tallies), claim.dump().c_str());
  }
};

QTEST_GUILESS_MAIN(LessonsTest)
#include "lessons_test.moc"
