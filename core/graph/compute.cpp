#include "core/graph/compute.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "core/support/error.h"

namespace temper {
namespace {

/// Values are widened this many at a time, so that a large weight never exists in float64.
constexpr int64_t kChunk = 2048;

/// Widens `count` elements to double or int64_t.
template <typename T>
std::vector<T> load(const Tensor& tensor, int64_t first, int64_t count) {
  std::byte* start = tensor.bytes().data() + first * byteSize(tensor.dtype());
  const Tensor part({tensor.dtype(), {count}}, {std::shared_ptr<std::byte>(), start});
  if constexpr (std::is_floating_point_v<T>) {
    return part.doubles();
  } else {
    return part.integers();
  }
}

template <typename T>
void store(const Tensor& tensor, int64_t first, const std::vector<T>& values) {
  const TensorType type{tensor.dtype(), {std::ssize(values)}};
  Tensor part;
  if constexpr (std::is_floating_point_v<T>) {
    part = Tensor::fromDoubles(type, values);
  } else {
    part = Tensor::fromIntegers(type, values);
  }
  std::ranges::copy(part.bytes(), tensor.bytes().begin() + first * byteSize(type.dtype));
}

double apply(ScalarOp op, double a, double b, double c = 0) { return applyFloat(op, a, b, c); }
int64_t apply(ScalarOp op, int64_t a, int64_t b, int64_t c = 0) { return applyInteger(op, a, b, c); }

int64_t rowLength(const Shape& shape) { return shape.empty() ? 1 : shape.back(); }
int64_t rowStride(const Layout& layout) { return layout.strides.empty() ? 0 : layout.strides.back(); }

/// Calls `visit` with the first element of each row of `shape`, and the place where `layout` sends that element.
template <typename TileVisit>
void forEachRow(const Shape& shape, const Layout& layout, TileVisit visit) {
  const int64_t count = countOf(shape);
  std::vector<int64_t> point(shape.size());
  int64_t offset = layout.offset;
  for (int64_t first = 0; first < count; first += rowLength(shape)) {
    visit(first, offset);
    for (int64_t axis = std::ssize(shape) - 2; axis >= 0; --axis) {
      offset += layout.strides[axis];
      if (++point[axis] < shape[axis]) break;
      offset -= layout.strides[axis] * shape[axis];
      point[axis] = 0;
    }
  }
}

template <int64_t Size>
void copyStrided(std::byte* to, const std::byte* from, int64_t count, int64_t stride) {
  for (int64_t i = 0; i < count; ++i) std::memcpy(to + i * Size, from + i * stride * Size, Size);
}

void copyRow(std::byte* to, const std::byte* from, int64_t count, int64_t stride, int64_t size) {
  if (stride == 1) {
    std::memcpy(to, from, count * size);
    return;
  }
  switch (size) {
    case 1: copyStrided<1>(to, from, count, stride); break;
    case 2: copyStrided<2>(to, from, count, stride); break;
    case 4: copyStrided<4>(to, from, count, stride); break;
    default: copyStrided<8>(to, from, count, stride);
  }
}

/// Counts a negative index from the end.
int64_t checkedIndex(int64_t index, int64_t limit) {
  if (index < -limit || index >= limit) {
    throw InputError("the index {} is out of range for an axis of {} elements", index, limit);
  }
  return index < 0 ? index + limit : index;
}

struct MatMulSize {
  int64_t m;
  int64_t n;
  int64_t k;
};

std::vector<double> multiply(const std::vector<double>& left, const std::vector<double>& right, MatMulSize size) {
  using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  std::vector<double> product(size.m * size.n);
  Eigen::Map<Matrix>(product.data(), size.m, size.n).noalias() =
      Eigen::Map<const Matrix>(left.data(), size.m, size.k) * Eigen::Map<const Matrix>(right.data(), size.k, size.n);
  return product;
}

double largestMagnitude(const std::vector<int64_t>& values) {
  double largest = 0;
  for (const int64_t value : values) largest = std::max(largest, std::abs(static_cast<double>(value)));
  return largest;
}

std::vector<int64_t> multiply(const std::vector<int64_t>& left, const std::vector<int64_t>& right, MatMulSize size) {
  // Float64 is much faster, and exact for quantised models.
  if (largestMagnitude(left) * largestMagnitude(right) * static_cast<double>(size.k) < 0x1p53) {
    const auto product =
        multiply(std::vector<double>(left.begin(), left.end()), std::vector<double>(right.begin(), right.end()), size);
    return {product.begin(), product.end()};
  }
  std::vector<uint64_t> product(size.m * size.n);
  for (int64_t i = 0; i < size.m; ++i) {
    for (int64_t k = 0; k < size.k; ++k) {
      const auto factor = static_cast<uint64_t>(left[i * size.k + k]);
      for (int64_t j = 0; j < size.n; ++j) product[i * size.n + j] += factor * right[k * size.n + j];
    }
  }
  return {product.begin(), product.end()};
}

/// Computes one node in T, which is double or int64_t.
template <typename T>
class Computation {
public:
  Computation(const Node& node, std::span<const Tensor> operands, std::stop_token stop)
      : node_(node), shape_(node.type.shape), operands_(operands), stop_(std::move(stop)) {}

