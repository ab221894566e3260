#include "core/passes/random_kernel.h"

#include <algorithm>
#include <random>

#include "core/graph/blocks.h"
#include "core/graph/layers.h"
#include "core/graph/ranged.h"
#include "core/passes/pipeline.h"

namespace temper {
namespace {

/// Writes a small random graph around one layer.
class RandomKernelBuilder {
public:
  RandomKernelBuilder(uint64_t seed, Precision precision) : random_(seed), precision_(precision) {}

  Graph graphOf(Family family) {
    switch (family) {
      case Family::Contraction: builder_.output("y", contraction()); break;
      case Family::Attention: builder_.output("y", attend()); break;
      case Family::RowReduce: builder_.output("y", rowReduction()); break;
      default: builder_.output("y", map()); break;
    }
    return builder_.finish();
  }

  Graph runTimeGraphOf(Family family) {
    switch (family) {
      case Family::Contraction: builder_.output("y", oneIn(3) ? rangedMatMul() : blockMatMul()); break;
      case Family::Attention: builder_.output("y", rangedAttention()); break;
      case Family::RowReduce: builder_.output("y", rangedReduction()); break;
      default: builder_.output("y", rangedMap()); break;
    }
    return builder_.finish();
  }

private:
  Size ranged(int64_t most) {
    const std::string name = fmt::format("size{}", builder_.graph().inputs.size());
    return builder_.ranges().declare({name, 1, 1 + extent(most)}, builder_.input(name, {DType::I64, {}}));
  }
  Size maybeRanged(int64_t most) { return oneIn(2) ? ranged(most) : extent(most); }

  Value rangedInput(const Sizes& sizes) {
    Value x = input(boundsOf(sizes));
    for (int64_t axis = 0; axis < x.rank(); ++axis) x = trimmed(x, axis, sizes[axis]);
    return x;
  }

  Value blocks(int64_t rows, int64_t mostBlocks) {
    const auto type = static_cast<DType>(static_cast<int>(DType::Q4_0) +
                                         upTo(static_cast<int>(DType::Q4_B128) - static_cast<int>(DType::Bool)) - 1);
    return cast(weight({rows, formatOf(type).length() * upTo(formatOf(type).groups > 1 ? 2 : mostBlocks)}, type),
                DType::F32);
  }

  /// Of experts, some of whose rows are in use.
  Value raggedRows(Value x) {
    const Digit rows = digitOf(x.shape(), 1);
    return builder_.add(op::Trim{rows, digitOf(x.shape(), 0)}, {x, input({x.extent(0)}, DType::I64)}, x.type());
  }

  Value blockMatMul() {
    const int64_t experts = oneIn(4) ? 1 + upTo(3) : 1;
    const int64_t columns = experts > 1 ? roundUp(extent(60), kPanelRows) : extent(100);
    const Value matrix = blocks(experts * columns, 5);
    const int64_t depth = matrix.extent(1);
    const op::MatMul kind{oneIn(4) ? 0 : formatOf(builder_.graph().nodes[matrix.id() - 1].type.dtype).group};
    const Size rows = experts > 1 ? 1 + extent(20) : oneIn(3) ? 1 : maybeRanged(40);
    const Value x = rangedInput({experts > 1 ? experts : maybeRanged(2), rows, depth});
    const Value y =
        matmul(experts > 1 ? raggedRows(x) : x, moveAxis(reshape(matrix, {experts, columns, depth}), -1, -2), kind);
    return oneIn(2) ? gelu(y + weight({columns})) : y;
  }

  Value rangedMatMul() {
    const int64_t batch = 1 + upTo(3);
    const int64_t depth = extent(300);
    const Size rows = ranged(70);
    if (oneIn(4)) return matmul(raggedRows(input({batch, rows.highest(), depth})), weight({batch, depth, extent(70)}));
    const Size several = maybeRanged(3);
    if (oneIn(2)) return relu(matmul(rangedInput({several, rows, depth}), weight({depth, extent(150)})));
    const Size summed = maybeRanged(300);
    const Value left = rangedInput({several, rows, summed});
    return matmul(left, rangedInput({several, summed, maybeRanged(70)}));
  }

  Value rangedAttention() {
    const Sizes sizes{maybeRanged(2), upTo(2), oneIn(3) ? 1 : maybeRanged(40), ranged(150),
                      roundUp(extent(64), oneIn(3) ? 1 : 16)};
    const Value q = rangedInput({sizes[0], sizes[1] * upTo(3), sizes[2], sizes[4]});
    const Value k = rangedInput({sizes[0], sizes[1], sizes[3], sizes[4]});
    const Value v = rangedInput(k.sizes());
    AttentionOptions options;
    if (oneIn(2)) options.masks.push_back(rangedInput({sizes[0], 1, 1, sizes[3]}));
    if (oneIn(2)) options.masks.push_back(causalMask(builder_, sizes[2], sizes[3], 0));
    return mergeHeads(attention(q, k, v, options).result);
  }

