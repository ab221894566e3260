#include "search/surrogate.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "search/features.h"

namespace temper {
namespace {

using Table = Eigen::ArrayXXf;  // A row for each point.
using Column = Eigen::ArrayXf;

constexpr size_t kMostTrials = 128;
constexpr float kTiny = 1e-6F;

// What is assumed before any trial. A relevance is on the scale of Feature's.
constexpr float kRelevanceOfValue = 0.2F;
constexpr float kRelevanceOfTarget = 0.3F;
constexpr float kSumOfWeights = 2.5F;
constexpr float kNoise = 0.02F;

/// The fastest half of what fits, and then the latest.
std::vector<int> trialsToLearnFrom(const History& history) {
  const std::vector<int>& ranking = history.ranking();
  std::set<int> chosen(ranking.begin(), ranking.begin() + std::min<int64_t>(std::ssize(ranking), kMostTrials / 2));
  for (int number = history.size() - 1; number >= 0 && chosen.size() < kMostTrials; --number) {
    if (history.entries()[number].point) chosen.insert(number);
  }
  return {chosen.begin(), chosen.end()};
}

/// Throughput, with a mean of 0 and a variance of 1. A failure counts as the slowest trial.
Column labelsOf(const History& history, const std::vector<int>& numbers) {
  const double slowestMs = history.msOf(history.ranking().back());
  Column labels(numbers.size());
  for (int row = 0; row < labels.size(); ++row) {
    labels[row] = static_cast<float>(history.bestMs().value() / history.entries()[numbers[row]].ms.value_or(slowestMs));
  }
  labels -= labels.mean();
  return labels / std::max(std::sqrt(labels.square().mean()), kTiny);
}

/// Each spans a length of 1, except those that tell only whether two values are the same.
std::vector<Feature> columnsOfKnobs(const Space& space) {
  std::vector<Feature> columns = knobFeatures(space);
  for (Feature& feature : columns) {
    const auto [low, high] = std::ranges::minmax(feature.byValue);
    for (float& value : feature.byValue) value /= high - low;
  }
  // Any other value of a knob may differ in ways that its size does not show.
  for (size_t axis = 0; axis < space.knobs.size(); ++axis) {
    const Knob& knob = space.knobs[axis];
    if (!knob.ordinal || knob.values.size() < 3) continue;
    std::vector<float> indexes(knob.values.size());
    std::iota(indexes.begin(), indexes.end(), 0.0F);
    columns.push_back({.axis = axis, .byValue = std::move(indexes), .relevance = kRelevanceOfValue});
  }
  return columns;
}

}  // namespace

/// Two points correlate by exp(−Σ weight × min(|difference|, 1)) over the columns.
struct Surrogate::State {
  explicit State(const Space& space);

  Column rowOf(const Point& point, std::span<const float> features) const;
  Eigen::MatrixXf correlations(const Table& points, bool lower) const;
  Eigen::MatrixXf correlationsOf(const History& history, std::span<const Point> points) const;
  float variance() const {
    return std::max(labels.matrix().dot(coefficients) / static_cast<float>(labels.size()), kTiny);
  }
  void factorise();
  void climb();

