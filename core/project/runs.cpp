#include <unistd.h>

#include <algorithm>
#include <array>

#include "core/project/project.h"
#include "core/project/schema.h"
#include "core/support/enum_names.h"
#include "core/support/process.h"

namespace temper {
namespace {

constexpr std::array<std::string_view, 4> kStatusNames{"running", "stopped", "done", "failed"};

/// A process on another machine cannot be looked at, so it counts as dead once it has written nothing for this long.
constexpr int64_t kSilenceSeconds = 300;

/// `owner` is host, process, start and seconds of silence.
bool isAlive(const Database& database, RunId run, std::span<const Cell> owner) {
  if (owner[0].as<std::string>() != hostName()) return owner[3].as<int64_t>() < kSilenceSeconds;
  if (owner[1].as<int64_t>() == getpid() && !database.isHeld(run)) return false;
  return startTicksOf(owner[1].as<int64_t>()) == owner[2].as<int64_t>();
}

RunStatus statusIn(const Database& database, RunId run, const Cell& stored, std::span<const Cell> owner) {
  const auto status = enumNamed<RunStatus>(kStatusNames, stored.as<std::string>());
  if (!status) reportDamage("a run has an unknown status");
  return status == RunStatus::Running && !isAlive(database, run, owner) ? RunStatus::Stopped : *status;
}

using NamedTimes = std::vector<std::pair<std::string, double>>;

std::vector<GainStep> stepsIn(const Cell& cell) {
  std::vector<GainStep> steps;
  for (const auto& [name, ms] : maybeParsed<NamedTimes>(cell).value_or(NamedTimes())) {
    const auto kind = enumNamed<GainStep::Kind>(kGainStepNames, name);
    if (!kind) reportDamage("a run has an unknown step");
    steps.push_back({*kind, ms});
  }
  return steps;
}

Cell cellOfSteps(std::span<const GainStep> steps) {
  nlohmann::json times = nlohmann::json::array();
  for (const GainStep& step : steps) times.push_back({nameOf(step.kind), step.ms});
  return dumpJson(times);
}

std::vector<RunRecord> selectRuns(const Database& database, std::optional<RunId> only) {
  const std::string sql = fmt::format(
      "SELECT {}, runs.id, model, strategy, options, seed, budget, reuse, status, message, started, "
      "(SELECT coalesce(sum(trials), 0) FROM run_kernels WHERE run = runs.id), "
      "(SELECT coalesce(sum(failed), 0) FROM run_kernels WHERE run = runs.id), "
      "seconds, peak_rss_bytes, default_ms, tuned_ms, verified, precision_cost, "
      "ended_by, search_rss_bytes, search_growth_bytes, comparison, entrant, runs.name, note, only_kernel, "
      "(SELECT count(*) FROM run_kernels WHERE run = runs.id AND schedule != defaults), data, tuned_interval, "
      "disturbed, seeded, goal, steps, schedule_run, "
      "owner_host, owner_process, owner_start, unixepoch() - owner_seen "
      "FROM runs JOIN devices ON devices.id = device WHERE ?1 IS NULL OR runs.id = ?1 ORDER BY runs.id",
      kMachineColumns);
  std::vector<RunRecord> records;
  for (const Row& row : database.query(sql, {only})) {
    RunRecord record{.id = row[6].as<RunId>(),
                     .model = row[7].as<ModelId>(),
                     .machine = machineIn(row),
                     .settings = SearchSettings{.strategy = row[8].as<std::string>(),
                                                .options = parsed<std::map<std::string, std::string>>(row[9]),
                                                .seed = row[10].as<uint64_t>(),
                                                .budget = parsed<Budget>(row[11]),
                                                .reuse = row[12].as<bool>(),
                                                .kernel = row[31].as<std::string>(),
                                                .goal = maybeParsed<Goal>(row[37]).value_or(Goal())},
                     .status = statusIn(database, row[6].as<RunId>(), row[13], std::span(row).last(4)),
                     .message = row[14].as<std::string>(),
                     .started = row[15].as<std::string>(),
                     .trials = row[16].as<int64_t>(),
                     .failed = row[17].as<int64_t>(),
                     .seconds = row[18].as<double>(),
                     .peakRssBytes = row[19].as<int64_t>(),
                     .name = row[29].as<std::string>(),
                     .note = row[30].as<std::string>(),
                     .tunedKernels = row[32].as<int>(),
                     .data = row[33].maybe<std::string>(),
                     .seeded = row[36].as<bool>(),
                     .scheduleRun = row[39].maybe<RunId>()};
    if (!row[21].isNull()) {
      record.confirmation = {.defaultMs = row[20].maybe<double>(),
                             .tunedMs = row[21].as<double>(),
                             .verified = row[22].as<bool>(),
                             .precisionCost = maybeParsed<PrecisionCost>(row[23]),
                             .tunedInterval = maybeParsed<Interval>(row[34]),
                             .disturbed = row[35].as<bool>(),
                             .steps = stepsIn(row[38])};
    }
    if (!row[24].isNull()) {
      record.search = {stopReasonNamed(row[24].as<std::string>()), row[25].as<int64_t>(), row[26].as<int64_t>()};
    }
    if (!row[27].isNull()) record.comparisonSlot = {row[27].as<ComparisonId>(), row[28].as<int>()};
    records.push_back(std::move(record));
  }
  return records;
}

void own(Database& database, RunId run, const Budget& budget) {
  database.hold(run);
  database.query(
      "UPDATE runs SET status = ?, message = '', budget = ?, ended_by = NULL, "
      "seeded = (SELECT seeded FROM models WHERE id = runs.model), "
      "default_ms = NULL, tuned_ms = NULL, verified = NULL, precision_cost = NULL, "
      "owner_host = ?, owner_process = ?, owner_start = ?, owner_seen = unixepoch() WHERE id = ?",
      {nameOf(RunStatus::Running), dumpJson(budget), hostName(), getpid(), startTicksOf(getpid()).value_or(0), run});
}

}  // namespace

std::string_view nameOf(RunStatus status) { return kStatusNames.at(static_cast<size_t>(status)); }

RunId Project::addRun(ModelId model, const Machine& machine, const SearchSettings& settings,
                      std::span<const Schedule> defaults, std::span<const std::vector<Hint>> hints,
                      const std::optional<ComparisonSlot>& comparisonSlot) {
  ensure(defaults.size() == hints.size(), "a run needs defaults and hints for each kernel");
  RunId id = 0;
  database_->transaction([&] {
    id = database_->number(
        "INSERT INTO runs (model, target, device, generator_version, strategy, options, seed, reuse, budget, "
        "comparison, entrant, status, only_kernel, data) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, (SELECT data FROM models WHERE id = ?1)) RETURNING id",
        {model, machine.target.text(), storeDevice(*database_, machine.device), machine.generatorVersion,
         settings.strategy, dumpJson(settings.options), static_cast<int64_t>(settings.seed), settings.reuse,
         dumpJson(settings.budget), comparisonSlot ? Cell(comparisonSlot->comparison) : Cell(),
         comparisonSlot ? Cell(comparisonSlot->config) : Cell(), nameOf(RunStatus::Running), settings.kernel});
    own(*database_, id, settings.budget);
    if (!settings.goal.isPlain()) setGoal(id, settings.goal);
    for (int position = 0; position < std::ssize(defaults); ++position) {
      database_->query("INSERT INTO run_kernels (run, position, defaults, schedule, hints) VALUES (?1, ?2, ?3, ?3, ?4)",
                       {id, position, dumpJson(defaults[position]), dumpJson(hints[position])});
    }
  });
  return id;
}

void Project::claimRun(RunId run, const Budget& budget) {
  database_->transaction([&] {
    if (this->run(run).status == RunStatus::Running) {
      throw InputError("{}: run {} is still running. Stop it first.", path().string(), run);
    }
    own(*database_, run, budget);
  });
}

void Project::raiseSearchMemory(RunId run, int64_t peakRssBytes, int64_t growthBytes) {
  database_->query(
      "UPDATE runs SET search_rss_bytes = max(search_rss_bytes, ?), "
      "search_growth_bytes = max(search_growth_bytes, ?) WHERE id = ?",
      {peakRssBytes, growthBytes, run});
}

void Project::endSearch(RunId run, StopReason stopReason) {
  database_->query("UPDATE runs SET ended_by = ? WHERE id = ?", {nameOf(stopReason), run});
}

void Project::endRun(RunId run, RunStatus status, const std::string& message, double seconds) {
  database_->query(
      "UPDATE runs SET status = ?, message = ?, seconds = ?, "
      "owner_host = NULL, owner_process = NULL, owner_start = NULL, owner_seen = NULL WHERE id = ?",
      {nameOf(status), message, seconds, run});
}

std::vector<RunRecord> Project::runs() const { return selectRuns(*database_, std::nullopt); }

RunRecord Project::run(RunId id) const {
  std::vector<RunRecord> records = selectRuns(*database_, id);
  if (records.empty()) database_->reportMissing(fmt::format("run {}. `temper runs` lists them.", id));
  return std::move(records.front());
}

void Project::conclude(RunId run, std::span<const KernelResult> results,
                       const std::optional<Confirmation>& confirmation) {
  database_->transaction([&] {
    int position = 0;
    for (const KernelResult& result : results) {
      database_->query(
          "UPDATE run_kernels SET default_ms = ?, best_ms = ?, schedule = ?, note = ?, best_interval = ?, "
          "default_interval = ? WHERE run = ? AND position = ?",
          {result.defaultMs, result.bestMs, dumpJson(result.schedule), result.note, jsonCell(result.bestInterval),
           jsonCell(result.defaultInterval), run, position++});
    }
    if (!confirmation) return;
    database_->query(
        "UPDATE runs SET default_ms = ?, tuned_ms = ?, verified = ?, precision_cost = ?, tuned_interval = ?, "
        "disturbed = ?, steps = ? WHERE id = ?",
        {confirmation->defaultMs, confirmation->tunedMs, confirmation->verified, jsonCell(confirmation->precisionCost),
         jsonCell(confirmation->tunedInterval), confirmation->disturbed, cellOfSteps(confirmation->steps), run});
  });
}

std::vector<KernelResult> Project::results(RunId run) const {
  const std::vector<KernelRecord> records = kernels(this->run(run).model);
  std::vector<KernelResult> results;
  for (const Row& row : database_->query("SELECT trials, failed, default_ms, best_ms, defaults, schedule, hints, note, "
                                         "default_interval, best_interval "
                                         "FROM run_kernels WHERE run = ? ORDER BY position",
                                         {run})) {
    if (results.size() == records.size()) reportDamage("a run has more kernels than its model");
    results.push_back({.kernel = records[results.size()],
                       .trials = row[0].as<int64_t>(),
                       .failed = row[1].as<int64_t>(),
                       .defaultMs = row[2].maybe<double>(),
                       .bestMs = row[3].maybe<double>(),
                       .defaults = parsed<Schedule>(row[4]),
                       .schedule = parsed<Schedule>(row[5]),
                       .hints = parsed<std::vector<Hint>>(row[6]),
                       .note = row[7].as<std::string>(),
                       .defaultInterval = maybeParsed<Interval>(row[8]),
                       .bestInterval = maybeParsed<Interval>(row[9])});
  }
  // Unless it was deleted meanwhile, which `run` reports.
  if (results.size() < records.size() && this->run(run).id == run) reportDamage("a run lacks a kernel of its model");
  return results;
}

}  // namespace temper
