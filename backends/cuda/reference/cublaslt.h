#pragma once

#include "backends/cuda/runtime/instruments.h"

namespace temper::cuda {

/// "cuBLASLt 13.0.2", or empty if it is not installed.
std::string cublasLtName();

/// The fastest of cuBLASLt's suggestions for the kernel's matmul alone, on dense operands of its own. Null if it has
/// none. The instruments must outlive it.
std::unique_ptr<KernelRunner> makeCublasLtRunner(const Instruments& instruments, const Kernel& kernel);

}  // namespace temper::cuda
