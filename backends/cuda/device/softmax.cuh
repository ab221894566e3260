// The softmax of a row whose logits arrive a few at a time.
#pragma once

#include "scalar.cuh"

struct OnlineSoftmax {
  float largest = -infinity();
  float total = 0;  ///< Of the exponentials so far.

  /// Of the logit less the largest. While every logit so far is masked with -∞, that is 0. The
  /// difference is never fused with the product that made the logit, or the largest logit could exceed itself.
  DEVICE float exponential(float logit) const {
    constexpr float kLog2E = 1.44269504f;
    return approximateExp2(__fsub_rn(logit, largest == -infinity() ? 0 : largest) * kLog2E);
  }

  /// Makes room for logits up to this one, and gives the factor by which earlier exponentials shrink. A NaN is passed
  /// over here, and reaches the result through its exponential.
  DEVICE float admit(float logit) {
    const float before = largest;
    largest = fmaxf(largest, logit);
    const float factor = exponential(before);
    total *= factor;
    return factor;
  }
};

/// What multiplies a value, where the model works on the probabilities, or in a gradient. `scale` turns the softmax's
/// exponentials into probabilities.
template <typename Op, typename Scores>
DEVICE float weightOf(const Op& op, Index batch, Index row, Index key, Scores scores, OnlineSoftmax softmax,
                      float scale) {
  float probability = 0;
  if constexpr (Op::kHasSoftmax) probability = softmax.exponential(op.logit(batch, row, key, scores)) * scale;
  return op.weight(batch, row, key, scores, probability);
}
