#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "core/kernel/kernel.h"
#include "core/kernel/limits.h"
#include "core/kernel/range.h"

namespace temper {

/// Random arguments for a kernel, and the float64 result that any schedule of it must reproduce. Of a large kernel only
/// a sample is computed, and every other element must be written, and finite if the sample is. A kernel with
/// limits is checked at random ones, and then at its usual ones, which stay in the arguments.
class KernelCheck {
public:
  /// Computes the reference, which takes a moment: keep one for all the trials of a kernel.
  KernelCheck(const Kernel& kernel, uint64_t seed);

  /// One for each of the kernel's arguments. A candidate writes into the last.
  const std::vector<Tensor>& arguments() const { return arguments_; }

  /// Says what is wrong with the code that `run` runs, if anything is. It runs twice if an element outside the sample
  /// holds the very value that it was poisoned with.
  std::optional<std::string> faultOf(const std::function<void()>& run) const;

  /// Fills the output with values that are wrong everywhere, so that an element that is not written is noticed.
  void poison() const;

  /// Says how the output differs from the reference, if it does, or that an element outside it was written.
  std::optional<std::string> mismatch() const;

  /// The memory that it holds.
  int64_t bytes() const;

private:
  /// For the same arguments at other limits.
  KernelCheck(const Kernel& kernel, uint64_t seed, std::vector<Tensor> arguments, LimitValues limits);
  /// Computes the reference, and gives the share of it that says anything.
  double computeReference(const Kernel& kernel, uint64_t seed);
  void makePoison();
  void setLimits() const;
  /// Draws the arguments from [lowest, 1) and computes the reference. Gives the share of it that says anything.
  double prepare(const Kernel& kernel, uint64_t seed, double lowest);

  std::vector<Tensor> arguments_;
  LimitValues limits_;
  std::shared_ptr<const KernelCheck> atRandomLimits_;
  bool sampled_ = false;
  bool finite_ = true;  ///< Every element that the reference has computed is.
  Tensor poison_;
  std::vector<Range> allowed_;  ///< Empty where the kernel must not write.
};

}  // namespace temper
