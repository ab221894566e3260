#pragma once

#include "core/graph/builder.h"
#include "core/import/configs/settings.h"

namespace temper {

/// Rotary position embedding, as a configuration states it for one kind of layer.
struct RotarySettings {
  std::optional<Settings> scaling;  ///< `rope_parameters`, or the older `rope_scaling`.
  double theta = 10'000;            ///< Unless `scaling` has its own.
  bool mayBePartial = false;        ///< The model reads `partial_rotary_factor`.
  bool yarnIsLongRope = false;      ///< Phi-3's first configurations called LongRoPE so.
  std::optional<Value> length;      ///< By which LongRoPE chooses its frequencies, in place of the last position.
};

/// The cosine and sine of each position's angle for each channel that turns, along the last axis.
struct Rotation {
  Value cos;
  Value sin;
};

/// Throws UnsupportedConfig for a `rope_type` other than default, linear, llama3, yarn and longrope.
Rotation rotationOf(const Settings& settings, const RotarySettings& rotary, Value positions, int64_t headDim);

/// The most tokens for which LongRoPE takes its short factors, if they differ from its long ones.
std::optional<int64_t> shortContextOf(const Settings& settings, const RotarySettings& rotary, int64_t headDim);

/// Turns channel i of each head with channel i + half. Channels beyond the rotation's stay as they are.
Value rotate(Value heads, const Rotation& rotation);

}  // namespace temper
