#include "core/import/operators/einsum.h"

#include <algorithm>
#include <cctype>

#include "core/import/messages.h"

namespace temper {
namespace {

/// A tensor with one label for each axis.
struct Labelled {
  Value value;
  std::string labels;
};

bool has(std::string_view labels, char label) { return labels.find(label) != std::string_view::npos; }

template <typename Keep>
std::string filtered(std::string labels, Keep keep) {
  std::erase_if(labels, [&](char label) { return !keep(label); });
  return labels;
}

/// Labels for the axes of an ellipsis. They are not letters, and they line up from the right.
std::string ellipsisLabels(int64_t count) {
  std::string labels;
  while (count > 0) labels.push_back(static_cast<char>(count--));
  return labels;
}

std::string expanded(std::string text, int64_t ellipsisAxes) {
  const size_t ellipsis = text.find("...");
  if (ellipsis != std::string::npos) text.erase(ellipsis, 3);
  if (!std::ranges::all_of(text, [](char c) { return std::isalpha(static_cast<uint8_t>(c)); })) {
    throw InputError("{} is not a list of letters", inQuotes(text));
  }
  if (ellipsis != std::string::npos) text.insert(ellipsis, ellipsisLabels(ellipsisAxes));
  return text;
}

/// A label that is repeated picks the diagonal.
Labelled termOf(Value value, const std::string& text) {
  const std::string labels = expanded(text, value.rank() - std::ssize(text) + 3);
  if (std::ssize(labels) != value.rank()) throw InputError("{} does not fit {}", inQuotes(text), textOf(value.shape()));
  const Layout source = contiguous(value.shape());
  std::string distinct;
  Shape shape;
  Layout layout;
  for (int64_t axis = 0; axis < value.rank(); ++axis) {
    if (!has(distinct, labels[axis])) {
      distinct.push_back(labels[axis]);
      shape.push_back(value.extent(axis));
      layout.strides.push_back(0);
    }
    const size_t place = distinct.find(labels[axis]);
    if (shape[place] != value.extent(axis))
      throw InputError("{} does not fit {}", inQuotes(text), textOf(value.shape()));
    layout.strides[place] += source.strides[axis];
  }
  return {view(value, shape, layout), distinct};
}

Axes axesOf(const Labelled& term, std::string_view labels) {
  Axes axes;
  for (const char label : labels) axes.push_back(static_cast<int64_t>(term.labels.find(label)));
  return axes;
}

Shape shapeOf(const Labelled& term, std::string_view labels) {
  Shape shape;
  for (const int64_t axis : axesOf(term, labels)) shape.push_back(term.value.extent(axis));
  return shape;
}

Shape joined(Shape first, const Shape& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Sums over the labels that are not needed.
Labelled summed(const Labelled& term, std::string_view needed) {
  const std::string dropped = filtered(term.labels, [&](char label) { return !has(needed, label); });
  return {reduce(ScalarOp::Add, term.value, axesOf(term, dropped), false),
          filtered(term.labels, [&](char label) { return has(needed, label); })};
}

Labelled multiplied(Labelled a, Labelled b, const std::string& needed) {
  a = summed(a, needed + b.labels);
  b = summed(b, needed + a.labels);
  const std::string batch = filtered(a.labels, [&](char label) { return has(b.labels, label) && has(needed, label); });
  const std::string inner = filtered(a.labels, [&](char label) { return !has(needed, label); });
  const std::string rows = filtered(a.labels, [&](char label) { return !has(b.labels, label); });
  const std::string columns = filtered(b.labels, [&](char label) { return !has(a.labels, label); });
  const Shape batchShape = broadcastShape(shapeOf(a, batch), shapeOf(b, batch));
  const Shape innerShape = broadcastShape(shapeOf(a, inner), shapeOf(b, inner));
  const auto matrix = [&](const Labelled& term, const std::string& outer) {
    const Shape shape = joined(batchShape, shapeOf(term, outer));
    const Value spread =
        broadcast(transpose(term.value, axesOf(term, batch + outer + inner)), joined(shape, innerShape));
    return reshape(spread, joined(batchShape, {countOf(shapeOf(term, outer)), countOf(innerShape)}));
  };
  const Value left = matrix(a, rows);
  const Value right = moveAxis(matrix(b, columns), -1, -2);
  const Value product = inner.empty() ? left * right : matmul(left, right);
  return {reshape(product, joined(joined(batchShape, shapeOf(a, rows)), shapeOf(b, columns))), batch + rows + columns};
}

/// Without an arrow, the result has the ellipsis and then the letters that occur once, in alphabetical order.
std::string resultLabels(const std::string& equation, size_t arrow, const std::string& all) {
  const int64_t ellipsisAxes = std::ranges::max(filtered(all, [](char label) { return label <= kMaxRank; }) + '\0');
  if (arrow != std::string::npos) return expanded(equation.substr(arrow + 2), ellipsisAxes);
  std::string once =
      filtered(all, [&](char label) { return label > kMaxRank && std::ranges::count(equation, label) == 1; });
  std::ranges::sort(once);
  return ellipsisLabels(ellipsisAxes) + once;
}

}  // namespace

Value einsum(std::string equation, const std::vector<Value>& operands) {
  constexpr size_t kMaxLength = 1000;
  std::erase(equation, ' ');
  if (equation.size() > kMaxLength)
    throw InputError("the equation is too long: the limit is {} characters", kMaxLength);
  const size_t arrow = equation.find("->");
  const std::string left = equation.substr(0, arrow) + ",";
  if (std::ranges::count(left, ',') != std::ssize(operands)) {
    throw InputError("the equation {} does not fit {} operands", inQuotes(equation), operands.size());
  }
  std::vector<Labelled> terms;
  std::string later;
  for (size_t start = 0; start < left.size(); start = left.find(',', start) + 1) {
    terms.push_back(termOf(operands[terms.size()], left.substr(start, left.find(',', start) - start)));
    later += terms.back().labels;
  }
  const std::string result = resultLabels(equation, arrow, later);
  for (const char label : result) {
    if (!has(later, label) || std::ranges::count(result, label) > 1) {
      throw InputError("the result of {} has a label that is repeated, or that no operand has", inQuotes(equation));
    }
  }
  Labelled total = terms[0];
  later.erase(0, total.labels.size());
  for (size_t i = 1; i < terms.size(); ++i) {
    later.erase(0, terms[i].labels.size());
    total = multiplied(total, terms[i], result + later);
  }
  total = summed(total, result);
  return transpose(total.value, axesOf(total, result));
}

}  // namespace temper
