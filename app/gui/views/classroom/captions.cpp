#include "app/gui/views/classroom/captions.h"

#include <QLocale>

#include "app/gui/support/text.h"
#include "app/gui/widgets/heat_map.h"

namespace temper::gui {
namespace {

QString twoPlaces(double value) { return QLocale().toString(value, 'f', 2); }

/// "12%", or "0.4%" where that would be none.
QString roundPercent(double share) {
  return QLocale().toString(100 * share, 'f', share < 0.0095 ? 1 : 0) + QLocale().percent();
}

}  // namespace

QString Captions::title(const SearchPlayback& playback) {
  if (playback.lesson) return Text::declared(playback.lesson->title);
  return playback.run ? tr("Run %1: %2").arg(*playback.run).arg(toQString(playback.subject))
                      : toQString(playback.subject);
}

QString Captions::text(const SearchPlayback& playback) {
  QString own = playback.lesson ? Text::declared(playback.lesson->text) : QString();
  if (playback.exercise == SearchPlayback::Exercise::None) return own;
  const SearchPlayback::Lane& student = playback.lanes.front();
  const QString state = playback.exercise == SearchPlayback::Exercise::Hidden
                            ? tr("Find the fastest cell: click one to measure it. You have %Ln trial(s) left.", nullptr,
                                 playback.budget - static_cast<int>(student.trials.size()))
                            : tr("You have place %1 of %2, by the best time and then by the trials that it took.")
                                  .arg(playback.placeOf(student))
                                  .arg(playback.lanes.size());
  return own.isEmpty() ? state : state + '\n' + own;
}

QString Captions::name(const SearchPlayback::Lane& lane) {
  return lane.name.empty() ? Text::strategy(lane.strategy) : Text::declared(lane.name);
}

QString Captions::source(const SearchPlayback& playback) {
  const QString where = playback.machine.target.backend() == Backend::Recorded ? tr("replayed from a recording")
                                                                               : Text::of(playback.machine);
  const bool stored =
      playback.lesson && playback.lesson->stored && playback.machine.target.backend() != Backend::Recorded;
  return Text::joined({playback.lesson ? toQString(playback.subject) : QString(),
                       stored ? tr("replayed from %1").arg(where) : where,
                       playback.run ? tr("A projection of what the run tried") : HeatMap::viewOf(*playback.landscape)});
}

QString Captions::breeding(const Insight& insight, size_t generation) {
  const Generation& members = insight.generations[std::min(generation, insight.generations.size() - 1)];
  if (generation == 0)
    return tr("A population of %1 starts from the fastest trials and random cells. The model rates them.")
        .arg(members.size());
  std::set<int> parents;
  for (const Bred& child : members)
    parents.insert({child.parent.value_or(0), child.mate.value_or(child.parent.value_or(0))});
  QString bred = tr("Generation %1. Parents selected: %2. Crossovers: %3. Mutations: %4.")
                     .arg(std::min(generation, insight.generations.size() - 1))
                     .arg(parents.size())
                     .arg(std::ranges::count_if(members, [](const Bred& child) { return child.mate.has_value(); }))
                     .arg(std::ranges::count(members, true, &Bred::mutated));
  if (generation + 1 < insight.generations.size()) return bred;
  return bred + ' ' + tr("The model picks %1 to measure.").arg(insight.batch.size());
}

QString Captions::moveOf(const SearchPlayback::Lane& lane, int number) {
  const auto& [move, detail, parent, state] = lane.trials[number].reason;
  const QString change = toQString(detail);
  const Insight* insight = lane.insightAt(number);
  if (number == 0) return tr("The start.");
  if (move == Move::Manual) return tr("Chosen by hand.");
  if (move == Move::Random && insight && insight->warmingUp)
    return tr("A random cell, to have something to start from.");
  if (move == Move::Random && insight && state.contains("temperature"))
    return tr("No step is left near its best cells, so it tries a random one.");
  if (move == Move::Random && insight && !insight->belief.empty())
    return tr("A random cell, in case the model is wrong.");
  if (move == Move::Random) return tr("Drawn at random.");
  if (move == Move::Hint) return tr("From earlier work.");
  if (move == Move::Breed) return tr("Bred from trial %1.").arg(parent.value_or(0) + 1);
  if (state.contains("generation") && state.contains("predicted"))
    return tr("Bred in generation %1, and rated %2 by the model.")
        .arg(state.at("generation"))
        .arg(twoPlaces(state.at("predicted")));
  if (change.isEmpty()) return Text::sentence(Text::move(move)) + '.';
  const std::optional<int> before = currentPointOf(lane, number - 1);
  if (state.contains("temperature") && parent && parent != before.value_or(number - 1))
    return tr("Back to trial %1, then a step (%2).").arg(*parent + 1).arg(change);
  return tr("Step (%1).").arg(change);
}

QString Captions::resultOf(const SearchPlayback& playback, const SearchPlayback::Lane& lane, int number) {
  const Trial& trial = lane.trials[number];
  const std::map<std::string, double>& state = trial.reason.state;
  const std::optional<double> ms = msOf(trial.outcome);
  if (!ms) return tr("It failed.");
  if (const int cell = playback.cellOf(trial); !playback.landscape->allows(cell))
    return tr("Its loss of %1 is over the limit.").arg(Text::number(playback.landscape->cells[cell].loss.value_or(0)));
  if (state.contains("change")) {
    const QString by = roundPercent(std::abs(state.at("change")));
    if (state.at("change") < 0) return tr("%1 faster, accepted.").arg(by);
    if (state.at("change") == 0)
      return state.at("accepted") != 0 ? tr("As fast, accepted.") : tr("No faster, rejected.");
    if (!state.contains("chance")) return tr("%1 slower, rejected.").arg(by);
    return (state.at("accepted") != 0 ? tr("%1 slower, accepted with probability %2 at T = %3.")
                                      : tr("%1 slower, rejected: its chance was %2 at T = %3."))
        .arg(by, twoPlaces(state.at("chance")), twoPlaces(state.at("temperature")));
  }
  const std::optional<int> best = playback.bestOf(lane, number - 1);
  if (!best) return {};
  const double change = *ms / *msOf(lane.trials[*best].outcome) - 1;
  if (change == 0) return tr("As fast as the best.");
  return change < 0 ? tr("%1 faster: a new best.").arg(roundPercent(-change))
                    : tr("%1 slower than the best.").arg(roundPercent(change));
}

QString Captions::of(const SearchPlayback& playback, const SearchPlayback::Lane& lane, SearchPlayback::Frame frame) {
  const Insight* insight = lane.insightAt(frame.trial);
  if (frame.generation && insight && !insight->generations.empty()) return breeding(*insight, *frame.generation);
  const int number = frame.lastMeasured();
  if (number >= std::ssize(lane.trials))
    return tr("It stopped after trial %1: it has no move left to try.").arg(lane.trials.size());
  const Trial& trial = lane.trials[number];
  QStringList sentences{moveOf(lane, number), resultOf(playback, lane, number)};
  if (const auto cosine = trial.reason.state.find("cosine"); cosine != trial.reason.state.end()) {
    sentences << tr("Skipped %1: cosine %2 to a direction that just failed.")
                     .arg(trial.reason.state.at("skipped"))
                     .arg(twoPlaces(cosine->second));
  }
  return sentences.join(' ').simplified();
}

QString Captions::everyLane(const SearchPlayback& playback, int step) {
  QStringList said;
  for (const SearchPlayback::Lane& lane : playback.lanes) {
    said << name(lane) + ": " + of(playback, lane, playback.frameAt(step));
    if (lane.seedStatistics) said << of(*lane.seedStatistics);
  }
  return said.join('\n');
}

QString Captions::strategySummary(const SearchPlayback& playback, const SearchPlayback::Lane& lane, int trial) {
  const std::optional<int> best = playback.bestOf(lane, trial);
  if (!best) return {};
  const double ms = *msOf(lane.trials[*best].outcome);
  if (playback.run || playback.exercise == SearchPlayback::Exercise::Hidden)
    return tr("best %1").arg(Text::milliseconds(ms));
  if (playback.exercise == SearchPlayback::Exercise::Revealed && trial == playback.frames.back().trial)
    return tr("place %1, %2").arg(playback.placeOf(lane)).arg(Text::change(playback.optimumMs(), ms));
  return ms == playback.optimumMs() ? tr("best is the optimum")
                                    : tr("best %1").arg(Text::change(playback.optimumMs(), ms));
}

QString Captions::of(const jobs::SeedStatistics& seedStatistics) {
  return tr("%1 seeds: the optimum in %2, and %3 from it on average.")
      .arg(seedStatistics.finals.size())
      .arg(roundPercent(seedStatistics.shareFound()), Text::change(1, seedStatistics.meanBest.back()));
}

}  // namespace temper::gui
