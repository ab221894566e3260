#include "backends/cuda/paths.h"

#include <fmt/ranges.h>

#include "backends/cuda/architecture.h"
#include "backends/cuda/codegen/syntax.h"
#include "core/graph/blocks.h"
#include "core/kernel/limits.h"
#include "core/kernel/operands.h"

namespace temper::cuda {
namespace {

/// With more rows, the left operand is worth a place in shared memory.
constexpr int64_t kMostGemvRows = 4;
constexpr int64_t kMostDecodeQueries = 2;
/// The smallest tiles of flash attention then fit every architecture's shared memory.
constexpr int64_t kDeepestFlash = 256;

/// As when experts decode: each has room for every choice of a token, and gets one at most.
bool hasOneRowUsually(const Kernel& contraction) {
  const Axis& rows = contraction.axes[lastAxis(contraction, Role::Row)];
  return rows.usual > 0 &&
         rows.usual * extentOf(contraction, Role::Row) <= extentOf(contraction, Role::Batch) * rows.extent;
}

bool isGemv(const Kernel& contraction) {
  return extentOf(contraction, Role::Row) <= kMostGemvRows || hasOneRowUsually(contraction);
}

/// A weight, that is, which packing can lay out for register tiles. One that a GEMV may share is not.
bool isInterleaved(const Kernel& contraction) {
  const Argument& right = contraction.arguments[factorOf(contraction, Role::Inner, 1).argument];
  return !isGemv(contraction) && right.constant && !right.shared && !blockWeightsOf(contraction);
}

/// Whether all the matmuls over a role have this type on one side.
bool allAre(const Kernel& kernel, Role over, int side, DType type) {
  return std::ranges::all_of(kernel.terms, [&](const Term& term) {
    return term.kind != Term::Kind::MatMul || term.over != over || kernel.terms[term.operands[side]].type == type;
  });
}

/// Whether the values are multiplied by the probabilities in bfloat16.
bool roundsProbabilities(const Kernel& attention) {
  const Term& weights = factorOf(attention, Role::Inner, 0);
  return weights.kind == Term::Kind::Apply && weights.op == ScalarOp::Cast && weights.type == DType::BF16 &&
         weights.operands[0] == softmaxOf(attention);
}

/// Kernels with the same text pack a weight alike.
std::string packedFormOf(const Kernel& contraction, const Packing& packing) {
  const Term& right = factorOf(contraction, Role::Inner, 1);
  std::vector<int64_t> numbers{right.layout.offset};
  for (size_t index = 0; const Axis& axis : contraction.axes) {
    if (axis.role != Role::Row) numbers.insert(numbers.end(), {axis.extent, right.layout.strides[index]});
    ++index;
  }
  return fmt::format("{} {} {}", nameOf(right.type), nameOf(packing.type), fmt::join(numbers, " "));
}

/// In bytes, if the role's coordinate moves by one stride at any run-time extents.
std::optional<int64_t> bytesOver(const Kernel& kernel, const Term& load, Role role) {
  const std::optional<int64_t> stride = strideOver(kernel, load.layout, role);
  for (size_t axis = lastAxis(kernel, role); axis > 0 && kernel.axes[axis - 1].role == role; --axis) {
    if (kernel.axes[axis].limit >= 0 && stride != 0) return {};
  }
  return stride ? std::optional(*stride * byteSize(load.type)) : std::nullopt;
}

}  // namespace

Path pathOf(const Kernel& kernel) {
  switch (kernel.family) {
    case Family::Contraction:
      return !isGemv(kernel) ? Path::TiledMatMul : blockWeightsOf(kernel) ? Path::BlockGemv : Path::Gemv;
    case Family::Attention:
      return extentOf(kernel, Role::Row) <= kMostDecodeQueries ||
                     extentOf(kernel, Role::HeadDim) * std::ssize(scoresOf(kernel)) > kDeepestFlash
                 ? Path::DecodeAttention
                 : Path::FlashAttention;
    case Family::RowReduce: return Path::RowReduce;
    default: return Path::Map;
  }
}

Arithmetic arithmeticFor(const Kernel& kernel, Role over) {
  const auto are = [&](int side, DType type) { return allAre(kernel, over, side, type); };
  const auto registerTiles = [&](const char* type) {
    return fmt::format("RegisterTiles<{}, {}>", type, isInterleaved(kernel));
  };
  if (roundsActivations(kernel)) {
    const DType blocks = blockWeightsOf(kernel).value();
    const int64_t group = formatOf(blocks).group;
    return {fmt::format("BlockCores<{}>", formatName(blocks)), DType::I8, DType::U8, std::max<int64_t>(group, 32),
            group < 32 ? 500 : 1000};
  }
  if (kernel.terms[matMulOver(kernel, over)].type == DType::I32) {
    if (are(0, DType::U8) && are(1, DType::I8)) return {"ByteCores", DType::U8, DType::I8, 32, 4096};
    return {registerTiles("int"), DType::I32, DType::I32, 8, 56, false};
  }
  if (are(0, DType::BF16) && are(1, DType::BF16)) return {"BfloatCores", DType::BF16, DType::BF16, 16, 2048};
  if (are(1, DType::F16)) return {"HalfCores", DType::F32, DType::F16, 16, 768};
  const bool attends = kernel.family == Family::Attention;
  return {attends ? "FloatFragments" : registerTiles("float"), DType::F32, DType::F32, 8, 104, false};
}

int64_t gemvRowsOf(const Kernel& contraction) {
  return hasOneRowUsually(contraction) ? 1 : extentOf(contraction, Role::Row);
}

bool roundsActivations(const Kernel& kernel) {
  return blockWeightsOf(kernel) && kernel.terms[matMulOver(kernel, Role::Inner)].rounds;
}

bool reweighs(const Kernel& attention) {
  return attention.terms[matMulOver(attention, Role::Inner)].operands[0] != softmaxOf(attention) &&
         !roundsProbabilities(attention);
}

Kernel withOnePassRounding(Kernel kernel) {
  if (kernel.family == Family::Attention && roundsProbabilities(kernel))
    kernel.terms[kernel.terms[matMulOver(kernel, Role::Inner)].operands[0]].rounds = true;
  return kernel;
}

DType valueTypeOf(const Kernel& attention) {
  const DType values = factorOf(attention, Role::Inner, 1).type;
  if (values == DType::BF16 && factorOf(attention, Role::Inner, 0).type == DType::BF16) return values;
  // Other weights than exponentials might not fit in halves.
  return values == DType::F16 && !reweighs(attention) ? values : DType::F32;
}

std::optional<Packing> packingOf(const Kernel& kernel) {
  if (kernel.family != Family::Contraction || blockWeightsOf(kernel)) return {};
  const int argument = factorOf(kernel, Role::Inner, 1).argument;
  if (!kernel.arguments[argument].constant) return {};
  constexpr int64_t kSectorBytes = 32;
  const Arithmetic arithmetic = arithmeticFor(kernel, Role::Inner);
  const bool interleaved = !arithmetic.tensorCores && isInterleaved(kernel);
  return Packing{.argument = argument,
                 .type = arithmetic.right,
                 .interleaved = interleaved,
                 .depth = roundUp(extentOf(kernel, Role::Inner), kSectorBytes / byteSize(arithmetic.right)),
                 .lines = roundUp(extentOf(kernel, Role::Column), interleaved ? kWarp : 1),
                 .batches = extentOf(kernel, Role::Batch)};
}

std::optional<Lines> linesOf(const Kernel& contraction, int side) {
  // TMA's coordinates have 32 bits, and a box may reach beyond an extent.
  constexpr int64_t kLargest = int64_t{1} << 30;
  const Term& load = factorOf(contraction, Role::Inner, side);
  const Role role = side == 0 ? Role::Row : Role::Column;
  Lines lines{.argument = load.argument,
              .length = extentOf(contraction, Role::Inner) * byteSize(load.type),
              .count = extentOf(contraction, role)};
  if (const std::optional<Packing> packing = side == 1 ? packingOf(contraction) : std::nullopt) {
    lines.stride = packing->depth * byteSize(packing->type);
    lines.batchStride = packing->batches > 1 ? lines.count * lines.stride : 0;
  } else {
    if (bytesOver(contraction, load, Role::Inner) != byteSize(load.type)) return {};
    lines.offset = load.layout.offset * byteSize(load.type);
    lines.stride = bytesOver(contraction, load, role).value_or(-1);
    lines.batchStride = bytesOver(contraction, load, Role::Batch).value_or(-1);
  }
  if (lines.batchStride > 0) lines.batches = extentOf(contraction, Role::Batch);
  const bool aligned = (lines.offset | lines.stride | lines.batchStride) % kChunkBytes == 0;
  if (!aligned || lines.stride < lines.length || lines.batchStride < 0) return {};
  if (lines.batches == 1) lines.batchStride = lines.count * lines.stride;
  if (std::max({lines.length, lines.count, lines.batches}) > kLargest) return {};
  return lines;
}

bool suitsWgmma(const Kernel& kernel) {
  if (pathOf(kernel) != Path::TiledMatMul || blockWeightsOf(kernel) || isLimited(kernel, Role::Inner)) return false;
  const Arithmetic arithmetic = arithmeticFor(kernel, Role::Inner);
  return arithmetic.tensorCores && factorOf(kernel, Role::Inner, 0).type == arithmetic.left &&
         2 * extentOf(kernel, Role::Inner) * byteSize(arithmetic.right) > kPanelBytes && linesOf(kernel, 0) &&
         linesOf(kernel, 1);
}

WeightLayout weightLayoutOf(const Plan& plan) {
  std::vector<std::optional<PackedArgument>> packed;
  for (const PlannedKernel& planned : plan.kernels) {
    std::optional<PackedArgument>& own = packed.emplace_back();
    const std::optional<Packing> packing = packingOf(planned.kernel);
    if (!packing) continue;
    const bool shared = planned.kernel.arguments[packing->argument].shared;
    own = {packing->argument, packing->bytes(), shared ? packedFormOf(planned.kernel, *packing) : ""};
  }
  return {plan, packed, kAlignment};
}

}  // namespace temper::cuda