  Value rangedReduction() {
    const Value x = rangedInput({maybeRanged(3), ranged(20), maybeRanged(200) + 1});
    return oneIn(2) ? softmax(x) : oneIn(2) ? mean(x, {1}) : normalise(x, {2}, 1e-5).result;
  }

  Value rangedMap() {
    const Value x = rangedInput({maybeRanged(3), ranged(40), maybeRanged(100)});
    if (oneIn(3)) return take(blocks(extent(40), 3), cast(slice(x, 2, 0, 1) * 8, DType::I64), 0);
    if (oneIn(2) || x.isRanged(0) || x.isRanged(2)) return tanh(x);
    const Value state = input({x.extent(0), x.extent(1) + upTo(30), x.extent(2)});
    return updated(state, x * 2, 1, input({}, DType::I64));
  }

  int64_t upTo(int64_t most) { return 1 + static_cast<int64_t>(random_() % most); }
  bool oneIn(int64_t count) { return upTo(count) == 1; }
  /// Often 1 or a multiple of the vector width, and mostly ragged.
  int64_t extent(int64_t most) { return oneIn(8) ? 1 : oneIn(5) ? roundUp(upTo(most), 16) : upTo(most); }

  Value input(const Shape& shape, DType dtype = DType::F32) { return builder_.input("x", {dtype, shape}); }
  Value weight(const Shape& shape, DType dtype = DType::F32) { return builder_.constant(SeededTensor{{dtype, shape}}); }

  /// A weight or an input, which may be stored transposed or inside something larger.
  Value operand(Shape shape, bool constant, DType dtype = DType::F32) {
    const size_t rank = shape.size();
    const bool transposed = rank > 1 && !tidy_ && oneIn(3);
    if (transposed) std::swap(shape[rank - 1], shape[rank - 2]);
    const int64_t length = shape.back();
    const int64_t margin = !constant && oneIn(3) ? (tidy_ ? 32 : upTo(9)) : 0;
    shape.back() += margin;
    const Value stored = slice(constant ? weight(shape, dtype) : input(shape, dtype), -1, margin / 2, length);
    return transposed ? moveAxis(stored, -1, -2) : stored;
  }

  Value activation(Value x) {
    switch (upTo(9)) {
      case 1: return gelu(x);
      case 2: return geluTanh(x);
      case 3: return silu(x) * operand(x.shape(), false);
      case 4: return relu(x);
      case 5: return x + operand(x.shape(), false);
      case 6: return select(input({x.extent(-1)}, DType::Bool), x, exp(x));
      case 7: return cast(clamp(apply(ScalarOp::Round, x * 20), -128, 127), DType::I8);
      default: return x;
    }
  }

  /// A model's own integer matmul, of any depth.
  Value integerMatMul(const Shape& left, const Shape& right) {
    const bool wide = precision_ == Precision::Int32 && oneIn(2);
    const auto factor = [&](const Shape& shape, bool constant) {
      const DType dtype = wide ? DType::I32 : oneIn(2) ? DType::I8 : DType::U8;
      return cast(operand(shape, constant, dtype), DType::I32);
    };
    const Value a = factor(left, false);
    return cast(matmul(a, factor(right, !oneIn(3))), DType::F32);
  }

  /// One that the precision applies to.
  Value product(Shape left, Shape right) {
    const bool integer = precision_ == Precision::Int8 || precision_ == Precision::Int32;
    if (integer && oneIn(3)) return integerMatMul(left, right);
    if (precision_ != Precision::Fp32 && left[2] < kShallowestLowered) right[1] = left[2] += kShallowestLowered;
    const bool needsWeight =
        precision_ == Precision::Bf16 ? left[1] < kShallowestLowered : precision_ != Precision::Fp32;
    const Value a = operand(left, false);
    return matmul(a, operand(right, needsWeight || !oneIn(4)));
  }

  Value contraction() {
    tidy_ = oneIn(3);
    const int64_t depth = extent(tidy_ || oneIn(4) ? 600 : 90);
    const Shape sizes{oneIn(3) ? upTo(3) : 1, extent(tidy_ ? 140 : 70), extent(150), roundUp(depth, tidy_ ? 16 : 1)};
    Value y = product({sizes[0], sizes[1], sizes[3]}, {oneIn(2) ? sizes[0] : 1, sizes[3], sizes[2]});
    if (!oneIn(3)) y = y + weight({sizes[2]});
    y = activation(y);
    return oneIn(4) ? moveAxis(y, 0, upTo(2)) : y;
  }

