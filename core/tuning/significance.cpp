#include "core/tuning/significance.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace temper {
namespace {

using NoPromotion = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
using Student = boost::math::students_t_distribution<double, NoPromotion>;

constexpr size_t kMostExact = 60;

/// Twice each value's rank, so that the shared rank of a tie is a whole number too.
std::vector<int64_t> doubledRanks(const std::vector<double>& values) {
  std::vector<double> sorted = values;
  std::ranges::sort(sorted);
  std::vector<int64_t> ranks;
  for (const double value : values) {
    const auto ties = std::ranges::equal_range(sorted, value);
    ranks.push_back((ties.begin() - sorted.begin()) + (ties.end() - sorted.begin()) + 1);
  }
  return ranks;
}

/// In how many ways `count` of the ranks add up to each sum.
std::vector<double> waysToSum(const std::vector<int64_t>& ranks, size_t count) {
  const size_t most = ranks.size() * (ranks.size() + 1);
  std::vector<std::vector<double>> ways(count + 1, std::vector<double>(most + 1));
  ways[0][0] = 1;
  for (const int64_t rank : ranks) {
    for (size_t taken = count; taken > 0; --taken) {
      for (size_t sum = rank; sum <= most; ++sum) ways[taken][sum] += ways[taken - 1][sum - rank];
    }
  }
  return ways[count];
}

}  // namespace

Sample sampleOf(std::span<const double> values) {
  Sample sample{.count = static_cast<int>(values.size())};
  sample.mean = std::accumulate(values.begin(), values.end(), 0.0) / sample.count;
  for (const double value : values) sample.variance += std::pow(value - sample.mean, 2) / std::max(sample.count - 1, 1);
  return sample;
}

double marginOf(const Sample& sample) {
  if (sample.count < 2) return 0;
  return quantile(Student(sample.count - 1), 0.975) * std::sqrt(sample.variance / sample.count);
}

double welchTest(const Sample& first, const Sample& second) {
  const double one = first.variance / first.count;
  const double other = second.variance / second.count;
  const double spread = one * one / std::max(first.count - 1, 1) + other * other / std::max(second.count - 1, 1);
  if (!std::isnormal(spread)) return first.mean == second.mean ? 1 : 0;
  const double t = std::abs(first.mean - second.mean) / std::sqrt(one + other);
  return 2 * cdf(complement(Student((one + other) * (one + other) / spread), t));
}

double rankTest(std::span<const double> first, std::span<const double> second) {
  if (first.empty() || second.empty()) return 1;
  std::vector<double> all(first.begin(), first.end());
  all.insert(all.end(), second.begin(), second.end());
  const std::vector<int64_t> ranks = doubledRanks(all);
  const int64_t middle = std::ssize(all) + 1;
  const int64_t expected = std::ssize(first) * middle;
  const int64_t excess =
      std::abs(std::accumulate(ranks.begin(), ranks.begin() + std::ssize(first), int64_t{0}) - expected);
  if (excess == 0) return 1;

  if (all.size() <= kMostExact) {
    const std::vector<double> ways = waysToSum(ranks, first.size());
    double extreme = 0;
    for (int64_t sum = 0; sum < std::ssize(ways); ++sum) extreme += std::abs(sum - expected) >= excess ? ways[sum] : 0;
    return extreme / std::accumulate(ways.begin(), ways.end(), 0.0);
  }
  double variance = 0;
  for (const int64_t rank : ranks) variance += std::pow(rank - middle, 2);
  variance *= static_cast<double>(first.size() * second.size()) / static_cast<double>(all.size() * (all.size() - 1));
  return std::erfc(static_cast<double>(excess - 1) / std::sqrt(2 * variance));
}

std::vector<double> holmAdjusted(std::vector<double> pValues) {
  std::vector<size_t> order(pValues.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t test) { return pValues[test]; });
  double highest = 0;
  for (size_t place = 0; place < order.size(); ++place) {
    highest = std::max(highest, pValues[order[place]] * static_cast<double>(order.size() - place));
    pValues[order[place]] = std::min(highest, 1.0);
  }
  return pValues;
}

}  // namespace temper
