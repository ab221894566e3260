#include "core/project/project.h"
#include "core/project/schema.h"

// NOLINTBEGIN(readability-identifier-naming): nlohmann::json looks these names up.
namespace temper {

using nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StudiedWorkload, title, source)

static void to_json(json& to, const Transfer& value) {
  to = {{"from", value.from}, {"loss", orNull(value.loss)}, {"adapted", value.adapted}, {"message", value.message}};
}

static void from_json(const json& from, Transfer& value) {
  value = {from.at("from"), maybeIn<double>(from, "loss"), from.at("adapted"), from.at("message")};
}

static void to_json(json& to, const CellFigures& value) {
  to = {{"target", value.machine.target.text()},
        {"device", value.machine.device},
        {"generator_version", value.machine.generatorVersion},
        {"library", value.library},
        {"library_ms", orNull(value.libraryMs)},
        {"default_ms", orNull(value.defaultMs)},
        {"tuned_ms", value.tunedMs},
        {"roofline_ms", orNull(value.rooflineMs)},
        {"largest_error", orNull(value.error.largestError)},
        {"cosine", orNull(value.error.cosine)},
        {"jit_ms", value.jitMs},
        {"aot_ms", orNull(value.aotMs)},
        {"schedules", value.schedules},
        {"tuned_interval", orNull(value.tunedInterval)},
        {"seeded", value.seeded}};
}

static void from_json(const json& from, CellFigures& value) {
  value = {.machine = Machine{from.at("target").get<std::string>(), from.at("device"), from.at("generator_version")},
           .library = from.at("library"),
           .libraryMs = maybeIn<double>(from, "library_ms"),
           .defaultMs = maybeIn<double>(from, "default_ms"),
           .tunedMs = from.at("tuned_ms"),
           .rooflineMs = maybeIn<double>(from, "roofline_ms"),
           .error = {maybeIn<double>(from, "largest_error"), maybeIn<double>(from, "cosine")},
           .jitMs = from.at("jit_ms"),
           .aotMs = maybeIn<double>(from, "aot_ms"),
           .schedules = from.at("schedules"),
           .tunedInterval = maybeIn<Interval>(from, "tuned_interval"),
           .seeded = from.value("seeded", false)};
}

void to_json(json& to, const StudyPlan& value) {
  to = {{"workloads", value.workloads},      {"dims", value.dims},
        {"precisions", value.precisions},    {"targets", value.targets},
        {"threads", value.threads},          {"cores", value.cores},
        {"strategy", value.search.strategy}, {"options", value.search.options},
        {"seed", value.search.seed},         {"budget", value.search.budget}};
}

void from_json(const json& from, StudyPlan& value) {
  value = {from.at("workloads"),
           from.at("dims"),
           from.at("precisions"),
           from.at("targets"),
           from.at("threads"),
           from.at("cores"),
           {from.at("strategy"), from.at("options"), from.at("seed"), from.at("budget")}};
}
// NOLINTEND(readability-identifier-naming)

std::optional<double> StudyRow::portability() const {
  double inverses = 0;
  for (const StudyCell& cell : cells) {
    const std::optional<double> share = cell.figures ? cell.figures->rooflineShare() : std::nullopt;
    if (!share) return std::nullopt;
    inverses += 1 / *share;
  }
  return static_cast<double>(cells.size()) / inverses;
}

bool StudyRecord::finished() const {
  return std::ranges::all_of(rows, [](const StudyRow& row) {
    return std::ranges::all_of(row.cells, [](const StudyCell& cell) {
      return cell.figures && cell.transfers &&
             std::ranges::all_of(*cell.transfers, [](const Transfer& each) { return each.loss.has_value(); });
    });
  });
}

bool isSamePlan(const StudyPlan& first, const StudyPlan& second) { return dumpJson(first) == dumpJson(second); }

StudyId Project::addStudy(const StudyPlan& plan) {
  return database_->number("INSERT INTO studies (plan) VALUES (?) RETURNING id", {dumpJson(plan)});
}

void Project::setStudyCell(StudyId study, int row, int target, const StudyCell& cell) {
  database_->query(
      "INSERT OR REPLACE INTO study_cells (study, position, target, run, figures, transfers, message) "
      "VALUES (?, ?, ?, (SELECT id FROM runs WHERE id = ?), ?, ?, ?)",
      {study, row, target, cell.run, cell.figures ? Cell(dumpJson(*cell.figures)) : Cell(),
       cell.transfers ? Cell(dumpJson(*cell.transfers)) : Cell(), cell.message});
}

StudyRecord Project::study(StudyId id) const {
  const std::vector<Row> found = database_->query("SELECT created, plan FROM studies WHERE id = ?", {id});
  if (found.empty()) database_->reportMissing(fmt::format("study {}. `temper runs` lists them.", id));
  StudyRecord record{id, found[0][0].as<std::string>(), parsed<StudyPlan>(found[0][1])};
  for (const StudiedWorkload& workload : record.plan.workloads) {
    for (const std::string& precision : record.plan.precisions) {
      record.rows.push_back({workload, precision, std::vector<StudyCell>(record.plan.targets.size())});
    }
  }
  for (const Row& row : database_->query(
           "SELECT position, target, run, figures, transfers, message FROM study_cells WHERE study = ?", {id})) {
    StudyCell& cell = record.rows.at(row[0].as<size_t>()).cells.at(row[1].as<size_t>());
    cell = {.run = row[2].maybe<RunId>(), .message = row[5].as<std::string>()};
    if (!row[3].isNull()) cell.figures = parsed<CellFigures>(row[3]);
    if (!row[4].isNull()) cell.transfers = parsed<std::vector<Transfer>>(row[4]);
  }
  return record;
}

std::vector<StudyRecord> Project::studies() const {
  std::vector<StudyRecord> records;
  for (const Row& row : database_->query("SELECT id FROM studies ORDER BY id"))
    records.push_back(study(row[0].as<StudyId>()));
  return records;
}

void Project::removeStudy(StudyId id) { database_->query("DELETE FROM studies WHERE id = ?", {id}); }

}  // namespace temper
