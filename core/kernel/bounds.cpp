#include "core/kernel/bounds.h"
#include "core/graph/blocks.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

namespace temper {
namespace {

constexpr int64_t kMaxBlockElements = int64_t{1} << 18;

/// A part of the selected points. It always holds the Inner and HeadDim axes whole.
struct IndexBox {
  Shape start;
  Shape extents;
};

/// A term's ranges within a box, row-major, with extent 1 along the axes where it does not change.
struct Block {
  Shape extents;
  std::vector<Range> ranges;

  explicit Block(Shape shape) : extents(std::move(shape)), ranges(countOf(extents)) {}
  /// The place in `ranges` of each point of `shape`.
  std::vector<int64_t> placesOver(const Shape& shape) const { return offsetsOf(shape, contiguous(extents)); }
};

Shape masked(Shape extents, AxisSet kept) {
  for (size_t axis = 0; axis < extents.size(); ++axis) extents[axis] = kept[axis] ? extents[axis] : 1;
  return extents;
}

/// One operand of a matmul, as a row for each of its outer points.
struct Factor {
  Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> middle;
  Eigen::VectorXd norm;
  Eigen::VectorXd doubt;  ///< The norm of a row's radii.

  Factor(const Range* base, const std::vector<int64_t>& rows, const std::vector<int64_t>& steps)
      : middle(std::ssize(rows), std::ssize(steps)), doubt(std::ssize(rows)) {
    for (Eigen::Index row = 0; row < middle.rows(); ++row) {
      double squares = 0;
      for (Eigen::Index step = 0; step < middle.cols(); ++step) {
        const Range range = base[rows[row] + steps[step]];
        middle(row, step) = range.middle();
        squares += range.radius() * range.radius();
      }
      doubt[row] = std::sqrt(squares);
    }
    norm = middle.rowwise().norm();
  }
};

Range sumOf(std::span<const Range> row, DType type) {
  Range sum;
  double size = 0;
  for (const Range range : row) {
    sum = {sum.low + range.low, sum.high + range.high};
    size += std::max(std::abs(range.low), std::abs(range.high));
  }
  if (!isFloat(type)) return applyRange(ScalarOp::Cast, DType::I64, type, {sum});
  return sum.widened(0, size * tolerance::ofSum(std::ssize(row)));
}

void softmaxOf(std::span<Range> row) {
  const double largest = std::ranges::max(row, {}, &Range::high).high;
  for (Range& range : row) {
    range = applyRange(ScalarOp::Sub, DType::F32, DType::F32, {range, Range::exactly(largest)});
    range = applyRange(ScalarOp::Exp, DType::F32, DType::F32, {range.widened(tolerance::kRounding)});
  }
  const Range sum = sumOf(row, DType::F32);
  for (Range& range : row)
    range = applyRange(ScalarOp::Div, DType::F32, DType::F32, {range, sum}).widened(tolerance::kRounding);
}

class Evaluator {
public:
  Evaluator(const Kernel& kernel, std::span<const Tensor> arguments, const std::function<void(int64_t, Range)>& visit,
            const Selection& selection)
      : kernel_(kernel),
        selection_(selection),
        variation_(variationOf(kernel)),
        inner_(axesWith(kernel, Role::Inner)),
        arguments_(arguments.begin(), arguments.end() - 1),
        visit_(visit) {}

  void cover(IndexBox box) {
    const std::optional<size_t> axis = axisToHalve(box);
    if (!axis) return evaluate(box);
    const int64_t whole = box.extents[*axis];
    box.extents[*axis] = whole / 2;
    cover(box);
    box.start[*axis] += whole / 2;
    box.extents[*axis] = whole - whole / 2;
    cover(box);
  }

private:
  /// The elements that a layout reaches from the box's points, of which `extents` has only the first along some axes.
  std::vector<int64_t> elementsIn(const IndexBox& box, const Shape& extents, const Layout& layout) const {
    std::vector<int64_t> elements(countOf(extents));
    elements[0] = layout.offset;
    int64_t filled = 1;
    for (size_t axis = extents.size(); axis-- > 0; filled *= extents[axis]) {
      // The first copy is moved last, since the others are made from it.
      for (int64_t step = extents[axis]; step-- > 0;) {
        const int64_t place = box.start[axis] + step;
        const int64_t shift = (selection_[axis].empty() ? place : selection_[axis][place]) * layout.strides[axis];
        for (int64_t i = 0; i < filled; ++i) elements[step * filled + i] = elements[i] + shift;
      }
    }
    return elements;
  }

