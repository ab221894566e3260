#pragma once

#include <span>
#include <vector>

/// Whether a difference between noisy values is more than chance.
namespace temper {

struct Sample {
  int count = 0;
  double mean = 0;
  double variance = 0;  ///< Unbiased. 0 for a single value.
};

/// Of at least one value.
Sample sampleOf(std::span<const double> values);

/// Half the width of the 95% confidence interval of the mean, by Student's t. 0 for a single value.
double marginOf(const Sample& sample);

/// The two-sided p of Welch's t-test. A single value counts as exact, so two of them differ with p = 0.
double welchTest(const Sample& first, const Sample& second);

/// The two-sided p of the Mann–Whitney rank test, with ties. It is exact for up to 60 values in all.
double rankTest(std::span<const double> first, std::span<const double> second);

/// Holm's correction for having made all these tests.
std::vector<double> holmAdjusted(std::vector<double> pValues);

}  // namespace temper
