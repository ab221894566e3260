#include "core/import/configs/rotary.h"

#include <cmath>
#include <numbers>

#include "core/graph/arithmetic.h"
#include "core/import/messages.h"

namespace temper {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

/// In radians a position, for each pair of channels.
using Frequencies = std::vector<double>;

struct Spectrum {
  Frequencies frequencies;
  double amplitude = 1;  ///< The cosines and sines are multiplied by this.
  /// LongRoPE's, once any position lies beyond the context that the model was first trained on.
  std::optional<Frequencies> longFrequencies;
};

double positiveIn(const Settings& rope, const std::string& key, double otherwise) {
  const double value = rope.floating(key, otherwise);
  if (!(value > 0)) throw InputError("{} must be above 0", inQuotes(key));
  return value;
}

/// Llama 3 slows the frequencies that turn seldom within the first context, and blends between.
Spectrum llama3Spectrum(Frequencies frequencies, const Settings& rope, double factor, double context) {
  const double low = rope.floating("low_freq_factor", 1);
  const double high = rope.floating("high_freq_factor", 4);
  for (double& frequency : frequencies) {
    const double kept = std::clamp((context * frequency / kTurn - low) / (high - low), 0.0, 1.0);
    frequency = std::lerp(frequency / factor, frequency, kept);
  }
  return {frequencies};
}

/// YaRN (arXiv:2309.00071) blends by the pair's index, and sharpens the scores.
Spectrum yarnSpectrum(Frequencies frequencies, const Settings& rope, double factor, double context, double theta) {
  const auto pairs = static_cast<double>(frequencies.size());
  const auto pairThatTurns = [&](const std::string& key, double usualTurns) {
    const double turns = rope.floating(key, 0) == 0 ? usualTurns : positiveIn(rope, key, usualTurns);
    return pairs * std::log(context / (turns * kTurn)) / std::log(theta);
  };
  const bool whole = rope.flag("truncate", true);
  const double fast = pairThatTurns("beta_fast", 32);
  const double slow = pairThatTurns("beta_slow", 1);
  const double first = std::max(whole ? std::floor(fast) : fast, 0.0);
  const double last = std::min(whole ? std::ceil(slow) : slow, 2 * pairs - 1);
  for (double pair = 0; double& frequency : frequencies) {
    const double slowed = std::clamp((pair++ - first) / (last == first ? 1e-3 : last - first), 0.0, 1.0);
    frequency = std::lerp(frequency, frequency / factor, slowed);
  }
  const auto gain = [&](double scale) { return factor <= 1 ? 1 : 0.1 * scale * std::log(factor) + 1; };
  const double scale = rope.floating("mscale", 0);
  const double overall = rope.floating("mscale_all_dim", 0);
  return {frequencies,
          rope.floating("attention_factor", scale != 0 && overall != 0 ? gain(scale) / gain(overall) : gain(1))};
}

/// LongRoPE (arXiv:2402.13753) lists a divisor for each pair.
Spectrum longRopeSpectrum(const Frequencies& frequencies, const Settings& rope, double factor, double context) {
  const auto dividedBy = [&](const std::string& key) {
    Frequencies divided = rope.numbers(key);
    if (divided.size() != frequencies.size() || std::ranges::min(divided) <= 0)
      throw InputError("{} must list {} numbers above 0", inQuotes(key), frequencies.size());
    std::ranges::transform(frequencies, divided, divided.begin(), std::divides());
    return divided;
  };
  const double usual = factor <= 1 ? 1 : std::sqrt(1 + std::log(factor) / std::log(context));
  return Spectrum{dividedBy("short_factor"), rope.floating("attention_factor", usual), dividedBy("long_factor")};
}

int64_t firstContextOf(const Settings& settings, const Settings& rope) {
  constexpr const char* kKey = "original_max_position_embeddings";
  return settings.size(kKey, rope.size(kKey, settings.size("max_position_embeddings", 2048)));
}

Spectrum spectrumOf(const Settings& settings, const RotarySettings& rotary, int64_t channels) {
  const double theta = rotary.scaling ? positiveIn(*rotary.scaling, "rope_theta", rotary.theta) : rotary.theta;
  if (!(theta > 1)) throw InputError("\"rope_theta\" must be above 1");
  Frequencies frequencies;
  for (int64_t channel = 0; channel < channels; channel += 2)
    frequencies.push_back(std::pow(theta, -static_cast<double>(channel) / static_cast<double>(channels)));
  if (!rotary.scaling) return {frequencies};

  const Settings& rope = *rotary.scaling;
  const std::string type = rope.text("rope_type", rope.text("type", "default"));
  if (type == "default") return {frequencies};
  const auto context = static_cast<double>(firstContextOf(settings, rope));
  const double stretch = static_cast<double>(settings.size("max_position_embeddings", 2048)) / context;
  if (type == "longrope" || (rotary.yarnIsLongRope && (type == "yarn" || type == "su")))
    return longRopeSpectrum(frequencies, rope, positiveIn(rope, "factor", stretch), context);
  if (type == "yarn") return yarnSpectrum(frequencies, rope, positiveIn(rope, "factor", stretch), context, theta);
  const double factor = positiveIn(rope, "factor", 1);
  if (type == "llama3") return llama3Spectrum(frequencies, rope, factor, context);
  if (type != "linear") {
    throw UnsupportedConfig("the rope_type {} is not supported. Use default, linear, llama3, yarn or longrope",
                            inQuotes(type));
  }
  for (double& frequency : frequencies) frequency /= factor;
  return {frequencies};
}

int64_t turnedChannelsOf(const Settings& settings, const RotarySettings& rotary, int64_t headDim) {
  constexpr const char* kKey = "partial_rotary_factor";
  const Settings& rope = rotary.scaling ? *rotary.scaling : settings;
  if (!rotary.mayBePartial) {
    settings.require(kKey, 1);
    rope.require(kKey, 1);
  }
  const double share = positiveIn(rope, kKey, settings.floating(kKey, 1));
  if (share > 1) throw InputError("{} must be at most 1", inQuotes(kKey));
  const auto channels = static_cast<int64_t>(share * static_cast<double>(headDim));
  if (channels == 0 || channels % 2 != 0)
    throw InputError("rotary embedding needs an even number of channels in a head, not {}", channels);
  return channels;
}

}  // namespace