  Tensor operator()(const op::Input& /*input*/) const { bug("an input has no value of its own"); }

  Tensor operator()(const op::Constant& constant) const { return materialise(constant.weight); }

  Tensor operator()(const op::Elementwise& elementwise) const {
    if (isBlocks(node_.type.dtype) || isBlocks(operands_[0].dtype())) return operands_[0].converted(node_.type.dtype);
    Tensor result = elementwise.op == ScalarOp::Cast ? Tensor(node_.type) : newResult();
    const int64_t total = result.count();
    std::array<std::vector<T>, 3> values;
    for (int64_t first = 0; first < total; first += kChunk) {
      const int64_t count = std::min(kChunk, total - first);
      for (size_t i = 0; i < operands_.size(); ++i) values.at(i) = load<T>(operands_[i], first, count);
      std::vector<T>& a = values[0];
      const std::vector<T>& b = operands_.size() > 1 ? values[1] : a;
      const std::vector<T>& c = operands_.size() > 2 ? values[2] : a;
      if (elementwise.op != ScalarOp::Cast) applyToEach(elementwise.op, std::span(a), b.data(), c.data());
      store(result, first, a);
    }
    return result;
  }

  Tensor operator()(const op::View& view) const {
    const Tensor& source = operands_[0];
    if (countOf(shape_) == source.count() && view.layout == contiguous(shape_)) return source.reshaped(shape_);
    Tensor result({source.dtype(), shape_});
    const int64_t size = byteSize(source.dtype());
    std::byte* to = result.bytes().data();
    const std::byte* from = source.bytes().data();
    // The rows of a transposed matrix share their cache lines, so a few are copied together, piece by piece.
    constexpr size_t kRowsTogether = 32;
    const int64_t length = rowLength(shape_);
    const int64_t stride = rowStride(view.layout);
    const int64_t piece = stride > 1 ? 32 : length;
    std::vector<std::pair<int64_t, int64_t>> rows;
    const auto copyRows = [&] {
      for (int64_t done = 0; done < length; done += piece) {
        for (const auto& [first, offset] : rows)
          copyRow(to + (first + done) * size, from + (offset + done * stride) * size, std::min(piece, length - done),
                  stride, size);
      }
      rows.clear();
    };
    forEachRow(shape_, view.layout, [&](int64_t first, int64_t offset) {
      rows.emplace_back(first, offset);
      if (rows.size() == kRowsTogether) copyRows();
    });
    copyRows();
    return result;
  }

  Tensor operator()(const op::Gather& gather) const {
    Tensor result({operands_[0].dtype(), shape_});
    const int64_t size = byteSize(result.dtype());
    std::byte* to = result.bytes().data();
    const std::byte* from = operands_[0].bytes().data();
    forEachRow(shape_, gather.layout, [&](int64_t first, int64_t offset) {
      for (const int64_t index : load<int64_t>(operands_[1], first, rowLength(shape_))) {
        std::memcpy(to + first++ * size, from + (offset + checkedIndex(index, gather.limit) * gather.stride) * size,
                    size);
        offset += rowStride(gather.layout);
      }
    });
    return result;
  }

  Tensor operator()(const op::Concat& concat) const {
    Tensor result = newResult();
    const int64_t rows = countOf({shape_.begin(), shape_.begin() + static_cast<int64_t>(concat.axis)});
    if (result.count() == 0) return result;
    const int64_t pitch = result.type().bytes() / rows;
    std::byte* to = result.bytes().data();
    for (const Tensor& operand : operands_) {
      const Tensor piece = operand.converted(result.dtype());
      const std::byte* from = piece.bytes().data();
      const int64_t width = piece.type().bytes() / rows;
      for (int64_t row = 0; row < rows; ++row) std::copy_n(from + row * width, width, to + row * pitch);
      to += width;
    }
    return result;
  }

