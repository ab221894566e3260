#pragma once

#include "core/tuning/target.h"

/// How a kernel is laid onto blocks, warps and shared memory. Both the spaces and the generator read this.
namespace temper::cuda {

/// Each is a template in device/. A kernel's sizes decide which it takes.
enum class Path : uint8_t { TiledProduct, StreamedProduct, FlashAttention, StreamedAttention, RowReduce, Map };

Path pathOf(const Kernel& kernel);

/// One of the ways in device/multiply.cuh, and the types in which it takes its operands.
struct Arithmetic {
  const char* name = "";
  DType left = DType::F32;
  DType right = DType::F32;
  int64_t step = 0;      ///< The least depth of a tile.
  int64_t perCycle = 0;  ///< About how many multiply-adds a multiprocessor makes with it.
  bool tensorCores = true;
};

Arithmetic arithmeticFor(const Kernel& kernel, Role over);

/// The type in which an Attention's values wait in shared memory.
DType valueTypeOf(const Kernel& attention);

/// A Contraction's weight, as `pack` leaves it: a padded line for each column. It is the same under every schedule.
struct Packing {
  int argument = 0;
  DType type = DType::F32;
  int64_t depth = 0;
  int64_t count = 0;

  int64_t bytes() const { return count * byteSize(type); }
};

std::optional<Packing> packingOf(const Kernel& kernel);

struct Launch {
  int64_t blocks = 1;
  int64_t threads = 1;
  int64_t sharedBytes = 0;
};

Launch packLaunch(const Packing& packing);

struct Mapping {
  Path path = Path::Map;
  std::vector<std::pair<const char*, int64_t>> constants;  ///< Those that the path's template reads.
  Launch launch;
  int64_t width = 1;                ///< Of the packs in which results are computed.
  int64_t registers = 0;            ///< An estimate of the least that a thread needs.
  int64_t counters = 0;             ///< For joining the splits of a product,
  int64_t partialBytes = 0;         ///< and their sums.
  std::optional<std::string> flaw;  ///< Why the knobs do not fit each other.
};

/// The schedule must have every knob of the kernel's space.
Mapping mappingOf(const Kernel& kernel, const Schedule& schedule);

/// Why the device cannot run it, or not without spilling its sums.
std::optional<std::string> whyIllegal(const Mapping& mapping, const Device& device);

}  // namespace temper::cuda
