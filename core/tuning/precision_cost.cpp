#include "core/tuning/precision_cost.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/graph/lookups.h"
#include "core/import/messages.h"

namespace temper {
namespace {

/// Which of an output's elements belong to a token.
class Padding {
public:
  Padding(const Model& model, const std::string& output, const Shape& shape) {
    const std::optional<Tensor> mask = maskFor(model, output);
    if (!mask || mask->shape().size() != 2 || shape.size() < 2 || shape[0] != mask->shape()[0]) return;
    // Two axes are a batch and its classes or features, except for the span of an answer. Four are a cache.
    if (shape.size() == 2 && !output.starts_with("start_") && !output.starts_with("end_")) return;
    const size_t axis = shape.size() == 4 ? 2 : 1;
    width_ = mask->shape()[1];
    // A decoder's mask also covers the tokens in its cache, which come first.
    if (shape[axis] > width_ || (shape[axis] < width_ && !hasInput(model, "past"))) return;
    mask_ = mask->doubles();
    tokens_ = shape[axis];
    tokenStride_ = countOf({shape.begin() + static_cast<ptrdiff_t>(axis) + 1, shape.end()});
    batchStride_ = countOf({shape.begin() + 1, shape.end()});
  }

  bool hides(int64_t element) const {
    return !mask_.empty() &&
           mask_[(element / batchStride_ + 1) * width_ - tokens_ + element / tokenStride_ % tokens_] == 0;
  }

  /// The starts of the rows of this length that have any element which is not hidden.
  std::vector<int64_t> shownRows(int64_t elements, int64_t length) const {
    std::vector<int64_t> starts;
    for (int64_t first = 0; first < elements; first += length) {
      if (isWithinRows() || !hides(first)) starts.push_back(first);
    }
    return starts;
  }
  bool isWithinRows() const { return !mask_.empty() && tokenStride_ == 1; }

private:
  static bool hasInput(const Model& model, std::string_view start) {
    return std::ranges::any_of(model.graph.inputs,
                               [&](const NamedValue& input) { return input.name.starts_with(start); });
  }

  static std::optional<Tensor> maskFor(const Model& model, const std::string& output) {
    const bool ofEncoder = output.find("encoder") != output.npos;
    const std::string name = ofEncoder && hasInput(model, "encoder_attention_mask") ? "encoder_attention_mask"
                             : !ofEncoder && hasInput(model, "decoder_input")       ? "decoder_attention_mask"
                                                                                    : "attention_mask";
    for (size_t input = 0; input < model.inputs.size(); ++input) {
      if (model.graph.inputs[input].name == name) return model.inputs[input];
    }
    return std::nullopt;
  }