  Tensor operator()(const op::Reduce& reduce) const {
    const int64_t length = rowLength(operands_[0].shape());
    std::vector<T> totals(countOf(shape_));
    for (int64_t row = 0; row < std::ssize(totals); ++row) {
      const std::vector<T> values = load<T>(operands_[0], row * length, countedOf(length, 1));
      ensure(!values.empty(), "a Reduce of nothing is a constant");
      totals[row] = folded(reduce.op, values);
    }
    return resultOf(totals);
  }

  Tensor operator()(const op::MatMul& /*matMul*/) const {
    Tensor result = newResult();
    const auto [m, n, k] = MatMulSize{shape_[shape_.size() - 2], shape_.back(), operands_[0].shape().back()};
    for (int64_t batch = 0; batch * m * n < result.count(); ++batch) {
      if (stop_.stop_requested()) throw Interrupted();
      const int64_t depth = countedOf(k, 2);
      std::vector<T> left = load<T>(operands_[0], batch * m * k, m * k);
      for (int64_t row = 1; depth < k && row < m; ++row) std::copy_n(&left[row * k], depth, &left[row * depth]);
      left.resize(m * depth);
      store(result, batch * m * n, multiply(left, load<T>(operands_[1], batch * k * n, depth * n), {m, n, depth}));
    }
    return result;
  }

  Tensor operator()(const op::Scatter& scatter) const {
    std::vector<T> values = load<T>(operands_[0], 0, operands_[0].count());
    const std::vector<int64_t> positions = operands_[1].integers();
    const std::vector<T> updates = load<T>(operands_[2], 0, operands_[2].count());
    for (size_t i = 0; i < positions.size(); ++i) {
      T& value = values[checkedIndex(positions[i], std::ssize(values))];
      value = apply(scatter.op, updates[i], value);
    }
    return resultOf(values);
  }

  Tensor operator()(const op::ArgSort& sort) const {
    Tensor result(node_.type);
    std::vector<int64_t> order(rowLength(shape_));
    // NaN counts as the largest value, which keeps the order strict.
    const auto less = [](T a, T b) { return a < b || (std::isnan(b) && !std::isnan(a)); };
    for (int64_t first = 0; first < result.count(); first += std::ssize(order)) {
      const std::vector<T> keys = load<T>(operands_[0], first, std::ssize(order));
      std::iota(order.begin(), order.end(), 0);
      std::ranges::stable_sort(order, [&](int64_t a, int64_t b) {
        return sort.descending ? less(keys[b], keys[a]) : less(keys[a], keys[b]);
      });
      store(result, first, order);
    }
    return result;
  }

  Tensor operator()(const op::Update& update) const {
    std::vector<T> all = load<T>(operands_[0], 0, operands_[0].count());
    const std::vector<T> values = load<T>(operands_[1], 0, operands_[1].count());
    const Shape& part = operands_[1].shape();
    Layout place = contiguous(shape_);
    place.offset = std::clamp<int64_t>(operands_[2].integers()[0], 0, shape_[update.axis] - part[update.axis]) *
                   place.strides[update.axis];
    for (size_t next = 0; const int64_t offset : offsetsOf(part, place)) all[offset] = values[next++];
    return resultOf(all);
  }

  Tensor operator()(const op::Trim& /*trim*/) const { return operands_[0]; }

private:
  /// How much of a summed axis counts, if the node has this operand to say so.
  int64_t countedOf(int64_t extent, size_t operand) const {
    return operand < operands_.size() ? std::clamp<int64_t>(operands_[operand].integers()[0], 1, extent) : extent;
  }

  Tensor newResult() const {
    return Tensor({isFloat(node_.type.dtype) && !node_.constant ? DType::F64 : node_.type.dtype, shape_});
  }

  Tensor resultOf(const std::vector<T>& values) const {
    Tensor result = newResult();
    store(result, 0, values);
    return result;
  }

  const Node& node_;
  const Shape& shape_;
  std::span<const Tensor> operands_;
  std::stop_token stop_;
};

}  // namespace

Tensor compute(const Node& node, std::span<const Tensor> operands, const std::stop_token& stop) {
  const bool floating = std::ranges::any_of(operands, [](const Tensor& operand) { return isFloat(operand.dtype()); });
  return floating ? std::visit(Computation<double>(node, operands, stop), node.op)
                  : std::visit(Computation<int64_t>(node, operands, stop), node.op);
}

}  // namespace temper
