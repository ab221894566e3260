#pragma once

#include "core/tuning/target.h"

namespace temper::cpu {

/// "avx512", "avx2", "neon", "portable" and "neon-dotprod".
std::vector<std::string> instructionSets();

/// The CPU target for one instruction set, or for the host's best if `isa` is empty.
std::unique_ptr<Target> makeTarget(const std::string& isa = {});

}  // namespace temper::cpu
