#include "core/project/project.h"
#include "core/project/schema.h"

namespace temper {

ComparisonId Project::addComparison(const ComparisonRecord& comparison) {
  ComparisonId id = 0;
  database_->transaction([&] {
    id = database_->number(
        "INSERT INTO comparisons (model, target, threads, first_seed, seeds, budget, optimum_ms) "
        "VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
        {comparison.model, comparison.target.text(), comparison.threads, static_cast<int64_t>(comparison.firstSeed),
         comparison.seeds, dumpJson(comparison.budget), comparison.optimumMs});
    int position = 0;
    for (const StrategyConfig& config : comparison.configs) {
      database_->query("INSERT INTO entrants (comparison, position, name, strategy, options) VALUES (?, ?, ?, ?, ?)",
                       {id, position++, config.name, config.strategy, dumpJson(config.options)});
    }
  });
  return id;
}

ComparisonRecord Project::comparison(ComparisonId id) const {
  const std::vector<Row> rows = database_->query(
      "SELECT model, target, threads, first_seed, seeds, budget, optimum_ms FROM comparisons WHERE id = ?", {id});
  if (rows.empty()) database_->reportMissing(fmt::format("comparison {}. `temper runs` lists them.", id));
  const Row& row = rows.front();
  ComparisonRecord record{.id = id,
                          .model = row[0].as<ModelId>(),
                          .target = row[1].as<std::string>(),
                          .threads = row[2].as<int>(),
                          .firstSeed = row[3].as<uint64_t>(),
                          .seeds = row[4].as<int>(),
                          .budget = parsed<Budget>(row[5]),
                          .optimumMs = row[6].maybe<double>()};
  for (const Row& config :
       database_->query("SELECT name, strategy, options FROM entrants WHERE comparison = ? ORDER BY position", {id})) {
    record.configs.push_back({.name = config[0].as<std::string>(),
                              .strategy = config[1].as<std::string>(),
                              .options = parsed<std::map<std::string, std::string>>(config[2])});
  }
  return record;
}

std::vector<ComparisonRecord> Project::comparisons() const {
  std::vector<ComparisonRecord> records;
  for (const Row& row : database_->query("SELECT id FROM comparisons ORDER BY id")) {
    records.push_back(comparison(row[0].as<ComparisonId>()));
  }
  return records;
}

}  // namespace temper