  Value attend() {
    const Shape sizes{upTo(2), upTo(2), upTo(3), extent(50), 1 + extent(120), extent(70)};
    const int64_t batch = sizes[0];
    const int64_t heads = sizes[1] * sizes[2];
    const int64_t queries = sizes[3];
    const int64_t keys = sizes[4];
    const Value q = operand({batch, heads, queries, sizes[5]}, false);
    const Value k = operand({batch, sizes[1], keys, sizes[5]}, false);
    const int64_t width = oneIn(3) ? extent(70) : sizes[5];
    const Value v = operand({batch, sizes[1], keys, width}, false);
    AttentionOptions options{.softcap = oneIn(5) ? 2.0 : 0.0};
    if (oneIn(3)) options.masks.push_back(input({batch, 1, 1, keys}));
    if (oneIn(4)) options.masks.push_back(weight({heads, queries, keys}));
    if (oneIn(3)) options.masks.push_back(causalMask(builder_, queries, keys, std::max<int64_t>(keys - queries, 0)));
    const AttentionStages stages = attention(q, k, v, options);
    Value y = stages.result;
    if (oneIn(4)) y = matmul(stages.probabilities * input({keys}), repeatEach(v, 1, sizes[2]));
    return oneIn(2) ? mergeHeads(y) : y;
  }

  Value rowReduction() {
    const Shape shape{upTo(3), extent(30), 1 + extent(oneIn(4) ? 900 : 70)};
    const Value x = operand(shape, false);
    const Value scale = weight({shape[2]});
    // The norm before a matmul also rounds or quantises its rows.
    if (precision_ != Precision::Fp32 && oneIn(3)) return matmul(rmsNorm(x, scale, 1e-6), weight({shape[2], 3}));
    switch (upTo(8)) {
      case 1: return softmax(x * scale);
      case 2: return logSoftmax(x);
      case 3: return layerNorm(x + input(shape), scale, weight({shape[2]}), 1e-5);
      case 4: return activation(rmsNorm(x, scale, 1e-6));
      case 5: return mean(x, {0, 2});
      case 6: return reduce(ScalarOp::Min, x * x, {1, 2});
      case 7: return reduce(ScalarOp::Add, input(shape, DType::I64), {2});
      default: return x / reduce(ScalarOp::Max, abs(x) + 1, {-1});
    }
  }

  Value map() {
    const Shape shape{upTo(4), extent(40), 2 * extent(100)};
    switch (upTo(6)) {
      case 1: {
        const Value table = weight({shape[1] + 1, shape[2]});
        return activation(take(table, input({shape[0], 5}, DType::I64), upTo(2) - 1));
      }
      case 2: {
        const Value x = input(shape);
        const std::vector<Value> halves = split(x, -1, 2);
        const Value turned = concat({-halves[1], halves[0]}, -1) * weight({shape[1], shape[2]});
        return turned + x * weight({shape[1], shape[2]});
      }
      case 3: {
        const DType half = oneIn(2) ? DType::F16 : DType::BF16;
        return tanh(operand(shape, false, half));
      }
      case 4: return activation(sqrt(abs(slice(input(shape), -1, shape[2] - 1, shape[2], -1))) + 1);
      default: return activation(operand(shape, false) * 3);
    }
  }

  std::mt19937_64 random_;
  Precision precision_;
  Builder builder_;
  bool tidy_ = false;  ///< Rows are dense and aligned, as a real model's are and the fastest paths need.
};

constexpr uint64_t kRandomFamilies = 4;

Kernel firstOfFamily(const Plan& plan, Family family) {
  const auto found =
      std::ranges::find(plan.kernels, family, [](const PlannedKernel& one) { return one.kernel.family; });
  ensure(found != plan.kernels.end(), "a random layer was not fused");
  return found->kernel;
}

}  // namespace

Kernel randomKernel(uint64_t seed) {
  const auto family = static_cast<Family>(seed % kRandomFamilies);
  const Precision precision =
      precisionNamed(kPlainPrecisionNames[seed / kRandomFamilies % kPlainPrecisionNames.size()]);
  return firstOfFamily(lower(RandomKernelBuilder(seed, precision).graphOf(family), precision).plan, family);
}

Kernel randomRunTimeKernel(uint64_t seed) {
  const auto family = static_cast<Family>(seed % kRandomFamilies);
  Plan plan = lower(RandomKernelBuilder(seed, Precision::Own).runTimeGraphOf(family),
                    seed % 3 == 0 && family == Family::Attention ? Precision::Bf16 : Precision::Own)
                  .plan;
  // Those that only compute sizes come first.
  std::ranges::reverse(plan.kernels);
  return firstOfFamily(plan, family);
}

}  // namespace temper
