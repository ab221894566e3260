#pragma once

#include "core/import/configs/architectures.h"

/// A decoder's cached keys and values, under the names that Optimum's exports give them.
namespace temper {

/// Two for each layer. `windows` has the number of keys that a query sees in each, or nothing where it sees all.
std::vector<DeclaredInput> cacheInputs(std::span<const std::optional<int64_t>> windows, int64_t heads, int64_t headDim);

class KvCache {
public:
  /// The inputs must outlive it. They need not have a cache.
  explicit KvCache(const NamedInputs& inputs);

  /// The positions of the new tokens.
  Value positions() const;
  /// What hides the keys that `appended` gives for this layer: padding, later tokens, and those outside the window.
  std::vector<Value> masksFor(int64_t layer, std::optional<int64_t> window) const;
  /// Adds the new "key" or "value" to the layer's, and gives them all. A window's lie in a ring, in any order.
  Value appended(int64_t layer, std::string_view kind, Value fresh) const;

private:
  /// The State behind a cache, if it is too short for all tokens, so that it reuses its slots.
  std::optional<Value> ringOf(int64_t layer, std::string_view kind) const;
  /// The position of the token that each slot of a ring holds once the new ones are in.
  Value positionsInRing(Value slots, int64_t capacity) const;

  const NamedInputs& inputs_;
  Value mask_;
  Size tokens_;
  Size past_;
};

}  // namespace temper
