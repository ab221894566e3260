#pragma once

#include "core/import/configs/architectures.h"

/// The heads that `transformers` puts on more than one family of text models. Each adds the model's outputs.
namespace temper {

/// Onto the vocabulary, with the embedding table where the two are tied.
Value tiedProjection(const Module& head, Value x, Value table, bool tied);
/// A start and an end for each token.
void addAnswerSpans(const Module& root, Value x);
/// A decoder's class scores, which are those of the last token that is not padding.
void addLastTokenScores(const Module& root, const Settings& settings, Value x, Value ids);

}  // namespace temper
