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

QString Captions::name(const SearchPlayback::Lane& lane) {
  return lane.name.empty() ? Text::strategy(lane.strategy) : Text::declared(lane.name);
}

QString Captions::source(const SearchPlayback& playback) {
  const QString where = playback.machine.target.backend() == Backend::Recorded ? tr("replayed from a recording")
                                                                               : Text::of(playback.machine);
  return Text::joined({playback.lesson ? toQString(playback.subject) : QString(), where,
                       playback.run ? tr("A projection of what the run tried") : HeatMap::viewOf(*playback.landscape)});
}

QString Captions::moveOf(const Trial& trial) {
  const auto& [move, detail, parent, state] = trial.reason;
  const QString change = toQString(detail);
  if (trial.number == 0) return tr("The start.");
  if (move == Move::Random) return tr("Drawn at random.");
  if (move == Move::Hint) return tr("From earlier work.");
  if (move == Move::Breed) return tr("Bred from trial %1.").arg(parent.value_or(0) + 1);
  if (state.contains("generation") && state.contains("predicted"))
    return tr("Bred in generation %1, and rated %2 by the model.")
        .arg(state.at("generation"))
        .arg(twoPlaces(state.at("predicted")));
  return change.isEmpty() ? Text::sentence(Text::move(move)) + '.' : tr("Step (%1).").arg(change);
}

QString Captions::resultOf(const SearchPlayback::Lane& lane, int step) {
  const Trial& trial = lane.trials[step];
  const std::map<std::string, double>& state = trial.reason.state;
  const std::optional<double> ms = msOf(trial.outcome);
  if (!ms) return tr("It failed.");
  if (state.contains("change")) {
    const QString by = roundPercent(std::abs(state.at("change")));
    if (state.at("change") < 0) return tr("%1 faster, accepted.").arg(by);
    if (!state.contains("chance")) return tr("%1 slower, rejected.").arg(by);
    return (state.at("accepted") != 0 ? tr("%1 slower, accepted with probability %2 at T = %3.")
                                      : tr("%1 slower, rejected: its chance was %2 at T = %3."))
        .arg(by, twoPlaces(state.at("chance")), twoPlaces(state.at("temperature")));
  }
  const std::optional<int> best = bestOf(lane, step - 1);
  if (!best) return {};
  const double change = *ms / *msOf(lane.trials[*best].outcome) - 1;
  return change < 0 ? tr("%1 faster: a new best.").arg(roundPercent(-change))
                    : tr("%1 slower than the best.").arg(roundPercent(change));
}

QString Captions::of(const SearchPlayback::Lane& lane, int step) {
  if (step >= std::ssize(lane.trials))
    return tr("It stopped after trial %1: it has no move left to try.").arg(lane.trials.size());
  const Trial& trial = lane.trials[step];
  QStringList sentences{moveOf(trial), resultOf(lane, step)};
  if (const auto cosine = trial.reason.state.find("cosine"); cosine != trial.reason.state.end()) {
    sentences << tr("Skipped %1: cosine %2 to a direction that just failed.")
                     .arg(trial.reason.state.at("skipped"))
                     .arg(twoPlaces(cosine->second));
  }
  return sentences.join(' ').simplified();
}

QString Captions::strategySummary(const SearchPlayback& playback, const SearchPlayback::Lane& lane, int step) {
  const std::optional<int> best = bestOf(lane, step);
  if (!best) return {};
  const double ms = *msOf(lane.trials[*best].outcome);
  const double optimumMs = playback.landscape->cells[playback.landscape->optimum().value()].ms;
  return tr("best %1").arg(ms == optimumMs && !playback.run ? tr("is the optimum")
                           : playback.run                   ? Text::milliseconds(ms)
                                                            : Text::change(optimumMs, ms));
}

QString Captions::of(const jobs::SeedStatistics& seedStatistics) {
  return tr("%1 seeds: the optimum in %2, and %3 from it on average.")
      .arg(seedStatistics.finals.size())
      .arg(roundPercent(seedStatistics.shareFound()), Text::change(1, seedStatistics.meanBest.back()));
}

}  // namespace temper::gui
