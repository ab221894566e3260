// What a release stored opens whole in every later one, and its commands give what they gave. Each folder of
// tests/data/projects is of one format, and never changes.
#include <QTest>

#include "core/project/formats.h"
#include "core/project/project.h"
#include "core/support/error.h"
#include "tests/app/shell.h"
#include "tests/support/files.h"

using namespace temper;
using namespace temper::test;
using nlohmann::json;
namespace fs = std::filesystem;

namespace {

/// Where `now` no longer has what `then` had. It may have more fields.
std::optional<std::string> lossIn(const json& now, const json& then) {
  if (then.is_number_float() && now.is_number())
    return qFuzzyCompare(1 + now.get<double>(), 1 + then.get<double>()) ? std::nullopt
                                                                        : std::optional(": " + now.dump());
  if (!then.is_structured() || now.type() != then.type())
    return now == then ? std::nullopt : std::optional(": " + now.dump());
  if (then.is_array() && now.size() != then.size()) return fmt::format(" has {} entries", now.size());
  for (const auto& [key, value] : then.items()) {
    if (then.is_object() && !now.contains(key)) return "/" + key + " is missing";
    if (const auto loss = lossIn(then.is_array() ? now[std::stoul(key)] : now[key], value)) return "/" + key + *loss;
  }
  return std::nullopt;
}

int64_t rowsOf(const fs::path& project, const std::string& table) {
  return Database(project, false).number("SELECT count(*) FROM " + table);
}

int64_t formatOf(const fs::path& project) { return Database(project, false).number("PRAGMA user_version"); }

int64_t newestFormat() { return upgrades().back().format; }

/// Every column, foreign key and index, however the SQL that made them was spelt.
std::string schemaOf(const fs::path& project) {
  return Database(project, false)
      .query(R"sql(SELECT group_concat(line, char(10)) FROM (
      SELECT json_array(s.name, c.cid, c.name, c.type, c."notnull", c.dflt_value, c.pk, s.sql LIKE '%AUTOINCREMENT%') AS line
        FROM sqlite_schema s, pragma_table_info(s.name) c
      UNION SELECT json_array(s.name, k."from", k."table", k.on_delete) FROM sqlite_schema s, pragma_foreign_key_list(s.name) k
      UNION SELECT json_array(s.tbl_name, s.name, s.sql, i.seqno, i.name) FROM sqlite_schema s, pragma_index_info(s.name) i
      ORDER BY line))sql")[0][0]
      .as<std::string>();
}

fs::path newestSample() { return dataPath(fmt::format("projects/format-{}/project.temper", newestFormat())); }

}  // namespace

class ReleasedTest : public QObject {
  Q_OBJECT

  std::optional<Shell> shell_;
  fs::path release_;

  static void addReleases() {
    QTest::addColumn<QString>("release");
    for (const fs::path& folder : fs::directory_iterator(dataPath("projects"))) {
      if (is_directory(folder)) QTest::newRow(folder.filename().c_str()) << folder.c_str();
    }
  }

  void fetchRelease() {
    QFETCH(QString, release);
    release_ = release.toStdString();
    writeFile(shell_->project(), readFile(release_ / "project.temper"));
  }

  void upgradeWith(const std::vector<const char*>& later) {
    std::vector<Upgrade> steps(upgrades().begin(), upgrades().end());
    for (const char* sql : later) steps.push_back({steps.back().format + 1, sql});
    Database database(shell_->project(), false);
    prepareFormat(database, false, steps);
  }

private slots:
  void init() { create_directories(shell_.emplace().project().parent_path()); }

  void todaysFormatHasASampleWithEveryTableInUse() {
    writeFile(shell_->project(), readFile(newestSample()));
    QCOMPARE(formatOf(shell_->project()), newestFormat());
    const Project fresh(shell_->path("fresh.temper"));

    QCOMPARE(schemaOf(fresh.path()), schemaOf(shell_->project()));
    for (const Row& table : Database(fresh.path(), false).query("SELECT name FROM sqlite_schema WHERE type = 'table'"))
      QVERIFY2(rowsOf(shell_->project(), table[0].as<std::string>()) > 0, table[0].as<std::string>().c_str());
  }

  void anUpgradedProjectHasTheTablesOfANewOne_data() { addReleases(); }

  void anUpgradedProjectHasTheTablesOfANewOne() {
    fetchRelease();
    QCOMPARE(schemaOf(Project(shell_->project()).path()), schemaOf(Project(shell_->path("fresh.temper")).path()));
  }

  void commandsGiveWhatTheyGave_data() { addReleases(); }

  void commandsGiveWhatTheyGave() {
    fetchRelease();
    int commands = 0;
    for (const fs::path& file : fs::directory_iterator(release_ / "answers")) {
      Words words;
      for (const QString& word : QString(file.stem().c_str()).split('_')) words.push_back(word.toStdString());
      const std::optional<std::string> loss = lossIn(shell_->ask(words), json::parse(readFile(file)));
      QVERIFY2(!loss, (file.stem().string() + loss.value_or("")).c_str());
      ++commands;
    }
    QVERIFY(commands >= 5);
  }

  void everyRecordIsRead_data() { addReleases(); }

