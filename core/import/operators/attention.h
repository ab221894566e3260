#pragma once

#include "core/import/operators/call.h"

/// What the standard attention operators share with ONNX Runtime's.
namespace temper {

/// Turns pairs of the first channels of [batch, heads, sequence, width], by the angles whose cosines and sines are
/// given as [batch, sequence, pairs]. A pair is two neighbours if `interleaved`, and otherwise one from each half.
Value rotate(Value x, Value cos, Value sin, bool interleaved);

/// Appends to a cache of [batch, heads, sequence, width], if there is one.
Value appended(std::optional<Value> past, Value x);

/// The scale and the softcap. A scale of 0 stands for the default, as it does in ONNX Runtime.
AttentionOptions attentionOptions(Call& call);

}  // namespace temper
