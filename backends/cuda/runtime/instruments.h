#pragma once

#include "backends/cuda/runtime/gpu.h"

namespace temper::cuda {

constexpr const char* kInstrumentsSource = "#include \"instruments.cuh\"\n";
/// It is compiled apart, so that nothing else depends on wgmma.
constexpr const char* kWgmmaInstrumentsSource = "#include \"wgmma_instruments.cuh\"\n";

/// The kernels of those sources, on a GPU that must outlive this.
class Instruments {
public:
  Instruments(const Gpu& gpu, const Device& device, CompilerPool& compilers);

  const Gpu& gpu() const { return gpu_; }
  int64_t cacheBytes() const { return cacheBytes_; }

  /// Adds to the stream a kernel that writes the GPU's clock, in nanoseconds, to this place.
  void stamp(Address place) const;

  /// Times what `enqueue` adds to the stream as it would run inside a model: with `warm` in the second cache, and
  /// nothing else.
  double coldTimeMs(std::span<const Memory> warm, const std::function<void()>& enqueue) const;

  Roofline roofline(std::span<const std::string> precisions) const;

private:
  void touch(const Memory& memory) const;
  double peakFlopsPerSecond(const std::string& precision) const;

  const Gpu& gpu_;
  Module module_;
  std::function<Module()> wgmmaModule_;  ///< Empty if the device has none.
  int64_t cacheBytes_;
  Launch everywhere_;
  Entry stamp_;
  Entry hold_;
  Entry touch_;
  mutable Memory evicting_;  ///< Made when it is first needed, since running a model has no use for it.
};

}  // namespace temper::cuda