  void everyRecordIsRead() {
    fetchRelease();
    std::map<std::string, int64_t> rows;
    for (const char* table : {"models", "model_kernels", "steps", "structures", "runs", "run_kernels", "trials",
                              "memory_samples", "profiles", "comparisons", "studies", "best_schedules", "pins"})
      rows[table] = rowsOf(shell_->project(), table);
    const Project project(shell_->project(), Project::Missing::Refuse);
    for (const ModelRecord& model : project.models()) {
      --rows["models"];
      rows["model_kernels"] -= std::ssize(project.kernels(model.id));
      rows["steps"] -= std::ssize(project.steps(model.id));
      rows["structures"] -= project.structure(model.id) ? 1 : 0;
    }
    for (const RunRecord& run : project.runs()) {
      --rows["runs"];
      rows["run_kernels"] -= std::ssize(project.results(run.id));
      rows["trials"] -= std::ssize(project.trials(run.id));
      rows["memory_samples"] -= std::ssize(project.memorySamples(run.id));
    }
    for (const ProfileRecord& profile : project.profiles())
      rows["profiles"] -= project.profile(profile.id).trace.events.empty() ? 0 : 1;
    rows["comparisons"] -= std::ssize(project.comparisons());
    rows["studies"] -= std::ssize(project.studies());
    for (const StoredSchedule& kept : project.storedSchedules()) --rows[kept.pinned ? "pins" : "best_schedules"];
    for (const auto& [table, left] : rows) QVERIFY2(left == 0, table.c_str());
  }

  void itsFilesAreStillUsed_data() { addReleases(); }

  void itsFilesAreStillUsed() {
    fetchRelease();
    const json stored = json::parse(readFile(release_ / "schedules.json"));
    shell_->ask({"export-schedules", "--out", "own.json"});
    QVERIFY(!lossIn(json::parse(readFile(shell_->path("own.json")))["schedules"], stored["schedules"]));
    QVERIFY(shell_->ask({"import-schedules", release_ / "schedules.json", "--project", "new.temper"})["imported"] ==
            stored["schedules"].size());
    // The same description must stay the same device, or its schedules would be lost.
    const json device = shell_->ask(
        {"explain", "softmax:rows=8,cols=8", "--target", "npu:" + (release_ / "npu.json").string()})["device"];
    QVERIFY(device["isa"] == shell_->ask({"show", "2"})["device"]["isa"]);
    QVERIFY(shell_->ask({"simulate", release_ / "scenario.json"})["tenants"].size() == 2);
  }

  void anUpgradeMarksSeededWeightsAndForgetsAWorkersCommand() {
    writeFile(shell_->project(), readFile(dataPath("projects/format-5/project.temper")));
    Database(shell_->project(), false)
        .script(R"(UPDATE runs SET message = '"TOKEN=hunter2 ssh box" is not a usable worker: no' WHERE id = 3)");
    QVERIFY(shell_->ask({"show", "1"})["weights"] == "seeded");
    QVERIFY(!mentions(readFile(shell_->project()), "hunter2"));
  }

  void aStoppedRunOfTodaysFormatGoesOn() {
    writeFile(shell_->project(), readFile(newestSample()));
    const json stopped = shell_->ask({"show", "3"});
    QVERIFY(stopped["status"] == "stopped");
    const int trials = stopped["trials"].get<int>() + 3;
    const json run = shell_->ask({"resume", "3", "--trials", std::to_string(trials)});
    QVERIFY(run["trials"] == trials);
    QVERIFY(run["verified"] == true);
  }

  void anUpgradeTakesABackupFirst() {
    writeFile(shell_->project(), readFile(newestSample()));
    const json before = shell_->ask({"show", "1", "--all"});
    const fs::path taken = shell_->path(fmt::format("temper/default.format-{}.temper", newestFormat()));
    const fs::path backup = shell_->path(fmt::format("temper/default.format-{}-2.temper", newestFormat()));
    writeFile(taken, "mine");
    upgradeWith({"ALTER TABLE trials RENAME TO attempts", "UPDATE attempts SET move = 'new'"});
    QCOMPARE(formatOf(shell_->project()), newestFormat() + 2);
    QCOMPARE(rowsOf(shell_->project(), "attempts WHERE move = 'new'"), rowsOf(backup, "trials"));
    QVERIFY(shell_->ask({"show", "1", "--all", "--project", backup}) == before);
    QVERIFY(readFile(taken) == "mine");
    QCOMPARE(std::distance(fs::directory_iterator(backup.parent_path()), {}), 3);
  }

  void anUpgradeThatFailsChangesNothing() {
    writeFile(shell_->project(), readFile(newestSample()));
    QVERIFY_THROWS_EXCEPTION(RunError, upgradeWith({"DELETE FROM trials", "DROP TABLE no_such_table"}));
    QCOMPARE(std::distance(fs::directory_iterator(shell_->project().parent_path()), {}), 1);
    QVERIFY(readFile(shell_->project()) == readFile(newestSample()));
  }

  void withoutABackupThereIsNoUpgrade() {
    writeFile(shell_->project(), readFile(newestSample()));
    create_directories(shell_->path(fmt::format("temper/default.format-{}.temper.partial/in the way", newestFormat())));
    QVERIFY_THROWS_EXCEPTION(RunError, upgradeWith({"DELETE FROM trials"}));
    QVERIFY(readFile(shell_->project()) == readFile(newestSample()));
  }
};

QTEST_GUILESS_MAIN(ReleasedTest)
#include "released_test.moc"
