#pragma once

#include <array>
#include <functional>
#include <span>

#include "core/kernel/kernel.h"

namespace temper {

/// Who does the turns of a loop at the same time.
enum class ParallelUnit : uint8_t { None, Threads, Cores, Blocks, Warps };

/// Cuts what the loops outside have left of a role's axes into steps. The last may be cut short.
struct TileLoop {
  Role role = Role::Row;
  int64_t step = 1;
  ParallelUnit parallelOver = ParallelUnit::None;
};

/// Loops that end in one piece of work. A task goes through its stages one after another.
struct TileStage {
  std::string work;  ///< As code, such as "C += A · B". Its capitals are the operands that it touches.
  std::vector<TileLoop> loops;
};

/// What a schedule keeps in one level of memory.
struct WorkingSet {
  std::string what;  ///< These two are for people.
  std::string memory;
  int64_t used = 0;
  int64_t capacity = 0;
  bool registers = false;  ///< They count registers, and not bytes.
};

/// By Role.
using RoleSizes = std::array<int64_t, 5>;
RoleSizes sizesOf(const Kernel& kernel);
/// The work of each pass that a RowReduce makes over a row. If `together`, independent reductions share one.
std::vector<std::string> rowPassesOf(const Kernel& kernel, bool together);

/// How a schedule walks a kernel, and what it keeps where. It needs no compiler.
struct LoopNest {
  Family family = Family::Map;
  RoleSizes extents{1, 1, 1, 1, 1};
  std::vector<TileLoop> loops;  ///< The outermost first.
  std::vector<TileStage> stages;
  std::vector<WorkingSet> sets;
  ParallelUnit owners = ParallelUnit::Threads;
  int ownerCount = 1;
  /// From the turn of each of `loops`, and then of each of a stage's.
  std::function<int(std::span<const int64_t>)> ownerOf = [](std::span<const int64_t>) { return 0; };
};

/// One of the matrices of a kernel family.
struct Operand {
  char letter = 'X';
  Role down = Role::Row;
  Role across = Role::Column;
};

/// The result is the last.
std::vector<Operand> operandsOf(Family family);

/// The loops as indented lines of code.
std::string textOf(const LoopNest& loopNest);

}  // namespace temper
