#include "core/import/block_weights.h"

#include "core/graph/arithmetic.h"
#include "core/graph/blocks.h"
#include "core/passes/queries.h"

namespace temper {
namespace {

class CodeReader {
public:
  explicit CodeReader(const PackedCodes& codes)
      : codes_(codes), tensor_(materialise(codes.bytes)), bytes_(tensor_.bytes().data()) {}

  uint8_t at(int64_t row, int64_t column) const {
    const int64_t bit = (row * codes_.layout.strides[0] + column * codes_.layout.strides[1]) * codes_.bits;
    return static_cast<uint8_t>((std::to_integer<int>(bytes_[bit / 8]) >> bit % 8 & ((1 << codes_.bits) - 1)) +
                                codes_.bias);
  }

private:
  const PackedCodes& codes_;
  Tensor tensor_;
  const std::byte* bytes_;
};

Tensor packedInBlocks(const QuantisedMatrix& matrix, DType type) {
  const int64_t group = formatOf(type).group;
  const CodeReader codes(matrix.codes);
  const std::optional<CodeReader> zeros(matrix.zeros);
  const std::vector<double> scales = materialise(matrix.scales).doubles();
  Tensor result({type, {matrix.rows, matrix.columns}});
  WeightBlock block;
  for (int64_t row = 0; row < matrix.rows; ++row) {
    for (int64_t first = 0; first < matrix.columns; first += group) {
      const int64_t number = first / matrix.block;
      block.scale =
          static_cast<float>(scales[row * matrix.scalesLayout.strides[0] + number * matrix.scalesLayout.strides[1]]);
      block.offsets[0] = zeros ? zeros->at(row, number) : matrix.zero;
      for (int64_t place = 0; place < group; ++place) block.codes[place] = codes.at(row, first + place);
      writeBlock(result, row, first / group, block);
    }
  }
  return result;
}

std::string keyOf(const Weight& weight) {
  const auto* deferred = std::get_if<DeferredTensor>(&weight);
  return deferred ? deferred->key : fmt::format("{}", fmt::ptr(std::get<Tensor>(weight).bytes().data()));
}

}  // namespace

std::optional<Value> keptInBlocks(Builder& builder, const QuantisedMatrix& matrix) {
  const DType type = matrix.bits > 4                                   ? DType::Q8_Z
                     : matrix.block % formatOf(DType::Q4_Z).group == 0 ? DType::Q4_Z
                                                                       : DType::Q4_Z16;
  const int64_t group = formatOf(type).group;
  if (matrix.block % group != 0 || matrix.columns % group != 0 || typeOf(matrix.scales).dtype == DType::F64) return {};
  const std::string key =
      fmt::format("{} {} {} {} {}", matrix.block, keyOf(matrix.codes.bytes), matrix.codes.layout.strides[0],
                  keyOf(matrix.scales), matrix.zeros ? keyOf(matrix.zeros->bytes) : "");
  const DeferredTensor blocks{
      {type, {matrix.rows, matrix.columns}}, key, std::bind_front(packedInBlocks, matrix, type)};
  return cast(builder.constant(blocks), DType::F32);
}

const Weight* weightUnder(const Graph& graph, NodeId id) {
  const auto* constant = std::get_if<op::Constant>(&graph.nodes[underReshapes(graph, id)].op);
  return constant ? &constant->weight : nullptr;
}

std::optional<Weight> storedWeightOf(Value value) {
  const Weight* weight = weightUnder(value.builder().graph(), value.id());
  return weight ? std::optional(*weight) : std::nullopt;
}

op::MatMul roundingFor(Value weight) {
  const Graph& graph = weight.builder().graph();
  const std::optional<NodeId> blocks = blocksUnder(graph, underViews(graph, weight.id()));
  return {blocks ? formatOf(graph.nodes[*blocks].type.dtype).group : 0};
}

}  // namespace temper
