#pragma once

#include "core/kernel/weight_layout.h"
#include "core/tuning/target.h"

/// What follows from a kernel, whatever the schedule.
namespace temper::cuda {

/// Each is a template in device/.
enum class Path : uint8_t {
  TiledMatMul,
  Gemv,
  FlashAttention,
  DecodeAttention,
  RowReduce,
  Map,
  BlockGemv,
  WgmmaMatMul
};

/// A schedule may choose WgmmaMatMul in place of TiledMatMul.
Path pathOf(const Kernel& kernel);

/// One of the ways in device/multiply.cuh, and the types in which it takes its operands.
struct Arithmetic {
  std::string name;
  DType left = DType::F32;
  DType right = DType::F32;
  int64_t step = 0;      ///< The least depth of a tile.
  int64_t perCycle = 0;  ///< About how many multiply-adds an H100's multiprocessor makes with it.
  bool tensorCores = true;
};

Arithmetic arithmeticFor(const Kernel& kernel, Role over);

/// How many rows a GEMV multiplies for each reading of the weights.
int64_t gemvRowsOf(const Kernel& contraction);

/// Whether a matmul with blocks may round its activations to bytes.
bool roundsActivations(const Kernel& kernel);

/// Whether the values are multiplied by anything but the probabilities, rounded or not. Their total is then needed
/// first, which takes a second pass.
bool reweighs(const Kernel& attention);

/// The kernel as it is checked. One pass rounds each probability before its division, and not after.
Kernel withOnePassRounding(Kernel kernel);

/// The type in which an Attention's values wait in shared memory.
DType valueTypeOf(const Kernel& attention);

/// A Contraction's weight, as packWeight in device/pack.cuh leaves it.
struct Packing {
  int argument = 0;
  DType type = DType::F32;
  bool interleaved = false;
  int64_t depth = 0;
  int64_t lines = 0;
  int64_t batches = 0;

  int64_t count() const { return batches * lines * depth; }
  int64_t bytes() const { return count() * byteSize(type); }
};

std::optional<Packing> packingOf(const Kernel& kernel);

/// A Contraction's operand as TMA sees it, with a line for each row or column. All sizes but the counts are in bytes.
struct Lines {
  int argument = 0;
  int64_t offset = 0;
  int64_t length = 0;
  int64_t count = 0;
  int64_t stride = 0;
  int64_t batches = 1;  ///< 1 if all batches share it.
  int64_t batchStride = 0;
};

/// Of the left (0) or right (1) operand, if TMA can copy it.
std::optional<Lines> linesOf(const Kernel& contraction, int side);

/// Whether wgmma has its types, and TMA can copy both its operands.
bool suitsWgmma(const Kernel& kernel);

/// That of memory from the driver.
constexpr int64_t kAlignment = 256;

WeightLayout weightLayoutOf(const Plan& plan);

}  // namespace temper::cuda
