#include "backends/cuda/codegen/addresses.h"

#include <fmt/ranges.h>

#include "core/kernel/limits.h"
#include "core/kernel/operands.h"

namespace temper::cuda {
namespace {

constexpr std::array kCoordinates{"batch", "row", "column", "inner", "depth"};

void append(std::string& sum, const std::string& factor, int64_t stride) {
  if (stride == 0) return;
  sum += sum.empty() ? (stride < 0 ? "-" : "") : (stride < 0 ? " - " : " + ");
  const std::string size = fmt::to_string(std::abs(stride));
  sum += factor.empty() ? size : size == "1" ? factor : factor + " * " + size;
}

bool hasOneLimit(const Kernel& kernel, size_t axis) {
  return kernel.axes[axis].limit >= 0 && !raggedAlong(kernel, axis);
}

size_t firstAxis(const Kernel& kernel, Role role) {
  return lastAxis(kernel, role) + 1 - axesWith(kernel, role).count();
}

/// Of the extents from one axis up to another, as an operand.
std::string productOf(const Kernel& kernel, size_t first, size_t end) {
  std::vector<std::string> factors;
  int64_t fixed = 1;
  for (size_t axis = first; axis < end; ++axis) {
    if (hasOneLimit(kernel, axis)) {
      factors.push_back(fmt::format("extent{}", axis));
    } else {
      fixed *= kernel.axes[axis].extent;
    }
  }
  if (fixed > 1 || factors.empty()) factors.push_back(fmt::to_string(fixed));
  return factors.size() > 1 ? fmt::format("({})", fmt::join(factors, " * ")) : factors.front();
}

/// Along some neighbouring axes of one role, taken together.
std::string coordinateOf(const Kernel& kernel, size_t first, size_t last) {
  const Role role = kernel.axes[first].role;
  std::string place = kCoordinates.at(static_cast<size_t>(role));
  if (const std::string within = productOf(kernel, last + 1, lastAxis(kernel, role) + 1); within != "1")
    place += " / " + within;
  return first == firstAxis(kernel, role) ? place : place + " % " + productOf(kernel, first, last + 1);
}

std::string boundedText(const Kernel& kernel, int term, int64_t lowest, int64_t highest) {
  const Term& load = kernel.terms[term];
  return fmt::format("bounded({}[{}], {}, {})", argumentName(kernel, load.argument), offsetOf(kernel, load.layout),
                     lowest, highest);
}

std::string limitText(const Kernel& kernel, size_t axis) {
  const Axis& own = kernel.axes[axis];
  return boundedText(kernel, own.limit, own.role == Role::Inner || own.role == Role::HeadDim ? 1 : 0, own.extent);
}

/// Only a ragged first axis cuts a batch's rows short. The padding of any other is computed.
std::string rowsOfBatch(const Kernel& kernel) {
  const size_t first = firstAxis(kernel, Role::Row);
  if (!raggedAlong(kernel, first)) return extentText(kernel, Role::Row);
  const std::string rest = productOf(kernel, first + 1, lastAxis(kernel, Role::Row) + 1);
  return limitText(kernel, first) + (rest == "1" ? "" : " * " + rest);
}

std::string paddingTest(const Kernel& kernel) {
  std::vector<std::string> tests;
  for (size_t axis = 0; axis < kernel.axes.size(); ++axis) {
    if (raggedAlong(kernel, axis))
      tests.push_back(fmt::format("{} >= {}", coordinateOf(kernel, axis, axis), limitText(kernel, axis)));
  }
  return tests.empty() ? "false" : fmt::to_string(fmt::join(tests, " || "));
}

}  // namespace

std::string argumentName(const Kernel& kernel, int argument) {
  if (argument + 1 == std::ssize(kernel.arguments)) return "output";
  return fmt::format("{}{}", kernel.arguments[argument].constant ? "weight" : "input", argument);
}

/// Axes that continue each other in this layout are not taken apart.
std::string offsetOf(const Kernel& kernel, const Layout& layout, std::optional<Role> without) {
  std::string sum;
  for (size_t axis = 0, first = 0; axis < kernel.axes.size(); ++axis) {
    const Role role = kernel.axes[axis].role;
    if (axis < lastAxis(kernel, role) && !hasOneLimit(kernel, axis + 1) &&
        layout.strides[axis] == layout.strides[axis + 1] * kernel.axes[axis + 1].extent)
      continue;
    if (role != without) append(sum, coordinateOf(kernel, first, axis), layout.strides[axis]);
    first = axis + 1;
  }
  append(sum, "", layout.offset);
  if (&layout == &kernel.store && kernel.shift) append(sum, "shift", kernel.shift->stride);
  return sum.empty() ? "0" : sum;
}

std::string offsetOfLane(const Kernel& kernel, const Layout& layout, std::optional<Lanes> lanes,
                         const std::string& gathered, int64_t gatheredStride) {
  std::string offset = offsetOf(kernel, layout);
  if (offset == "0") offset.clear();
  if (lanes && lanes->width > 1) append(offset, "i", layout.strides[lastAxis(kernel, lanes->along)]);
  append(offset, gathered, gatheredStride);
  return offset.empty() ? "0" : offset;
}

std::string addressOf(const Kernel& kernel, int argument, const Layout& layout, std::optional<Role> without) {
  const std::string offset = offsetOf(kernel, layout, without);
  return offset == "0" ? argumentName(kernel, argument)
                       : fmt::format("{} + ({})", argumentName(kernel, argument), offset);
}

bool isAligned(const Kernel& kernel, const Layout& layout, Role along, int64_t count) {
  const size_t last = lastAxis(kernel, along);
  for (size_t axis = 0; axis < kernel.axes.size(); ++axis) {
    if (axis == last ? layout.strides[axis] != 1 : layout.strides[axis] % count != 0) return false;
  }
  return layout.offset % count == 0 && (&layout != &kernel.store || !kernel.shift || kernel.shift->stride % count == 0);
}

std::string extentText(const Kernel& kernel, Role role) {
  return productOf(kernel, firstAxis(kernel, role), lastAxis(kernel, role) + 1);
}

std::string extentMembers(const Kernel& kernel) {
  std::string text;
  for (size_t axis = 0; axis < kernel.axes.size(); ++axis) {
    if (hasOneLimit(kernel, axis)) text += fmt::format("Index extent{} = {};\n", axis, limitText(kernel, axis));
  }
  if (kernel.shift)
    text += fmt::format("Index shift = {};\n", boundedText(kernel, kernel.shift->term, 0, kernel.shift->highest));
  text += fmt::format("\nstatic constexpr bool kLimited = {};\n", hasLimits(kernel));
  const auto define = [&](const char* signature, const std::string& value) {
    text += fmt::format("DEVICE {} const {{ return {}; }}\n", signature, value);
  };
  if (axesWith(kernel, Role::Batch).any()) {
    define("Index batches()", extentText(kernel, Role::Batch));
    define("Index rows(Index batch)", rowsOfBatch(kernel));
  } else {
    define("Index rows()", extentText(kernel, Role::Row));
    define("bool isPadding(Index row)", paddingTest(kernel));
  }
  if (axesWith(kernel, Role::Column).any()) define("Index columns()", extentText(kernel, Role::Column));
  if (axesWith(kernel, Role::Inner).any()) define("Index inner()", extentText(kernel, Role::Inner));
  return text;
}

}  // namespace temper::cuda
