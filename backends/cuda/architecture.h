#pragma once

#include "core/tuning/target.h"

namespace temper::cuda {

/// The names of a Device's limits.
constexpr const char* kMultiprocessors = "multiprocessors";
constexpr const char* kSharedBytes = "shared_bytes";  ///< The most that a block can have.
constexpr const char* kL2Bytes = "l2_bytes";
/// A device has these only if its target switches that off, to isolate a failure.
constexpr const char* kNoClusters = "no-clusters";
constexpr const char* kNoOverlap = "no-overlap";
constexpr const char* kNoWgmma = "no-wgmma";

/// The same on every architecture since sm_80.
constexpr int64_t kWarp = 32;
constexpr int64_t kChunkBytes = 16;  ///< The widest load.
constexpr int64_t kMostThreads = 1024;
constexpr int64_t kRegistersOfBlock = 65536;
constexpr int64_t kRegistersOfThread = 255;
constexpr int64_t kMostBlocks = (int64_t{1} << 31) - 1;

/// cp.async and the bfloat16 tensor cores came with compute capability 8.0.
constexpr int kOldestMajor = 8;

/// 90 for "sm_90".
int capabilityOf(const std::string& isa);

/// From sm_90 on, blocks can form clusters, and a kernel can start before the one before it has ended.
bool hasClusters(const std::string& isa);
constexpr int64_t kLargestCluster = 8;

/// wgmma belongs to sm_90 alone, and needs code for sm_90a.
inline bool hasWgmma(const std::string& isa) { return isa == "sm_90"; }
inline bool usesWgmma(const Device& device) { return hasWgmma(device.isa) && !device.limits.contains(kNoWgmma); }
constexpr int64_t kWarpgroupWarps = 4;
/// Of the lines that TMA swizzles.
constexpr int64_t kPanelBytes = 128;

/// The multiply-adds of one multiprocessor in a cycle, over an H100's. The operands have this type.
double rateShareOf(const std::string& isa, DType operands);

/// For each architecture, a well-known GPU of it, so that code can be shown without one.
const std::vector<Device>& typicalDevices();

}  // namespace temper::cuda
