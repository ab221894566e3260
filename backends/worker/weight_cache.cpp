#include "backends/worker/weight_cache.h"

#include <fmt/ranges.h>

#include "core/kernel/text.h"

namespace temper::worker {

WeightCache::WeightCache(Worker& worker, double shareOfMemory)
    : worker_(worker),
      capacity_(static_cast<int64_t>(shareOfMemory *
                                     worker.call({{{"op", "memory"}}}).fields.at("available_bytes").get<double>())) {}

size_t WeightCache::keyOf(const Weight& weight) {
  constexpr size_t kLargeBytes = 1 << 17;
  const std::hash<std::string_view> hash;
  if (const auto* deferred = std::get_if<DeferredTensor>(&weight)) return hash(deferred->key);
  if (const auto* seeded = std::get_if<SeededTensor>(&weight))
    return hash(fmt::format("{} {} {}", seeded->seed, seeded->low, seeded->high));
  const auto& tensor = std::get<Tensor>(weight);
  const std::span<const std::byte> bytes = tensor.bytes();
  const auto known = hashed_.find(bytes.data());
  if (known != hashed_.end() && known->second.first.bytes().size() == bytes.size()) return known->second.second;
  const size_t key = hash({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  if (bytes.size() >= kLargeBytes) hashed_[bytes.data()] = {tensor, key};
  return key;
}

std::vector<size_t> WeightCache::keysOf(const Graph& graph) {
  std::vector<size_t> keys(graph.nodes.size());
  for (size_t id = 0; id < keys.size(); ++id) {
    const Node& node = graph.nodes[id];
    if (!node.constant) continue;
    std::vector<size_t> parts;
    for (const NodeId operand : node.operands) parts.push_back(keys[operand]);
    if (const auto* constant = std::get_if<op::Constant>(&node.op)) parts.push_back(keyOf(constant->weight));
    keys[id] = std::hash<std::string>()(fmt::format("{} {} {}", textOf(node.op), textOf(node.type), parts));
  }
  return keys;
}

bool WeightCache::holds(size_t key) {
  if (std::exchange(life_, worker_.life()) != worker_.life()) held_.clear();
  const auto found = std::ranges::find(held_, key, &std::pair<size_t, int64_t>::first);
  if (found == held_.end()) return false;
  held_.splice(held_.begin(), held_, found);
  return true;
}

std::vector<size_t> WeightCache::admit(size_t key, int64_t bytes) {
  held_.emplace_front(key, bytes);
  int64_t total = 0;
  for (const auto& [other, size] : held_) total += size;
  std::vector<size_t> forgotten;
  for (; total > capacity_; held_.pop_back()) {
    total -= held_.back().second;
    forgotten.push_back(held_.back().first);
  }
  return forgotten;
}

}  // namespace temper::worker
