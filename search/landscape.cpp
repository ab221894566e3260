#include "search/landscape.h"

#include <set>

#include "core/support/error.h"
#include "search/session.h"

namespace temper {
namespace {

using CellState = Landscape::Cell::State;

class Lookup final : public Measurer {
public:
  explicit Lookup(const Landscape& landscape) : landscape_(landscape) {}

  Outcome measure(const Candidate& candidate) override {
    const Landscape::Cell& cell = landscape_.cells.at(landscape_.cellOf(candidate.schedule).value());
    if (cell.state == CellState::Timed) return Timed{.ms = cell.ms, .samplesMs = {cell.ms}};
    return Failed{.kind = Failed::Kind::CompileFailed, .reason = cell.why};
  }

private:
  const Landscape& landscape_;
};

std::optional<int> indexOf(const Knob& knob, const Schedule& schedule) {
  if (knob.name.empty()) return 0;
  const auto value = schedule.find(knob.name);
  const auto found = value == schedule.end() ? knob.values.end() : std::ranges::find(knob.values, value->second);
  return found == knob.values.end() ? std::nullopt : std::optional<int>(found - knob.values.begin());
}

}  // namespace

std::optional<int> Landscape::cellOf(const Schedule& schedule) const {
  const std::optional<int> column = indexOf(across, schedule);
  const std::optional<int> row = indexOf(up, schedule);
  return column && row ? std::optional(*row * columns() + *column) : std::nullopt;
}

Schedule Landscape::placeOf(int cell) const {
  Schedule place{{across.name, across.values.at(cell % columns())}};
  if (!up.name.empty()) place[up.name] = up.values.at(cell / columns());
  return place;
}

std::optional<int> Landscape::optimum() const {
  std::optional<int> best;
  for (int cell = 0; cell < std::ssize(cells); ++cell) {
    if (cells[cell].state == CellState::Timed && (!best || cells[cell].ms < cells[*best].ms)) best = cell;
  }
  return best;
}

std::vector<int> Landscape::minima() const {
  std::vector<int> found;
  for (int cell = 0; cell < std::ssize(cells); ++cell) {
    const auto hasFasterAlong = [&](const Knob& knob, int place, int stride) {
      for (int other = 0; other < std::ssize(knob.values); ++other) {
        const Cell& neighbour = cells[cell + (other - place) * stride];
        if (knob.ordinal && std::abs(other - place) != 1) continue;
        if (neighbour.state == CellState::Timed && neighbour.ms < cells[cell].ms) return true;
      }
      return false;
    };
    if (cells[cell].state != CellState::Timed) continue;
    if (!hasFasterAlong(across, cell % columns(), 1) && !hasFasterAlong(up, cell / columns(), columns()))
      found.push_back(cell);
  }
  return found;
}

Landscape sliceOf(const Space& space, const Schedule& origin, const std::string& across, const std::string& up) {
  const auto knobNamed = [&](const std::string& name) {
    const auto knob = std::ranges::find(space.knobs, name, &Knob::name);
    if (knob == space.knobs.end()) throw InputError("this kernel has no knob \"{}\"", name);
    return *knob;
  };
  if (across == up) throw InputError("a landscape needs two different knobs, and both are {}", across);
  Landscape landscape{knobNamed(across), up.empty() ? Knob{.values = {0}} : knobNamed(up), origin};
  landscape.fixed->erase(across);
  landscape.fixed->erase(up);
  for (int index = 0; index < landscape.columns() * landscape.rows(); ++index) {
    Landscape::Cell& cell = landscape.cells.emplace_back(Landscape::Cell{.schedule = landscape.placeOf(index)});
    cell.schedule.insert(origin.begin(), origin.end());
    if (const std::optional<std::string> why = space.whyIllegal(cell.schedule)) {
      cell.state = CellState::Illegal;
      cell.why = *why;
    }
  }
  return landscape;
}

Landscape projectionOf(std::span<const Trial> trials, const Knob& across, const Knob& up) {
  Landscape landscape{across, up};
  landscape.cells.resize(across.values.size() * up.values.size());
  for (const Trial& trial : trials) {
    const std::optional<int> index = landscape.cellOf(trial.schedule);
    if (!index) continue;
    Landscape::Cell& cell = landscape.cells[*index];
    const std::optional<double> ms = msOf(trial.outcome);
    if (ms && (cell.state != CellState::Timed || *ms < cell.ms)) cell = {CellState::Timed, *ms, trial.schedule};
    if (!ms && cell.state == CellState::Unknown)
      cell = {CellState::Failed, 0, trial.schedule, std::get<Failed>(trial.outcome).reason};
  }
  return landscape;
}

std::vector<Knob> knobsOf(std::span<const Trial> trials) {
  std::map<std::string, std::set<KnobValue>> seen;
  for (const Trial& trial : trials) {
    for (const auto& [name, value] : trial.schedule) seen[name].insert(value);
  }
  std::vector<Knob> knobs;
  for (const auto& [name, values] : seen) {
    knobs.push_back({name, "", {values.begin(), values.end()}, std::holds_alternative<int64_t>(*values.rbegin())});
  }
  return knobs;
}

std::vector<Trial> searchOn(const Landscape& landscape, const SearchSettings& settings, std::optional<int> start) {
  std::vector<int> timed;
  for (int cell = 0; cell < std::ssize(landscape.cells); ++cell) {
    if (landscape.cells[cell].state == CellState::Timed) timed.push_back(cell);
  }
  // Apart from the strategies' own random numbers, which the same seed starts.
  std::mt19937_64 random(~settings.seed);
  const Space space{.knobs = {landscape.across, landscape.up},
                    .defaults = landscape.placeOf(start.value_or(timed.at(random() % timed.size()))),
                    .rule = [&](const Schedule& schedule) -> std::optional<std::string> {
                      const Landscape::Cell& cell = landscape.cells[landscape.cellOf(schedule).value()];
                      return cell.state == CellState::Illegal ? std::optional(cell.why) : std::nullopt;
                    }};
  Session session({{.space = space}}, settings);
  Lookup lookup(landscape);
  std::vector<Trial> trials;
  while (std::optional<Trial> trial = session.step(lookup, [] { return 0.0; })) trials.push_back(std::move(*trial));
  return trials;
}

}  // namespace temper
