#include "core/tuning/loop_nest.h"

#include <fmt/format.h>

#include "core/kernel/reductions.h"

namespace temper {
namespace {

constexpr std::array kVariables{"batch", "m", "n", "k", "d"};
constexpr std::array kUnitNames{"", "  # across threads", "  # across cores", "  # across blocks", "  # across warps"};

/// Leaves out the loops that have one turn.
void writeLoops(std::string& text, std::span<const TileLoop> loops, RoleSizes& sizes, int& depth) {
  for (const auto& [role, step, parallelOver] : loops) {
    int64_t& size = sizes[static_cast<size_t>(role)];
    if (step >= size) continue;
    text += fmt::format("{:{}}for {} in {} by {}:{}\n", "", 2 * depth++, kVariables[static_cast<size_t>(role)], size,
                        step, kUnitNames[static_cast<size_t>(parallelOver)]);
    size = step;
  }
}

}  // namespace

RoleSizes sizesOf(const Kernel& kernel) {
  RoleSizes sizes{};
  for (size_t role = 0; role < sizes.size(); ++role) sizes[role] = extentOf(kernel, static_cast<Role>(role));
  return sizes;
}

std::vector<std::string> rowPassesOf(const Kernel& kernel, bool together) {
  std::vector<std::string> passes;
  for (const std::vector<int>& round : reductionRounds(kernel)) {
    for (const int term : round) {
      std::string& work = together && term != round.front() ? passes.back() : passes.emplace_back("reduce X");
      work += fmt::format(", by {}", nameOf(kernel.terms[term].op));
    }
  }
  if ((axesOf(kernel.store) & axesWith(kernel, Role::Inner)).any()) passes.emplace_back("store X");
  return passes;
}

std::vector<Operand> operandsOf(Family family) {
  using enum Role;
  switch (family) {
    case Family::Contraction: return {{'A', Row, Inner}, {'B', Inner, Column}, {'C', Row, Column}};
    case Family::Attention:
      return {{'Q', Row, HeadDim}, {'K', HeadDim, Inner}, {'S', Row, Inner}, {'V', Inner, Column}, {'O', Row, Column}};
    case Family::RowReduce: return {{'X', Row, Inner}};
    default: return {{'X', Row, Column}};
  }
}

std::string textOf(const LoopNest& loopNest) {
  std::string text;
  RoleSizes outer = loopNest.extents;
  int outerDepth = 0;
  writeLoops(text, loopNest.loops, outer, outerDepth);
  for (const TileStage& stage : loopNest.stages) {
    RoleSizes sizes = outer;
    int depth = outerDepth;
    writeLoops(text, stage.loops, sizes, depth);
    text.append(2 * depth, ' ');
    const std::vector<Operand> operands = operandsOf(loopNest.family);
    for (const char letter : stage.work) {
      text += letter;
      for (const auto& [own, down, across] : operands) {
        if (own == letter)
          text += fmt::format("[{}×{}]", sizes[static_cast<size_t>(down)], sizes[static_cast<size_t>(across)]);
      }
    }
    text += '\n';
  }
  return text;
}

}  // namespace temper
