#pragma once

#include "backends/cuda/runtime/gpu.h"

namespace temper::cuda {

/// Where the splits of a product meet. Kernels that run one after another can share it.
struct Workspace {
  Workspace() = default;
  explicit Workspace(std::span<const Mapping> mappings);

  Memory counters;  ///< All 0 between kernels.
  Memory partials;
};

/// One schedule of a kernel, on a GPU that must outlive it.
class LoadedKernel {
public:
  LoadedKernel(const Gpu& gpu, const Kernel& kernel, const Mapping& mapping, const Binary& binary);

  const std::optional<Packing>& packing() const { return packing_; }
  /// Puts the weight at an address that has room for its packed form.
  void pack(const Tensor& weight, Address to) const;

  /// Adds it to the stream. If `stamp` is not 0, the time of its start is written there.
  void launch(std::vector<Address> arguments, const Workspace& workspace, Address stamp = 0) const;

private:
  const Gpu& gpu_;
  std::optional<Packing> packing_;
  Entry run_;
  Entry pack_;
};

}  // namespace temper::cuda
