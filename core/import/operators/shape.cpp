#include <cmath>
#include <numeric>

#include "core/graph/ranged.h"
#include "core/import/onnx/element_type.h"
#include "core/import/operators/registry.h"

namespace temper {
namespace {

Value constant(Call& call) {
  Builder& builder = call.builder();
  if (call.has("value_float")) return builder.scalar(DType::F32, call.floating("value_float"));
  if (call.has("value_int")) return reshape(builder.integers({call.integer("value_int")}), {});
  if (call.has("value_ints")) return builder.integers(call.integers("value_ints"));
  if (call.has("value_floats")) {
    const std::vector<double> values = call.doubles("value_floats");
    return builder.constant(Tensor::fromDoubles({DType::F32, {std::ssize(values)}}, values));
  }
  if (!call.has("value")) call.checkAllUsed();
  return builder.constant(call.tensor("value"));
}

Sizes shapeInput(Call& call, size_t index) {
  Sizes sizes = call.sizesInput(index);
  checkShape(boundsOf(sizes));
  return sizes;
}

Value constantOfShape(Call& call) {
  Builder& builder = call.builder();
  const Value fill = call.has("value") ? builder.constant(call.tensor("value")) : builder.scalar(DType::F32, 0);
  return broadcastTo(reshape(fill, {}), shapeInput(call, 0));
}

Value range(Call& call) {
  call.ignore({"stash_type"});
  const DType dtype = call.input(0).dtype();
  const auto number = [&](size_t index) { return call.builder().valueOf(reshape(call.input(index), {})).doubles()[0]; };
  const double delta = number(2);
  const bool ranged = !call.builder().ranges().empty() && (!call.input(0).isConstant() || !call.input(1).isConstant());
  const double start = ranged ? NAN : number(0);
  const auto countOfValues = [&]() -> Size {
    if (ranged) {
      const auto step = bounded(toInteger(delta), "the step", 1);
      const std::optional<Size> count =
          quotientOf(call.sizesInput(1).at(0) - call.sizesInput(0).at(0) + step - 1, step);
      if (!count || count->lowest() < 0 || static_cast<double>(step) != delta)
        throw Unprovable("it may end before it starts");
      return *count;
    }
    const double count = std::max(std::ceil((number(1) - start) / delta), 0.0);
    if (delta == 0 || !(count <= kMaxElements))
      throw InputError("a range from {} to {} in steps of {} is too long", start, number(1), delta);
    return static_cast<int64_t>(count);
  };
  // Half-precision floats cannot count far.
  const DType working = isFloat(dtype) && dtype != DType::F64 ? DType::F32 : dtype;
  Value values = cast(counting(call.builder(), countOfValues()), working);
  if (delta != 1) values = values * cast(reshape(call.input(2), {}), working);
  if (start != 0) values = values + cast(reshape(call.input(0), {}), working);
  return cast(values, dtype);
}

/// Column − row, for each element of the last two axes.
Value diagonalOf(Value x) {
  const Value columns = counting(x.builder(), x.size(-1));
  return columns - unsqueeze(counting(x.builder(), x.size(-2)), {1});
}

Value eyeLike(Call& call) {
  const Value x = withRank(call.input(0), 2, "the input");
  const DType dtype = call.has("dtype") ? dtypeOfOnnx(call.integer("dtype")) : x.dtype();
  return cast(apply(ScalarOp::Equal, diagonalOf(x), static_cast<double>(call.integer("k", 0))), dtype);
}

Value trilu(Call& call) {
  const Value x = call.input(0);
  const Value k = call.optionalInput(1) ? reshape(call.input(1), {}) : x.builder().scalar(DType::I64, 0);
  const Value diagonal = diagonalOf(x);
  const Value kept =
      call.flag("upper", true) ? apply(ScalarOp::LessEqual, k, diagonal) : apply(ScalarOp::LessEqual, diagonal, k);
  return select(kept, x, x.builder().scalar(x.dtype(), 0));
}

Value shapeOperator(Call& call) {
  const Sizes shape = call.input(0).sizes();
  const int64_t rank = std::ssize(shape);
  const auto place = [&](int64_t axis) { return std::clamp<int64_t>(axis < 0 ? axis + rank : axis, 0, rank); };
  const int64_t start = place(call.integer("start", 0));
  const int64_t end = std::max(start, place(call.integer("end", rank)));
  return shapeValue(call.builder(), Sizes(shape.begin() + start, shape.begin() + end));
}

Value reshapeTo(Call& call) {
  const Value x = call.input(0);
  Sizes sizes = call.sizesInput(1);
  const bool zeroIsZero = call.flag("allowzero");
  for (int64_t axis = 0; axis < std::ssize(sizes); ++axis) {
    if (sizes[axis] == 0 && !zeroIsZero) sizes[axis] = x.size(axis);
  }
  const Value result = reshape(x, boundsOf(sizes));
  for (int64_t axis = 0; axis < result.rank(); ++axis) {
    if (sizes[axis] != -1 && sizes[axis] != result.size(axis))
      throw Unprovable("it reshapes {} to {}", textOf(x.sizes()), textOf(sizes));
  }
  return result;
}

Value squeezeAxes(Call& call) {
  const Value x = call.input(0);
  const Axes axes = call.integersFrom("axes", 1).value_or(Axes());
  if (!axes.empty()) return squeeze(x, axes);
  for (const Size& size : x.sizes()) {
    if (!size.known() && size.lowest() <= 1) throw Unprovable("it drops the axis {} whenever that is 1", size.text());
  }
  Shape shape = x.shape();
  std::erase(shape, 1);
  return reshape(x, shape);
}

Value unsqueezeAxes(Call& call) {
  const std::optional<Axes> axes = call.integersFrom("axes", 1);
  if (!axes) throw InputError("the axes are missing");
  bounded(std::ssize(*axes), "the number of axes", 0, kMaxRank);
  return unsqueeze(call.input(0), *axes);
}

Value transposeAxes(Call& call) {
  const Value x = call.input(0);
  Axes reversed(x.rank());
  std::iota(reversed.rbegin(), reversed.rend(), 0);
  return transpose(x, call.integers("perm", reversed));
}

Value expand(Call& call) {
  const Value x = call.input(0);
  return broadcastTo(x, broadcastSizes(x.sizes(), shapeInput(call, 1)));
}

Value tile(Call& call) {
  Value x = call.input(0);
  const Sizes repeats = shapeInput(call, 1);
  if (std::ssize(repeats) != x.rank()) throw InputError("cannot repeat {} by {}", textOf(x.shape()), textOf(repeats));
  for (int64_t axis = 0; axis < x.rank(); ++axis) {
    if (repeats[axis] == 1) continue;
    Shape shape = x.shape();
    Sizes sizes = x.sizes();
    sizes.insert(sizes.begin() + axis, repeats[axis]);
    const Value copies = broadcastTo(unsqueeze(x, {axis}), sizes);
    shape[axis] *= repeats[axis].highest();
    x = reshape(copies, shape);
  }
  return x;
}

int64_t blockSize(Call& call) { return bounded(call.integer("blocksize"), "blocksize", 1, 1 << 12); }

Value depthToSpace(Call& call) {
  const Value x = withRank(call.input(0), 4, "the input");
  const int64_t block = blockSize(call);
  const auto [n, c, h, w] = std::array{x.extent(0), x.extent(1) / (block * block), x.extent(2), x.extent(3)};
  const Value moved = call.choice("mode", {"DCR", "CRD"}) == "DCR"
                          ? transpose(reshape(x, {n, block, block, c, h, w}), {0, 3, 4, 1, 5, 2})
                          : transpose(reshape(x, {n, c, block, block, h, w}), {0, 1, 4, 2, 5, 3});
  return reshape(moved, {n, c, h * block, w * block});
}

Value spaceToDepth(Call& call) {
  const Value x = withRank(call.input(0), 4, "the input");
  const int64_t block = blockSize(call);
  const auto [n, c, h, w] = std::array{x.extent(0), x.extent(1), x.extent(2) / block, x.extent(3) / block};
  const Axes order = call.choice("mode", {"DCR", "CRD"}) == "DCR" ? Axes{0, 3, 5, 1, 2, 4} : Axes{0, 1, 3, 5, 2, 4};
  return reshape(transpose(reshape(x, {n, c, h, block, w, block}), order), {n, c * block * block, h, w});
}

}  // namespace

void addShapeOperators(Operators& operators) {
  operators["Constant"] = constant;
  operators["ConstantOfShape"] = constantOfShape;
  operators["Range"] = range;
  operators["EyeLike"] = eyeLike;
  operators["Trilu"] = operators["com.microsoft.Trilu"] = trilu;
  operators["Shape"] = shapeOperator;
  operators["Size"] = [](Call& call) {
    const Sizes sizes = call.input(0).sizes();
    return call.builder().ranges().valueOf(std::accumulate(sizes.begin(), sizes.end(), Size(1), std::multiplies()));
  };
  operators["Identity"] = [](Call& call) {
    return std::visit([](const auto& operand) { return Results(operand); }, call.operand(0));
  };
  operators["Reshape"] = reshapeTo;
  operators["Flatten"] = [](Call& call) { return flatten(call.input(0), call.integer("axis", 1)); };
  operators["Squeeze"] = squeezeAxes;
  operators["Unsqueeze"] = unsqueezeAxes;
  operators["Transpose"] = transposeAxes;
  operators["Expand"] = expand;
  operators["Tile"] = tile;
  operators["DepthToSpace"] = depthToSpace;
  operators["SpaceToDepth"] = spaceToDepth;
}

}  // namespace temper
