#include <utility>

#include "core/graph/ranged.h"
#include "core/import/operators/attention.h"
#include "core/import/operators/quantisation.h"
#include "core/import/operators/registry.h"

// The attention operators that ONNX Runtime's optimiser and model builder write.
namespace temper {
namespace {

/// Each is [batch, heads, sequence, width].
struct Heads {
  Value query;
  Value key;
  Value value;
};

/// From lengths [batch], ends and starts [2 × batch], or ones and zeros [batch, keys] or [batch, queries, keys].
Value visibleKeys(Value mask, int64_t batch, const Size& keys) {
  if (mask.rank() == 2) return unsqueeze(apply(ScalarOp::Less, 0, mask), {1, 2});
  if (mask.rank() == 3) return unsqueeze(apply(ScalarOp::Less, 0, mask), {1});
  if (mask.rank() != 1 || (mask.count() != batch && mask.count() != 2 * batch)) {
    throw InputError("a mask of shape {} is not supported", textOf(mask.shape()));
  }
  const Value key = cast(counting(mask.builder(), keys), mask.dtype());
  const auto bound = [&](int64_t first) { return unsqueeze(slice(mask, 0, first, batch), {1, 2, 3}); };
  const Value beforeEnd = apply(ScalarOp::Less, key, bound(0));
  return mask.count() == batch ? beforeEnd
                               : apply(ScalarOp::And, beforeEnd, apply(ScalarOp::LessEqual, bound(batch), key));
}

Value attend(Call& call, const Heads& heads, std::optional<Value> mask, std::optional<Value> bias, const Size& past) {
  Builder& builder = call.builder();
  const DType dtype = heads.query.dtype();
  const Size queries = heads.query.size(2);
  const Size keys = heads.key.size(2);
  AttentionOptions options = attentionOptions(call);
  if (bias) options.masks.push_back(*bias);
  // The usual filter is the lowest float32, which would become infinite in a narrower type.
  const double lowest = dtype == DType::F16 ? -65504 : dtype == DType::BF16 ? -0x1.fep127 : -0x1.fffffep127;
  const double filter = std::max(call.floating("mask_filter_value", -10000), lowest);
  if (mask) {
    const Value zero = builder.scalar(dtype, 0);
    const Value hidden = builder.scalar(dtype, filter);
    options.masks.push_back(select(visibleKeys(*mask, heads.query.extent(0), keys), zero, hidden));
  }
  if (call.flag("unidirectional") && queries.highest() > 1) {
    // ONNX Runtime then shows the last query every key, and the others only the first keys, which no causal mask does.
    if ((keys - past - queries).highest() > 0) {
      throw InputError("unidirectional=1 is not supported with {} new keys for {} queries. Give the mask as a bias",
                       (keys - past).text(), queries.text());
    }
    options.masks.push_back(causalMask(builder, queries, keys, past));
  }
  return mergeHeads(attention(heads.query, heads.key, heads.value, options).result);
}

/// `packed` is the projected input: queries, keys and values side by side. The cache holds keys and values together.
Results packedAttention(Call& call, Value packed, std::optional<Value> mask, std::optional<Value> past,
                        std::optional<Value> bias) {
  call.require("do_rotary", 0);
  call.require("past_present_share_buffer", 0);
  call.ignore({"rotary_embedding_dim"});
  const int64_t count = call.integer("num_heads");
  const Shape widths = call.integers("qkv_hidden_sizes", Shape(3, packed.extent(-1) / 3));
  if (widths.size() != 3) throw InputError("qkv_hidden_sizes must have 3 values");
  const auto part = [&](int64_t start, int64_t width) { return splitHeads(slice(packed, -1, start, width), count); };
  const auto cached = [&](int64_t index) {
    return past ? squeeze(slice(withRank(*past, 5, "the cache"), 0, index, 1), {0}) : past;
  };
  const Heads heads{part(0, widths[0]), appended(cached(0), part(widths[0], widths[1])),
                    appended(cached(1), part(widths[0] + widths[1], widths[2]))};
  const Value y = attend(call, heads, mask, bias, past ? past->size(3) : 0);
  if (!call.wants(1)) return y;
  return {y, concat({unsqueeze(heads.key, {0}), unsqueeze(heads.value, {0})}, 0)};
}

Results projectedAttention(Call& call) {
  const Value packed = linear(call.input(0), call.input(1), call.optionalInput(2));
  return packedAttention(call, packed, call.optionalInput(3), call.optionalInput(4), call.optionalInput(5));
}

Results quantisedAttention(Call& call) {
  const Value sums = integerMatMul(call.input(0), call.input(1), call.optionalInput(6), call.optionalInput(7));
  const Value floating = cast(sums, DType::F32);
  const Value scale = cast(call.input(3) * call.input(4), DType::F32);
  const Value packed = cast(floating * scale, call.input(2).dtype()) + call.input(2);
  return packedAttention(call, packed, call.optionalInput(5), call.optionalInput(8), {});
}

/// The operands of MultiHeadAttention come apart, packed together, or already split into heads.
Heads unpackedHeads(Call& call) {
  const int64_t count = call.integer("num_heads");
  const std::optional<Value> bias = call.optionalInput(3);
  int64_t biasStart = 0;
  const auto heads = [&](Value x) {
    if (x.rank() == 4) return x;
    if (bias) x = x + slice(*bias, 0, std::exchange(biasStart, biasStart + x.extent(-1)), x.extent(-1));
    return splitHeads(x, count);
  };
  const auto member = [&](Value packed, int64_t index) {
    return heads(reshape(slice(packed, 3, index, 1), {packed.extent(0), packed.extent(1), -1}));
  };
  const Value query = call.input(0);
  if (query.rank() == 5) return {member(query, 0), member(query, 1), member(query, 2)};
  withRank(query, 3, "the query");
  const Value key = call.input(1);
  if (key.rank() == 5) return {heads(query), member(key, 0), member(key, 1)};
  return {heads(query), heads(key), heads(call.input(2))};
}

Results multiHeadAttention(Call& call) {
  Heads heads = unpackedHeads(call);
  const std::optional<Value> past = call.optionalInput(6);
  heads.key = appended(past, heads.key);
  heads.value = appended(call.optionalInput(7), heads.value);
  return {attend(call, heads, call.optionalInput(4), call.optionalInput(5), past ? past->size(2) : 0), heads.key,
          heads.value};
}

Heads groupedHeads(Call& call) {
  const int64_t count = bounded(call.integer("num_heads"), "num_heads", 1);
  const int64_t shared = bounded(call.integer("kv_num_heads"), "kv_num_heads", 1);
  if (call.optionalInput(1)) {
    return {splitHeads(call.input(0), count), splitHeads(call.input(1), shared), splitHeads(call.input(2), shared)};
  }
  const Value packed = splitHeads(call.input(0), count + 2 * shared);
  return {slice(packed, 1, 0, count), slice(packed, 1, count, shared), slice(packed, 1, count + shared, shared)};
}

/// A cache of `capacity` tokens: the first `starts` of the past, then the new ones, then zeros.
Value updatedCache(std::optional<Value> past, Value x, Value starts, int64_t capacity) {
  const Value zero = x.builder().scalar(x.dtype(), 0);
  const Value source = unsqueeze(x.builder().iota(capacity), {1}) - starts;
  const Value nearest = clamp(source, 0, static_cast<double>(x.extent(2) - 1));
  const Value picked = takeAlong(x, broadcast(nearest, {x.extent(0), x.extent(1), capacity, x.extent(3)}), 2);
  const Value fresh = select(apply(ScalarOp::Equal, source, nearest), picked, zero);
  if (!past) return fresh;
  const Value kept = broadcast(pad(*past, 2, 0, capacity - past->extent(2), zero), fresh.shape());
  return select(apply(ScalarOp::Less, source, 0), kept, fresh);
}

/// Each sequence of the batch has its own length, and its tokens stand at the start of the cache.
Results groupQueryAttention(Call& call) {
  Builder& builder = call.builder();
  call.require("causal", 1);
  call.require("qk_output", 0);
  if (call.integer("smooth_softmax", 0) == 1) throw InputError("smooth_softmax=1 is not supported");
  Heads heads = groupedHeads(call);
  const Size queries = heads.query.size(2);
  const std::optional<Value> past = call.optionalInput(3);
  // ONNX Runtime joins the past and the new keys in these outputs, and computes something else without them.
  if (past && !(call.wants(1) && call.wants(2)))
    throw InputError("a cache needs the outputs present_key and present_value");
  if (call.input(6).count() != 1) throw InputError("total_sequence_length must be one number");
  const Size total = call.sizesInput(6).front();
  bounded(total.highest(), "total_sequence_length", queries.highest());
  const int64_t capacity = std::max(total.highest(), past ? past->extent(2) : 0);
  const Value last = alongAxis(cast(call.input(5), DType::I64), heads.query, 0);
  const bool prompt = total == queries;
  // In generation the one sequence has no padding, so its new tokens follow the whole past.
  const bool inPlace = past && builder.ranges().cacheOf(*past);
  const bool appends = inPlace || !total.known();
  if (appends && (total != queries + (past ? past->size(2) : 0) || !(inPlace || prompt)))
    throw Unprovable("its {} keys are not the past ones and the new ones", total.text());
  const Value starts = inPlace  ? reshape(builder.ranges().valueOf(past->size(2)), {1, 1, 1, 1})
                       : prompt ? full(builder, {DType::I64, {1, 1, 1, 1}}, 0)
                                : apply(ScalarOp::Max, last - builder.ranges().valueOf(queries - 1), 0);
  const Value places = starts + unsqueeze(counting(builder, queries), {1});

  const bool interleaved = call.flag("rotary_interleaved");
  const std::optional<Value> given = call.optionalInput(9);
  if (call.flag("do_rotary")) {
    const Value rows = given ? withRank(*given, 2, "position_ids") : squeeze(places, {1, 3});
    const Value cos = take(call.input(7), rows, 0);
    const Value sin = take(call.input(8), rows, 0);
    heads.query = rotate(heads.query, cos, sin, interleaved);
    heads.key = rotate(heads.key, cos, sin, interleaved);
  }
  const auto joined = [&](std::optional<Value> before, Value fresh) {
    return appends ? appended(before, fresh) : updatedCache(before, fresh, starts, capacity);
  };
  const Value key = joined(past, heads.key);
  const Value value = joined(call.optionalInput(4), heads.value);

  AttentionOptions options = attentionOptions(call);
  if (const std::optional<Value> bias = call.optionalInput(10)) options.masks.push_back(*bias);
  const Value keys = counting(builder, total);
  options.masks.push_back(apply(ScalarOp::LessEqual, keys, places));
  // A prompt's padding is hidden even from itself. A mask of its own leaves the causal one constant.
  if (prompt) options.masks.push_back(apply(ScalarOp::LessEqual, keys, last));
  std::optional<Value> sees;
  if (const int64_t window = call.integer("local_window_size", -1); window >= 0) {
    const Value beforeWindow = places - static_cast<double>(bounded(window, "local_window_size", 1));
    options.masks.push_back(apply(ScalarOp::Less, beforeWindow, keys));
    if (prompt && window < queries.highest()) sees = apply(ScalarOp::Less, beforeWindow, last);
  }
  Value y = attention(heads.query, sliceOf(key, 2, 0, total), sliceOf(value, 2, 0, total), options).result;
  // A window that holds only padding would give NaN.
  if (sees) y = select(*sees, y, builder.scalar(y.dtype(), 0));
  return {mergeHeads(y), key, value};
}

}  // namespace

void addRuntimeAttentionOperators(Operators& operators) {
  operators["com.microsoft.Attention"] = projectedAttention;
  operators["com.microsoft.QAttention"] = quantisedAttention;
  operators["com.microsoft.MultiHeadAttention"] = multiHeadAttention;
  operators["com.microsoft.GroupQueryAttention"] = groupQueryAttention;
}

}  // namespace temper