  std::vector<double> mask_;
  int64_t width_ = 0;
  int64_t tokens_ = 0;
  int64_t tokenStride_ = 1;
  int64_t batchStride_ = 1;
};

double klOf(std::span<const double> actual, std::span<const double> expected) {
  const auto lowered = [](std::span<const double> logits) -> Eigen::ArrayXd {
    // Far enough down to have no chance, and no infinity to subtract from another.
    constexpr double kImpossible = -1e4;
    const Eigen::Map<const Eigen::ArrayXd> values(logits.data(), std::ssize(logits));
    return (values - values.maxCoeff()).max(kImpossible);
  };

  constexpr double kAboveDenormals = -600;
  const Eigen::ArrayXd own = lowered(actual);
  const Eigen::ArrayXd exact = lowered(expected);
  const Eigen::ArrayXd chances = exact.max(kAboveDenormals).exp();
  const double sum = chances.sum();
  return std::max((chances * (exact - own)).sum() / sum + std::log(own.max(kAboveDenormals).exp().sum() / sum), 0.0);
}

}  // namespace

Deviation PrecisionCost::overall() const {
  if (!failure.empty()) return {};
  Deviation worst{.largestError = 0.0, .cosine = 1.0, .relativeError = 0.0};
  for (const OutputDeviation& output : outputs) {
    const auto& [largestError, cosine, relativeError] = output.deviation;
    if (!largestError || !cosine) return {};
    worst = {std::max(worst.largestError, largestError), std::min(worst.cosine, cosine),
             worst.relativeError && relativeError ? std::max(worst.relativeError, relativeError) : std::nullopt};
  }
  return worst;
}

std::optional<Divergence> PrecisionCost::overallDivergence() const {
  std::optional<Divergence> worst;
  for (const OutputDeviation& output : outputs) {
    if (!output.divergence) continue;
    const Divergence known = worst.value_or(Divergence());
    worst = {std::max(known.kl, output.divergence->kl),
             std::min(known.top1Agreement, output.divergence->top1Agreement)};
  }
  return worst;
}

bool generatedInputsTell(const Model& model) {
  return model.seeded || lookupsIn(model.graph, nodesOf(model.graph.inputs), nodesOf(model.graph.outputs)).empty();
}

void PrecisionMeter::add(const Model& model, std::span<const Tensor> outputs, std::span<const Tensor> fp32Outputs,
                         RowShare share) {
  const bool realData = !model.inputs.empty();
  samples_ += realData ? 1 : 0;
  outputs_.resize(outputs.size());
  for (size_t output = 0; output < outputs.size(); ++output) {
    Sums& sums = outputs_[output];
    sums.name = model.graph.outputs.at(output).name;
    const Shape& shape = outputs[output].shape();
    const Padding padding(model, sums.name, shape);
    const bool logits =
        realData && isFloat(outputs[output].dtype()) && lowerCase(sums.name).find("logit") != sums.name.npos;
    const int64_t length = std::max<int64_t>(shape.empty() ? 1 : shape.back(), 1);
    const std::vector<int64_t> starts = padding.shownRows(outputs[output].count(), length);
    const auto rowOf = [&](const Tensor& tensor, int64_t first) {
      const std::shared_ptr<std::byte> start(std::shared_ptr<void>(),
                                             tensor.bytes().data() + first * byteSize(tensor.dtype()));
      std::vector<double> row = Tensor({tensor.dtype(), {length}}, start).doubles();
      if (padding.isWithinRows())
        std::erase_if(row, [&](const double& value) { return padding.hides(first + (&value - row.data())); });
      return row;
    };
    for (double number = 0; const int64_t first : starts) {
      const double place = number++ / static_cast<double>(starts.size());
      if (place < share.from || place >= share.to) continue;
      const std::vector<double> actualRow = rowOf(outputs[output], first);
      const std::vector<double> expectedRow = rowOf(fp32Outputs[output], first);
      sums.used = true;
      sums.deviation.add(actualRow, expectedRow);
      if (!logits || actualRow.size() < 2) continue;
      const auto choiceIn = [](const std::vector<double>& row) { return std::ranges::max_element(row) - row.begin(); };
      sums.kl += klOf(actualRow, expectedRow);
      sums.agreeing += choiceIn(actualRow) == choiceIn(expectedRow) ? 1 : 0;
      ++sums.rows;
    }
  }
}

double PrecisionMeter::logitRows() const {
  double fewest = 0;
  for (const Sums& sums : outputs_) {
    if (sums.rows > 0 && (fewest == 0 || sums.rows < fewest)) fewest = sums.rows;
  }
  return fewest;
}

PrecisionCost PrecisionMeter::cost() const {
  PrecisionCost cost{.samples = samples_};
  for (const Sums& sums : outputs_) {
    if (!sums.used) continue;
    OutputDeviation& output = cost.outputs.emplace_back(OutputDeviation{sums.name, sums.deviation.result()});
    if (sums.rows > 0 && output.deviation.largestError && std::isfinite(sums.kl))
      output.divergence = {sums.kl / sums.rows, sums.agreeing / sums.rows};
  }
  return cost;
}

}  // namespace temper
