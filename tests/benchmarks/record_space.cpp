// Measures every legal schedule of one kernel, and prints a recorded space as CSV:
//   record_space TEMPER TARGET WORKLOAD [KNOB=VALUE,VALUE...]...
// A whole space has millions of points, so each KNOB= keeps only some values of a knob.
#include <fmt/ranges.h>

#include <boost/algorithm/string.hpp>

#include "app/jobs/target_connection.h"

using namespace temper;

namespace {

void restrict(Space& space, const std::string& word) {
  std::vector<std::string> parts;
  boost::split(parts, word, boost::is_any_of("=,"));
  const auto knob = std::ranges::find(space.knobs, parts.front(), &Knob::name);
  if (knob == space.knobs.end()) throw InputError("{} is not a knob", parts.front());
  std::erase_if(knob->values, [&](const KnobValue& value) { return std::ranges::count(parts, textOf(value)) == 0; });
  if (knob->values.empty()) throw InputError("{} leaves no value", word);
}

/// In a random order, so that a slow spell does not fall on one region.
std::vector<Schedule> schedulesOf(const Space& space) {
  std::vector<Schedule> schedules(1);
  for (const Knob& knob : space.knobs) {
    std::vector<Schedule> longer;
    for (const Schedule& schedule : schedules) {
      for (const KnobValue& value : knob.values) longer.emplace_back(schedule)[knob.name] = value;
    }
    schedules = std::move(longer);
  }
  std::erase_if(schedules, [&](const Schedule& schedule) { return space.whyIllegal(schedule).has_value(); });
  std::ranges::shuffle(schedules, std::mt19937_64(schedules.size()));
  return schedules;
}

void record(std::span<const std::string> words) {
  if (words.size() < 3) throw InputError("usage: record_space TEMPER TARGET WORKLOAD [KNOB=VALUE,VALUE...]...");
  const jobs::Setup setup{
      .workload = {.source = words[2]}, .target = words[1], .threads = 1, .workers = {words[0] + " worker"}};
  const Model model = jobs::load(setup);
  jobs::TargetConnection connection(setup, {});
  const std::vector<Space> spaces = connection.spacesOf(model.plan.kernels);
  if (spaces.size() != 1) throw InputError("{} is not one kernel", words[2]);
  Space space = spaces.front();
  for (const std::string& word : words.subspan(3)) restrict(space, word);
  const std::vector<Schedule> schedules = schedulesOf(space);
  fmt::print(stderr, "{}: {} schedules\n", words[2], schedules.size());

  worker::KernelMeasurer measurer(connection.worker(), model.plan.kernels, jobs::defaultsOf(spaces));
  const std::optional<double> anchorMs = msOf(measurer.measure({.schedule = space.defaults}));
  for (const Knob& knob : space.knobs) fmt::print("{},", knob.name);
  fmt::print("time_ms\n");
  for (const Schedule& schedule : schedules) {
    const std::optional<double> ms = msOf(measurer.measure({.schedule = schedule, .anchorMs = anchorMs}));
    for (const Knob& knob : space.knobs) fmt::print("{},", textOf(schedule.at(knob.name)));
    fmt::print("{}\n", ms ? fmt::format("{:.6g}", *ms) : "");
  }
}

}  // namespace

int main(int count, char** words) {
  try {
    record(std::vector<std::string>(words + 1, words + count));
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputs("\n", stderr);
    return 1;
  }
}