  /// The longest outer axis of any term that is too large.
  std::optional<size_t> axisToHalve(const IndexBox& box) const {
    // An attention's keys cannot be split, and terms no larger than those are not worth computing them again for.
    const int64_t most = std::max(kMaxBlockElements, extentOf(kernel_, Role::Inner) * extentOf(kernel_, Role::HeadDim));
    AxisSet large;
    for (const AxisSet axes : variation_) {
      if (countOf(masked(box.extents, axes)) > most) large |= axes;
    }
    const Shape choices = masked(box.extents, large & ~inner_ & ~axesWith(kernel_, Role::HeadDim));
    const auto longest = std::ranges::max_element(choices);
    return *longest > 1 ? std::optional<size_t>(longest - choices.begin()) : std::nullopt;
  }

  void evaluate(const IndexBox& box) {
    blocks_.clear();
    for (size_t index = 0; index < kernel_.terms.size(); ++index) {
      Block block(masked(box.extents, variation_[index]));
      fill(block, kernel_.terms[index], box);
      blocks_.push_back(std::move(block));
    }
    const Shape stored = masked(box.extents, axesOf(kernel_.store));
    const std::vector<int64_t> elements = elementsIn(box, stored, kernel_.store);
    const std::vector<int64_t> places = blocks_.back().placesOver(stored);
    for (size_t i = 0; i < elements.size(); ++i) visit_(elements[i], blocks_.back().ranges[places[i]]);
  }

  void fill(Block& block, const Term& term, const IndexBox& box) const {
    switch (term.kind) {
      case Term::Kind::Float:
        block.ranges[0] = std::isnan(term.floating) ? Range::unknown() : Range::exactly(term.floating);
        break;
      case Term::Kind::Integer: block.ranges[0] = Range::exactly(static_cast<double>(term.integer)); break;
      case Term::Kind::Load: return load(block, term, box);
      case Term::Kind::Apply:
        // The matmul that reads it allows for its rounding.
        if (!term.rounds) return apply(block, term);
        block.ranges = spread(term.operands[0], block.extents);
        break;
      case Term::Kind::Reduce: return reduce(block, term, box);
      case Term::Kind::MatMul: return multiply(block, term, box);
      case Term::Kind::Softmax:
        block.ranges = spread(term.operands[0], block.extents);
        const int64_t length = extentOf(kernel_, Role::Inner);
        for (int64_t row = 0; row < std::ssize(block.ranges); row += length)
          softmaxOf(std::span(block.ranges).subspan(row, length));
    }
  }

  std::vector<Range> spread(int term, const Shape& extents) const {
    const Block& block = blocks_[term];
    if (block.extents == extents) return block.ranges;
    std::vector<Range> ranges;
    for (const int64_t place : block.placesOver(extents)) ranges.push_back(block.ranges[place]);
    return ranges;
  }

  void load(Block& block, const Term& term, const IndexBox& box) const {
    const ElementReader& argument = arguments_[term.argument];
    const std::vector<int64_t> elements = elementsIn(box, block.extents, term.layout);
    if (term.operands.empty()) {
      std::ranges::transform(elements, block.ranges.begin(), [&](int64_t at) { return Range::exactly(argument[at]); });
      return;
    }
    const std::vector<Range> indices = spread(term.operands[0], block.extents);
    for (size_t i = 0; i < elements.size(); ++i) {
      int64_t index = toInteger(indices[i].low);
      index = std::clamp<int64_t>(index < 0 ? index + term.indexLimit : index, 0, term.indexLimit - 1);
      block.ranges[i] =
          indices[i].isExact() ? Range::exactly(argument[elements[i] + index * term.indexStride]) : Range::unknown();
    }
  }

  void apply(Block& block, const Term& term) const {
    std::vector<std::vector<Range>> operands;
    for (const int operand : term.operands) operands.push_back(spread(operand, block.extents));
    const DType from = kernel_.terms[term.operands.back()].type;
    const bool testsForNan = term.op == ScalarOp::Equal && term.operands[0] == term.operands[1];
    for (size_t i = 0; i < block.ranges.size(); ++i) {
      std::array<Range, 3> values;
      for (size_t operand = 0; operand < operands.size(); ++operand) values[operand] = operands[operand][i];
      block.ranges[i] =
          testsForNan && !values[0].isUnknown() ? Range::exactly(1) : applyRange(term.op, from, term.type, values);
    }
  }

