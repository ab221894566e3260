#pragma once

#include <array>
#include <cstdint>

#include "backends/cuda/runtime/library.h"
#include "core/tuning/target.h"

namespace temper::cuda {

using Address = uint64_t;
using Handle = void*;

/// CUtensorMap
struct alignas(64) TensorMap {
  std::array<uint64_t, 16> opaque;
};

/// CUlaunchAttribute
struct LaunchAttribute {
  int id = 0;
  alignas(8) std::array<unsigned, 16> value{};
};

/// CUlaunchConfig
struct LaunchConfiguration {
  std::array<unsigned, 3> blocks;
  std::array<unsigned, 3> threads;
  unsigned sharedBytes;
  Handle stream;
  const LaunchAttribute* attributes;
  unsigned attributeCount;
};

/// Throws DeviceFault if generated code is to blame, and otherwise RunError.
[[noreturn]] void failInDriver(const char* function, int status);

/// Likewise for a launch, whose shape or resources the GPU may refuse. That is the schedule's fault too.
[[noreturn]] void failInLaunch(const char* function, int status);

/// The part of the CUDA driver's API that Temper uses, declared here so that building needs no CUDA Toolkit.
struct Driver {
  template <typename... Parameters>
  using Function = Call<failInDriver, Parameters...>;

  Library library{
      "the NVIDIA driver", {"libcuda.so.1"}, "Install it, or use another machine's GPU with `temper tune --worker`."};

  Function<unsigned> init{library, "cuInit"};
  Function<int*> version{library, "cuDriverGetVersion"};
  Function<int, const char**> errorText{library, "cuGetErrorString"};
  Function<int*> deviceCount{library, "cuDeviceGetCount"};
  Function<int*, int> device{library, "cuDeviceGet"};
  Function<char*, int, int> deviceName{library, "cuDeviceGetName"};
  Function<int*, int, int> deviceAttribute{library, "cuDeviceGetAttribute"};
  Function<Handle*, int> retainContext{library, "cuDevicePrimaryCtxRetain"};
  Function<Handle> setContext{library, "cuCtxSetCurrent"};

  Function<size_t*, size_t*> memoryInfo{library, "cuMemGetInfo_v2"};
  Function<Address*, size_t> allocate{library, "cuMemAlloc_v2"};
  Function<Address> free{library, "cuMemFree_v2"};
  Function<Address, unsigned char, size_t> fill{library, "cuMemsetD8_v2"};
  Function<Address, const void*, size_t> upload{library, "cuMemcpyHtoD_v2"};
  Function<void*, Address, size_t> download{library, "cuMemcpyDtoH_v2"};

  Function<Address, Address, size_t> copy{library, "cuMemcpyDtoD_v2"};
  Function<Handle*, const void*> loadModule{library, "cuModuleLoadData"};
  Function<Handle> unloadModule{library, "cuModuleUnload"};
  Function<Handle*, Handle, const char*> function{library, "cuModuleGetFunction"};
  Function<Handle, int, int> setFunctionAttribute{library, "cuFuncSetAttribute"};
  Call<failInLaunch, const LaunchConfiguration*, Handle, void**, void**> launch{library, "cuLaunchKernelEx"};
  Call<failInLaunch, TensorMap*, int, unsigned, Address, const uint64_t*, const uint64_t*, const unsigned*,
       const unsigned*, int, int, int, int>
      encodeTensorMap{library, "cuTensorMapEncodeTiled"};

  Function<Handle*, unsigned> createStream{library, "cuStreamCreate"};
  Function<Handle> destroyStream{library, "cuStreamDestroy_v2"};
  Function<Handle> synchronise{library, "cuStreamSynchronize"};
  Function<Handle*, unsigned> createEvent{library, "cuEventCreate"};
  Function<Handle> destroyEvent{library, "cuEventDestroy_v2"};
  Function<Handle, Handle> recordEvent{library, "cuEventRecord"};
  Function<float*, Handle, Handle> elapsedMs{library, "cuEventElapsedTime"};

  Function<Handle, int> beginCapture{library, "cuStreamBeginCapture_v2"};
  Function<Handle, Handle*> endCapture{library, "cuStreamEndCapture"};
  Function<Handle> destroyGraph{library, "cuGraphDestroy"};
  Function<Handle*, Handle, unsigned long long> instantiateGraph{library, "cuGraphInstantiateWithFlags"};
  Function<Handle> destroyInstance{library, "cuGraphExecDestroy"};
  Function<Handle, Handle> launchGraph{library, "cuGraphLaunch"};
};

/// Throws InputError if it is not installed.
const Driver& driver();

/// Throws InputError, with the reason, if there is no driver.
int gpuCount();

/// Throws InputError, which says what is missing, unless this GPU is there and Temper can compile for it.
Device gpuDevice(int ordinal);

/// Whether a graph's kernel can start while the one before it still runs.
bool canOverlap(const Device& device);

/// Destroys a handle with the last copy of the result. A failure to do so is of no use to anyone.
template <typename Destroy>
std::shared_ptr<void> owned(Handle handle, const Destroy& destroy) {
  return {handle, [&destroy](Handle own) { destroy.statusOf(own); }};
}

}  // namespace temper::cuda
