#pragma once

#include "core/import/configs/module.h"

namespace temper {

struct ExpertOptions {
  int64_t experts = 8;
  int64_t chosen = 2;      ///< For each token.
  int64_t inner = 1;       ///< The width of one expert's MLP.
  bool normalises = true;  ///< The chosen experts' weights are scaled to add up to 1.
  Activation activation = nullptr;
};

/// A mixture of gated MLPs, in which each expert works only on the tokens that the router sends it. `layer` is the
/// decoder's layer, and `x` is [batch, sequence, hidden].
Value mixtureOfExperts(const Module& layer, Value x, const ExpertOptions& options);

}  // namespace temper