  std::vector<Feature> knobs;
  Eigen::Index columns;         ///< Those, and then the target's features.
  Column prior;                 ///< The logarithms of the weights, and lastly of the noise, before any trial.
  Column logarithms;            ///< The same, as learnt.
  Column scales;                ///< Of each column. 0 for one in which the trials do not differ.
  std::map<int, Column> known;  ///< The unscaled rows, by trial.
  Table rows;
  Column labels;
  Eigen::MatrixXf covariance;  ///< Only the lower triangle.
  Eigen::LLT<Eigen::MatrixXf> factors;
  Eigen::VectorXf coefficients;
  size_t fits = 0;
};

Surrogate::State::State(const Space& space)
    : knobs(columnsOfKnobs(space)),
      columns(std::ssize(knobs) + (space.features ? std::ssize(space.features(space.defaults)) : 0)),
      prior(Column::Constant(columns + 1, kRelevanceOfTarget)) {
  std::ranges::transform(knobs, prior.data(), &Feature::relevance);
  prior *= kSumOfWeights / prior.head(columns).sum();
  prior[columns] = kNoise;
  logarithms = prior = prior.log();
}

Column Surrogate::State::rowOf(const Point& point, std::span<const float> features) const {
  Column row = Column::Zero(columns);
  int column = 0;
  for (const Feature& feature : knobs) row[column++] = feature.byValue[point[feature.axis]];
  for (const float value : features) row[column++] = std::isfinite(value) ? value : 0;
  return row;
}

/// A column for each of the points, and a row for each trial.
Eigen::MatrixXf Surrogate::State::correlations(const Table& points, bool lower) const {
  const Column weights = logarithms.exp();
  Table distances = Table::Zero(rows.rows(), points.rows());
  for (int point = 0; point < points.rows(); ++point) {
    const auto count = rows.rows() - (lower ? point : 0);
    auto sum = distances.col(point).tail(count);
    for (int column = 0; column < columns; ++column) {
      if (scales[column] == 0) continue;
      sum += weights[column] * (rows.col(column).tail(count) - points(point, column)).abs().min(1);
    }
    sum = (-sum).exp();
  }
  return distances;
}

void Surrogate::State::factorise() {
  covariance = correlations(rows, true);
  factors.compute(covariance + std::exp(logarithms[columns]) * Eigen::MatrixXf::Identity(rows.rows(), rows.rows()));
  coefficients = factors.solve(labels.matrix());
}

/// One step up the posterior of the weights and the noise, whose logarithms are normal around the prior.
void Surrogate::State::climb() {
  constexpr float kRate = 0.15F;
  constexpr float kLongestStep = 0.3F;
  constexpr float kLeastNoise = 1e-3F;  // Keeps the factors sound in single precision.
  const auto count = rows.rows();
  const Eigen::MatrixXf inverse = factors.solve(Eigen::MatrixXf::Identity(count, count));
  const Table excess = coefficients * coefficients.transpose() / variance() - inverse;
  const Table pull = excess * covariance.array();
  Column slope = Column::Zero(logarithms.size());
  for (int column = 0; column < columns; ++column) {
    for (int row = 0; row < count && scales[column] > 0; ++row) {
      const auto differences = (rows.col(column).tail(count - row) - rows(row, column)).abs().min(1);
      slope[column] -= (pull.col(row).tail(count - row) * differences).sum();
    }
  }
  slope[columns] = excess.matrix().trace() / 2;
  slope = slope * logarithms.exp() - (logarithms - prior);
  logarithms += (kRate * slope).max(-kLongestStep).min(kLongestStep);
  logarithms[columns] = std::max(logarithms[columns], std::log(kLeastNoise));
}

Surrogate::Surrogate() = default;
Surrogate::~Surrogate() = default;

void Surrogate::fit(const History& history) {
  if (!state_) state_ = std::make_unique<State>(history.space());
  State& state = *state_;
  const std::vector<int> numbers = trialsToLearnFrom(history);
  std::erase_if(state.known, [&](const auto& entry) { return !std::ranges::binary_search(numbers, entry.first); });
  state.rows.resize(std::ssize(numbers), state.columns);
  for (int row = 0; row < std::ssize(numbers); ++row) {
    const auto [entry, added] = state.known.try_emplace(numbers[row]);
    if (added) {
      const Point& point = history.pointOf(numbers[row]);
      entry->second =
          state.rowOf(point, history.legal(point) ? targetFeatures(history.space(), point) : std::vector<float>());
    }
    state.rows.row(row) = entry->second;
  }
  const Column ranges = state.rows.colwise().maxCoeff() - state.rows.colwise().minCoeff();
  state.scales = (ranges > 0).select(ranges.inverse(), 0);
  state.scales.head(std::ssize(state.knobs)) = 1;
  state.rows.rowwise() *= state.scales.transpose();
  state.labels = labelsOf(history, numbers);
  state.factorise();

  // A step costs more, and changes less, the more trials there are.
  constexpr size_t kTrialsPerSkippedFit = 32;
  if (state.fits++ % (1 + numbers.size() / kTrialsPerSkippedFit) != 0) return;
  state.climb();
  state.factorise();
}

Eigen::MatrixXf Surrogate::State::correlationsOf(const History& history, std::span<const Point> points) const {
  Table table(points.size(), columns);
  for (int row = 0; row < table.rows(); ++row)
    table.row(row) = rowOf(points[row], targetFeatures(history.space(), points[row])) * scales;
  return correlations(table, false);
}

std::vector<double> Surrogate::belief(const History& history, std::span<const Point> points) const {
  const Eigen::VectorXf means = state_->correlationsOf(history, points).transpose() * state_->coefficients;
  return {means.begin(), means.end()};
}

std::vector<double> Surrogate::promise(const History& history, std::span<const Point> points) const {
  const State& state = *state_;
  Eigen::MatrixXf cross = state.correlationsOf(history, points);
  const Column means = cross.transpose() * state.coefficients;
  state.factors.matrixL().solveInPlace(cross);
  const Column spreads = (state.variance() * (1 - cross.colwise().squaredNorm().array()).max(kTiny)).sqrt();
  const float best = state.labels.maxCoeff();
  std::vector<double> gains(points.size());
  for (int row = 0; row < std::ssize(points); ++row) {
    const double z = (means[row] - best) / spreads[row];
    const double density = std::exp(-z * z / 2) / std::sqrt(2 * std::numbers::pi);
    gains[row] = spreads[row] * (z * std::erfc(-z / std::numbers::sqrt2) / 2 + density);
  }
  return gains;
}

}  // namespace temper
