#pragma once

#include "backends/cuda/paths.h"

/// How a kernel is laid onto blocks, warps and shared memory. Both the spaces and the generator read this.
namespace temper::cuda {

struct Launch {
  int64_t blocks = 1;
  int64_t threads = 1;
  int64_t sharedBytes = 0;
  int64_t cluster = 1;  ///< So many neighbouring blocks run together, and can read each other's shared memory.
};

Launch packLaunch(const Packing& packing);

/// An operand that TMA copies, so many lines at once.
struct Boxes {
  Lines lines;
  int64_t height = 0;
};

struct Mapping {
  Path path = Path::Map;
  std::vector<std::pair<const char*, int64_t>> constants;  ///< Those that the path's template reads.
  Launch launch;
  std::vector<Boxes> boxes;
  int64_t width = 1;                ///< Of the packs in which results are computed.
  int64_t maskWidth = 0;            ///< Of those in which masks are scanned, if masked tiles are skipped.
  int64_t registers = 0;            ///< An estimate of the least that a thread needs.
  int64_t resident = 0;             ///< If not 0, the compiler leaves registers for so many blocks on a multiprocessor.
  int64_t counters = 0;             ///< For joining the splits without a cluster,
  int64_t partialBytes = 0;         ///< and their sums.
  std::optional<std::string> flaw;  ///< Why the knobs do not fit each other.

  int64_t constant(std::string_view name) const;
};

/// The schedule must have every knob of the kernel's space.
Mapping mappingOf(const Kernel& kernel, const Schedule& schedule, const Device& device);

/// The most that each thread of such a block may have.
int64_t registersOfThread(const Mapping& mapping);

/// Why the device cannot run it, or not without spilling its accumulators.
std::optional<std::string> whyIllegal(const Mapping& mapping, const Device& device);

}  // namespace temper::cuda
