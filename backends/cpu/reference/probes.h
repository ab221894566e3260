#pragma once

#include "core/tuning/target.h"

/// Short measurements of what this machine can do at best, on the device's threads and in its instruction set.
namespace temper::cpu {

/// Of the multiply-add that kernels of this precision use, with every operand in a register.
double peakFlopsPerSecond(const std::string& precision, const Device& device);

/// Of reading memory that is in no cache.
double readBytesPerSecond(const Device& device);

/// The caches that the device's threads can fill.
int64_t cacheBytesOf(const Device& device);

}  // namespace temper::cpu
