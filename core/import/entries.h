#pragma once

#include "core/import/binding.h"

/// Divides a model's ranges among entries, and builds a graph that holds them all.
namespace temper {

/// `values` has every dimension, and a ranged one at its highest.
Graph buildRanged(const std::vector<DeclaredInput>& inputs, const DimensionRequest& request,
                  const DimensionValues& values, const BuildGraph& build);

/// A decoder with the entries "prefill" and "decode", whose ranges are "sequence" and "past". If its context is beyond
/// the request's short one, they are followed by "length", which starts there.
Model buildGenerator(const std::vector<DeclaredInput>& inputs, const DimensionRequest& request,
                     const BuildGraph& build);

}  // namespace temper
