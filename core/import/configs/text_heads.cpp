#include "core/import/configs/text_heads.h"

namespace temper {

Value tiedProjection(const Module& head, Value x, Value table, bool tied) {
  // A checkpoint that stores both may have trained them apart.
  if (!tied || head.isStored("weight")) return head.linear(x, table.extent(0), false);
  head.begin("Linear");
  return linear(x, transpose(table, {1, 0}));
}

void addAnswerSpans(const Module& root, Value x) {
  const std::vector<Value> halves = split((root / "qa_outputs").linear(x, 2), -1, 2);
  root.builder().output("start_logits", squeeze(halves[0], {-1}));
  root.builder().output("end_logits", squeeze(halves[1], {-1}));
}

void addLastTokenScores(const Module& root, const Settings& settings, Value x, Value ids) {
  const Module head = root / "score";
  head.begin("LastToken");
  Builder& builder = root.builder();
  Value last = slice(x, 1, x.extent(1) - 1, 1);
  if (settings.has("pad_token_id")) {
    const Value isPadding = apply(ScalarOp::Equal, ids, settings.floating("pad_token_id", 0));
    const Value places = select(isPadding, builder.scalar(DType::I64, 0), positions(builder, ids.shape(), 1));
    last = takeAlong(x, broadcast(unsqueeze(reduce(ScalarOp::Max, places, {1}), {2}), last.shape()), 1);
  } else if (ids.extent(0) > 1) {
    throw InputError("without a \"pad_token_id\", the last token of a sequence is known only in a batch of 1");
  }
  builder.output("logits", head.linear(squeeze(last, {1}), settings.labels(), false));
}

}  // namespace temper