  void reduce(Block& block, const Term& term, const IndexBox& box) const {
    const int64_t length = extentOf(kernel_, Role::Inner);
    const std::vector<Range> rows =
        spread(term.operands[0], masked(box.extents, variation_[term.operands[0]] | inner_));
    for (size_t i = 0; i < block.ranges.size(); ++i) {
      const std::span<const Range> row = std::span(rows).subspan(i * length, length);
      Range& result = block.ranges[i];
      result = term.op == ScalarOp::Add ? sumOf(row, term.type) : row[0];
      for (size_t j = 1; term.op != ScalarOp::Add && j < row.size(); ++j) {
        result = applyRange(term.op, term.type, term.type, {result, row[j]});
      }
    }
  }

  /// A target may give this instead.
  Eigen::MatrixXd roundedProduct(Factor left, const Factor& right, const Term& term) const {
    const DType blocks = kernel_.arguments[kernel_.terms[term.operands[1]].argument].type.dtype;
    roundToBytes({left.middle.data(), static_cast<size_t>(left.middle.size())}, formatOf(blocks).group);
    return left.middle * right.middle.transpose();
  }

  /// The error is bounded through the norms of the two vectors, which takes no second matmul.
  void multiply(Block& block, const Term& term, const IndexBox& box) const {
    const Block& left = blocks_[term.operands[0]];
    const Block& right = blocks_[term.operands[1]];
    const AxisSet over = axesWith(kernel_, term.over);
    const AxisSet leftAxes = variation_[term.operands[0]] & ~over;
    const AxisSet rightAxes = variation_[term.operands[1]] & ~over;
    const auto places = [&](const Block& of, AxisSet axes) { return of.placesOver(masked(box.extents, axes)); };
    const AxisSet batch = leftAxes & rightAxes;
    const std::array batches{places(left, batch), places(right, batch), places(block, batch)};
    const std::vector<int64_t> rows = places(block, leftAxes & ~batch);
    const std::vector<int64_t> columns = places(block, rightAxes & ~batch);
    const double rounding = isFloat(term.type) ? tolerance::ofSum(extentOf(kernel_, term.over)) : 0;
    const bool rescaled = kernel_.terms[term.operands[0]].rounds;
    for (size_t i = 0; i < batches[0].size(); ++i) {
      const Factor a(&left.ranges[batches[0][i]], places(left, leftAxes & ~batch), places(left, over));
      const Factor b(&right.ranges[batches[1][i]], places(right, rightAxes & ~batch), places(right, over));
      const Eigen::MatrixXd product = a.middle * b.middle.transpose();
      const Eigen::MatrixXd rounded = term.rounds ? roundedProduct(a, b, term) : Eigen::MatrixXd();
      const Eigen::MatrixXd squares =
          rescaled ? a.middle.cwiseAbs2() * b.middle.cwiseAbs2().transpose() : Eigen::MatrixXd();
      for (Eigen::Index n = 0; n < product.cols(); ++n) {
        for (Eigen::Index m = 0; m < product.rows(); ++m) {
          const double error = (a.norm[m] * rounding + a.doubt[m]) * (b.norm[n] + b.doubt[n]) + a.norm[m] * b.doubt[n] +
                               (rescaled ? tolerance::kBfloatTerms * std::sqrt(squares(m, n)) : 0);
          const auto [low, high] = std::minmax({product(m, n), (term.rounds ? rounded : product)(m, n)});
          const Range between =
              std::isnan(product(m, n)) || !term.rounds ? Range::exactly(product(m, n)) : Range{low, high};
          block.ranges[batches[2][i] + rows[m] + columns[n]] = between.widened(0, error);
        }
      }
    }
  }

  const Kernel& kernel_;
  const Selection& selection_;
  std::vector<AxisSet> variation_;
  AxisSet inner_;
  std::vector<ElementReader> arguments_;
  const std::function<void(int64_t, Range)>& visit_;
  std::vector<Block> blocks_;
};

}  // namespace

ElementReader::ElementReader(const Tensor& tensor) {
  if (tensor.dtype() == DType::F32 || byteSize(tensor.dtype()) <= 2) {
    held_ = tensor.converted(DType::F32);
    floats_ = held_.as<float>().data();
  } else {
    held_ = tensor.converted(DType::F64);
    doubles_ = held_.as<double>().data();
  }
}

void forEachBound(const Kernel& kernel, std::span<const Tensor> arguments,
                  const std::function<void(int64_t element, Range range)>& visit, Selection selection) {
  selection.resize(kernel.axes.size());
  Shape extents = extentsOf(kernel);
  for (size_t axis = 0; axis < extents.size(); ++axis) {
    if (!selection[axis].empty()) extents[axis] = std::ssize(selection[axis]);
  }
  Evaluator(kernel, arguments, visit, selection).cover({Shape(extents.size()), extents});
}

}  // namespace temper
