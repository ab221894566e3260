#include "search/landscape.h"

#include <cmath>
#include <set>
#include <utility>

#include "core/support/error.h"
#include "search/session.h"

namespace temper {
namespace {

using CellState = Landscape::Cell::State;

class Lookup final : public Measurer {
public:
  Lookup(const Landscape& landscape, std::function<void()> before)
      : landscape_(landscape), before_(std::move(before)) {}

  Outcome measure(const Candidate& candidate) override {
    before_();
    return outcomeOf(landscape_.cells.at(landscape_.cellOf(candidate.schedule).value()));
  }

private:
  const Landscape& landscape_;
  std::function<void()> before_;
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

bool Landscape::hasLosses() const {
  return std::ranges::any_of(cells, [](const Cell& cell) { return cell.loss.has_value(); });
}

Landscape Landscape::withLossLimit(std::optional<double> limit) const {
  Landscape limited = *this;
  limited.lossLimit = limit;
  return limited;
}

bool Landscape::allows(int cell) const {
  return cells[cell].state == CellState::Timed && (!lossLimit || cells[cell].loss <= lossLimit);
}

std::optional<int> Landscape::optimum() const {
  std::optional<int> best;
  for (int cell = 0; cell < std::ssize(cells); ++cell) {
    if (allows(cell) && (!best || cells[cell].ms < cells[*best].ms)) best = cell;
  }
  return best;
}

std::vector<int> Landscape::minima() const {
  std::vector<int> found;
  for (int cell = 0; cell < std::ssize(cells); ++cell) {
    const auto hasFasterAlong = [&](const Knob& knob, int place, int stride) {
      for (int other = 0; other < std::ssize(knob.values); ++other) {
        const int neighbour = cell + (other - place) * stride;
        if (knob.ordinal && std::abs(other - place) != 1) continue;
        if (allows(neighbour) && cells[neighbour].ms < cells[cell].ms) return true;
      }
      return false;
    };
    if (!allows(cell)) continue;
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

int startOf(const Landscape& landscape, uint64_t seed) {
  std::vector<int> allowed;
  for (int cell = 0; cell < std::ssize(landscape.cells); ++cell) {
    if (landscape.allows(cell)) allowed.push_back(cell);
  }
  // Apart from the strategies' own random numbers, which the same seed starts.
  return allowed.at(std::mt19937_64(~seed)() % allowed.size());
}

Outcome outcomeOf(const Landscape::Cell& cell) {
  if (cell.state != CellState::Timed) return Failed{.kind = Failed::Kind::CompileFailed, .reason = cell.why};
  return Timed{
      .ms = cell.ms, .samplesMs = {cell.ms}, .figures = cell.loss ? Figures{{kKlFigure, *cell.loss}} : Figures()};
}

std::vector<Trial> searchOn(const Landscape& landscape, SearchSettings settings, std::optional<int> start,
                            std::vector<Insight>* insights) {
  if (landscape.lossLimit) settings.goal.limits[kKlFigure] = *landscape.lossLimit;
  const Space space{.knobs = {landscape.across, landscape.up},
                    .defaults = landscape.placeOf(start.value_or(startOf(landscape, settings.seed))),
                    .rule = [&](const Schedule& schedule) -> std::optional<std::string> {
                      const Landscape::Cell& cell = landscape.cells[landscape.cellOf(schedule).value()];
                      return cell.state == CellState::Illegal ? std::optional(cell.why) : std::nullopt;
                    }};
  Session session({{.space = space}}, settings);
  std::vector<Point> legal;
  for (int cell = 0; insights && cell < std::ssize(landscape.cells); ++cell) {
    if (landscape.cells[cell].state != CellState::Illegal)
      legal.push_back({cell % landscape.columns(), cell / landscape.columns()});
  }
  Lookup lookup(landscape, [&] {
    if (!insights) return;
    std::vector<double>& belief = insights->emplace_back(session.insight(0, legal)).belief;
    if (belief.empty()) return;
    const std::vector<double> ofLegal = std::exchange(belief, std::vector<double>(landscape.cells.size(), NAN));
    for (size_t place = 0; place < legal.size(); ++place) belief[landscape.cellAt(legal[place])] = ofLegal[place];
  });
  std::vector<Trial> trials;
  while (std::optional<Trial> trial = session.step(lookup, [] { return 0.0; })) trials.push_back(std::move(*trial));
  return trials;
}

}  // namespace temper
