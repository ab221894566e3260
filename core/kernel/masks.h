#pragma once

#include "core/kernel/kernel.h"

/// How an Attention kernel hides keys from queries.
namespace temper {

/// A logit that is at most this for a score of 0 is masked: beside any that is not, its probability is exactly 0.
constexpr double kMaskedLogit = -1e30;

/// Whether the kernel has a mask along its keys, and a key that is masked adds nothing to the result whatever its
/// score.
bool hasSkippableKeys(const Kernel& attention);

/// How many batches in a row have the same mask, as the heads of one text do.
int64_t batchesSharingMask(const Kernel& attention);

/// Makes the kernel's boolean masks over queries and keys causal, so that it is timed on work like a decoder's.
void makeMasksCausal(const Kernel& attention, std::span<const Tensor> arguments);
/// The share of the scores that such a mask leaves to be computed. It is 1 if the kernel has none or cannot skip.
double causalShareOf(const Kernel& attention);

}  // namespace temper
