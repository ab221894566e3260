#pragma once

#include "backends/cuda/runtime/gpu.h"

namespace temper::cuda {

/// Where the splits of a kernel meet. Kernels that run one after another can share it.
struct Workspace {
  Workspace() = default;
  explicit Workspace(std::span<const Mapping> mappings);

  Memory counters;  ///< All 0 between kernels.
  Memory partials;
};

struct InModel {
  Address stamp = 0;      ///< Where the time of the kernel's start is written, unless this is 0.
  bool overlaps = false;  ///< It may read its weights while the kernel before it still runs.
};

/// One schedule of a kernel, on a GPU that must outlive it.
class LoadedKernel {
public:
  LoadedKernel(const Gpu& gpu, const Kernel& kernel, const Mapping& mapping, const Binary& binary);

  const std::optional<Packing>& packing() const { return packing_; }
  /// Puts the weight at an address that has room for its packed form.
  void pack(const Tensor& weight, Address to) const;

  /// Adds it to the stream.
  void launch(std::vector<Address> arguments, const Workspace& workspace, InModel inModel = {}) const;

private:
  const Gpu& gpu_;
  std::optional<Packing> packing_;
  std::vector<Boxes> boxes_;
  Entry run_;
  Entry pack_;
};

}  // namespace temper::cuda
