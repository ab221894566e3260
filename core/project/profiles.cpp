#include <bit>

#include "core/project/project.h"
#include "core/project/schema.h"
#include "core/support/enum_names.h"

namespace temper {

// NOLINTNEXTLINE(readability-identifier-naming): nlohmann::json looks its functions up by name.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SizeTiming, curve, size, sizes, tokens, ms)

namespace {

ScheduleSet scheduleSetIn(const Cell& cell) {
  const auto set = enumNamed<ScheduleSet>(kScheduleSetNames, cell.as<std::string>());
  if (!set) reportDamage("a profile has an unknown set of schedules");
  return *set;
}

// A million events take a second to read as JSON, so they are stored as they lie in memory.
static_assert(sizeof(TraceEvent) == 24 && std::endian::native == std::endian::little);

std::vector<ProfileRecord> selectProfiles(const Database& database, std::optional<ProfileId> only) {
  std::vector<ProfileRecord> records;
  for (const Row& row : database.query(
           fmt::format("SELECT {}, profiles.id, model, run, schedules, created, latency_ms, samples_ms, peak_bytes, "
                       "kernels_ms, roofline, sizes FROM profiles JOIN devices ON devices.id = device "
                       "WHERE ?1 IS NULL OR profiles.id = ?1 ORDER BY profiles.id",
                       kMachineColumns),
           {only})) {
    records.push_back({.id = row[6].as<ProfileId>(),
                       .model = row[7].as<ModelId>(),
                       .run = row[8].maybe<RunId>(),
                       .machine = machineIn(row),
                       .schedules = scheduleSetIn(row[9]),
                       .created = row[10].as<std::string>(),
                       .latencyMs = row[11].as<double>(),
                       .samplesMs = parsed<std::vector<double>>(row[12]),
                       .peakBytes = row[13].as<int64_t>(),
                       .kernelsMs = parsed<std::vector<double>>(row[14])});
    if (!row[15].isNull()) records.back().roofline = parsed<Roofline>(row[15]);
    if (!row[16].isNull()) records.back().sizes = parsed<std::vector<SizeTiming>>(row[16]);
  }
  return records;
}

}  // namespace

std::optional<double> tokensPerSecondOf(std::span<const SizeTiming> timings, std::string_view phase) {
  SizeTiming total;
  for (const SizeTiming& timing : timings) {
    if (timing.curve != phase) continue;
    total.tokens += timing.tokens;
    total.ms += timing.ms;
  }
  return total.tokensPerSecond();
}

ProfileId Project::addProfile(const ProfileRecord& profile) {
  const Machine& machine = profile.machine;
  const Trace& trace = profile.trace;
  std::string events(std::span(trace.events).size_bytes(), '\0');
  std::ranges::copy(std::as_bytes(std::span(trace.events)), std::as_writable_bytes(std::span(events)).begin());
  nlohmann::json details = Trace{.durationNs = trace.durationNs, .simulation = trace.simulation};
  details["schedules"] = profile.kernelSchedules;
  details["disturbed"] = profile.disturbed;
  ProfileId id = 0;
  database_->transaction([&] {
    id = database_->number(
        "INSERT INTO profiles (model, run, target, device, generator_version, schedules, latency_ms, samples_ms, "
        "kernels_ms, peak_bytes, roofline, sizes) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        {profile.model, profile.run, machine.target.text(), storeDevice(*database_, machine.device),
         machine.generatorVersion, nameOf(profile.schedules), profile.latencyMs, dumpJson(profile.samplesMs),
         dumpJson(profile.kernelsMs), profile.peakBytes, profile.roofline ? Cell(dumpJson(*profile.roofline)) : Cell(),
         profile.sizes.empty() ? Cell() : Cell(dumpJson(profile.sizes))});
    database_->query("INSERT INTO traces (profile, json, events) VALUES (?, ?, CAST(? AS BLOB))",
                     {id, dumpJson(details), events});
  });
  return id;
}

std::vector<ProfileRecord> Project::profiles() const { return selectProfiles(*database_, std::nullopt); }

ProfileRecord Project::profile(ProfileId id) const {
  std::vector<ProfileRecord> records = selectProfiles(*database_, id);
  const std::vector<Row> rows = database_->query("SELECT json, events FROM traces WHERE profile = ?", {id});
  if (records.empty() || rows.empty()) database_->reportMissing(fmt::format("profile {}", id));
  const auto details = parsed<nlohmann::json>(rows[0][0]);
  records.front().kernelSchedules = details.value("schedules", std::vector<Schedule>());
  records.front().disturbed = details.value("disturbed", false);
  Trace& trace = records.front().trace = details.get<Trace>();
  const auto events = rows[0][1].as<std::string>();
  trace.events.resize(events.size() / sizeof(TraceEvent));
  const std::span<std::byte> bytes = std::as_writable_bytes(std::span(trace.events));
  std::ranges::copy(std::as_bytes(std::span(events)).first(bytes.size()), bytes.begin());
  return std::move(records.front());
}

}  // namespace temper
