#include "app/gui/models/trial_model.h"

#include <cmath>

#include "app/gui/support/text.h"
#include "app/gui/support/theme.h"

namespace temper::gui {
namespace {

template <typename KeyOf>
std::vector<size_t> sortedBy(const std::vector<size_t>& trials, Qt::SortOrder order, const KeyOf& keyOf) {
  std::vector<std::pair<decltype(keyOf(0)), size_t>> keyed;
  keyed.reserve(trials.size());
  for (const size_t trial : trials) keyed.emplace_back(keyOf(trial), trial);
  order == Qt::AscendingOrder ? std::ranges::sort(keyed) : std::ranges::sort(keyed, std::greater());
  std::vector<size_t> rows(keyed.size());
  std::ranges::transform(keyed, rows.begin(), [](const auto& entry) { return entry.second; });
  return rows;
}

}  // namespace

void TrialModel::setTrials(std::vector<size_t> trials, std::optional<double> referenceMs) {
  if (trials == trials_ && referenceMs == referenceMs_) return;
  referenceMs_ = referenceMs;
  if (trials_.empty() || trials.size() < trials_.size() ||
      !std::equal(trials_.begin(), trials_.end(), trials.begin())) {
    beginResetModel();
    trials_ = std::move(trials);
    knobs_.clear();
    if (!trials_.empty()) kernel_ = snapshot_.trials[trials_.front()].kernel;
    if (const auto* first =
            trials_.empty() ? nullptr : std::get_if<Timed>(&snapshot_.trials[trials_.front()].outcome)) {
      for (const auto& [name, value] : first->figures) knobs_.push_back(name);
    }
    figures_ = static_cast<int>(knobs_.size());
    for (const auto& [knob, value] : trials_.empty() ? Schedule() : snapshot_.trials[trials_.front()].schedule) {
      knobs_.push_back(knob);
    }
    rows_ = sorted();
    return endResetModel();
  }
  if (trials.size() > trials_.size()) {
    beginInsertRows({}, rowCount(), static_cast<int>(trials.size()) - 1);
    rows_.insert(rows_.end(), trials.begin() + rowCount(), trials.end());
    trials_ = std::move(trials);
    endInsertRows();
  }
  sort(sortColumn_, sortOrder_);
}

std::optional<double> TrialModel::figureOf(const Trial& trial, int column) const {
  const auto* timed = std::get_if<Timed>(&trial.outcome);
  const std::string& name = knobs_[column - FirstKnobColumn];
  return timed && timed->figures.contains(name) ? std::optional(timed->figures.at(name)) : std::nullopt;
}

std::vector<size_t> TrialModel::sorted() const {
  const std::vector<Trial>& all = snapshot_.trials;
  if (sortColumn_ == TimeColumn || sortColumn_ == ChangeColumn) {
    return sortedBy(trials_, sortOrder_, [&](size_t trial) { return msOf(all[trial].outcome).value_or(INFINITY); });
  }
  if (sortColumn_ == MoveColumn) {
    return sortedBy(trials_, sortOrder_, [&](size_t trial) { return nameOf(all[trial].reason.move); });
  }
  if (sortColumn_ < FirstKnobColumn || sortColumn_ >= columnCount() - 1) {
    return sortedBy(trials_, sortOrder_, [](size_t trial) { return trial; });
  }
  if (sortColumn_ < FirstKnobColumn + figures_)
    return sortedBy(trials_, sortOrder_,
                    [&](size_t trial) { return figureOf(all[trial], sortColumn_).value_or(INFINITY); });
  return sortedBy(trials_, sortOrder_, [&](size_t trial) {
    const auto value = all[trial].schedule.find(knobs_[sortColumn_ - FirstKnobColumn]);
    return value == all[trial].schedule.end() ? KnobValue() : value->second;
  });
}

void TrialModel::sort(int column, Qt::SortOrder order) {
  sortColumn_ = column;
  sortOrder_ = order;
  emit layoutAboutToBeChanged({}, VerticalSortHint);
  const std::vector<size_t> before = std::exchange(rows_, sorted());
  for (const QModelIndex& old : persistentIndexList()) {
    const auto row = std::ranges::find(rows_, before[old.row()]) - rows_.begin();
    changePersistentIndex(old, index(static_cast<int>(row), old.column()));
  }
  emit layoutChanged({}, VerticalSortHint);
}

int TrialModel::rowOf(int64_t id) const {
  const auto trial = std::ranges::lower_bound(snapshot_.trials, id, {}, &Trial::id) - snapshot_.trials.begin();
  const auto found = std::ranges::find(rows_, static_cast<size_t>(trial));
  return found == rows_.end() ? -1 : static_cast<int>(found - rows_.begin());
}

int TrialModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int TrialModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : FirstKnobColumn + static_cast<int>(knobs_.size()) + 1;
}

GridCell TrialModel::cell(const Trial& trial, int column) const {
  const auto* failure = std::get_if<Failed>(&trial.outcome);
  switch (column) {
    case NumberColumn: return GridCell::count(trial.number + 1);
    case TimeColumn:
      return failure ? GridCell{.text = tr("failed"), .value = QString(), .textColor = failureColor()}
                     : GridCell::time(msOf(trial.outcome));
    case ChangeColumn: return GridCell::change(referenceMs_, msOf(trial.outcome));
    case MoveColumn: return {Text::move(trial.reason.move)};
    default: break;
  }
  if (column == columnCount() - 1) return {failure ? Text::of(*failure) : toQString(trial.reason.detail)};
  if (const std::optional<double> figure = figureOf(trial, column))
    return {Text::figure(knobs_[column - FirstKnobColumn], *figure), *figure};
  const auto value = trial.schedule.find(knobs_[column - FirstKnobColumn]);
  if (value == trial.schedule.end()) return {};
  const auto* number = std::get_if<int64_t>(&value->second);
  return {Text::of(value->second), number ? QVariant(qlonglong{*number}) : QVariant()};
}

GridColumn TrialModel::columnAt(int column) const {
  switch (column) {
    case NumberColumn: return {tr("Trial"), "", tr("Among those of this kernel")};
    case TimeColumn: return {tr("Time"), "ms", tr("Of one call")};
    case ChangeColumn: return {tr("Change"), "%", tr("From the baseline, or else from the default")};
    case MoveColumn: return {tr("Move"), {}, tr("How the strategy proposed it")};
    default: break;
  }
  if (column < FirstKnobColumn + figures_) return {Text::figureName(knobs_[column - FirstKnobColumn]), ""};
  if (column == columnCount() - 1) return {tr("Detail")};
  const std::string& knob = knobs_[column - FirstKnobColumn];
  return {toQString(knob), "",
          kernel_ < snapshot_.kernels.size() ? snapshot_.helpOn(snapshot_.kernels[kernel_].kernel, knob) : QString()};
}

QVariant TrialModel::data(const QModelIndex& index, int role) const {
  return index.isValid() ? cell(trialAt(index.row()), index.column()).data(role, columnAt(index.column())) : QVariant();
}

QVariant TrialModel::headerData(int section, Qt::Orientation orientation, int role) const {
  const bool known = orientation == Qt::Horizontal && section >= 0 && section < columnCount();
  return known ? columnAt(section).data(role) : QVariant();
}

}  // namespace temper::gui
