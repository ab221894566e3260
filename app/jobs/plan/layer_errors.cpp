#include "app/jobs/plan/layer_errors.h"

#include <cmath>
#include <numeric>

#include "app/jobs/run/sample_runner.h"
#include "core/graph/arithmetic.h"
#include "core/graph/interpreter.h"
#include "core/passes/queries.h"
#include "core/passes/simplify.h"
#include "core/tuning/statistics.h"

namespace temper::jobs {
namespace {

constexpr int64_t kExcerptRows = 16;
constexpr int64_t kExcerptColumns = 16;
constexpr const char* kExcerptName = "layer";

double squaresOf(std::span<const double> values) {
  return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
}

/// Evenly spaced columns of a matmul's weight, or rows of a table, as [depth, columns]. The rest is not converted.
Tensor someColumnsOf(const Graph& graph, const Layer& layer) {
  NodeId source = graph.nodes[layer.node].operands[layer.table ? 0 : 1];
  const Shape& shape = graph.nodes[source].type.shape;
  const Layout whole = viewOf(graph.nodes[source]) ? *viewOf(graph.nodes[source]) : contiguous(shape);
  if (viewOf(graph.nodes[source])) source = graph.nodes[source].operands[0];
  if (applies(graph.nodes[source], ScalarOp::Cast) && !blocksUnder(graph, source))
    source = graph.nodes[source].operands[0];
  const size_t along = shape.size() - (layer.table ? 1 : 2);
  const size_t across = shape.size() - (layer.table ? 2 : 1);
  const int64_t columns = std::min(shape[across], kExcerptColumns);
  Graph picked{.nodes = graph.nodes, .origins = graph.origins};
  picked.nodes.push_back(
      {op::View{{whole.offset, {whole.strides[along], whole.strides[across] * (shape[across] / columns)}}},
       {source},
       {graph.nodes[source].type.dtype, {shape[along], columns}},
       true});
  const auto id = static_cast<NodeId>(graph.nodes.size());
  return evaluate(picked, {&id, 1}).front().converted(DType::F32);
}

/// Each row counts the same, since a decoder's first token may be a thousand times as large as the others.
Smoothing smoothingFor(std::span<const std::vector<double>> rows) {
  constexpr double kLeastOfMedian = 0.3;
  std::vector<double> sizes(rows.front().size());
  for (const std::vector<double>& row : rows) {
    const double squares = squaresOf(row);
    for (size_t channel = 0; channel < row.size(); ++channel) sizes[channel] += row[channel] * row[channel] / squares;
  }
  const double usual = median(sizes);
  Smoothing exponents;
  for (const double size : sizes) {
    const double relative = usual > 0 ? std::max(std::sqrt(size / usual), kLeastOfMedian) : 1;
    exponents.push_back(static_cast<int>(std::lround(kSmoothingStepsPerOctave * std::log2(relative) / 2)));
  }
  return exponents;
}

}  // namespace

LayerExcerpt::LayerExcerpt(const Graph& graph, const Layer& layer, std::span<const std::vector<double>> inputs) {
  const Tensor weight = someColumnsOf(graph, layer);
  const int64_t depth = weight.shape().front();
  std::vector<double> values = materialise(SeededTensor{{DType::F32, {kExcerptRows, depth}}}).doubles();
  for (int64_t row = 0; row < kExcerptRows; ++row) {
    const std::span<double> own = std::span(values).subspan(row * depth, depth);
    if (!inputs.empty()) std::ranges::copy(inputs[(2 * row + 1) * inputs.size() / (2 * kExcerptRows)], own.begin());
    const double length = std::sqrt(squaresOf(own));
    for (double& value : own) value /= length;
  }
  rows_ = Tensor::fromDoubles({DType::F32, {kExcerptRows, depth}}, values);
  if (!inputs.empty()) smoothing_ = smoothingFor(inputs);
  Builder builder;
  builder.setOrigin({"MatMul", kExcerptName});
  builder.output("result", matmul(builder.input("rows", rows_.type()), builder.constant(weight)));
  graph_ = simplify(builder.finish(), Halves::Widen);
  exact_ = resultIn({});
}

Tensor LayerExcerpt::resultIn(const PlanOptions& options) const {
  return interpret(lowerPrecision(graph_, Precision::Own, DType::F32, options).value_or(graph_), {&rows_, 1}, {},
                   Rounding::Nearest)
      .front();
}

double LayerExcerpt::errorOf(const LayerFormat& format, bool smoothed) const try {
  PlanOptions options{.formats = {{kExcerptName, std::string(format.name)}}};
  if (smoothed) options.smoothing[kExcerptName] = smoothing_;
  std::vector<double> errors = resultIn(options).doubles();
  std::ranges::transform(errors, exact_.doubles(), errors.begin(), std::minus());
  const double variance = squaresOf(errors) / static_cast<double>(errors.size());
  return std::isfinite(variance) ? variance : INFINITY;
} catch (const InputError&) {
  return INFINITY;
}

std::map<std::string, std::vector<std::vector<double>>> layerInputsOf(LossMeter& meter) {
  constexpr int64_t kRowsOfSample = 128;
  constexpr size_t kEnoughRows = 192;
  constexpr size_t kMostSamples = 4;
  std::map<std::string, std::vector<std::vector<double>>> inputs;
  const std::vector<LossSample>& samples = meter.samples().search;
  for (const LossSample& sample : std::span(samples).first(std::min(samples.size(), kMostSamples))) {
    Model tapped = *sample.model;
    Graph& graph = tapped.graph = simplify(tapped.graph, Halves::Widen);
    graph.outputs.clear();
    for (const Layer& layer : layersOf(graph)) {
      const Node matmul = graph.nodes[layer.node];
      const Shape right = layer.table ? Shape() : graph.nodes[matmul.operands[1]].type.shape;
      // Each expert has only some of its rows.
      if (layer.table || graph.nodes[layer.weight].type.count() > countOf({right.end() - 2, right.end()})) continue;
      const TensorType left = graph.nodes[matmul.operands[0]].type;
      const int64_t depth = left.shape.back();
      const int64_t offered = std::max<int64_t>(
          std::lround(sample.share.to * static_cast<double>(left.count()) / static_cast<double>(depth)), 1);
      const int64_t step = ceilDiv(offered, kRowsOfSample);
      graph.outputs.push_back({layer.name, static_cast<NodeId>(graph.nodes.size())});
      graph.nodes.push_back({op::View{{0, {step * depth, 1}}},
                             {matmul.operands[0]},
                             {left.dtype, {ceilDiv(offered, step), depth}},
                             false,
                             matmul.origin});
    }
    if (graph.outputs.empty()) break;
    LoadedModel loaded = meter.load(lowerModel(tapped, "fp32"));
    size_t most = 0;
    for (size_t output = 0; const Tensor& rows : outputsFor(loaded.plan, *loaded.model, *sample.model)) {
      std::vector<std::vector<double>>& own = inputs[graph.outputs[output++].name];
      const std::vector<double> values = rows.doubles();
      for (auto first = values.begin(); first != values.end(); first += rows.shape().back()) {
        const std::vector row(first, first + rows.shape().back());
        if (std::isnormal(squaresOf(row))) own.push_back(row);
      }
      most = std::max(most, own.size());
    }
    if (most >= kEnoughRows) break;
  }
  return inputs;
}

}  // namespace temper::jobs
