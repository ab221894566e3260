#pragma once

#include <map>
#include <optional>

#include "core/kernel/plan.h"

namespace temper {

/// The weight that a kernel reads in a form of its own, and that form's size.
struct PackedArgument {
  int argument = 0;
  int64_t bytes = 0;
  std::string shared;  ///< Unless it is empty, kernels with the same text here pack a weight alike, and read one copy.
};

/// Where a plan's weights lie in one block of memory. They are in the order of their use, so that fetching past the end
/// of one reaches the next. A weight is there once for each form in which it is read.
class WeightLayout {
public:
  /// A form is the index of the first kernel that packs the weight so, or this.
  static constexpr int kUnpacked = -1;

  WeightLayout() = default;
  /// `packed` has an entry for each of the plan's kernels. The first weight lies at `start`.
  WeightLayout(const Plan& plan, std::vector<std::optional<PackedArgument>> packed, int64_t alignment,
               int64_t start = 0);

  int formOf(const Step& step, int argument) const;
  /// The offset of each form of a buffer. None for one that is no weight.
  const std::map<int, int64_t>& formsOf(int buffer) const { return forms_.at(buffer); }
  int64_t bytes() const { return bytes_; }

private:
  std::vector<std::optional<PackedArgument>> packed_;
  std::vector<int> packers_;  ///< For each kernel, the form that it reads.
  std::vector<std::map<int, int64_t>> forms_;
  int64_t bytes_ = 0;
};

}  // namespace temper
