#pragma once

#include <list>

#include "backends/worker/worker.h"
#include "core/import/workload.h"

namespace temper::worker {

/// Which converted weights a worker keeps between plans, so that a plan which differs in one layer loads quickly.
class WeightCache {
public:
  /// It may fill this share of the memory that is free now. The worker must outlive it.
  WeightCache(Worker& worker, double shareOfMemory);

  /// For each node of a graph. Constants that are computed alike from equal weights have the same.
  std::vector<size_t> keysOf(const Graph& graph);

  /// Whether the worker still has that weight.
  bool holds(size_t key);
  /// Notes that the worker is about to get it, and gives those that it must forget to make room.
  std::vector<size_t> admit(size_t key, int64_t bytes);

private:
  size_t keyOf(const Weight& weight);

  Worker& worker_;
  int64_t capacity_;
  int life_ = 0;                                ///< Of the worker, when it got the weights.
  std::list<std::pair<size_t, int64_t>> held_;  ///< With their bytes, the latest used first.
  /// The keys of large tensors by their address, which no other can take while they are kept here.
  std::map<const std::byte*, std::pair<Tensor, size_t>> hashed_;
};

}  // namespace temper::worker
