#include "core/import/configs/kv_cache.h"

#include "core/graph/ranged.h"

namespace temper {
namespace {

std::string pastNameOf(int64_t layer, std::string_view kind) {
  return fmt::format("past_key_values.{}.{}", layer, kind);
}

}  // namespace

std::vector<DeclaredInput> cacheInputs(std::span<const std::optional<int64_t>> windows, int64_t heads,
                                       int64_t headDim) {
  std::vector<DeclaredInput> inputs;
  for (int64_t layer = 0; layer < std::ssize(windows); ++layer) {
    for (const char* kind : {"key", "value"}) {
      inputs.push_back({.name = pastNameOf(layer, kind),
                        .shape = std::vector<Extent>{"batch", heads, kPastDimension, headDim},
                        .inPlace = true,
                        .window = windows[layer].value_or(0)});
    }
  }
  return inputs;
}

KvCache::KvCache(const NamedInputs& inputs)
    : inputs_(inputs),
      mask_(inputs.at("attention_mask")),
      tokens_(inputs.at("input_ids").size(1)),
      past_(mask_.size(1) - tokens_) {
  const auto first = inputs.find(pastNameOf(0, "key"));
  if (first != inputs.end() && !mask_.builder().ranges().cacheOf(first->second) && first->second.size(2) != past_)
    throw InputError("\"attention_mask\" must cover the {} cached tokens and the {} new ones",
                     first->second.size(2).text(), tokens_.text());
}

Value KvCache::positions() const {
  const Value places = counting(mask_.builder(), tokens_);
  return past_ == 0 ? places : places + mask_.builder().ranges().valueOf(past_);
}

std::optional<Value> KvCache::ringOf(int64_t layer, std::string_view kind) const {
  const auto past = inputs_.find(pastNameOf(layer, kind));
  const std::optional<Value> state =
      past == inputs_.end() ? std::nullopt : mask_.builder().ranges().cacheOf(past->second);
  return state && state->extent(2) < mask_.extent(1) ? state : std::nullopt;
}

Value KvCache::positionsInRing(Value slots, int64_t capacity) const {
  const Value last = mask_.builder().ranges().valueOf(past_ + tokens_ - 1);
  return last - apply(ScalarOp::Rem, last - slots + static_cast<double>(capacity), static_cast<double>(capacity));
}

std::vector<Value> KvCache::masksFor(int64_t layer, std::optional<int64_t> window) const {
  Builder& builder = mask_.builder();
  const Size keys = past_ + tokens_;
  if (const std::optional<Value> ring = ringOf(layer, "key")) {
    const Value places = positionsInRing(counting(builder, lesserOf(keys, ring->extent(2))), ring->extent(2));
    const Value ages = unsqueeze(positions(), {1}) - places;
    const Value sees = apply(ScalarOp::And, apply(ScalarOp::LessEqual, 0, ages),
                             apply(ScalarOp::Less, ages, static_cast<double>(window.value())));
    // Generation has no padding.
    return mask_.isConstant() ? std::vector{sees} : std::vector{paddingMask(take(mask_, places, 1)), sees};
  }
  std::vector masks{paddingMask(mask_), causalMask(builder, tokens_, keys, past_)};
  if (window && *window < keys.highest())
    masks.back() = apply(ScalarOp::And, masks.back(), logicalNot(causalMask(builder, tokens_, keys, past_ - *window)));
  return masks;
}

Value KvCache::appended(int64_t layer, std::string_view kind, Value fresh) const {
  if (!inputs_.contains(pastNameOf(layer, kind))) return fresh;
  Builder& builder = mask_.builder();
  const auto present = [&](Value all) {
    builder.output(fmt::format("present.{}.{}", layer, kind), all);
    return all;
  };
  const std::optional<Value> ring = ringOf(layer, kind);
  if (!ring) return present(concat({inputs_.at(pastNameOf(layer, kind)), fresh}, 2));

  const int64_t capacity = ring->extent(2);
  const Value past = builder.ranges().valueOf(past_);
  Value start = apply(ScalarOp::Rem, past, static_cast<double>(capacity));
  if (tokens_ != 1) {
    // Several tokens may wrap around the end, so each slot looks for its own.
    const Value source = positionsInRing(builder.iota(capacity), capacity) - past;
    const Value picked = take(untrimmed(fresh, 2), apply(ScalarOp::Max, source, 0), 2);
    fresh = select(unsqueeze(apply(ScalarOp::Less, source, 0), {1}), *ring, picked);
    start = builder.ranges().valueOf(0);
  }
  return present(cachedPart(updated(*ring, fresh, 2, start), 2, lesserOf(past_ + tokens_, capacity)));
}

}  // namespace temper