std::optional<int64_t> shortContextOf(const Settings& settings, const RotarySettings& rotary, int64_t headDim) {
  const Spectrum spectrum = spectrumOf(settings, rotary, turnedChannelsOf(settings, rotary, headDim));
  if (spectrum.longFrequencies.value_or(spectrum.frequencies) == spectrum.frequencies) return {};
  return firstContextOf(settings, rotary.scaling.value());
}

Rotation rotationOf(const Settings& settings, const RotarySettings& rotary, Value positions, int64_t headDim) {
  const int64_t channels = turnedChannelsOf(settings, rotary, headDim);
  const Spectrum spectrum = spectrumOf(settings, rotary, channels);
  const auto twiceOver = [&](const Frequencies& half) {
    Frequencies both = half;
    both.insert(both.end(), half.begin(), half.end());
    return positions.builder().constant(Tensor::fromDoubles({DType::F32, {channels}}, both));
  };
  const Value places = unsqueeze(cast(positions, DType::F32), {-1});
  Value frequencies = twiceOver(spectrum.frequencies);
  if (spectrum.longFrequencies && spectrum.longFrequencies != spectrum.frequencies) {
    const Value last = rotary.length ? *rotary.length - 1 : reduce(ScalarOp::Max, reshape(positions, {-1}), {0});
    const auto context = static_cast<double>(firstContextOf(settings, *rotary.scaling));
    frequencies = select(apply(ScalarOp::Less, last, context), frequencies, twiceOver(*spectrum.longFrequencies));
  }
  const Value angles = places * frequencies;
  const auto scaled = [&](Value x) { return spectrum.amplitude == 1 ? x : x * spectrum.amplitude; };
  return {scaled(apply(ScalarOp::Cos, angles)), scaled(apply(ScalarOp::Sin, angles))};
}

Value rotate(Value heads, const Rotation& rotation) {
  const int64_t turned = rotation.cos.extent(-1);
  if (const int64_t rest = heads.extent(-1) - turned; rest > 0)
    return concat({rotate(slice(heads, -1, 0, turned), rotation), slice(heads, -1, turned, rest)}, -1);
  const std::vector<Value> halves = split(heads, -1, 2);
  const Value kept = heads * rotation.cos;
  return kept + concat({-halves[1], halves[0]}, -1) * rotation.sin;
}

}  // namespace temper
