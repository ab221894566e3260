#include "core/import/operators/attention.h"

#include <limits>

#include "core/graph/ranged.h"
#include "core/import/operators/registry.h"

namespace temper {
namespace {

constexpr double kHidden = -std::numeric_limits<double>::infinity();

/// From opset 24, a mask may be shorter than the keys, and then hides the rest.
Value widenedMask(Value mask, const Size& keyCount, DType scores, int64_t opset) {
  const int64_t keys = keyCount.highest();
  if (mask.dtype() != DType::Bool) mask = cast(mask, scores);
  if (mask.rank() == 0 || mask.extent(-1) >= keys || (mask.extent(-1) == 1 && opset < 24)) return mask;
  if (!keyCount.known() || mask.isRanged(-1))
    throw Unprovable("its mask does not always cover {} keys", keyCount.text());
  return pad(mask, -1, 0, keys - mask.extent(-1),
             mask.builder().scalar(mask.dtype(), mask.dtype() == DType::Bool ? 0 : kHidden));
}

/// The masks that depend only on where a query and a key stand.
std::vector<Value> positionMasks(Call& call, Value query, const Size& keys, const Size& past) {
  Builder& builder = call.builder();
  const Size queries = query.size(2);
  const bool causal = call.flag("is_causal");
  const int64_t left = bounded(call.integer("left_window_size", -1), "left_window_size", -1, INT64_MAX);
  const int64_t right = causal ? 0 : bounded(call.integer("right_window_size", -1), "right_window_size", -1, INT64_MAX);
  call.ignore({"right_window_size"});
  const std::optional<Value> lengths = call.optionalInput(6);
  if (!lengths && left < 0 && right < 0) return {};

  std::vector<Value> masks;
  const Value key = counting(builder, keys);
  Value place = unsqueeze(counting(builder, queries), {1});
  if (lengths) {
    const Value valid = alongAxis(cast(*lengths, DType::I64), query, 0);
    masks.push_back(apply(ScalarOp::Less, key, valid));
    place = place + (valid - builder.ranges().valueOf(queries));
  } else {
    place = place + builder.ranges().valueOf(past);
  }
  const auto reach = [&](int64_t size) { return static_cast<double>(std::min(size, (keys + queries).highest())); };
  if (left >= 0) masks.push_back(apply(ScalarOp::LessEqual, place - reach(left), key));
  if (right >= 0) masks.push_back(apply(ScalarOp::LessEqual, key, right == 0 ? place : place + reach(right)));
  return masks;
}

/// True for a query that may see at least one key.
Value seesAnything(const std::vector<Value>& masks) {
  std::optional<Value> all;
  for (const Value mask : masks) {
    const Value visible = mask.dtype() == DType::Bool ? mask : logicalNot(apply(ScalarOp::Equal, mask, kHidden));
    all = all ? apply(ScalarOp::And, *all, visible) : visible;
  }
  return all->rank() == 0 ? *all : reduce(ScalarOp::Max, *all, {-1});
}

Results standardAttention(Call& call) {
  const bool merged = call.input(0).rank() == 3;
  const auto heads = [&](size_t input, std::string_view count) {
    return merged ? splitHeads(call.input(input), call.integer(count)) : withRank(call.input(input), 4, "an operand");
  };
  call.ignore({"q_num_heads", "kv_num_heads", "softmax_precision"});
  const Value query = heads(0, "q_num_heads");
  const std::optional<Value> past = call.optionalInput(4);
  const Value key = appended(past, heads(1, "kv_num_heads"));
  const Value value = appended(call.optionalInput(5), heads(2, "kv_num_heads"));

  AttentionOptions options = attentionOptions(call);
  if (call.has("scale")) options.scale = call.floating("scale");
  const std::optional<Value> mask = call.optionalInput(3);
  if (mask) options.masks.push_back(widenedMask(*mask, key.size(2), query.dtype(), call.opset()));
  for (const Value more : positionMasks(call, query, key.size(2), past ? past->size(2) : 0))
    options.masks.push_back(more);
  const AttentionStages stages = attention(query, key, cast(value, query.dtype()), options);

  // A query that sees nothing gives zeros. The causal mask alone always leaves it the first key.
  const bool maySeeNothing = mask || call.optionalInput(6) || call.integer("left_window_size", -1) >= 0;
  const auto guarded = [&](Value x) {
    if (!maySeeNothing) return x;
    const Value sees = seesAnything(options.masks);
    const std::optional<Tensor> known = call.builder().peek(sees);
    if (known && std::ranges::count(known->integers(), 0) == 0) return x;
    return select(sees, x, call.builder().scalar(x.dtype(), 0));
  };
  const Value y = merged ? mergeHeads(guarded(stages.result)) : guarded(stages.result);
  const int64_t mode = bounded(call.integer("qk_matmul_output_mode", 0), "qk_matmul_output_mode", 0, 3);
  if (!call.wants(3)) return {y, key, value};
  return {y, key, value,
          mode == 3 ? guarded(stages.probabilities) : std::array{stages.scaled, stages.capped, stages.masked}.at(mode)};
}

/// `places` picks rows of the caches. Without it, they already have one row for each token.
Value rotaryEmbedding(Call& call, Value cos, Value sin, std::optional<Value> places, int64_t heads) {
  const Value x = call.input(0);
  const int64_t width = call.integer("rotary_embedding_dim", 0);
  const auto rows = [&](Value cache) {
    if (width != 0) cache = slice(cache, -1, 0, width / 2);
    return places ? take(cache, *places, 0) : cache;
  };
  cos = rows(cos);
  const Value turned = rotate(x.rank() == 3 ? splitHeads(x, heads) : x, cos, rows(sin), call.flag("interleaved"));
  return x.rank() == 3 ? mergeHeads(turned) : turned;
}

Value runtimeRotaryEmbedding(Call& call) {
  call.require("is_packed_batching", 0);
  if (call.floating("scale", 1) != 1) throw InputError("a scale other than 1 is not supported");
  const Value x = call.input(0);
  Value places = call.input(1);
  // A single number is the position of the first token.
  if (places.count() == 1) places = reshape(places, {1, 1}) + counting(call.builder(), x.size(-2));
  const int64_t heads = call.integer("num_heads", 0);
  const int64_t headWidth = 2 * std::max<int64_t>(call.input(2).extent(-1), 1);
  return rotaryEmbedding(call, call.input(2), call.input(3), places, heads > 0 ? heads : x.extent(-1) / headWidth);
}

}  // namespace

Value rotate(Value x, Value cos, Value sin, bool interleaved) {
  withRank(x, 4, "the input");
  const int64_t pairs = cos.extent(-1);
  const Shape half{x.extent(0), x.extent(1), x.extent(2), pairs};
  cos = broadcast(unsqueeze(withRank(cos, 3, "the cosines"), {1}), half);
  sin = broadcast(unsqueeze(withRank(sin, 3, "the sines"), {1}), half);
  const int64_t step = interleaved ? 2 : 1;
  const Value first = slice(x, -1, 0, pairs, step);
  const Value second = slice(x, -1, interleaved ? 1 : pairs, pairs, step);
  const auto turned = [&](ScalarOp op, Value kept, Value mixed) {
    const Value along = kept * cos;
    return apply(op, along, mixed * sin);
  };
  const Value real = turned(ScalarOp::Sub, first, second);
  const Value imaginary = turned(ScalarOp::Add, second, first);
  const Value rest = slice(x, -1, 2 * pairs, x.extent(-1) - 2 * pairs);
  if (!interleaved) return concat({real, imaginary, rest}, -1);
  const Value woven = concat({unsqueeze(real, {-1}), unsqueeze(imaginary, {-1})}, -1);
  return concat({reshape(woven, {half[0], half[1], half[2], 2 * pairs}), rest}, -1);
}

Value appended(std::optional<Value> past, Value x) { return past ? concat({*past, x}, 2) : x; }

AttentionOptions attentionOptions(Call& call) {
  const double scale = call.floating("scale", 0);
  return {scale == 0 ? std::nullopt : std::optional(scale), call.floating("softcap", 0)};
}

void addAttentionOperators(Operators& operators) {
  operators["Attention"] = standardAttention;
  operators["RotaryEmbedding"] = [](Call& call) {
    return rotaryEmbedding(call, call.input(1), call.input(2), call.optionalInput(3), call.integer("num_heads", 0));
  };
  operators["com.microsoft.RotaryEmbedding"] = runtimeRotaryEmbedding;
}

}  // namespace temper
